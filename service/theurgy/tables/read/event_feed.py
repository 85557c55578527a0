"""Reading a table's events from a cursor: a page at a time, or as soon as there is one."""

import re
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.problems import BadField
from theurgy.games.contract.events import event_id
from theurgy.games.contract.seats import Actor
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.stream_limits import StreamLimits

_CURSOR = re.compile(r"([0-9]{1,10})(?:-([0-9]{1,6}))?")
_WHOLE_ENTRY = 10**9
_PAGE_BYTES = 1 << 20


class Cursor(NamedTuple):
    """A place in the log: just after one event, or after all the events of a version."""

    version: int
    nth: int = _WHOLE_ENTRY

    def __str__(self) -> str:
        return str(self.version) if self.nth == _WHOLE_ENTRY else event_id(*self)


class Page(msgspec.Struct, frozen=True):
    events: list[tuple[Cursor, bytes]]
    end: Cursor
    has_more: bool
    is_public: bool = False
    """Whether every seat would be given the same."""


class EventFeed:
    def __init__(
        self,
        repository: TableRepository,
        log: LogReader,
        subscriptions: Subscriptions,
        limits: StreamLimits,
    ) -> None:
        self._repository = repository
        self._log = log
        self._subscriptions = subscriptions
        self._limits = limits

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
        size, is_public = 0, True
        for entry in self._log.entries(cached, first, first + limit + 1):
            is_public = is_public and all(event.audience is None for event in entry.events)
            for nth, event in enumerate(redacted_json(actor, entry)):
                if (cursor := Cursor(entry.version, nth)) > after:
                    if len(events) == limit or size > _PAGE_BYTES:
                        return Page(events, events[-1][0], has_more=True, is_public=is_public)
                    events.append((cursor, event))
                    size += len(event)
        return Page(events, events[-1][0] if events else after, has_more=False, is_public=is_public)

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
        give_up_at = time.monotonic() + seconds
        with self._limits.counting(caller), self._subscriptions.listen(caller.table_id) as listener:
            cached = self._repository.read(caller.table_id)
            while True:
                actor, left = caller.actor(cached), give_up_at - time.monotonic()
                if cached.table.version > version or left <= 0 or self._subscriptions.closing:
                    return cached, actor
                del cached, actor
                cached = self._repository.read_after(caller.table_id, listener.take(left))

    def _events(
        self, cached: CachedTable, actor: Actor, first: int, last: int
    ) -> Iterator[tuple[Cursor, bytes]]:
        for entry in self._log.entries(cached, first, last) if first <= last else ():
            for nth, event in enumerate(redacted_json(actor, entry)):
                yield Cursor(entry.version, nth), event
