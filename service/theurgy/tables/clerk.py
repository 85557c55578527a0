"""The one write path: decide on the copy at hand, and let the store check it as it commits.

Requests for one table wait in line within a process. The first in line serves all who are waiting
with one round trip, so a busy table shares its fsyncs and never races with itself.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from math import ceil

from theurgy.problems import NotFound, Throttled, Unavailable
from theurgy.records import replace
from theurgy.settings import Settings
from theurgy.store.rates import Rate
from theurgy.store.tables import NOWHERE, Setback, TableStore
from theurgy.tables.drafts import Change, Draft
from theurgy.tables.held import Held, caught_up
from theurgy.tables.receipts import Idempotency, Receipt, decode_receipt, encode_receipt
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.state import LogEntry

Plan = Callable[[Held], Change | None]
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
        *("bucket", "change", "error", "finished", "held"),
        *("idempotency", "plan", "replay", "turn"),
    )
    held: Held

    def __init__(self, plan: Plan | None, idempotency: Idempotency | None, bucket: str | None):
        self.plan = plan
        self.idempotency = idempotency
        self.bucket = bucket
        self.change: Change | None = None
        self.replay: Receipt | None = None
        self.error: Exception | None = None
        self.finished = False
        self.turn = threading.Lock()


class Clerk:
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
        self._cache: OrderedDict[str, Held] = OrderedDict()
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

    def read(self, table_id: str, stamp: bytes | None = None) -> Held:
        """The table now, or at least as new as the write with this stamp."""
        held = self._cache.get(table_id)
        return held if held and held.position.stamp == stamp else self.visit(table_id).held

    def entries(self, held: Held, first: int, last: int | None = None) -> Iterator[LogEntry]:
        """The log from one version to another, read a page at a time."""
        last = min(last or held.table.version, held.table.version)
        while first <= last:
            if held.recent and first >= (oldest := held.recent[0].version):
                yield from held.recent[first - oldest : last - oldest + 1]
                return
            page = self.store.entries(held.table_id, first, min(last, first + _PAGE - 1))
            yield from map(held.rulebook.entries.decode, page)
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
        held, confirmed = self._cache.get(table_id), False
        began = time.monotonic()
        while visits:
            draft = self._decide(held, visits) if held else None
            write = draft.write() if draft else None
            if write:
                # A turn too short for a large payout would let quick actions starve it.
                turn = min(3 * (time.monotonic() - began), _LONGEST_TURN_SECONDS)
                write.turn_milliseconds += int(1000 * turn)
            paying = [v for v in visits if held and v.bucket in held.vault.tokens]
            keyed = [visit for visit in visits if visit.idempotency]
            setback = None
            if write or paying or not confirmed:
                try:
                    setback = self.store.sync(
                        table_id,
                        held.position if held else NOWHERE,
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
                held = caught_up(table_id, held, setback.catch_up, self.rulebooks)
                self._keep(held)
            assert held is not None
            confirmed = True
            remaining = self._after_setback(setback, held, visits, paying, keyed)
            if time.monotonic() - began > _PATIENCE_SECONDS:
                raise _busy()
            if setback.catch_up is None and len(remaining) == len(visits):
                time.sleep(0.001)  # Another process has the turn.
            visits = remaining

    def _decide(self, held: Held, visits: list[Visit]) -> Draft:
        draft = Draft(held, self.limits)
        for visit in visits:
            visit.change = visit.error = None
            try:
                if visit.plan and (change := visit.plan(draft.held)):
                    draft.add(change)
                    visit.change = change
                    if visit.idempotency:
                        key, fingerprint = visit.idempotency
                        receipt = replace(change.receipt, fingerprint=fingerprint)
                        draft.receipts[key] = encode_receipt(receipt)
            except Exception as error:
                visit.error = error
            visit.held = draft.held
        return draft

    def _after_setback(
        self,
        setback: Setback,
        held: Held,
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
                visit.replay, visit.held = decode_receipt(receipt), held
                visit.change, visit.error, visit.finished = None, None, True
        return [visit for visit in visits if not visit.finished]

    def _finish(self, draft: Draft, visits: list[Visit]) -> None:
        self._keep(draft.held)
        for visit in visits:
            visit.finished = True
        for key in draft.due_now:
            self.enqueue(draft.held.table_id, key)

    def _keep(self, held: Held) -> None:
        with self._lock:
            self._cache[held.table_id] = held
            self._cache.move_to_end(held.table_id)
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
