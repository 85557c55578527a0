"""The one write path: decide on the copy at hand, and let the store check it as it commits.

Requests for one table wait in line within a process. The first in line serves all who are waiting
with one round trip, so a busy table shares its fsyncs and never races with itself.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from math import ceil

from theurgy.core.problems import NotFound, Throttled, Unavailable
from theurgy.core.records import replace
from theurgy.core.settings import Settings
from theurgy.store.rate_limits import Rate
from theurgy.store.tables import NO_POSITION, CommitRejected, TableStore
from theurgy.tables.commit.cache import CachedTable, caught_up
from theurgy.tables.commit.receipts import Idempotency, Receipt, decode_receipt, encode_receipt
from theurgy.tables.commit.unit_of_work import Change, UnitOfWork
from theurgy.tables.model.state import LogEntry
from theurgy.tables.rulebook import Rulebook

Plan = Callable[[CachedTable], Change | None]
"""What a request would do to a table. It may run several times, so it has no effects."""

Enqueue = Callable[[str, str], None]
"""Queues an errand, by table id and key. It may fail silently: the relay makes up for it."""

_PAGE = 200
_PATIENCE_SECONDS = 10
_LONGEST_TURN_SECONDS = 3
_MOST_IN_ONE_WRITE = 100


class Visit:
    """One request's business with a table. Afterwards it has a `change`, a `replay` or neither."""

    __slots__ = (
        *("bucket", "change", "error", "finished", "cached"),
        *("idempotency", "plan", "replay", "turn"),
    )
    cached: CachedTable

    def __init__(self, plan: Plan | None, idempotency: Idempotency | None, bucket: str | None):
        self.plan = plan
        self.idempotency = idempotency
        self.bucket = bucket
        self.change: Change | None = None
        self.replay: Receipt | None = None
        self.error: Exception | None = None
        self.finished = False
        self.turn = threading.Lock()


class TableRepository:
    def __init__(
        self,
        store: TableStore,
        rulebooks: Mapping[str, Rulebook],
        settings: Settings,
        enqueue: Enqueue,
    ) -> None:
        self.store = store
        self.rulebooks = rulebooks
        self.settings = settings
        self.limits = settings.limits
        self.enqueue = enqueue
        self.rate = Rate(1_000_000 // max(settings.rate_limit, 1), settings.rate_burst)
        self._cache: OrderedDict[str, CachedTable] = OrderedDict()
        self._lines: dict[str, list[Visit]] = {}
        self._lock = threading.Lock()

    def visit(
        self,
        table_id: str,
        plan: Plan | None = None,
        idempotency: Idempotency | None = None,
        token_hash: str | None = None,
    ) -> Visit:
        """Carry out a plan, or only read. A valid token is charged for it."""
        visit = Visit(plan, idempotency, token_hash if self.settings.rate_limit else None)
        with self._lock:
            line = self._lines.setdefault(table_id, [])
            line.append(visit)
            must_wait = len(line) > 1 and visit.turn.acquire()
        if must_wait:
            visit.turn.acquire()
        if not visit.finished:
            self._lead(table_id, line)
        if visit.error:
            raise visit.error
        return visit

    def read(self, table_id: str, write_id: bytes | None = None) -> CachedTable:
        """The table now, or at least as new as the write with this stamp."""
        cached = self._cache.get(table_id)
        return (
            cached
            if cached and cached.position.write_id == write_id
            else self.visit(table_id).cached
        )

    def entries(
        self, cached: CachedTable, first: int, last: int | None = None
    ) -> Iterator[LogEntry]:
        """The log from one version to another, read a page at a time."""
        last = min(last or cached.table.version, cached.table.version)
        while first <= last:
            if cached.recent and first >= (oldest := cached.recent[0].version):
                yield from cached.recent[first - oldest : last - oldest + 1]
                return
            page = self.store.entries(cached.table_id, first, min(last, first + _PAGE - 1))
            yield from map(cached.rulebook.entries.decode, page)
            first += len(page)

    def _lead(self, table_id: str, line: list[Visit]) -> None:
        group = _group(line)
        try:
            self._serve(table_id, group)
        except BaseException as error:
            # Those behind would only wait as long again for the same failure.
            failed = list(line) if isinstance(error, Unavailable) else group
            shared = error if isinstance(error, Exception) else _busy()
            for visit in failed:
                if not visit.finished:
                    visit.error, visit.finished = shared, True
            if shared is not error:
                raise
        finally:
            with self._lock:
                served = [visit for visit in line[1:] if visit.finished]
                line[:] = [visit for visit in line if not visit.finished]
                if not line:
                    del self._lines[table_id]
                for visit in (*served, *line[:1]):
                    visit.turn.release()

    def _serve(self, table_id: str, visits: list[Visit]) -> None:
        cached, confirmed = self._cache.get(table_id), False
        began = time.monotonic()
        while visits:
            draft = self._decide(cached, visits) if cached else None
            write = draft.write() if draft else None
            if write:
                # A turn too short for a large payout would let quick actions starve it.
                turn = min(3 * (time.monotonic() - began), _LONGEST_TURN_SECONDS)
                write.turn_milliseconds += int(1000 * turn)
            paying = [v for v in visits if cached and v.bucket in cached.secrets.tokens]
            keyed = [visit for visit in visits if visit.idempotency]
            setback = None
            if write or paying or not confirmed:
                try:
                    setback = self.store.commit(
                        table_id,
                        cached.position if cached else NO_POSITION,
                        self.rate,
                        [visit.bucket[:16] for visit in paying if visit.bucket],
                        [visit.idempotency.key for visit in keyed if visit.idempotency],
                        write,
                    )
                except NotFound:
                    self._cache.pop(table_id, None)
                    raise
            if setback is None:
                assert draft is not None
                self._finish(draft, visits)
                return
            if setback.catch_up:
                cached = caught_up(table_id, cached, setback.catch_up, self.rulebooks)
                self._keep(cached)
            assert cached is not None
            confirmed = True
            remaining = self._after_setback(setback, cached, visits, paying, keyed)
            if time.monotonic() - began > _PATIENCE_SECONDS:
                raise _busy()
            if setback.catch_up is None and len(remaining) == len(visits):
                time.sleep(0.001)  # Another process has the turn.
            visits = remaining

    def _decide(self, cached: CachedTable, visits: list[Visit]) -> UnitOfWork:
        draft = UnitOfWork(cached, self.limits)
        for visit in visits:
            visit.change = visit.error = None
            try:
                if visit.plan and (change := visit.plan(draft.cached)):
                    draft.add(change)
                    visit.change = change
                    if visit.idempotency:
                        key, fingerprint = visit.idempotency
                        receipt = replace(change.receipt, fingerprint=fingerprint)
                        draft.receipts[key] = encode_receipt(receipt)
            except Exception as error:
                visit.error = error
            visit.cached = draft.cached
        return draft

    def _after_setback(
        self,
        setback: CommitRejected,
        cached: CachedTable,
        visits: list[Visit],
        paying: list[Visit],
        keyed: list[Visit],
    ) -> list[Visit]:
        """Finish the visits that are over their rate or are retries. Gives the others."""
        for visit, wait in zip(paying, setback.waits, strict=True):
            visit.bucket = None
            if wait:
                visit.error, visit.finished = self.throttled(wait, "token"), True
        for visit, receipt in zip(keyed, setback.receipts, strict=True):
            if receipt and not visit.finished:
                visit.replay, visit.cached = decode_receipt(receipt), cached
                visit.change, visit.error, visit.finished = None, None, True
        return [visit for visit in visits if not visit.finished]

    def _finish(self, draft: UnitOfWork, visits: list[Visit]) -> None:
        self._keep(draft.cached)
        for visit in visits:
            visit.finished = True
        for key in draft.due_now:
            self.enqueue(draft.cached.table_id, key)

    def _keep(self, cached: CachedTable) -> None:
        with self._lock:
            self._cache[cached.table_id] = cached
            self._cache.move_to_end(cached.table_id)
            if len(self._cache) > self.settings.cached_tables:
                self._cache.popitem(last=False)

    def throttled(self, wait_milliseconds: int, per: str) -> Throttled:
        detail = (
            f"The limit is {self.settings.rate_limit} requests a second per {per}, in bursts of "
            f"{self.settings.rate_burst} (THEURGY_RATE_LIMIT). Wait, then send it again."
        )
        return Throttled("rate_limited", detail, ceil(wait_milliseconds / 1000))


def _group(line: list[Visit]) -> list[Visit]:
    """Those who can share a write. A second copy of a request waits for the first's receipt."""
    group, keys = [], set()
    for visit in line[:_MOST_IN_ONE_WRITE]:
        if visit.idempotency:
            if visit.idempotency.key in keys:
                continue
            keys.add(visit.idempotency.key)
        group.append(visit)
    return group


def _busy() -> Unavailable:
    detail = "The table is too busy. Send the request again with the same Idempotency-Key."
    return Unavailable("table_busy", detail)
