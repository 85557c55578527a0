"""Streams. One task for each watched table reads it, and hands its streams the bytes to send.

While a stream is attached, only the task moves it on. One that falls behind is detached, catches up
from the log as fast as it is read, and attaches again. So a slow reader delays nobody, and costs a
few pages of memory.
"""

import random
import threading
import time
from collections.abc import Iterator

from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.problems import Problem
from theurgy.core.threads import ThreadPool, native_lock
from theurgy.store.notifications import Notification
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.read.broadcast import Broadcast, Stream
from theurgy.tables.read.event_feed import EventFeed
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.stream_messages import HEARTBEAT

_RECHECK_SECONDS = 60
"""A watched table is read this often even with no notification, in case one was lost."""

_MOST_UNSENT = 2
_CHECKS_PER_HEARTBEAT = 15


class FanOut:
    def __init__(
        self,
        repository: TableRepository,
        feed: EventFeed,
        subscriptions: Subscriptions,
        heartbeat_seconds: int,
    ) -> None:
        self.repository, self.feed, self.subscriptions = repository, feed, subscriptions
        self._heartbeat_seconds = heartbeat_seconds
        self._tables: dict[str, _WatchedTable] = {}
        self._is_checking = False
        self._lock = native_lock()
        self.threads = ThreadPool()

    def follow(self, stream: Stream) -> Iterator[bytes]:
        """Its messages as they come. Raises a `Problem` once the caller may no longer read."""
        table = self._watch(stream.caller.table_id)
        try:
            table.attach(stream)
            while not self.subscriptions.closing:
                if isinstance(item := stream.unsent.get(), Exception):
                    raise item
                if item:
                    yield item
                elif not self.subscriptions.closing:
                    yield from self._catch_up(stream)
                    table.attach(stream)
        finally:
            table.detach(stream)
            self._unwatch(table)

    def _catch_up(self, stream: Stream) -> Iterator[bytes]:
        has_more = True
        while has_more and not self.subscriptions.closing:
            cached = self.repository.read(stream.caller.table_id)
            actor = stream.caller.actor(cached)
            with read_lock(cached):
                messages, has_more = Broadcast(cached, self.feed).advance(stream, actor)
            del cached, actor  # A stalled reader must not keep an old state alive.
            if messages:
                yield messages

    def _watch(self, table_id: str) -> "_WatchedTable":
        with self._lock:
            table = self._tables.get(table_id) or _WatchedTable(self, table_id)
            self._tables[table_id] = table
            table.watchers += 1
            was_checking, self._is_checking = self._is_checking, True
        if not was_checking:
            threading.Thread(target=self._check_tables, name="heartbeats", daemon=True).start()
        self.subscriptions.add(table_id, table.notify)
        return table

    def _unwatch(self, table: "_WatchedTable") -> None:
        with self._lock:
            table.watchers -= 1
            if table.watchers:
                return
            del self._tables[table.table_id]
        self.subscriptions.remove(table.table_id, table.notify)

    def _check_tables(self) -> None:
        """One timer for the process. A timeout on each stream's wait would slow every move."""
        step = self._heartbeat_seconds / _CHECKS_PER_HEARTBEAT
        while True:
            time.sleep(step)
            self.threads.end_idle_threads()
            with self._lock:
                if not (tables := list(self._tables.values())):
                    self._is_checking = False
                    return
            now = time.monotonic()
            for table in yielding(tables):
                table.check(now, quiet_since=now + step - self._heartbeat_seconds)


class _WatchedTable:
    """Its task runs only while it has work, so an idle table holds no thread and no state."""

    __slots__ = (
        *("_attached", "_fan_out", "_is_running", "_lock", "_notifications", "_recheck_at"),
        *("table_id", "watchers"),
    )

    def __init__(self, fan_out: FanOut, table_id: str) -> None:
        self.table_id = table_id
        self.watchers = 0
        """Its streams, attached or not."""
        self._fan_out = fan_out
        self._attached: dict[Stream, None] = {}
        self._notifications: list[Notification | None] = []
        self._is_running = False
        self._recheck_at = 0.0
        self._lock = native_lock()

    def notify(self, notification: Notification | None, joining: Stream | None = None) -> None:
        with self._lock:
            if joining:
                self._attached[joining] = None
            self._notifications.append(notification)
            was_running, self._is_running = self._is_running, True
        if not was_running:
            self._fan_out.threads.start(self._run)

    def attach(self, stream: Stream) -> None:
        """The stream may have seen a later state than the task has, so the task reads again."""
        self.notify(None, joining=stream)

    def detach(self, stream: Stream) -> None:
        with self._lock:
            self._attached.pop(stream, None)

    def check(self, now: float, quiet_since: float) -> None:
        for stream in list(self._attached):
            if stream.sent_at < quiet_since and stream.unsent.empty():
                stream.send(HEARTBEAT)
        if now > self._recheck_at:
            self.notify(None)

    def _run(self) -> None:
        while True:
            with self._lock:
                # Taken before the read, so that none of these streams is ahead of what it gives.
                streams, notifications = list(self._attached), self._notifications
                self._notifications = []
                if not (streams and notifications):
                    self._is_running = False
                    return
            self._recheck_at = time.monotonic() + _RECHECK_SECONDS * random.uniform(0.5, 1.5)
            if self._fan_out.subscriptions.closing:
                self._let_go(streams)
                continue
            try:
                cached = self._fan_out.repository.read_after(self.table_id, notifications)
                with read_lock(cached):
                    self._broadcast(cached, streams)
            except Exception as error:
                self._let_go(streams, error)

    def _broadcast(self, cached: CachedTable, streams: list[Stream]) -> None:
        broadcast, write_id = Broadcast(cached, self._fan_out.feed), cached.position.write_id
        for stream in yielding_if_many([each for each in streams if each.write_id != write_id]):
            try:
                actor = stream.caller.actor(cached)
            except Problem as problem:
                self._let_go([stream], problem)
                continue
            is_behind = stream.unsent.qsize() >= _MOST_UNSENT
            if not is_behind:
                messages, is_behind = broadcast.advance(stream, actor)
                if messages:
                    stream.send(messages)
            if is_behind:
                self._let_go([stream])

    def _let_go(self, streams: list[Stream], error: Exception | None = None) -> None:
        for stream in streams:
            self.detach(stream)
            stream.unsent.put(error)
