"""Wakes whoever is waiting on a table. A notice carries no events: the log is the truth."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis

from theurgy.store import keys
from theurgy.store.connection import Connection
from theurgy.store.nodes import Link

log = logging.getLogger(__name__)

_PING_SECONDS = 3.0
_IDLE_CHANNEL = keys.channel("")


class Listener:
    __slots__ = ("_woken", "write_id")

    def __init__(self) -> None:
        self._woken = threading.Event()
        self.write_id: bytes | None = None
        """That of the latest write heard of, if it is known."""

    def wake(self, write_id: bytes | None = None) -> None:
        self.write_id = write_id
        self._woken.set()

    def wait(self, seconds: float) -> bool:
        """Whether the table may have changed since the last wait."""
        woken = self._woken.wait(seconds)
        if woken:
            self._woken.clear()
        return woken


class Subscriptions:
    """One subscription for the whole process, however many streams it serves."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._listeners: dict[str, set[Listener]] = {}
        self._link: Link | None = None
        self._sending = threading.Lock()
        self._started = False
        self.closing = False
        self.listening = 0

    @contextmanager
    def listen(self, table_id: str) -> Iterator[Listener]:
        """Read the table after this. Whatever is written from then on wakes the listener."""
        if not self._started:
            self._started = True
            threading.Thread(target=self._relay, name="notices", daemon=True).start()
        channel, listener = keys.channel(table_id), Listener()
        listeners = self._listeners.setdefault(channel, set())
        listeners.add(listener)
        self.listening += 1
        try:
            if len(listeners) == 1:
                self._update(channel)
            yield listener
        finally:
            listeners.remove(listener)
            self.listening -= 1
            if not listeners:
                del self._listeners[channel]
                self._update(channel)

    def close(self) -> None:
        """Ask every listener to finish, so that its client resumes on another process."""
        self.closing = True
        for channel in list(self._listeners):
            self._wake(channel, None)

    def _update(self, channel: str) -> None:
        # Chosen under the lock, so that the last command sent for a channel is the right one.
        with self._sending:
            self._send("SUBSCRIBE" if channel in self._listeners else "UNSUBSCRIBE", channel)

    def _send(self, *command: str) -> None:
        # Without a live link this is dropped: `_relay` subscribes afresh when it has one.
        if (link := self._link) and link.is_connected:
            with suppress(redis.RedisError):
                link.send_command(*command)

    def _relay(self) -> None:
        is_reported = False
        while not self.closing:
            try:
                link = self._connection.subscription(_IDLE_CHANNEL)
                is_reported = False
                try:
                    with self._sending:
                        self._link = link
                        self._send("SUBSCRIBE", _IDLE_CHANNEL, *self._listeners)
                    self._hear(link)
                finally:
                    link.disconnect()
            except Exception as error:
                if not is_reported:
                    log.warning("Notices are interrupted: %s: %s", type(error).__name__, error)
                is_reported = True
            time.sleep(0.2)

    def _hear(self, link: Link) -> None:
        """redis-py's PubSub would reconnect unasked, and miss what came between."""
        unanswered = False
        while not self.closing:
            if not link.is_connected:
                raise redis.ConnectionError("the subscription was closed")
            if not link.can_read(timeout=_PING_SECONDS):
                if unanswered:
                    raise redis.TimeoutError("the subscription does not answer")
                unanswered = True
                with self._sending:
                    self._send("PING")
                continue
            unanswered = False
            match link.read_response():
                case [b"message", channel, write_id]:
                    self._wake(channel.decode(), write_id)
                case [b"subscribe", channel, _]:
                    # A write may have landed between a listener's first read and this moment.
                    self._wake(channel.decode(), None)

    def _wake(self, channel: str, write_id: bytes | None) -> None:
        for listener in tuple(self._listeners.get(channel, ())):
            listener.wake(write_id)
