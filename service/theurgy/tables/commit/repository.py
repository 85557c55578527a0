"""The one write path: decide on the cached table, and let the store check it as it commits.

This is optimistic concurrency. If the copy was stale, the store sends what it lacks, and the
requests are decided again. A read is a commit with nothing to write.
"""

from collections.abc import Callable, Sequence

from theurgy.core.problems import NotFound
from theurgy.store.notifications import Notification, latest_write_id
from theurgy.store.tables import NO_POSITION, CommitRejected, TableStore, Write
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.admission import Admission
from theurgy.tables.commit.cache import CachedTable, TableCache
from theurgy.tables.commit.contention import Contention
from theurgy.tables.commit.group_commit import (
    Committed,
    GroupCommit,
    Outcome,
    PendingRequest,
    Plan,
    Replayed,
)
from theurgy.tables.commit.loader import TableLoader, with_notified_write
from theurgy.tables.commit.receipts import Idempotency, decode_receipt, receipt_for
from theurgy.tables.commit.room import require_room_to_create
from theurgy.tables.commit.scheduling import whole_outbox
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.commit.unit_of_work import UnitOfWork

Enqueue = Callable[[str, str], None]
"""Queues a scheduled job, by table id and key. It may fail silently: the relay queues it later."""


def no_change(cached: CachedTable) -> Change:
    return Change(cached.table, cached.secrets)


class TableRepository:
    def __init__(
        self,
        store: TableStore,
        cache: TableCache,
        loader: TableLoader,
        throttle: Throttle,
        enqueue: Enqueue,
    ) -> None:
        self._store = store
        self._cache = cache
        self._loader = loader
        self._throttle = throttle
        self._enqueue = enqueue
        self._groups = GroupCommit(self._commit_group)

    def commit(
        self,
        table_id: str,
        plan: Plan,
        idempotency: Idempotency | None = None,
        token_hash: str | None = None,
    ) -> Outcome:
        """If the token is valid at the table, its seat is charged for the request."""
        return self._groups.submit(table_id, PendingRequest(plan, idempotency, token_hash))

    def read(self, table_id: str, token_hash: str | None = None) -> CachedTable:
        return self.commit(table_id, no_change, None, token_hash).cached

    def read_after(self, table_id: str, notified: Sequence[Notification | None]) -> CachedTable:
        """The table after all these writes. The store is asked only for what they do not carry."""
        for write in notified:
            if write and write.entries:
                cached = self._cache.get(table_id)
                if cached and cached.position.write_id == write.follows:
                    self._cache.advance(cached, with_notified_write(cached, write))
        return self.read_at(table_id, latest_write_id(notified))

    def read_at(self, table_id: str, write_id: bytes | None) -> CachedTable:
        """The table at that write or a later one. If it is cached, the store is not asked."""
        cached = self._cache.get(table_id)
        if cached and cached.position.write_id == write_id:
            return cached
        return self._groups.submit(table_id, PendingRequest(no_change, write_id=write_id)).cached

    def create(self, start: CachedTable, change: Change, once: Idempotency | None) -> Outcome:
        """Store a new table. `change.kept` must start with its id, which a retry does not know."""
        work = UnitOfWork(start, self._store)
        work.add(work.prepare(change))
        require_room_to_create(work.cached, is_copy=start.log_bytes > 0)
        write = work.write(is_first=True)
        assert write is not None
        receipt = receipt_for(change, once.fingerprint if once else b"")
        slug, key = start.rulebook.game.slug, once.key.hex() if once else None
        earlier = self._store.create(start.table_id, slug, write, key, receipt)
        if once and earlier:
            return self._created_before(earlier, once)
        self._after_commit(work.cached, write)
        return Committed(work.cached, change)

    def earlier_creation(self, once: Idempotency) -> Replayed | None:
        receipt = self._store.creation_receipt(once.key.hex())
        return self._created_before(receipt, once) if receipt else None

    def _created_before(self, receipt: bytes, once: Idempotency) -> Replayed:
        first = decode_receipt(receipt)
        return Replayed(self.read(first.kept.decode().split()[0]), first, once)

    def delete(self, cached: CachedTable) -> bool:
        """False if the table has been written since this copy was read."""
        jobs = [each.key for each in whole_outbox(cached)]
        return self._store.delete(cached.table_id, cached.position.write_id, jobs)

    def _commit_group(self, table_id: str, group: list[PendingRequest]) -> None:
        cached, contention = self._cache.get(table_id), Contention()
        # All the waiting requests that one write woke share one read.
        is_current = all(cached and r.write_id == cached.position.write_id for r in group)
        while group:
            admission = Admission(self._throttle, cached)
            work = UnitOfWork(cached, self._store) if cached else None
            group = admission.decide(work, group) if work else group
            write = work.write() if work else None
            if write:
                write.costs = admission.costs
                write.priority_milliseconds = contention.priority_milliseconds()
            rejected = None
            if write or admission.buckets or not is_current:
                rejected = self._send(table_id, cached, group, admission, write)
            if not rejected:
                assert work is not None, "the store sends a table to a caller that has none"
                admission.finish()
                self._after_commit(work.cached, write)
                return
            if rejected.catch_up:
                cached = self._loader.load(table_id, rejected.catch_up, cached)
                self._cache.put(cached)
            assert cached is not None
            admission.refuse_or_replay(cached, group, rejected)
            group, is_current = [request for request in group if request.result is None], True
            contention.before_retry(rejected)

    def _send(
        self,
        table_id: str,
        cached: CachedTable | None,
        group: list[PendingRequest],
        admission: Admission,
        write: Write | None,
    ) -> CommitRejected | None:
        known = cached.position if cached else NO_POSITION
        keys = [request.idempotency.key for request in group if request.idempotency]
        rate, buckets = self._throttle.rate, admission.buckets
        try:
            return self._store.commit(table_id, known, rate, buckets, keys, write)
        except NotFound:
            self._cache.evict(table_id)
            raise

    def _after_commit(self, cached: CachedTable, write: Write | None) -> None:
        self._cache.put(cached)
        for each in write.outbox if write else ():
            if each.change == "add_pending":
                self._enqueue(cached.table_id, each.key)
