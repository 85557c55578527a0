"""Flask, without the work on each request that only sessions and several hosts would need."""

from functools import lru_cache
from typing import Any, cast

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface, SessionMixin
from werkzeug.routing import MapAdapter


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        return self._none

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        pass


class _Route:
    """All that Flask asks of a request's `MapAdapter`."""

    __slots__ = ("_app", "_request")

    def __init__(self, app: "LeanFlask", request: Request) -> None:
        self._app, self._request = app, request

    def match(self, return_rule: bool) -> Any:
        return self._app.matched(self._request.path, self._request.method)

    def allowed_methods(self) -> Any:
        return self._app.routes.allowed_methods(self._request.path)


class LeanFlask(Flask):
    session_interface = _NoSessions()

    def __init__(self) -> None:
        super().__init__("theurgy", static_folder=None)
        self.url_map.merge_slashes = False
        self.routes = self.url_map.bind("")
        # A client asks for the same few paths again and again.
        self.matched = lru_cache(maxsize=4096)(self._match)

    def create_url_adapter(self, request: Any) -> MapAdapter | None:
        return None if request is None else cast(MapAdapter, _Route(self, request))

    def _match(self, path: str, method: str) -> Any:
        return self.routes.match(path, method, return_rule=True)
