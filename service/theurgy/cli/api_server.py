"""The API under gunicorn. Import this only after gevent has patched the standard library."""

import gc
import resource
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client.multiprocess import mark_process_dead

from theurgy.api.app import create_app
from theurgy.cli.catalogue import rulebooks
from theurgy.cli.checks import is_public
from theurgy.cli.logs import json_handler
from theurgy.cli.wiring import Wiring
from theurgy.settings import Settings


class _Idle(BaseException):
    """Ends a connection's wait for its next request."""


class Worker(GeventWorker):  # type: ignore[misc]
    """On SIGTERM, finishes the requests in flight without waiting out streams or idle clients."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: set[Any] = set()

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        connection = gevent.getcurrent()
        self._idle.add(connection)
        try:
            with gevent.Timeout(self.cfg.keepalive if self.alive else 0.1, _Idle):
                yield
        except _Idle:
            pass  # With no request read, gunicorn closes the connection.
        finally:
            self._idle.remove(connection)

    def handle_exit(self, signal: int, frame: FrameType | None) -> None:
        super().handle_exit(signal, frame)
        gevent.get_hub().loop.run_callback_threadsafe(self._wind_down)

    def _wind_down(self) -> None:
        self.app.services.notices.close()
        for connection in list(self._idle):
            if connection in self._idle:
                connection.throw(_Idle)


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [json_handler()]


class ApiServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, host: str, port: int) -> None:
        self._settings, self._host, self._port = settings, host, port
        super().__init__()

    def load_config(self) -> None:
        host = f"[{self._host}]" if ":" in self._host else self._host
        config = {
            "bind": f"{host}:{self._port}",
            "workers": self._settings.api_processes,
            "worker_class": f"{__name__}.Worker",
            "worker_connections": self._settings.max_streams + 2_000,
            "http_parser": "fast",
            "keepalive": self._settings.stall_seconds - 1,
            "graceful_timeout": 20,
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": _JsonLogger,
            "loglevel": "warning",
            "child_exit": lambda _, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        self.services = Wiring(self._settings).api(is_public=is_public(self._host))
        app = create_app(self.services)
        gc.freeze()
        return app

    def run(self) -> None:
        rulebooks()  # Once, before the fork.
        # Each stream is an open file, and the usual soft limit is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        super().run()
