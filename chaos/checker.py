"""Compares what the clients received with what is in Redis."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from chaos.players import ClientRecord, Event
from theurgy.core.limits import Limits
from theurgy.core.problems import Problem
from theurgy.game_registry import rulebooks
from theurgy.games.contract.seats import Actor, Roster
from theurgy.store import formats
from theurgy.store.connection import Connection
from theurgy.store.keys import TableKeys
from theurgy.tables.actions.seats import Join
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.rulebook import Rulebook

Kind = Literal["missing", "repeated", "payout", "replay", "stream", "stopped"]

PROMISES: dict[Kind, str] = {
    "missing": "nothing acknowledged is missing",
    "repeated": "nothing is applied twice",
    "payout": "every ended story paid once",
    "replay": "each snapshot equals its replayed log",
    "stream": "each stream saw its log exactly",
    "stopped": "every game was played to its end",
}


class Finding(NamedTuple):
    kind: Kind
    detail: str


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


def check(record: ClientRecord, stored: Stored | None) -> Iterator[Finding]:
    if stored is None:
        yield Finding("missing", "it is gone")
        return
    yield from _check_answers(record, stored)
    yield from _check_payouts(stored)
    yield from _check_replay(stored)
    yield from _check_streams(record, stored)


def _check_answers(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    """Every client retried until it had an answer, so answers and entries must pair off."""
    seen = {seat_id: stored.seen_by(seat_id) for seat_id in record.seat_ids}
    claimed = set()
    for seat_id, events in record.answers:
        version = events[0]["version"]
        if version in claimed or seen[seat_id][version - 1 : version] != [events]:
            yield Finding("missing", f"version {version} is not what {seat_id} was told")
        claimed.add(version)
    for version, entry in enumerate(stored.log[1:], 2):
        if version not in claimed and entry.seat_id and entry.action != Join.action:
            yield Finding("repeated", f"no client was told of {entry.action} at version {version}")
    seated = [seat.id for seat in stored.roster.seats]
    if seated != record.seat_ids:
        kind: Kind = "repeated" if len(seated) > len(record.seat_ids) else "missing"
        yield Finding(kind, f"the seats are {seated}, and {record.seat_ids} were given out")


def _check_payouts(stored: Stored) -> Iterator[Finding]:
    stories = [story for story in stored.of_type("story_ended") if story["moment_ids"]]
    owed = Counter(moment_id for story in stories for moment_id in story["moment_ids"])
    paid = Counter(event["moment_id"] for event in stored.of_type("moment_paid"))
    closed = [event["payout_id"] for event in stored.of_type("payout_paid")]
    if paid != dict.fromkeys(owed, 1) or closed != [story["payout_id"] for story in stories]:
        yield Finding("payout", f"{list(owed)} were owed, and {dict(paid)} were paid in {closed}")


def _check_replay(stored: Stored) -> Iterator[Finding]:
    game, table, matched = stored.rulebook.game, stored.rulebook.blank, False
    for version, entry in enumerate(stored.log, 1):
        if entry.version != version:
            yield Finding("replay", f"entry {version} of the log has version {entry.version}")
            return
        try:
            table = evolve(game, table, entry)
        except (LookupError, ValueError, Problem) as error:
            yield Finding("replay", f"version {version} cannot follow the one before: {error!r}")
            return
        matched = matched or table == stored.snapshot
    if not matched:
        yield Finding("replay", f"the log does not give snapshot {stored.snapshot.version}")
    for fault in game.audit(table.game, table.roster):
        yield Finding("replay", f"the rules do not allow its state: {fault}")


def _check_streams(record: ClientRecord, stored: Stored) -> Iterator[Finding]:
    for seat_id, streamed in record.streams.items():
        logged = [event for events in stored.seen_by(seat_id) for event in events]
        if streamed != logged:
            counts = f"{len(streamed)} events, which are not its log's {len(logged)}"
            yield Finding("stream", f"{seat_id} saw {counts}")
