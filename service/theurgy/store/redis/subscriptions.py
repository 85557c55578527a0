"""Passes notifications of writes to whoever is waiting on a table, or on an outbox."""

import logging
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import redis

from theurgy.store import keys, notifications
from theurgy.store.notifications import Notification
from theurgy.store.redis.connection import Connection

log = logging.getLogger(__name__)

_PING_SECONDS = 3.0

Notify = Callable[[Notification | None], None]
"""It must not block. `None` means that anything may have changed."""


class Listener:
    def __init__(self) -> None:
        self._notifications = queue.SimpleQueue[Notification | None]()
        self.put = self._notifications.put

    def take(self, seconds: float) -> list[Notification | None]:
        """All that has come. It waits up to `seconds` for the first."""
        taken: list[Notification | None] = []
        with suppress(queue.Empty):
            while True:
                taken.append(self._notifications.get(block=not taken, timeout=seconds))
        return taken


def _next_reply(pubsub: Any) -> Any:
    """In place of `get_message`, which polls twice before it reads. Under gevent each poll yields
    to every ready request, which would more than double the time until a stream is woken."""
    try:
        return pubsub.connection.read_response(
            timeout=_PING_SECONDS, disconnect_on_error=False, push_request=True
        )
    except redis.TimeoutError:
        return None


class Subscriptions:
    """One subscription for the whole process, however many streams it serves."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._listeners: dict[str, set[Notify]] = {}
        self._pubsub: Any = None
        self._lock = threading.Lock()
        self._sending = threading.Lock()
        self._started = self.is_interrupted = False
        self.closing = False
        self.sender = os.urandom(8)
        """Marks the writes that this process will `announce`. Their echoes are ignored."""

    def add(self, subject: str, notify: Notify) -> None:
        """It hears of every later write, so add it before reading. Adding it twice is harmless."""
        channel = keys.channel(subject)
        with self._lock:
            is_first, is_new = not self._started, channel not in self._listeners
            self._started = True
            self._listeners.setdefault(channel, set()).add(notify)
        if is_first:
            threading.Thread(target=self._run, name="subscriptions", daemon=True).start()
        if is_new:
            self._update(channel)

    def remove(self, subject: str, notify: Notify) -> None:
        channel = keys.channel(subject)
        with self._lock:
            self._listeners[channel].remove(notify)
            if self._listeners[channel]:
                return
            del self._listeners[channel]
        self._update(channel)

    @contextmanager
    def listen(self, subject: str) -> Iterator[Listener]:
        listener = Listener()
        self.add(subject, listener.put)
        try:
            yield listener
        finally:
            self.remove(subject, listener.put)

    def announce(self, table_id: str, notification: Notification | None) -> None:
        """Tell this process's listeners of its own write, once that is confirmed."""
        if self._listeners:
            self._notify(keys.channel(table_id), notification)

    def announce_doubt(self, table_id: str) -> None:
        """A write failed, yet may have landed or may still, so its echo must not be ignored."""
        self.sender = os.urandom(8)
        self.announce(table_id, None)

    def close(self) -> None:
        """Ask every listener to finish, so that its client resumes on another process."""
        self.closing = True
        for channel in list(self._listeners):
            self._notify(channel, None)

    def _update(self, channel: str) -> None:
        # Chosen under the lock, so that the last command sent for a channel is the right one.
        # With no connection nothing is sent: `_run` subscribes afresh when it has one.
        with self._sending, suppress(redis.RedisError):
            if (pubsub := self._pubsub) and pubsub.connection.is_connected:
                (pubsub.subscribe if channel in self._listeners else pubsub.unsubscribe)(channel)

    def _run(self) -> None:
        while not self.closing:
            try:
                with self._connection.pubsub() as pubsub:
                    self._receive(pubsub)
            except Exception as error:
                if not self.is_interrupted:
                    log.warning("The subscription is lost: %s: %s", type(error).__name__, error)
                self.is_interrupted = True
                time.sleep(5 if isinstance(error, redis.ResponseError) else 0.2)

    def _receive(self, pubsub: Any) -> None:
        pubsub.subscribe(keys.channel(""))  # Connects, outside the lock.
        is_pinged = False
        try:
            with self._sending:
                self._pubsub = pubsub
                pubsub.subscribe(keys.channel(""), *self._listeners)
            while pubsub.connection.is_connected and not self.closing:
                if reply := _next_reply(pubsub):
                    self.is_interrupted = is_pinged = False
                    if reply[0] == b"message":
                        self._pass_on(reply[1].decode(), reply[2])
                    elif (message := pubsub.handle_message(reply))["type"] == "subscribe":
                        # A write may have landed between a listener's first read and now.
                        self._notify(message["channel"].decode(), None)
                elif is_pinged:
                    raise redis.TimeoutError("it does not answer")
                else:
                    is_pinged = True
                    pubsub.ping()
        finally:
            with self._sending:
                self._pubsub = None

    def _pass_on(self, channel: str, message: bytes) -> None:
        if notification := notifications.decode(message):
            if notification.sender == self.sender:
                return
            if notification.scope != self._connection.scope or self._connection.may_need_replicas:
                notification.entries = ()
        self._notify(channel, notification)

    def _notify(self, channel: str, notification: Notification | None) -> None:
        for notify in tuple(self._listeners.get(channel, ())):
            notify(notification)
