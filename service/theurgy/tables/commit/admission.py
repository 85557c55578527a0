"""Which of a group's requests go into one attempt at a commit, and what they are charged.

All of the write path's policy is applied here: the group's time slice, the room left at the
table, each seat's rate limit and the write quotas. The store checks the last two as it commits.
"""

import time

from theurgy.store.rate_limits import WriteCost
from theurgy.store.tables import CommitRejected
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Committed, PendingRequest, Replayed
from theurgy.tables.commit.receipts import decode_receipt
from theurgy.tables.commit.room import before_the_roll, require_room
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.commit.unit_of_work import UnitOfWork
from theurgy.tables.commit.write_quota import WriteQuota, wrote_too_much

_GROUP_SECONDS = 0.05


class Admission:
    def __init__(self, throttle: Throttle, cached: CachedTable | None) -> None:
        self._throttle = throttle
        self._seats = cached.secrets.tokens if cached else {}
        self._quota = WriteQuota() if throttle.is_on else None
        self._results: list[tuple[PendingRequest, Committed | Exception]] = []
        self._charged: list[PendingRequest] = []
        self._payers: list[PendingRequest] = []
        self.buckets: list[str] = []
        """The seat of each request in `_charged`, whose rate limit it counts against."""
        self.costs: list[WriteCost] = []
        """One for each request in `_payers`."""

    def decide(self, work: UnitOfWork, group: list[PendingRequest]) -> list[PendingRequest]:
        """Run plans into `work` until the group's time is up. Gives the requests that ran."""
        ends = time.monotonic() + _GROUP_SECONDS
        for count, request in enumerate(group, 1):
            seat_id = self._seats.get(request.token_hash or "")
            if seat_id and self._throttle.is_on and not request.is_charged:
                self._charged.append(request)
                self.buckets.append(seat_id)
            try:
                self._results.append((request, self._admit(work, request, seat_id)))
            except Exception as error:
                self._results.append((request, error))
            if count < len(group) and time.monotonic() > ends:
                for later in group[count:]:
                    later.goes_last = self._seats.get(later.token_hash or "") == seat_id
                return group[:count]
        return group

    def finish(self) -> None:
        """The commit has landed, so the results stand."""
        for request, result in self._results:
            request.result = result

    def refuse_or_replay(
        self, cached: CachedTable, group: list[PendingRequest], rejected: CommitRejected
    ) -> None:
        """Finish the requests that are over a limit, or are retries. The others run again."""
        rate_waits = rejected.waits[: len(self._charged)]
        for request, wait in zip(self._charged, rate_waits, strict=True):
            request.is_charged = True
            if wait:
                request.result = self._throttle.exceeded(wait, "seat")
        keyed = [(request, once) for request in group if (once := request.idempotency)]
        for (request, once), receipt in zip(keyed, rejected.receipts, strict=True):
            if receipt and request.result is None:
                request.result = Replayed(cached, decode_receipt(receipt), once)
        if not (rejected.catch_up or any(rate_waits) or any(rejected.receipts)):
            self._refuse_first_over_quota(cached, rejected)

    def _admit(self, work: UnitOfWork, request: PendingRequest, seat_id: str | None) -> Committed:
        before, prepared = work.cached, work.prepare(request.plan(work.cached))
        change, after = prepared.change, prepared.cached
        if after is not before:
            judged = before_the_roll(before, after, change.entries)
            require_room(before, judged, change.entries)
            if self._quota:
                costs = self._quota.costs(
                    seat_id, change, before, judged, after, uses_reserve=request.quota_wait > 0
                )
                self.costs += costs
                self._payers += [request] * len(costs)
            work.add(prepared, request.idempotency)
        return Committed(after, change)

    def _refuse_first_over_quota(self, cached: CachedTable, rejected: CommitRejected) -> None:
        """Each request was measured on top of those before it, so only the first verdict holds.

        It runs again on its seat's reserve, and is refused if that is used up too. The rest of its
        seat's writes go with it, so that they cost no more attempts.
        """
        waits = list(zip(self._payers, rejected.waits[len(self._charged) :], strict=True))
        if first := next((request for request, wait in waits if wait), None):
            longest = max(wait for request, wait in waits if request is first)
            for request in {r for r, wait in waits if wait and r.token_hash == first.token_hash}:
                if request.quota_wait:
                    request.result = wrote_too_much(cached.limits, min(longest, request.quota_wait))
                request.quota_wait = longest
