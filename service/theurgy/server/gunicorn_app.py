"""The API under gunicorn. Import this only after gevent has patched the standard library."""

import gc
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from prometheus_client.multiprocess import mark_process_dead

from theurgy.api.app import create_app
from theurgy.bootstrap import Bootstrap
from theurgy.core.logs import json_handler
from theurgy.core.settings import Settings
from theurgy.game_registry import rulebooks
from theurgy.server.gunicorn_worker import Worker
from theurgy.server.open_files import fit_to_open_files


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [json_handler()]


class ApiServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, host: str, port: int) -> None:
        self.settings, self._connections = fit_to_open_files(settings)
        self._host, self._port = host, port
        super().__init__()

    def load_config(self) -> None:
        host = f"[{self._host}]" if ":" in self._host else self._host
        config = {
            "bind": f"{host}:{self._port}",
            "workers": self.settings.api_processes,
            "worker_class": Worker,
            "worker_connections": self._connections,
            "http_parser": "auto",  # The C parser, where it is installed.
            "keepalive": self.settings.stall_seconds - 1,
            "graceful_timeout": 20,
            # No proxy header is trusted. With none to trust, "*" only skips parsing the peer's IP.
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "forwarded_allow_ips": "*",
            "control_socket_disable": True,
            "logger_class": _JsonLogger,
            "loglevel": "warning",
            "child_exit": lambda _, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        self.services = Bootstrap(self.settings).api()
        app = create_app(self.services)
        # Requests leave almost no reference cycles, so the garbage collector can run rarely.
        gc.freeze()
        gc.set_threshold(20_000)
        gevent.config.track_greenlet_tree = False  # It would keep a stack for each connection.
        # Under load, gevent then finishes more of its ready work before it polls again, so more
        # commits share a pipeline and an fsync. Long work sleeps every 5 ms regardless.
        gevent.setswitchinterval(0.02)
        return app

    def run(self) -> None:
        rulebooks()  # Once, before the fork.
        super().run()
