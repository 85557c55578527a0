"""redis-py's blocking pool, extended through its public methods and its `queue_class`.

The stock pool hands out the connection that was released last, even one that Redis has just refused
(`maxclients`), so healthy ones may never be used. It also polls the socket on every checkout,
which under gevent costs more than the command.
"""

import time
from queue import LifoQueue
from typing import Any

import redis
from redis.sentinel import SentinelConnectionPool

_MINIMUM_SIZE = 2
"""While Redis refuses connections, the pool shrinks to this to make room for other processes.
It leaves one for the subscription and one for commands."""


class _ConnectedFirst(LifoQueue[Any]):
    """Hands out open connections before closed ones."""

    def _put(self, item: Any) -> None:
        self.queue.insert(len(self.queue) if item and item.is_connected else 0, item)


class Pool(redis.BlockingConnectionPool):
    def __init__(self, **options: Any) -> None:
        self._healthy: set[redis.Connection] = set()
        self._shrink_until = 0.0
        super().__init__(queue_class=_ConnectedFirst, **options)

    def get_connection(self, *_: Any, **__: Any) -> Any:
        """If Redis refuses a new connection, waits for one that is open."""
        give_up_at = time.monotonic() + self.timeout
        while True:
            try:
                return super().get_connection()
            except redis.ConnectionError:
                if not self._healthy or time.monotonic() > give_up_at:
                    raise
                self._shrink_until = time.monotonic() + 1
                time.sleep(0.01)

    def ensure_connection(self, connection: Any) -> None:
        if not (connection in self._healthy and connection.is_connected):
            connection.disconnect()
            connection.connect()
            self._healthy.add(connection)

    def release(self, connection: Any) -> None:
        if not connection.is_connected and connection in self._healthy:
            self.reconnect_all()  # The others lead to the same dead or hung server.
        elif len(self._healthy) > _MINIMUM_SIZE and time.monotonic() < self._shrink_until:
            self._healthy.discard(connection)
            connection.disconnect()
        super().release(connection)

    def reconnect_all(self) -> None:
        """Each connection is opened again at its next checkout."""
        self._healthy.clear()


class SentinelPool(SentinelConnectionPool, Pool):
    """Asks the sentinels for the primary's address whenever it opens a connection."""
