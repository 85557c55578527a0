"""Every override of gunicorn's gevent worker. docs/architecture.md has the figures."""

import time
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache, partial
from http import HTTPStatus
from types import FrameType
from typing import Any

import gevent
from gevent.pool import Pool
from gunicorn.http import errors, wsgi
from gunicorn.workers.ggevent import GeventWorker

from theurgy.api.responses import PROBLEM_JSON, problem_json
from theurgy.core.problems import Problem
from theurgy.server.acceptor import Acceptor
from theurgy.server.paced_input import PacedInput

_TOO_LONG = {errors.LimitRequestLine: 414, errors.LimitRequestHeaders: 431}
_idle_greenlets: dict[Any, None] = {}
"""The connections that are waiting for a request, longest idle first."""


class _IdleTimeout(BaseException):
    """Bounds a connection's wait for its next request, at half the cost of `gevent.Timeout`."""

    def __enter__(self) -> None:
        _idle_greenlets[greenlet := gevent.getcurrent()] = None
        self._timer = gevent.get_hub().loop.timer(self.args[0])
        self._timer.start(greenlet.throw, _IdleTimeout, update=True)

    def __exit__(self, kind: type | None, *_: object) -> bool:
        self._timer.close()
        del _idle_greenlets[gevent.getcurrent()]
        return kind is _IdleTimeout


def _close_longest_idle() -> None:
    if _idle_greenlets:
        next(iter(_idle_greenlets)).throw(_IdleTimeout)


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _Response(wsgi.Response):  # type: ignore[misc]
    """Sends a whole response, or a chunk, in one system call. gunicorn's own takes two."""

    headers_sent: bool

    def write(self, body: bytes) -> None:
        if self.headers_sent and self.chunked and body:
            self._send(b"%X\r\n%s\r\n" % (len(body), body))
            return
        if self.headers_sent or len(body) != self.response_length:
            super().write(body)
            return
        connection = "close" if self.should_close() else "keep-alive"
        head = "".join([f"{name}: {value}\r\n" for name, value in self.headers])
        head = (
            f"HTTP/1.{self.req.version[1]} {self.status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {connection}\r\n{head}\r\n"
        )
        self.headers_sent, self.sent = True, len(body)
        self._send(head.encode("latin-1") + body)

    def _send(self, data: bytes) -> None:
        # gevent's `sendall` asks the kernel for the socket's buffer size first.
        if (sent := self.sock.send(data)) < len(data):
            self.sock.sendall(data[sent:])


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        # gunicorn reads some twenty settings for each request, each through `__getattr__`.
        config = self.cfg
        config.__dict__.update({name: each.get() for name, each in config.settings.items()})
        super().run()

    def server_class(self, listener: Any, spawn: Pool, **_: Any) -> Acceptor:
        self._connections = spawn
        return Acceptor(listener, partial(self.handle, listener), spawn, _close_longest_idle)

    def timeout_ctx(self) -> _IdleTimeout:
        return _IdleTimeout(self.cfg.keepalive if self.alive else 0.1)

    def handle_request(self, listener: Any, request: Any, client: Any, address: Any) -> None:
        """gunicorn's own, less its hooks and access log. `StopIteration` closes the connection."""
        response, environ = wsgi.create(request, client, address, listener, self.cfg, _Response)
        if not self.alive or self._connections.full():
            response.force_close()
        # Drops a client that stops sending its body, or stops reading its stream.
        client.settimeout(self.app.settings.stall_seconds)
        environ["wsgi.input"] = PacedInput(request.body, response, self.app.settings)
        chunks = self.wsgi(environ, response.start_response)
        del environ  # Thousands of streams stay in this call.
        try:
            for chunk in chunks:
                response.write(chunk)
            response.close()
        except OSError:
            raise StopIteration from None  # The client has gone, or has stopped reading.
        except Exception:
            if not response.headers_sent:
                raise
            # Too late for a status. Closing with no last chunk tells the client it was cut short.
            self.log.exception("A response failed part way")
            raise StopIteration from None
        finally:
            if hasattr(chunks, "close"):
                chunks.close()
        if response.should_close():
            raise StopIteration
        client.settimeout(None)  # `timeout_ctx` times the wait for the next request.

    def handle_error(self, request: Any, client: Any, address: Any, error: BaseException) -> None:
        """gunicorn would answer in HTML, and log the request's line, which may hold a ticket."""
        if isinstance(error, errors.ParseException):
            status = _TOO_LONG.get(type(error), 400)
            detail = f"The request's URL or headers cannot be read ({type(error).__name__})."
            problem = Problem("malformed_request", detail)
        elif isinstance(error, Exception):
            self.log.error("A request failed", exc_info=error)
            status, problem = 500, Problem("internal_error", "A fault of ours. Report it.")
        else:
            return
        body = problem_json(problem, status)
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.settimeout(self.app.settings.stall_seconds)
            client.sendall(head.encode() + body)

    def handle_exit(self, signal: int, frame: FrameType | None) -> None:
        """Finish the requests in flight, without waiting out streams or idle clients."""
        super().handle_exit(signal, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._drain)

    def _drain(self) -> None:
        self.app.services.subscriptions.close()
        while _idle_greenlets:
            _close_longest_idle()
