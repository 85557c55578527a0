"""gunicorn's gevent worker, with a prompt shutdown, cheaper answers and errors as problems."""

import time
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from types import FrameType, TracebackType
from typing import Any

import gevent
from gunicorn.http import errors, wsgi
from gunicorn.workers.ggevent import GeventWorker

from theurgy.api.responses import PROBLEM_JSON, problem_json
from theurgy.core.problems import Problem

_TOO_LONG = {errors.LimitRequestLine: 414, errors.LimitRequestHeaders: 431}


class _Idle(BaseException):
    """Ends a connection's wait for its next request."""


class _Waiting:
    """A connection between requests. With none read, gunicorn closes it."""

    def __init__(self, idle: set[Any], seconds: float) -> None:
        self._idle, self._connection = idle, gevent.getcurrent()
        self._timer = gevent.get_hub().loop.timer(seconds)

    def __enter__(self) -> None:
        self._idle.add(self._connection)
        self._timer.start(self._connection.throw, _Idle, update=True)

    def __exit__(self, kind: type | None, error: object, traceback: TracebackType | None) -> bool:
        self._timer.close()
        self._idle.remove(self._connection)
        return kind is _Idle


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


class _Response(wsgi.Response):  # type: ignore[misc]
    """Sends an answer that comes whole in one write. Two would wake the client twice."""

    headers_sent: bool

    def write(self, body: bytes) -> None:
        if self.headers_sent or self._omits_body or len(body) != self.response_length:
            super().write(body)
            return
        connection = "close" if self.should_close() else "keep-alive"
        head = "".join([f"{name}: {value}\r\n" for name, value in self.headers])
        head = (
            f"HTTP/1.{self.req.version[1]} {self.status}\r\nDate: {_date(int(time.time()))}\r\n"
            f"Connection: {connection}\r\n{head}\r\n"
        )
        self.headers_sent, self.sent = True, len(body)
        whole = head.encode("latin-1") + body
        # gevent's `sendall` asks the kernel for the socket's buffer size first.
        if (sent := self.sock.send(whole)) < len(whole):
            self.sock.sendall(whole[sent:])


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: set[Any] = set()

    def run(self) -> None:
        # gunicorn reads some twenty settings for each request, each through `__getattr__`.
        config = self.cfg
        config.__dict__.update({name: each.get() for name, each in config.settings.items()})
        super().run()

    def timeout_ctx(self) -> _Waiting:
        return _Waiting(self._idle, self.cfg.keepalive if self.alive else 0.1)

    def handle_request(self, listener: Any, request: Any, client: Any, address: Any) -> None:
        """As gunicorn's own, less its hooks and access log. `StopIteration` closes the link."""
        response, environ = wsgi.create(request, client, address, listener, self.cfg, _Response)
        if not self.alive:
            response.force_close()
        pieces = self.wsgi(environ, response.start_response)
        try:
            for piece in pieces:
                response.write(piece)
            response.close()
        except OSError:
            raise StopIteration from None  # The client has gone, or has stopped reading.
        except Exception:
            if not response.headers_sent:
                raise
            # Too late for a status. Closing with no last chunk tells the client it was cut short.
            self.log.exception("An answer failed part way")
            raise StopIteration from None
        finally:
            if hasattr(pieces, "close"):
                pieces.close()
        if response.should_close():
            raise StopIteration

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
            client.sendall(head.encode() + body)

    def handle_exit(self, signal: int, frame: FrameType | None) -> None:
        """Finish the requests in flight, without waiting out streams or idle clients."""
        super().handle_exit(signal, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._wind_down)

    def _wind_down(self) -> None:
        self.app.services.subscriptions.close()
        for connection in list(self._idle):
            if connection in self._idle:
                connection.throw(_Idle)
