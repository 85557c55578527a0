"""Every override of Flask, each kept for speed. docs/architecture.md has the figures."""

from typing import Any

from flask import Flask, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.datastructures import Headers
from werkzeug.routing import MapAdapter


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Any) -> NullSession:
        return self._none


class _Response(Response):
    def get_wsgi_headers(self, environ: Any) -> Headers:
        """Werkzeug corrects a copy of the headers. A 200 of JSON or of a file needs no change."""
        is_final = self.direct_passthrough and self.status_code == 200
        return self.headers if is_final else super().get_wsgi_headers(environ)


class TunedFlask(Flask):
    session_interface = _NoSessions()
    response_class = _Response

    def create_url_adapter(self, request: Any) -> MapAdapter | None:
        """Flask's own parses the Host header twice per request, and no route depends on it."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)
