"""How a worker process accepts connections: evenly with the others, and within its open files."""

from collections.abc import Callable
from socket import socket
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer

_PAUSE_SECONDS = 0.001
_ACCEPTS_BETWEEN_PAUSES = 2


class Acceptor(StreamServer):
    """Pauses after every other connection, so that the other processes get their share.

    A connection stays with the process that accepted it. Without the pause, whichever wakes first
    takes most of a burst, and then runs out of its one core while the others sit idle.
    """

    max_accept = 1

    def __init__(
        self, listener: socket, handle: Callable[..., None], pool: Pool, evict: Callable[[], None]
    ) -> None:
        """`evict` closes an idle connection, if there is one."""
        super().__init__(listener, handle, spawn=pool)
        self._connections, self._evict = pool, evict
        self._accepted = 0

    def do_handle(self, *connection: Any) -> None:
        if self._connections.free_count() <= 1:  # A full pool would stop the accepting.
            self._evict()
        super().do_handle(*connection)
        self._accepted += 1
        if self._accepted % _ACCEPTS_BETWEEN_PAUSES == 0:
            self.stop_accepting()
            gevent.spawn_later(_PAUSE_SECONDS, self._resume)

    def _resume(self) -> None:
        if self.started:
            self.start_accepting()
