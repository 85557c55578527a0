"""One game together with what every table adds to it."""

import functools
import operator
from typing import Any

import msgspec

from theurgy.core.records import Record
from theurgy.core.shapes import records_in
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.events import Event, RollRevealed
from theurgy.games.contract.game import Game, declared_in
from theurgy.games.contract.queries import Query
from theurgy.tables.actions import (
    add_token,
    away,
    fork,
    free_rolls,
    new_table,
    rename_table,
    scripted_dice,
    seats,
    secret_rolls,
    seeds,
    set_metadata,
    table_clock,
    talk,
    undo,
)
from theurgy.tables.actions.first_cast import CastSource
from theurgy.tables.actions.new_table import DiceChoice
from theurgy.tables.model.state import (
    Entry,
    LogEntry,
    Secret,
    TableState,
    TableStateOf,
    blank_table,
)

_TABLE_TOPICS = (
    talk,
    free_rolls,
    undo,
    secret_rolls,
    seeds,
    scripted_dice,
    seats,
    add_token,
    away,
    rename_table,
    set_metadata,
    table_clock,
    new_table,
    fork,
)
BUILT_IN_ACTIONS: list[type[Action[Any]]] = declared_in(_TABLE_TOPICS, Action)
BUILT_IN_EVENTS: list[type[Event[Any]]] = [*declared_in(_TABLE_TOPICS, Event), RollRevealed, Secret]


def pascal(words: str) -> str:
    return "".join(word.capitalize() for word in words.split("-"))


def schema_name(record: type[Record], *, request: bool) -> str:
    """A record's name in `openapi.yaml`. A game's own records have `pascal(slug)` before it."""
    if not request:
        return record.__name__
    return record.__name__ + ("Request" if issubclass(record, Action) else "Input")


class Rulebook:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        actions = [*declared_in(game.topics, Action), *BUILT_IN_ACTIONS]
        self.actions: dict[str, type[Action[Any]]] = {
            each.action: each for each in actions if each.who is not Who.SERVICE
        }
        self.events: list[type[Event[Any]]] = [*declared_in(game.topics, Event), *BUILT_IN_EVENTS]
        self.queries = declared_in(game.topics, Query)
        self.creating = new_table.creating(game)
        self.blank = blank_table(game.blank)

        self.any_event: Any = functools.reduce(operator.or_, self.events)
        entry: Any = Entry
        table: Any = TableStateOf
        self.entries: msgspec.json.Decoder[LogEntry] = msgspec.json.Decoder(entry[self.any_event])
        self.snapshots: msgspec.json.Decoder[TableState] = msgspec.json.Decoder(
            table[type(game.blank), self.any_event]
        )

    @property
    def own_records(self) -> set[type[Record]]:
        """The records that this game adds to the API. The spec prefixes them with its name."""
        answers = [query.answers for query in self.queries]
        roots = [*self.actions.values(), *self.events, *self.queries, *answers]
        declared = records_in([*roots, self.creating, self.game.view_type])
        return declared - records_in([*BUILT_IN_ACTIONS, *BUILT_IN_EVENTS, DiceChoice, CastSource])
