"""Wakes whoever is waiting on a table. A notification has no events: listeners read the log."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import redis

from theurgy.store import keys
from theurgy.store.connection import Connection

log = logging.getLogger(__name__)

_PING_SECONDS = 3.0


class Listener:
    __slots__ = ("_woken", "write_id")

    def __init__(self) -> None:
        # A lock that `wake` releases is cheaper than an `Event`, in time and memory.
        self._woken = threading.Lock()
        self._woken.acquire()
        self.write_id: bytes | None = None
        """The id of the write that woke it, if that is known."""

    def wake(self, write_id: bytes | None = None) -> None:
        self.write_id = write_id
        with suppress(RuntimeError):  # It is awake already.
            self._woken.release()

    def wait(self, seconds: float) -> bool:
        """Whether the table may have changed since the last wait."""
        return self._woken.acquire(timeout=seconds)


def _next_message(pubsub: Any) -> Any:
    """In place of `get_message`, which polls twice before it reads. Under gevent each poll yields
    to every ready request, which would more than double the time until a stream is woken."""
    try:
        response = pubsub.connection.read_response(
            timeout=_PING_SECONDS, disconnect_on_error=False, push_request=True
        )
    except redis.TimeoutError:
        return None
    return pubsub.handle_message(response)


class Subscriptions:
    """One subscription for the whole process, however many streams it serves."""

    def __init__(self, connection: Connection, capacity: int) -> None:
        self._connection = connection
        self._capacity = capacity
        self._listeners: dict[str, set[Listener]] = {}
        self._pubsub: Any = None
        self._sending = threading.Lock()
        self._started = self.is_interrupted = False
        self.closing = False
        self._listening = 0

    @property
    def is_full(self) -> bool:
        return self._listening >= self._capacity

    @contextmanager
    def listen(self, table_id: str) -> Iterator[Listener]:
        """Every later write wakes the listener, so enter this before reading the table."""
        if not self._started:
            self._started = True
            threading.Thread(target=self._run, name="subscriptions", daemon=True).start()
        channel, listener = keys.channel(table_id), Listener()
        listeners = self._listeners.setdefault(channel, set())
        listeners.add(listener)
        self._listening += 1
        try:
            if len(listeners) == 1:
                self._update(channel)
            yield listener
        finally:
            listeners.remove(listener)
            self._listening -= 1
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
                if message := _next_message(pubsub):
                    self.is_interrupted = is_pinged = False
                    # A write may have landed between a listener's first read and "subscribe".
                    if message["type"] in ("message", "subscribe"):
                        write_id = message["data"] if message["type"] == "message" else None
                        self._wake(message["channel"].decode(), write_id)
                elif is_pinged:
                    raise redis.TimeoutError("it does not answer")
                else:
                    is_pinged = True
                    pubsub.ping()
        finally:
            with self._sending:
                self._pubsub = None

    def _wake(self, channel: str, write_id: bytes | None) -> None:
        for listener in tuple(self._listeners.get(channel, ())):
            listener.wake(write_id)
