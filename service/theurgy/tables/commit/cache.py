"""Tables as this process last saw them. The store checks a copy each time that it is used."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

import msgspec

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


class TableCache:
    """It evicts the least recently used table."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._tables: OrderedDict[str, CachedTable] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, table_id: str) -> CachedTable | None:
        return self._tables.get(table_id)

    def put(self, cached: CachedTable) -> None:
        with self._lock:
            self._tables[cached.table_id] = cached
            self._tables.move_to_end(cached.table_id)
            if len(self._tables) > self._capacity:
                self._tables.popitem(last=False)

    def evict(self, table_id: str) -> None:
        with self._lock:
            self._tables.pop(table_id, None)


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
            table, recent = known.table, known.recent
        else:
            table, recent = rulebook.snapshots.decode(stored.snapshot or b""), ()
        entries = [rulebook.entries.decode(entry) for entry in stored.entries]
        for entry in entries:
            table = evolve(rulebook.game, table, entry)
        return CachedTable(
            table_id=table_id,
            rulebook=rulebook,
            limits=self._limits,
            table=table,
            secrets=_secrets.decode(stored.secrets),
            position=Position(stored.write_id, table.version, stored.entry_write_id),
            snapshot_version=stored.snapshot_version,
            log_bytes=stored.log_bytes,
            recent=(*recent, *entries)[-RECENT:],
        )
