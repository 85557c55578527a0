"""A table as it is in Redis."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from chaos.record import Event
from theurgy.core.limits import Limits
from theurgy.game_registry import rulebooks
from theurgy.games.contract.game import Waiting
from theurgy.games.contract.seats import Actor, Roster
from theurgy.store import formats
from theurgy.store.connection import Connection
from theurgy.store.keys import TableKeys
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

    def seen_by(self, seat_id: str | None) -> list[list[Event]]:
        """The events of each entry."""
        actor = Actor(self.roster.find(seat_id), self.roster, Limits()) if seat_id else None
        return [[json.loads(event) for event in redacted_json(actor, entry)] for entry in self.log]

    def waits_of(self, seat_id: str) -> list[list[Waiting]]:
        """The moves that the table awaits from this seat, at each version from 0."""
        game, table, waits = self.rulebook.game, self.rulebook.blank, [list[Waiting]()]
        for entry in self.log:
            table = evolve(game, table, entry)
            actor = Actor(table.roster.find(seat_id), table.roster, Limits())
            waits.append([w for w in game.waiting(table.game, actor) if w.seat_id == seat_id])
        return waits

    def of_type(self, kind: str) -> list[Event]:
        return [event for events in self.seen_by(None) for event in events if event["type"] == kind]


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
