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
from theurgy.tables.actions import new_table, scripted_dice, seats, secret_rolls, seeds, undo
from theurgy.tables.actions.new_table import DiceChoice
from theurgy.tables.model.state import Entry, LogEntry, TableState, TableStateOf, blank_table

_TABLE_TOPICS = (undo, secret_rolls, seeds, scripted_dice, seats, new_table)


class Rulebook:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        topics = (*game.topics, *_TABLE_TOPICS)
        self.actions: dict[str, type[Action[Any]]] = {
            each.action: each for each in declared_in(topics, Action) if each.who is not Who.SERVICE
        }
        self.events: list[type[Event[Any]]] = [*declared_in(topics, Event), RollRevealed]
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
        answers = [question.answers for question in self.queries]
        roots = [*self.actions.values(), *self.events, *self.queries, *answers]
        built_in = [*declared_in(_TABLE_TOPICS, Action), *declared_in(_TABLE_TOPICS, Event)]
        declared = records_in([*roots, self.creating, self.game.view_type])
        return declared - records_in([*built_in, RollRevealed, DiceChoice])
