"""What one state of a table has to tell each of its streams, with nothing worked out twice."""

import queue
import time

from theurgy.games.contract.seats import Actor
from theurgy.tables.commands.caller import Caller
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.read.event_feed import Cursor, EventFeed, Page
from theurgy.tables.read.live_view import LiveView, LiveViews
from theurgy.tables.read.stream_messages import event_messages, patch_message

_PAGE_EVENTS = 200
_EVERYONE = ""


class Stream:
    """Who is reading, and how far they have been brought."""

    __slots__ = ("after", "caller", "seat", "sent_at", "unsent", "view", "write_id")

    def __init__(self, caller: Caller, after: Cursor, view: LiveView | None) -> None:
        self.caller, self.after, self.view = caller, after, view
        self.seat = caller.key_scope
        """The token's seat and the seat that it looks as. Both decide what it may see."""
        self.write_id: bytes | None = None
        """The last write that it has been told all of."""
        self.unsent = queue.SimpleQueue[bytes | Exception | None]()
        """Messages to send, an error that ends it, or `None` once it has been detached."""
        self.sent_at = time.monotonic()

    def send(self, messages: bytes) -> None:
        self.sent_at = time.monotonic()
        self.unsent.put(messages)


class Broadcast:
    def __init__(self, cached: CachedTable, feed: EventFeed) -> None:
        self._cached = cached
        self._end = Cursor(cached.table.version)
        self._feed = feed
        self._drawing = LiveViews(cached)
        self._pages: dict[tuple[Cursor, str], tuple[Page, bytes]] = {}
        self._views: dict[str, LiveView] = {}
        self._patches: dict[int, tuple[object, bytes]] = {}
        """By the identity of what each starts from: one seat's view, or a public part."""

    def advance(self, stream: Stream, actor: Actor) -> tuple[bytes, bool]:
        """Moves the stream on by up to a page. Gives its messages, and whether more are left."""
        page, messages = self._events(stream, actor)
        if page.has_more:  # A patch is sent only after every event that led to it.
            stream.after = page.end
            return messages, True
        stream.after = max(stream.after, self._end)
        stream.write_id = self._cached.position.write_id
        if old := stream.view:
            if (new := self._views.get(stream.seat)) is None:
                new = self._views[stream.seat] = self._drawing.draw(actor, old)
            stream.view = new
            messages += self._patch(old, new)
        return messages, False

    def _events(self, stream: Stream, actor: Actor) -> tuple[Page, bytes]:
        after, pages = stream.after, self._pages
        found = pages.get((after, _EVERYONE)) or pages.get((after, stream.seat))
        if found is None:
            page = self._feed.page(self._cached, actor, after, _PAGE_EVENTS)
            found = page, event_messages(page)
            pages[after, _EVERYONE if page.is_public else stream.seat] = found
        return found

    def _patch(self, old: LiveView, new: LiveView) -> bytes:
        # Most moves change only the public part of most seats' views, and those share a message.
        start = old.public if old.game_part is new.game_part and old.own == new.own else old
        if (found := self._patches.get(id(start))) is None:
            patch = self._drawing.patch(old, new)
            message = patch_message(new.table.version, patch) if patch else b""
            found = self._patches[id(start)] = start, message
        return found[1]
