"""Knows when each shard's outbox is next due, so that an idle relay need not poll all of them.

A script that adds a job, or brings one forward, publishes a notification, and that shard is read
again. So is every shard after a reconnection. In case a notification is lost, one shard a second is
also polled.
"""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import cycle

from theurgy.store import keys
from theurgy.store.outbox import Outbox
from theurgy.store.redis.subscriptions import Listener, Subscriptions

_SHARDS = range(keys.SHARDS)
_POLL_SECONDS = 1.0
_UNKNOWN, _EMPTY = -math.inf, math.inf


class OutboxWatch:
    def __init__(
        self, outbox: Outbox, subscriptions: Subscriptions, listeners: Mapping[int, Listener]
    ) -> None:
        self._outbox, self._subscriptions, self._listeners = outbox, subscriptions, listeners
        self._first_due = dict.fromkeys(_SHARDS, _UNKNOWN)
        self._poll_order = cycle(_SHARDS)
        self._next_poll = 0.0

    def due_shards(self) -> list[int]:
        """The shards with a job that is due. Most calls send Redis nothing."""
        for shard, listener in self._listeners.items():
            if listener.take(0) or self._subscriptions.is_interrupted:
                self._first_due[shard] = _UNKNOWN
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + _POLL_SECONDS
            self._poll()
        if shards := self._believed_due():
            self._first_due |= self._outbox.first_due(shards)
        return self._believed_due()

    def _believed_due(self) -> list[int]:
        now = time.time()
        return [shard for shard, due in self._first_due.items() if due <= now]

    def _poll(self) -> None:
        """Checks the next shard. Outside a cluster, one command checks all the empty ones."""
        shard = next(self._poll_order)
        if self._first_due[shard] == _EMPTY and not self._outbox.is_cluster():
            empty = [each for each, due in self._first_due.items() if due == _EMPTY]
            if self._outbox.has_jobs(empty):
                self._first_due |= dict.fromkeys(empty, _UNKNOWN)
        else:
            self._first_due[shard] = _UNKNOWN


@contextmanager
def watching(outbox: Outbox, subscriptions: Subscriptions) -> Iterator[OutboxWatch]:
    with ExitStack() as stack:
        listeners = {
            shard: stack.enter_context(subscriptions.listen(keys.outbox(shard)))
            for shard in _SHARDS
        }
        yield OutboxWatch(outbox, subscriptions, listeners)
