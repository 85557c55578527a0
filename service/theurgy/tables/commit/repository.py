"""The one write path: decide on the cached table, and let the store check it as it commits.

This is optimistic concurrency. If the copy was stale, the store sends what it lacks, and the
requests are decided again. A read is a commit with nothing to write.
"""

import time
from collections.abc import Callable

from theurgy.core.problems import NotFound
from theurgy.store.rate_limits import WriteCost
from theurgy.store.tables import NO_POSITION, CommitRejected, TableStore
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join
from theurgy.tables.commit.cache import CachedTable, TableCache, TableLoader
from theurgy.tables.commit.group_commit import (
    Committed,
    GroupCommit,
    Outcome,
    PendingRequest,
    Plan,
    Replayed,
    table_busy,
)
from theurgy.tables.commit.receipts import Idempotency, decode_receipt
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.commit.unit_of_work import UnitOfWork, job_key, receipt_for

Enqueue = Callable[[str, str], None]
"""Queues a scheduled job, by table id and key. It may fail silently: the relay queues it later."""

_Writers = dict[str, dict[PendingRequest, int]]
"""By seat, or for all joins together: the bytes that each request writes."""

_GIVE_UP_SECONDS = 10
_LONGEST_PRIORITY_SECONDS = 3
_GROUP_SECONDS = 0.05
_JOINS = "joins"
_CHANGE_OF_SECRETS_BYTES = 1024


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

    def read_after(self, table_id: str, write_id: bytes | None) -> CachedTable:
        """The table at that write or a later one. If it is cached, the store is not asked."""
        cached = self._cache.get(table_id)
        if cached and cached.position.write_id == write_id:
            return cached
        return self._groups.submit(table_id, PendingRequest(no_change, write_id=write_id)).cached

    def create(self, start: CachedTable, change: Change, once: Idempotency | None) -> Outcome:
        """Store a new table. Its receipt's `kept` starts with its id, which a retry lacks."""
        work = UnitOfWork(start)
        work.add(change)
        receipt = receipt_for(change, once.fingerprint if once else b"")
        slug, key = start.rulebook.game.slug, once.key.hex() if once else None
        earlier = self._store.create(start.table_id, slug, work.write(is_first=True), key, receipt)
        if once and earlier:
            return self._created_before(earlier, once)
        self._after_commit(work)
        return Committed(work.cached, change)

    def earlier_creation(self, once: Idempotency) -> Replayed | None:
        receipt = self._store.creation_receipt(once.key.hex())
        return self._created_before(receipt, once) if receipt else None

    def _created_before(self, receipt: bytes, once: Idempotency) -> Replayed:
        first = decode_receipt(receipt)
        return Replayed(self.read(first.kept.decode().split()[0]), first, once.fingerprint)

    def delete(self, cached: CachedTable) -> bool:
        """False if the table has been written since this copy was read."""
        webhooks = cached.secrets.webhooks
        jobs = [*cached.scheduled_jobs(), *(job_key(each.id) for each in webhooks)]
        return self._store.delete(cached.table_id, cached.position.write_id, jobs)

    def _commit_group(self, table_id: str, group: list[PendingRequest]) -> None:
        began = time.monotonic()
        cached = self._cache.get(table_id)
        # Streams that one write woke need one read between them.
        is_checked = all(cached and r.write_id == cached.position.write_id for r in group)
        while group:
            if time.monotonic() - began > _GIVE_UP_SECONDS:
                raise table_busy()
            work = UnitOfWork(cached) if cached else None
            results = _decide_in_time(work, group) if work else []
            if work:
                group = group[: len(results)]
            write = work.write() if work and work.has_changes else None
            if write:
                # With too short a priority, quick actions would starve a large payout.
                seconds = min(3 * (time.monotonic() - began), _LONGEST_PRIORITY_SECONDS)
                write.turn_milliseconds += int(1000 * seconds)
            seats = cached.secrets.tokens if cached and self._throttle.is_on else {}
            charged = [r for r in group if r.token_hash in seats and not r.is_charged]
            writers = _writers(cached, group, results) if write and cached and seats else {}
            if write and writers:
                write.costs = self._costs(writers)
            rejected = None
            if write or charged or not is_checked:
                try:
                    rejected = self._store.commit(
                        table_id,
                        cached.position if cached else NO_POSITION,
                        self._throttle.rate,
                        [seats[r.token_hash] for r in charged if r.token_hash],
                        [r.idempotency.key for r in group if r.idempotency],
                        write,
                    )
                except NotFound:
                    self._cache.evict(table_id)
                    raise
            if rejected:
                cached, is_checked = self._after_rejection(table_id, cached, rejected), True
                self._finish_refused(cached, rejected, group, charged, writers)
                group = [request for request in group if request.result is None]
            elif work:
                for request, result in zip(group, results, strict=True):
                    request.result = result
                self._after_commit(work)
                return

    def _costs(self, writers: _Writers) -> list[WriteCost]:
        cost = self._throttle.write_cost
        return [cost(writer, sum(sizes.values())) for writer, sizes in writers.items()]

    def _after_commit(self, work: UnitOfWork) -> None:
        self._cache.put(work.cached)
        for key in work.due_now:
            self._enqueue(work.cached.table_id, key)

    def _after_rejection(
        self, table_id: str, cached: CachedTable | None, rejected: CommitRejected
    ) -> CachedTable:
        if rejected.catch_up:
            cached = self._loader.load(table_id, rejected.catch_up, cached)
            self._cache.put(cached)
        elif not any(rejected.waits) and not any(rejected.receipts):
            time.sleep(0.001)  # Another process lost a race, and has priority for its retry.
        assert cached is not None, "the store sends a table to a caller that has none"
        return cached

    def _finish_refused(
        self,
        cached: CachedTable,
        rejected: CommitRejected,
        group: list[PendingRequest],
        charged: list[PendingRequest],
        writers: _Writers,
    ) -> None:
        """Finish the requests that are over their rate limit, or are retries."""
        for request, wait in zip(charged, rejected.waits[: len(charged)], strict=True):
            request.is_charged = True
            if wait:
                request.result = self._throttle.exceeded(wait, "seat")
        keyed = [(request, once) for request in group if (once := request.idempotency)]
        for (request, once), receipt in zip(keyed, rejected.receipts, strict=True):
            if receipt and request.result is None:
                request.result = Replayed(cached, decode_receipt(receipt), once.fingerprint)
        # After the retries, which write nothing.
        for requests, wait in zip(writers.values(), rejected.waits[len(charged) :], strict=True):
            for request in requests if wait else ():
                request.result = request.result or self._throttle.wrote_too_much(wait)


def _decide_in_time(work: UnitOfWork, group: list[PendingRequest]) -> list[Committed | Exception]:
    """The results of the first requests, up to the one with which the group's time runs out."""
    seats, ends, results = work.cached.secrets.tokens, time.monotonic() + _GROUP_SECONDS, []
    for request in group:
        results.append(_decide(work, request))
        if len(results) < len(group) and time.monotonic() > ends:
            slow_seat = seats.get(request.token_hash or "")
            for later in group[len(results) :]:
                later.goes_last = seats.get(later.token_hash or "") == slow_seat
            break
    return results


def _writers(
    before: CachedTable, group: list[PendingRequest], results: list[Committed | Exception]
) -> _Writers:
    """The host, whose table it is, writes for free. So does giving up a token or a seat."""
    writers: _Writers = {}
    for request, result in zip(group, results, strict=True):
        if not isinstance(result, Committed):
            continue
        after, entries = result.cached, result.change.entries
        is_join = bool(entries) and entries[0].action == Join.action
        writer = _JOINS if is_join else before.secrets.tokens.get(request.token_hash or "")
        if writer not in (None, before.table.roster.host_id):
            size = after.log_bytes - before.log_bytes
            if after.secrets is not before.secrets:
                is_giving_up = not result.change.token and (
                    len(after.secrets.tokens) < len(before.secrets.tokens)
                )
                size = 0 if is_giving_up and len(entries) < 2 else size + _CHANGE_OF_SECRETS_BYTES
            if writer and size:
                writers.setdefault(writer, {})[request] = size
        before = after
    return writers


def _decide(work: UnitOfWork, request: PendingRequest) -> Committed | Exception:
    """The request's result, if the write lands."""
    try:
        change = request.plan(work.cached)
        work.add(change, request.idempotency)
    except Exception as error:
        return error
    return Committed(work.cached, change)
