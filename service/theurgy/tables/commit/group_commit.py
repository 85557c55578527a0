"""Group commit: within a process, the requests for one table share a write.

The first request in a table's queue is the leader, and commits for all who are waiting. So a busy
table shares its round trips and fsyncs, and a process never races with itself.
"""

import threading
from collections.abc import Callable
from operator import attrgetter

import msgspec

from theurgy.core.problems import Invalid, Unavailable
from theurgy.core.threads import native_lock
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import Idempotency, Receipt

Plan = Callable[[CachedTable], Change]
"""What a request would do to a table. It may run several times, so it has no side effects."""

_LARGEST_GROUP = 100
_goes_last = attrgetter("goes_last")


class Committed(msgspec.Struct, frozen=True):
    """The request's change is stored, and `cached` is the table just after it."""

    cached: CachedTable
    change: Change


class Replayed(msgspec.Struct, frozen=True):
    """The request's idempotency key was used before. `cached` is the table now."""

    cached: CachedTable
    receipt: Receipt
    request: Idempotency

    def matching_receipt(self, *, resembles: bool = True) -> Receipt:
        """Call it after checking the token, so that a stranger learns nothing about a key.

        `resembles` decides for a receipt with no fingerprint: whether what the first request did
        is what this one asks for.
        """
        first = self.receipt.fingerprint
        if not (resembles if first is None else first == self.request.fingerprint):
            detail = (
                "This Idempotency-Key came with another request before. Use a new key for each."
            )
            raise Invalid("idempotency_key_reused", detail)
        return self.receipt


Outcome = Committed | Replayed


class PendingRequest:
    __slots__ = (
        *("goes_last", "idempotency", "is_charged", "plan", "result", "token_hash", "wakeup"),
        *("quota_wait", "write_id"),
    )

    def __init__(
        self,
        plan: Plan,
        idempotency: Idempotency | None = None,
        token_hash: str | None = None,
        write_id: bytes | None = None,
    ) -> None:
        self.plan = plan
        self.idempotency = idempotency
        self.token_hash = token_hash
        self.is_charged = False
        self.goes_last = False
        """Its seat took a whole group's time, so other seats' requests go ahead of it."""
        self.quota_wait = 0
        """In milliseconds, once a write quota has refused it. It then tries its seat's reserve."""
        self.write_id = write_id
        """For a read: a cached table at this write is new enough."""
        self.result: Outcome | Exception | None = None
        self.wakeup: threading.Lock | None = None
        """What a follower waits on."""


class GroupCommit:
    def __init__(self, commit: Callable[[str, list[PendingRequest]], None]) -> None:
        """`commit` gives results to a group's first request and any others, or raises for all."""
        self._commit = commit
        self._queues: dict[str, list[PendingRequest]] = {}
        self._lock = native_lock()

    def submit(self, table_id: str, request: PendingRequest) -> Outcome:
        with self._lock:
            queue = self._queues.setdefault(table_id, [])
            queue.append(request)
            if len(queue) > 1:
                request.wakeup = threading.Lock()
                request.wakeup.acquire()
        if request.wakeup:
            request.wakeup.acquire()
        while request.result is None:
            self._lead(table_id, queue)
        if isinstance(request.result, Exception):
            raise request.result
        return request.result

    def _lead(self, table_id: str, queue: list[PendingRequest]) -> None:
        group = _next_group(queue) if len(queue) > 1 else queue[:1]
        try:
            self._commit(table_id, group)
        except BaseException as error:
            shared = error if isinstance(error, Exception) else table_busy()
            # The rest of the queue would only wait as long again for the same failure.
            for request in list(queue) if isinstance(error, Unavailable) else group:
                request.result = shared if request.result is None else request.result
            if shared is not error:
                raise
        finally:
            with self._lock:
                if len(queue) > 1:
                    _wake_followers(queue)
                else:
                    queue.clear()
                if not queue:
                    del self._queues[table_id]


def _wake_followers(queue: list[PendingRequest]) -> None:
    """Those that have a result leave the queue, and the first of the rest leads."""
    finished = [request for request in queue[1:] if request.result is not None]
    queue[:] = sorted([request for request in queue if request.result is None], key=_goes_last)
    for request in (*finished, *queue[:1]):
        assert request.wakeup
        request.wakeup.release()


def _next_group(queue: list[PendingRequest]) -> list[PendingRequest]:
    """A second request with the same key waits for the next group, and finds the receipt."""
    group, keys = [], set()
    for request in queue[:_LARGEST_GROUP]:
        if request.idempotency:
            if request.idempotency.key in keys:
                continue
            keys.add(request.idempotency.key)
        group.append(request)
    return group


def table_busy() -> Unavailable:
    detail = "The table is too busy. Send the request again with the same Idempotency-Key."
    return Unavailable("table_busy", detail)
