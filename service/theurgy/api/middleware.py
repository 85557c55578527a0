"""WSGI middleware for every request, errors included: request id, CORS, access log and metrics."""

import logging
import os
import re
import sys
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec

from theurgy.api import metrics
from theurgy.core.settings import Settings

log = logging.getLogger(__name__)

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_EXPOSED = "Date, ETag, Location, Retry-After, Content-Disposition, X-Request-Id"
_PREFLIGHT: Headers = [
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, "
        "Theurgy-Seat, X-Request-Id, Cache-Control, Content-Encoding",
    ),
    ("Access-Control-Max-Age", "7200"),
]
_encode = msgspec.json.Encoder().encode


class Middleware:
    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app = app
        self._origins = frozenset(origin.rstrip("/") for origin in settings.cors_origins)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, method = time.perf_counter(), environ["REQUEST_METHOD"]
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = os.urandom(8).hex()
        environ["theurgy.request_id"] = request_id
        sent = environ["theurgy.path_as_sent"] = environ.get("PATH_INFO", "")
        path = environ["PATH_INFO"] = sent.rstrip("/") or "/"

        def respond(status: str, headers: Headers, exc_info: Any = None) -> Any:
            headers += (("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff"))
            if path.startswith("/v1/"):
                # A view differs from seat to seat at one URL and version, so no cache may keep it.
                headers.append(("Cache-Control", "no-store"))
            if origin := environ.get("HTTP_ORIGIN"):
                headers += self._cors(origin)
            self._record(environ, int(status[:3]), time.perf_counter() - started)
            return start_response(status, headers, exc_info)

        if method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ:
            respond("204 No Content", list(_PREFLIGHT))
            return []
        return self._app(environ, respond)

    def _cors(self, origin: str) -> Headers:
        if "*" not in self._origins and origin not in self._origins:
            return [("Vary", "Origin")]
        return [
            ("Access-Control-Allow-Origin", "*" if "*" in self._origins else origin),
            ("Access-Control-Expose-Headers", _EXPOSED),
            ("Vary", "Origin"),
        ]

    def _record(self, environ: WSGIEnvironment, status: int, seconds: float) -> None:
        operation = environ.get("theurgy.operation", "other")
        metrics.count_request(operation, status, seconds)
        if not log.isEnabledFor(logging.INFO) or (operation == "probe" and status == 200):
            return
        # Written directly, as `logging` costs a tenth of an action. It holds no URL, header or
        # body, and so no secret.
        line = {
            "time": round(time.time(), 3),
            "level": "info",
            "message": "request",
            "request_id": environ["theurgy.request_id"],
            "method": environ["REQUEST_METHOD"],
            "operation": operation,
            "table_id": environ.get("theurgy.table_id"),
            "status": status,
            "ms": round(seconds * 1000, 1),
        }
        try:
            os.write(sys.stderr.fileno(), _encode(line) + b"\n")
        except OSError:
            return  # A full disk or a closed pipe must not fail an action that has been stored.
