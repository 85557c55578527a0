"""The store, the outbox and the subscriptions of one process, in its memory."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from theurgy.store import formats
from theurgy.store.notifications import Notification
from theurgy.store.outbox import Outbox
from theurgy.store.rate_limits import Rate
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.store.summaries import Lookup, SummaryStore
from theurgy.store.tables import (
    CatchUp,
    CommitRejected,
    OutboxChange,
    Position,
    TableStore,
    Write,
    no_such_table,
)


class MemorySubscriptions(Subscriptions):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._started = True  # There is no subscription to keep open.


class MemoryOutbox(Outbox):
    def __init__(self) -> None:
        self.due: dict[tuple[str, str], float] = {}
        """When each job is due, by its table's id and its key."""

    def change(self, table_id: str, changes: Sequence[OutboxChange]) -> None:
        for change, key, due in changes:
            if change == "remove":
                self.drop(table_id, key)
            else:
                self.due[table_id, key] = due if change == "schedule" else 0

    def claim_due(self) -> Iterator[tuple[str, str]]:
        """Earliest first, and then those that running them makes due. None is claimed twice."""
        while due := self.due.copy():
            job = min(due, key=due.__getitem__)
            if due[job] > time.time():
                return
            if self.due.pop(job, None) is not None:
                yield job

    def drop(self, table_id: str, key: str) -> None:
        self.due.pop((table_id, key), None)


@dataclass(slots=True)
class _Table:
    game: str
    creation_key: str | None
    log: list[bytes]
    write_id: bytes = b""
    entry_write_id: bytes = b""
    log_revision: bytes = b""
    log_bytes: int = 0
    secrets: bytes = b""
    snapshot: bytes = b""
    snapshot_version: int = 0
    receipts: dict[bytes, bytes] = field(default_factory=dict)


class MemoryStore(TableStore):
    """It has no rate limits, and a receipt lasts as long as its table."""

    def __init__(self, outbox: MemoryOutbox, subscriptions: MemorySubscriptions) -> None:
        self._outbox = outbox
        self._subscriptions = subscriptions
        self._tables: dict[str, _Table] = {}
        self._staged: dict[str, list[bytes]] = {}
        self._creations: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def write_id(self, table_id: str) -> bytes:
        return self._table(table_id).write_id

    def secrets(self, table_id: str) -> bytes | None:
        table = self._tables.get(table_id)
        return table.secrets if table else None

    def commit(
        self,
        table_id: str,
        known: Position,
        rate: Rate,
        buckets: Sequence[str],
        receipt_keys: Sequence[bytes],
        write: Write | None,
    ) -> CommitRejected | None:
        with self._lock:
            table = self._table(table_id)
            receipts = [table.receipts.get(key, b"") for key in receipt_keys]
            if known.write_id != table.write_id:
                return CommitRejected((), receipts, _catch_up(table))
            if any(receipts):
                return CommitRejected((), receipts, None)
            if write:
                self._apply(table_id, table, write)
            return None

    def stage(self, table_id: str, length: int, entries: Sequence[bytes]) -> None:
        self._staged.setdefault(table_id, [])[length:] = entries

    def unstage(self, table_id: str) -> None:
        self._staged.pop(table_id, None)

    def create(
        self, table_id: str, game: str, write: Write, key: str | None, receipt: bytes
    ) -> bytes | None:
        with self._lock:
            log = self._staged.pop(table_id, [])
            if key:
                if key in self._creations:
                    return self._creations[key]
                self._creations[key] = receipt
            table = self._tables[table_id] = _Table(game, key, log)
            self._apply(table_id, table, write)
            return None

    def creation_receipt(self, key: str) -> bytes | None:
        return self._creations.get(key)

    def exists(self, table_id: str) -> bool:
        return table_id in self._tables

    def entries(self, table_id: str, first: int, last: int) -> list[bytes]:
        return self._table(table_id).log[first - 1 : last]

    def snapshot(self, table_id: str) -> bytes:
        return self._table(table_id).snapshot

    def delete(self, table_id: str, write_id: bytes, job_keys: Sequence[str]) -> bool:
        with self._lock:
            if self._table(table_id).write_id != write_id:
                return False
            self._creations.pop(self._tables.pop(table_id).creation_key or "", None)
            for key in job_keys:
                self._outbox.drop(table_id, key)
        self._subscriptions.announce(table_id, None)
        return True

    def _table(self, table_id: str) -> _Table:
        try:
            return self._tables[table_id]
        except KeyError:
            raise no_such_table() from None

    def _apply(self, table_id: str, table: _Table, write: Write) -> None:
        notification = Notification(write.write_id, table.write_id)
        table.write_id, table.log_bytes = write.write_id, write.log_bytes
        table.secrets = write.secrets or table.secrets
        if write.snapshot:
            table.snapshot, table.snapshot_version = write.snapshot, write.version
        if write.entries:
            table.log += write.entries
            table.entry_write_id = write.write_id
        if write.rewritten is not None:
            table.log_revision = write.write_id
            for version, entry in write.rewritten.items():
                table.log[version - 1] = entry
        table.receipts |= write.receipts
        self._outbox.change(table_id, write.outbox)
        self._subscriptions.announce(table_id, notification)


def _catch_up(table: _Table) -> CatchUp:
    return CatchUp(
        format=formats.FORMAT,
        write_id=table.write_id,
        log_revision=table.log_revision,
        entry_write_id=table.entry_write_id,
        game=table.game,
        secrets=table.secrets,
        log_bytes=table.log_bytes,
        snapshot_version=table.snapshot_version,
        snapshot=table.snapshot,
        entries=table.log[table.snapshot_version :],
    )


class MemorySummaries(SummaryStore):
    """It caches no summary, since the tables are already in memory."""

    def __init__(self, store: MemoryStore) -> None:
        self._store = store

    def look_up(self, wanted: Sequence[tuple[str, str, str]], rate: Rate | None) -> list[Lookup]:
        found = (self._store.secrets(table_id) for table_id, *_ in wanted)
        missing = Lookup(problem=no_such_table())
        return [Lookup(packed_secrets=formats.pack(each)) if each else missing for each in found]

    def put(self, table_id: str, token_hash: str, write_id: bytes, summary: bytes) -> None:
        pass
