"""Tables in this process, with no Redis or HTTP. They need the service's package, `theurgy`."""

import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from importlib.util import find_spec
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlencode

import requests
from requests.structures import CaseInsensitiveDict

from theurgy_client import errors
from theurgy_client.client import Client
from theurgy_client.connection import Connection
from theurgy_client.local_service import has_service_package
from theurgy_client.reader import Reader
from theurgy_client.retries import Retries
from theurgy_client.seat import AnySeat

if TYPE_CHECKING:
    from theurgy.local import LocalService

__all__ = ["LocalClient"]

_URL = "http://in-process.invalid"


class LocalClient(Client):
    """A `Client` whose tables live in this process, and last as long as it does.

    They run the service's own code, and have everything but webhooks and stream tickets.
    """

    def __init__(self) -> None:
        if not (has_service_package() and find_spec("theurgy.local")):
            raise errors.TheurgyError(
                "Tables in this process need the theurgy package, of this client's release, in "
                "the same Python environment. Install it, or use a running service."
            )
        self._use(LocalConnection(), None)


class LocalConnection(Connection):
    def __init__(self) -> None:
        from theurgy.local import LocalService

        self._service = LocalService(_problem)
        super().__init__(_URL, Retries(attempts=1), 0, _WsgiSession(self._service))

    def call(self, method: str, path: str, **request: Any) -> Any:
        """The usual requests skip the application, which would cost more than they do."""
        body, query, token = request.get("body"), request.get("query") or {}, request.get("token")
        for_seat_id, answer = request.get("headers", {}).get("Theurgy-Seat"), None
        if method == "POST" and isinstance(body, dict) and not any(query.values()):
            key = request.get("idempotency_key")
            answer = self._service.post(path, token, for_seat_id, body, key)
        elif method == "GET" and token:
            answer = self._service.get(path, token, for_seat_id, query)
        elif method == "DELETE" and token and not for_seat_id and self._service.delete(path, token):
            return None
        return answer or super().call(method, path, **request)

    def reader(self, seat: AnySeat, for_seat_id: str | None) -> Reader:
        return self._service.reader(seat.game, seat.table_id, seat.token, for_seat_id)


def _problem(status: int, details: dict[str, Any]) -> errors.Problem:
    return errors.BY_STATUS[status](status, details)


class _WsgiSession(requests.Session):
    """Hands each request to the application, without the cost of preparing it for a socket."""

    def __init__(self, service: "LocalService") -> None:
        super().__init__()
        self._service = service

    def request(self, method: str, url: str, **sent: Any) -> requests.Response:  # type: ignore[override]
        authorized = requests.PreparedRequest()
        authorized.headers = CaseInsensitiveDict(sent["headers"])
        headers, data = sent["auth"](authorized).headers, sent["data"] or b""
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": unquote(url.removeprefix(_URL), "latin-1"),
            "QUERY_STRING": urlencode(sent["params"], doseq=True),
            "CONTENT_LENGTH": str(len(data)),
            "SERVER_NAME": "in-process.invalid",
            "SERVER_PORT": "80",
            "wsgi.url_scheme": "http",
            "wsgi.input": io.BytesIO(data),
            "wsgi.errors": sys.stderr,
            **{f"HTTP_{name.upper().replace('-', '_')}": text for name, text in headers.items()},
        }
        response = requests.Response()

        def start(status: str, fields: list[tuple[str, str]], *_: Any) -> Callable[[bytes], None]:
            code, _space, response.reason = status.partition(" ")
            response.status_code = int(code)
            response.headers.update(fields)
            return lambda _: None

        chunks = self._service(environ, start)
        if sent["stream"] and response.status_code == 200:
            response.raw = _StreamBody(chunks)
        else:
            response.raw = io.BytesIO(b"".join(_until_closed(chunks)))
        return response

    def close(self) -> None:
        self._service.close()
        super().close()


def _until_closed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    try:
        yield from chunks
    finally:
        getattr(chunks, "close", lambda: None)()


class _StreamBody:
    """What `streams` uses of urllib3's response. A thread reads ahead, so a read can be ended."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._is_closed = False
        threading.Thread(
            target=self._fill, args=[chunks], name="theurgy-local", daemon=True
        ).start()

    def read1(self, size: int, decode_content: bool) -> bytes:
        return self._chunks.get()

    def close(self) -> None:
        self._is_closed = True
        self._chunks.put(b"")

    shutdown = close

    def _fill(self, chunks: Iterable[bytes]) -> None:
        with closing(self):
            for chunk in _until_closed(chunks):
                if self._is_closed:
                    return
                if chunk:  # A reader takes an empty one for the end.
                    self._chunks.put(chunk)
