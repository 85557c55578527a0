"""A table as it is in Redis."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from chaos.record import Event
from theurgy.core.limits import Limits
from theurgy.game_registry import rulebooks
from theurgy.games.contract.game import Waiting
from theurgy.games.contract.seats import Actor, Roster
from theurgy.store import formats
from theurgy.store.keys import TableKeys
from theurgy.store.redis.connection import Connection
from theurgy.tables.actions.seats import Join
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.rulebook import Rulebook


@dataclass(frozen=True)
class Stored:
    rulebook: Rulebook
    snapshot: TableState
    log: Sequence[LogEntry]

    @cached_property
    def roster(self) -> Roster:
        """Seats do not change their roles in these games, so the joins give it."""
        table = self.rulebook.blank
        for entry in (self.log[0], *(each for each in self.log if each.action == Join.action)):
            table = evolve(self.rulebook.game, table, entry)
        return table.roster

    @cached_property
    def seen_by(self) -> dict[str | None, list[list[Event]]]:
        """The events of each entry, by seat. `None` sees them all."""
        actors = {seat.id: Actor(seat, self.roster, Limits()) for seat in self.roster.seats}
        return {
            seat_id: [list(map(json.loads, redacted_json(actor, entry))) for entry in self.log]
            for seat_id, actor in (*actors.items(), (None, None))
        }

    @cached_property
    def waits(self) -> dict[str, list[list[Waiting]]]:
        """By seat, the moves that the table awaits from it at each version, from 0."""
        game, table = self.rulebook.game, self.rulebook.blank
        waits = {seat.id: [list[Waiting]()] for seat in self.roster.seats}
        for entry in self.log:
            table = evolve(game, table, entry)
            for seat_id, own in waits.items():
                actor = Actor(table.roster.find(seat_id), table.roster, Limits())
                own.append([w for w in game.waiting(table.game, actor) if w.seat_id == seat_id])
        return waits

    def as_amended(self, events: Iterable[Event]) -> list[Event]:
        """Events as they were sent, less the words that a later correction has erased here."""
        return [
            {k: v for k, v in event.items() if k != "prose"} | {"text": ""}
            if event["type"] == "said" and event["speech_id"] in self._corrected
            else event
            for event in events
        ]

    @cached_property
    def _corrected(self) -> set[str]:
        return {event["speech_id"] for event in self.of_type("speech_corrected")}

    def of_type(self, kind: str) -> list[Event]:
        return [event for events in self.seen_by[None] for event in events if event["type"] == kind]


def read(connection: Connection, table_id: str) -> Stored | None:
    """From Redis itself, so that no cache of the service's can vouch for it."""
    table = TableKeys(table_id)
    game, snapshot = connection.call("HMGET", table.head, "game", "snapshot")
    if game is None:
        return None
    rulebook = rulebooks()[game.decode()]
    log = map(formats.unpack_entry, connection.call("LRANGE", table.log, 0, -1))
    entries = [rulebook.entries.decode(entry) for entry in log]
    return Stored(rulebook, rulebook.snapshots.decode(formats.unpack(snapshot)), entries)
