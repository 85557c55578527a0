"""Knows when each shard's outbox is next due, so that an idle relay need not poll all of them.

A script that adds a job, or brings one forward, publishes a notification, and the shard is read
again. A new subscription counts as one for every shard. Any that is lost otherwise is made up for
by an audit of one command a second.
"""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import cycle

from theurgy.store import keys
from theurgy.store.outbox import Outbox
from theurgy.store.subscriptions import Listener, Subscriptions

_SHARDS = range(keys.SHARDS)
_AUDIT_SECONDS = 1.0
_UNKNOWN, _EMPTY = -math.inf, math.inf


class OutboxWatch:
    def __init__(
        self, outbox: Outbox, subscriptions: Subscriptions, listeners: Mapping[int, Listener]
    ) -> None:
        self._outbox, self._subscriptions, self._listeners = outbox, subscriptions, listeners
        self._first_due = dict.fromkeys(_SHARDS, _UNKNOWN)
        self._audit_turns = cycle(_SHARDS)
        self._next_audit = 0.0

    def due_shards(self) -> list[int]:
        """Those with a job that is due. Most calls send Redis nothing."""
        for shard, listener in self._listeners.items():
            if listener.wait(0) or self._subscriptions.is_interrupted:
                self._first_due[shard] = _UNKNOWN
        if time.monotonic() >= self._next_audit:
            self._next_audit = time.monotonic() + _AUDIT_SECONDS
            self._audit()
        if shards := self._believed_due():
            self._first_due |= self._outbox.first_due(shards)
        return self._believed_due()

    def _believed_due(self) -> list[int]:
        now = time.time()
        return [shard for shard, due in self._first_due.items() if due <= now]

    def _audit(self) -> None:
        """The shards take turns. On one server, an empty shard's turn serves all empty ones."""
        shard = next(self._audit_turns)
        if self._first_due[shard] == _EMPTY and self._outbox.is_on_one_server():
            empty = [each for each, due in self._first_due.items() if due == _EMPTY]
            if self._outbox.holds_any(empty):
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
