"""Tables as this process last saw them. The store checks a copy each time that it is used."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.core.threads import native_lock
from theurgy.games.contract.game import ScheduledJob
from theurgy.games.contract.seats import Actor
from theurgy.store.tables import NO_POSITION, Position
from theurgy.tables.commit.sizes import exported_size, held_bytes, state_bytes
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.rulebook import Rulebook

RECENT = 16
"""How many of the latest entries are cached, so that live streams need not read the log."""

_encode = msgspec.json.Encoder().encode


class CachedTable(msgspec.Struct, frozen=True):
    table_id: str
    rulebook: Rulebook
    limits: Limits
    table: TableState
    secrets: TableSecrets
    position: Position
    snapshot_version: int
    log_bytes: int
    """The size of the log as an export would give it."""
    recent: tuple[LogEntry, ...] = ()
    reserved_bytes: int = 0
    """The room that the log keeps for what the game still owes, such as a payout."""
    held_bytes: int = 0
    """All that this copy holds, as JSON: measured at a snapshot, plus each entry since."""
    state_bytes: int = 0
    """The game's state as JSON, or 0 if it is far from its limit."""
    rewritten: Mapping[int, bytes] | None = None
    """By version: entries that replace those in the store, once the next write has landed.

    A table that is stored in an older format has these from its migration, or an empty mapping.
    """

    @property
    def used_bytes(self) -> int:
        return self.log_bytes + self.reserved_bytes

    def actor(self, seat_id: str | None = None) -> Actor:
        """With no seat, or one that has left, it is the service, which sees no secret."""
        return Actor(self.table.roster.find(seat_id), self.table.roster, self.limits)

    def scheduled_jobs(self) -> dict[str, ScheduledJob]:
        """By key. Each is due in real time, whatever the table's clock says."""
        jobs = self.rulebook.game.scheduled_jobs(self.table.game)
        if self.table.clock_offset:
            ahead = timedelta(seconds=self.table.clock_offset)
            jobs = [replace(job, due=job.due and job.due - ahead) for job in jobs]
        return {job.key: job for job in jobs}


def unstored(
    table_id: str, rulebook: Rulebook, limits: Limits, table: TableState, secrets: TableSecrets
) -> CachedTable:
    """A table that the store does not have yet."""
    return CachedTable(table_id, rulebook, limits, table, secrets, NO_POSITION, 0, 0)


def with_entries(
    cached: CachedTable,
    table: TableState,
    entries: Sequence[LogEntry],
    encoded: Sequence[bytes],
    log_bytes: int = 0,
) -> CachedTable:
    """The copy, and its sizes, once these entries have brought it to `table`.

    `log_bytes` is the new size of the log, if the writer has measured it already.
    """
    held = cached.held_bytes + sum(map(len, encoded))
    is_measured = table.game is cached.table.game and cached.state_bytes
    return msgspec.structs.replace(
        cached,
        table=table,
        recent=(*cached.recent, *entries)[-RECENT:],
        log_bytes=log_bytes or cached.log_bytes + sum(map(exported_size, entries, encoded)),
        reserved_bytes=cached.rulebook.game.reserved_bytes(table.game),
        held_bytes=held,
        state_bytes=is_measured or state_bytes(table.game, held, cached.limits),
    )


def with_snapshot(cached: CachedTable, snapshot_bytes: int) -> CachedTable:
    """`held_bytes` only grows between snapshots, so each snapshot measures it again."""
    held = held_bytes(snapshot_bytes, cached.secrets, cached.recent)
    state = state_bytes(cached.table.game, held, cached.limits)
    return msgspec.structs.replace(
        cached, snapshot_version=cached.table.version, held_bytes=held, state_bytes=state
    )


def snapshot_of(table: TableState) -> bytes:
    """Its JSON. The large parts are encoded one at a time, so that other requests can run."""
    history = table.history
    parts = (table.game, table.secret_rolls, history.base, *history.steps)
    game, rolls, base, *steps = [msgspec.Raw(_encode(part)) for part in yielding(parts)]
    history = msgspec.structs.replace(history, base=base, steps=tuple(steps))
    return _encode(msgspec.structs.replace(table, game=game, secret_rolls=rolls, history=history))


class TableCache:
    """It evicts the least recently used tables, but never the latest, however large that is."""

    def __init__(self, capacity: int, most_bytes: int) -> None:
        self._capacity = capacity
        self._most_bytes = most_bytes
        self._bytes = 0
        self._tables: OrderedDict[str, CachedTable] = OrderedDict()
        self._lock = native_lock()

    def get(self, table_id: str) -> CachedTable | None:
        return self._tables.get(table_id)

    def put(self, cached: CachedTable) -> None:
        with self._lock:
            tables = self._tables
            older = tables.get(cached.table_id)
            tables[cached.table_id] = cached
            tables.move_to_end(cached.table_id)
            self._bytes += cached.held_bytes - (older.held_bytes if older else 0)
            while len(tables) > (1 if self._bytes > self._most_bytes else self._capacity):
                self._bytes -= tables.popitem(last=False)[1].held_bytes

    def advance(self, old: CachedTable, new: CachedTable) -> None:
        """As `put`, unless a commit has replaced `old` meanwhile."""
        if self.get(old.table_id) is old:
            self.put(new)

    def evict(self, table_id: str) -> None:
        with self._lock:
            if gone := self._tables.pop(table_id, None):
                self._bytes -= gone.held_bytes
