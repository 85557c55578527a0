"""The API under gunicorn. Import this only after gevent has patched the standard library."""

import gc
import resource
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from prometheus_client.multiprocess import mark_process_dead

from theurgy.api.app import create_app
from theurgy.bootstrap import Bootstrap
from theurgy.core.logs import json_handler
from theurgy.core.settings import Settings
from theurgy.game_registry import rulebooks
from theurgy.server.gunicorn_worker import Worker
from theurgy.server.startup_checks import is_public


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
            "worker_class": Worker,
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
        self.services = Bootstrap(self._settings).api(is_public=is_public(self._host))
        app = create_app(self.services)
        # Requests leave next to no cycles, so the collector has little to find.
        gc.freeze()
        gc.set_threshold(20_000)
        return app

    def run(self) -> None:
        rulebooks()  # Once, before the fork.
        # Each stream is an open file, and the usual soft limit is 1,024.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        super().run()
