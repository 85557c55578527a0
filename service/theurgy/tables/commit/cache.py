"""Tables as this process last saw them. The store checks a copy each time that it is used."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import msgspec

from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.limits import Limits
from theurgy.games.contract.game import ScheduledJob
from theurgy.games.contract.seats import Actor
from theurgy.store.tables import NO_POSITION, CatchUp, Position, no_such_table
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.rulebook import Rulebook

RECENT = 16
"""How many of the latest entries are cached, so that live streams need not read the log."""

WARNING_PERCENT = 90
"""How full a table is when its views start to say so."""

_encode = msgspec.json.Encoder().encode
_secrets = msgspec.json.Decoder(TableSecrets)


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


def state_bytes(game_state: object, held_bytes: int, limits: Limits) -> int:
    """An event holds what it adds to the state, so a small table need never be measured."""
    is_small = 100 * held_bytes < WARNING_PERCENT * limits.state_bytes
    return 0 if is_small else len(_encode(game_state))


def held_bytes(snapshot_bytes: int, secrets: TableSecrets, recent: Sequence[LogEntry]) -> int:
    return snapshot_bytes + sum([len(_encode(each)) for each in yielding((secrets, *recent))])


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
        self._lock = threading.Lock()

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

    def evict(self, table_id: str) -> None:
        with self._lock:
            if gone := self._tables.pop(table_id, None):
                self._bytes -= gone.held_bytes


class TableLoader:
    """Decodes what the store sends: a snapshot, or else a known copy, and the entries after it."""

    def __init__(self, rulebooks: Mapping[str, Rulebook], limits: Limits) -> None:
        self._rulebooks = rulebooks
        self._limits = limits

    def load(self, table_id: str, stored: CatchUp, known: CachedTable | None = None) -> CachedTable:
        rulebook = self._rulebooks.get(stored.game)
        if rulebook is None:
            raise no_such_table()
        if stored.snapshot is None and known:
            table, recent, held = known.table, known.recent, known.held_bytes
        else:
            snapshot, known = stored.snapshot or b"", None
            table, recent = rulebook.snapshots.decode(snapshot), ()
            held = len(snapshot) + len(stored.secrets)
        for encoded in yielding_if_many(stored.entries):
            entry = rulebook.entries.decode(encoded)
            table, recent = evolve(rulebook.game, table, entry), (*recent, entry)[-RECENT:]
            held += len(encoded)
        secrets = _secrets.decode(stored.secrets)
        if known and known.snapshot_version != stored.snapshot_version:
            held = held_bytes(len(snapshot_of(table)), secrets, recent)
        return CachedTable(
            table_id=table_id,
            rulebook=rulebook,
            limits=self._limits,
            table=table,
            secrets=secrets,
            position=Position(stored.write_id, table.version, stored.entry_write_id),
            snapshot_version=stored.snapshot_version,
            log_bytes=stored.log_bytes,
            recent=recent,
            reserved_bytes=rulebook.game.reserved_bytes(table.game),
            held_bytes=held,
            state_bytes=state_bytes(table.game, held, self._limits),
        )
