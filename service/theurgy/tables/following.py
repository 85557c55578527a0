"""Reading a table's events from a cursor: a page at a time, or live."""

import random
import re
import time
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from theurgy.games.seats import Actor
from theurgy.problems import BadField
from theurgy.store.notices import Notices
from theurgy.tables.callers import Caller, look
from theurgy.tables.clerk import Clerk
from theurgy.tables.held import Held
from theurgy.tables.state import event_id
from theurgy.tables.telling import told

_CURSOR = re.compile(r"([0-9]{1,10})(?:-([0-9]{1,6}))?")
_WHOLE_ENTRY = 10**9
_PAGE_BYTES = 1 << 20
_RECHECK_SECONDS = 60
"""A stream looks at the log this often even with no notice, in case one was lost."""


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


def cursor_at(clerk: Clerk, held: Held, text: str | None, field: str) -> Cursor:
    if match := _CURSOR.fullmatch((text or "").strip() or "0"):
        version = int(match[1])
        if match[2] is None and version <= held.table.version:
            return Cursor(version)
        if 1 <= version <= held.table.version:
            (entry,) = clerk.entries(held, version, version)
            if int(match[2]) < len(entry.events):
                return Cursor(version, int(match[2]))
    detail = "This is not a cursor of this table. Use an event's id, or leave it out to start over."
    raise BadField(field, detail, code="unknown_cursor")


def page(clerk: Clerk, held: Held, actor: Actor | None, after: Cursor, limit: int) -> Page:
    """Up to `limit` events, and fewer if they are very large."""
    first = after.version + (after.nth == _WHOLE_ENTRY)
    following = (
        (cursor, event)
        for entry in clerk.entries(held, first, first + limit + 1)
        for nth, event in enumerate(told(actor, entry))
        if (cursor := Cursor(entry.version, nth)) > after
    )
    events, size = [], 0
    for cursor, event in islice(following, limit):
        events.append((cursor, event))
        if (size := size + len(event)) > _PAGE_BYTES:
            break
    return Page(events, events[-1][0] if events else after, next(following, None) is not None)


def await_page(
    clerk: Clerk, notices: Notices, caller: Caller, after: str | None, limit: int, seconds: int
) -> Page:
    """The next page. While it would be empty, wait up to `seconds` for an event."""
    held, actor = look(clerk, caller)
    found = page(clerk, held, actor, cursor_at(clerk, held, after, "after"), limit)
    if found.events or not seconds:
        return found
    give_up_at = time.monotonic() + seconds
    with notices.listen(caller.table_id) as listener:
        listener.wake()
        while not found.events and not notices.closing:
            if not listener.wait(max(0, give_up_at - time.monotonic())):
                break
            held = clerk.read(caller.table_id, listener.stamp)
            found = page(clerk, held, caller.actor(held, clerk.limits), found.end, limit)
    return found


def follow(clerk: Clerk, notices: Notices, caller: Caller, after: Cursor) -> Iterator[Page]:
    """Pages as events are written, and an empty one for each heartbeat.

    It raises a `Problem` once the caller may no longer look. It reads the log only as fast as it
    is itself read, so a slow reader costs one page of memory.
    """
    heartbeat = clerk.settings.heartbeat_seconds
    with notices.listen(caller.table_id) as listener:
        listener.wake()
        recheck_at = 0.0
        while not notices.closing:
            woken = listener.wait(heartbeat)
            if not woken:
                yield Page([], after, has_more=False)
                if time.monotonic() < recheck_at:
                    continue
            recheck_at = time.monotonic() + _RECHECK_SECONDS * random.uniform(0.5, 1.5)
            held = clerk.read(caller.table_id, listener.stamp if woken else None)
            found = page(clerk, held, caller.actor(held, clerk.limits), after, 200)
            del held  # An idle stream must not keep an old state alive.
            if found.has_more:
                listener.wake()
            if found.events:
                after = found.end
                yield found
