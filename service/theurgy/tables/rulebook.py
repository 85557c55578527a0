"""One game together with what every table adds to it."""

import functools
import operator
from typing import Any

import msgspec

from theurgy.games.actions import Action, Who
from theurgy.games.events import Event, RollRevealed
from theurgy.games.game import Game, declared_in, questions_of
from theurgy.records import Record
from theurgy.shapes import records_in
from theurgy.tables import opening, scripts, seating, secret_rolls, seeds, undo
from theurgy.tables.opening import DiceChoice
from theurgy.tables.state import Entry, LogEntry, Table, TableOf, blank_table

_TABLE_TOPICS = (undo, secret_rolls, seeds, scripts, seating, opening)


class Rulebook:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        topics = (*game.topics, *_TABLE_TOPICS)
        self.actions: dict[str, type[Action[Any]]] = {
            each.action: each for each in declared_in(topics, Action) if each.who is not Who.SERVICE
        }
        self.events: list[type[Event[Any]]] = [*declared_in(topics, Event), RollRevealed]
        self.questions = questions_of(game)
        self.creating = opening.creating(game)
        self.blank = blank_table(game.blank)

        self.any_event: Any = functools.reduce(operator.or_, self.events)
        entry: Any = Entry
        table: Any = TableOf
        self.entries: msgspec.json.Decoder[LogEntry] = msgspec.json.Decoder(entry[self.any_event])
        self.snapshots: msgspec.json.Decoder[Table] = msgspec.json.Decoder(
            table[type(game.blank), self.any_event]
        )

    @property
    def own_records(self) -> set[type[Record]]:
        """The records that this game adds to the API. The spec prefixes them with its name."""
        answers = [question.answers for question in self.questions]
        roots = [*self.actions.values(), *self.events, *self.questions, *answers]
        built_in = [*declared_in(_TABLE_TOPICS, Action), *declared_in(_TABLE_TOPICS, Event)]
        declared = records_in([*roots, self.creating, self.game.view_type])
        return declared - records_in([*built_in, RollRevealed, DiceChoice])
