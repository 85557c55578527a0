"""Reading a table's events from a cursor: a page at a time, or live."""

import random
import re
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from theurgy.core.cooperative import yielding
from theurgy.core.problems import BadField, Unavailable
from theurgy.games.contract.events import event_id
from theurgy.games.contract.seats import Actor
from theurgy.store.subscriptions import Subscriptions
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.state import LogEntry
from theurgy.tables.read.json_patch import Patch
from theurgy.tables.read.live_view import LiveView
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.redaction import redacted_json

_CURSOR = re.compile(r"([0-9]{1,10})(?:-([0-9]{1,6}))?")
_WHOLE_ENTRY = 10**9
_PAGE_BYTES = 1 << 20
_RECHECK_SECONDS = 60
"""A stream looks at the log this often even with no notification, in case one was lost."""


class Cursor(NamedTuple):
    """A place in the log: just after one event, or after all the events of a version."""

    version: int
    nth: int = _WHOLE_ENTRY

    def __str__(self) -> str:
        return str(self.version) if self.nth == _WHOLE_ENTRY else event_id(*self)


class Page(NamedTuple):
    events: list[tuple[Cursor, bytes]]
    end: Cursor
    has_more: bool


Update = tuple[list[tuple[Cursor, bytes]], Patch]
"""New events, and the patch to the seat's brief view."""


class EventFeed:
    def __init__(
        self,
        repository: TableRepository,
        log: LogReader,
        subscriptions: Subscriptions,
        heartbeat_seconds: int,
    ) -> None:
        self._repository = repository
        self._log = log
        self._subscriptions = subscriptions
        self._heartbeat_seconds = heartbeat_seconds
        self._last_public: tuple[LogEntry | None, list[bytes]] = None, []

    def cursor_at(self, cached: CachedTable, text: str | None, field: str) -> Cursor:
        if match := _CURSOR.fullmatch((text or "").strip() or "0"):
            version = int(match[1])
            if match[2] is None and version <= cached.table.version:
                return Cursor(version)
            if 1 <= version <= cached.table.version:
                (entry,) = self._log.entries(cached, version, version)
                if int(match[2]) < len(entry.events):
                    return Cursor(version, int(match[2]))
        detail = (
            "This is not a cursor of this table. Use an event's id, or leave it out to start over."
        )
        raise BadField(field, detail, code="unknown_cursor")

    def page(self, cached: CachedTable, actor: Actor, after: Cursor, limit: int) -> Page:
        """Up to `limit` events, and fewer if they are very large."""
        first = after.version + (after.nth == _WHOLE_ENTRY)
        events: list[tuple[Cursor, bytes]] = []
        size = 0
        for cursor, event in self._events(cached, actor, first, first + limit + 1):
            if cursor > after:
                if len(events) == limit or size > _PAGE_BYTES:
                    return Page(events, events[-1][0], has_more=True)
                events.append((cursor, event))
                size += len(event)
        return Page(events, events[-1][0] if events else after, has_more=False)

    def last_page(
        self, cached: CachedTable, actor: Actor, after: Cursor, before: Cursor, limit: int
    ) -> tuple[Page, bool]:
        """The last events between two cursors, and whether there are earlier ones."""
        found: deque[tuple[Cursor, bytes]] = deque()
        size, has_earlier, has_more = 0, False, before.version < cached.table.version
        # Read one entry more than the count, since `before` may exclude all of the last entry.
        first = max(before.version - limit - 1, after.version, 1)
        for cursor, event in yielding(self._events(cached, actor, first, before.version)):
            if cursor >= before:
                has_more = True
            elif cursor > after:
                found.append((cursor, event))
                size += len(event)
                while len(found) > limit or size - len(found[0][1]) > _PAGE_BYTES:
                    size, has_earlier = size - len(found.popleft()[1]), True
        return Page(list(found), found[-1][0] if found else after, has_more), has_earlier

    def long_poll(self, caller: Caller, after: str | None, limit: int, seconds: int) -> Page:
        """The next page. While it would be empty, wait up to `seconds` for an event."""
        cached, actor = read_as(self._repository, caller)
        cursor = self.cursor_at(cached, after, "after")
        with read_lock(cached):
            page = self.page(cached, actor, cursor, limit)
        if page.events or not seconds:
            return page
        version = cached.table.version
        del cached, actor  # A waiting request must not keep an old state alive.
        cached, actor = self.wait_past(caller, version, seconds)
        with read_lock(cached):
            return self.page(cached, actor, cursor, limit)

    def wait_past(self, caller: Caller, version: int, seconds: int) -> tuple[CachedTable, Actor]:
        """The table as soon as it is past this version, or else after `seconds`."""
        if self._subscriptions.is_full:
            detail = "Too many requests are waiting for a move. Try again, or leave out wait."
            raise Unavailable("too_many_waiting", detail)
        give_up_at = time.monotonic() + seconds
        with self._subscriptions.listen(caller.table_id) as listener:
            while True:
                cached = self._repository.read_after(caller.table_id, listener.write_id)
                actor, left = caller.actor(cached), give_up_at - time.monotonic()
                if cached.table.version > version or left <= 0 or self._subscriptions.closing:
                    return cached, actor
                del cached, actor
                if not listener.wait(left):
                    listener.write_id = None

    def follow(self, caller: Caller, after: Cursor, live: LiveView | None) -> Iterator[Update]:
        """What is new as it is written, and an empty update for each heartbeat.

        It raises a `Problem` once the caller may no longer read. It reads the log only as fast as
        it is itself read, so a slow reader costs one page of memory.
        """
        with self._subscriptions.listen(caller.table_id) as listener:
            listener.wake()
            recheck_at = 0.0
            while not self._subscriptions.closing:
                woken = listener.wait(self._heartbeat_seconds)
                if not woken:
                    yield [], []
                    if time.monotonic() < recheck_at:
                        continue
                recheck_at = time.monotonic() + _RECHECK_SECONDS * random.uniform(0.5, 1.5)
                write_id = listener.write_id if woken else None
                cached = self._repository.read_after(caller.table_id, write_id)
                actor = caller.actor(cached)
                with read_lock(cached):
                    page = self.page(cached, actor, after, 200)
                    # A patch is sent only after every event that led to it.
                    patch = live.update(cached, actor) if live and not page.has_more else []
                del cached, actor  # An idle stream must not keep an old state alive.
                if page.has_more:
                    listener.wake()
                if page.events or patch:
                    after = page.end
                    yield page.events, patch

    def _events(
        self, cached: CachedTable, actor: Actor, first: int, last: int
    ) -> Iterator[tuple[Cursor, bytes]]:
        for entry in self._log.entries(cached, first, last) if first <= last else ():
            for nth, event in enumerate(self._encoded(actor, entry)):
                yield Cursor(entry.version, nth), event

    def _encoded(self, actor: Actor, entry: LogEntry) -> list[bytes]:
        """A table's streams wake one after another, so they share an entry that has no secret."""
        last, events = self._last_public
        if entry is not last:
            events = redacted_json(actor, entry)
            if all(event.audience is None for event in entry.events):
                self._last_public = entry, events
        return events
