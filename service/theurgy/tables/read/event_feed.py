"""Reading a table's events from a cursor: a page at a time, or live."""

import random
import re
import time
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from theurgy.core.problems import BadField
from theurgy.games.contract.seats import Actor
from theurgy.store.subscriptions import Subscriptions
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.state import event_id
from theurgy.tables.read.log_reader import LogReader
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
        following = (
            (cursor, event)
            for entry in self._log.entries(cached, first, first + limit + 1)
            for nth, event in enumerate(redacted_json(actor, entry))
            if (cursor := Cursor(entry.version, nth)) > after
        )
        events, size = [], 0
        for cursor, event in islice(following, limit):
            events.append((cursor, event))
            if (size := size + len(event)) > _PAGE_BYTES:
                break
        return Page(events, events[-1][0] if events else after, next(following, None) is not None)

    def long_poll(self, caller: Caller, after: str | None, limit: int, seconds: int) -> Page:
        """The next page. While it would be empty, wait up to `seconds` for an event."""
        cached, actor = read_as(self._repository, caller)
        page = self.page(cached, actor, self.cursor_at(cached, after, "after"), limit)
        if page.events or not seconds:
            return page
        give_up_at = time.monotonic() + seconds
        with self._subscriptions.listen(caller.table_id) as listener:
            listener.wake()
            while not page.events and not self._subscriptions.closing:
                if not listener.wait(max(0, give_up_at - time.monotonic())):
                    break
                cached = self._repository.read_after(caller.table_id, listener.write_id)
                page = self.page(cached, caller.actor(cached), page.end, limit)
        return page

    def follow(self, caller: Caller, after: Cursor) -> Iterator[Page]:
        """Pages as events are written, and an empty one for each heartbeat.

        It raises a `Problem` once the caller may no longer read. It reads the log only as fast as
        it is itself read, so a slow reader costs one page of memory.
        """
        with self._subscriptions.listen(caller.table_id) as listener:
            listener.wake()
            recheck_at = 0.0
            while not self._subscriptions.closing:
                woken = listener.wait(self._heartbeat_seconds)
                if not woken:
                    yield Page([], after, has_more=False)
                    if time.monotonic() < recheck_at:
                        continue
                recheck_at = time.monotonic() + _RECHECK_SECONDS * random.uniform(0.5, 1.5)
                write_id = listener.write_id if woken else None
                cached = self._repository.read_after(caller.table_id, write_id)
                page = self.page(cached, caller.actor(cached), after, 200)
                del cached  # An idle stream must not keep an old state alive.
                if page.has_more:
                    listener.wake()
                if page.events:
                    after = page.end
                    yield page
