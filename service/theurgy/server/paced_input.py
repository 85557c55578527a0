"""A request's body, which must keep arriving. A socket's timeout is reset by every byte."""

from typing import Any

import gevent

from theurgy.core.settings import Settings


class PacedInput:
    """`read` raises `TimeoutError`, and ends the connection, if a piece takes too long."""

    __slots__ = ("_body", "_response", "_settings")

    def __init__(self, body: Any, response: Any, settings: Settings) -> None:
        self._body = body
        self._response = response
        self._settings = settings

    def read(self, size: int) -> bytes:
        """Up to `size` bytes, and fewer only at the end of the body."""
        step, pieces = self._settings.stall_bytes, []
        while size and (piece := self._read_piece(min(size, step))):
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)

    def _read_piece(self, size: int) -> bytes:
        # Half the cost of `gevent.Timeout`.
        timer = gevent.get_hub().loop.timer(self._settings.stall_seconds)
        timer.start(gevent.getcurrent().throw, TimeoutError, update=True)
        try:
            return self._body.read(size)  # type: ignore[no-any-return]
        except TimeoutError:
            self._response.force_close()
            raise
        finally:
            timer.close()
