"""The relay for HTTP: whole requests, made-up refusals, and orders from any language."""

import asyncio
import inspect
import json
import re
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from theurgy_client.connection import base_url
from theurgy_client.errors import TheurgyError
from theurgy_client.relay.faults import Fault, require_whole_number
from theurgy_client.relay.tcp_relay import TcpRelay

_CONTROL = re.compile(rb"(\w+) \S*/_relay(?:/([^\s?]*))?[ ?]")
_STREAM = re.compile(rb"GET \S*/stream/?[ ?]")
_LENGTH = re.compile(rb"^content-length: *(\d+)", re.I | re.M)
_CHUNKED = re.compile(rb"^transfer-encoding: *chunked\r\n", re.I | re.M)
_HOST = re.compile(rb"^host:.*\r\n", re.I | re.M)
_ORDERS = (
    *("lose-answer", "cut-answer", "hold-request", "hold-answer", "refuse"),
    *("cut-streams", "release", "clear"),
)
_CODES = {429: "rate_limited", 503: "store_unavailable"}


class FaultRelay(TcpRelay):
    """Point an app at `url` in place of the service's own.

    A fault's `match` is looked for in a request's first line, as in `POST /v1/…/actions/roll`.
    """

    def __init__(self, service_url: str, *, port: int = 0) -> None:
        service = urlsplit(base_url(service_url))
        tls = service.scheme == "https"
        self.requests: list[str] = []
        """The method and path of each request so far, but for orders to the relay."""
        self._host_header = f"Host: {service.netloc}\r\n".encode()
        self._holds: list[Fault] = []
        to_port = service.port or (443 if tls else 80)
        super().__init__(to_port, to_host=service.hostname or "", tls=tls, port=port)
        self.url = f"http://127.0.0.1:{self.port}{service.path}"

    def cut_answer(self, match: str = "", *, after_bytes: int, count: int = 1) -> Fault:
        """The connection ends once the headers and this much of the body have gone through."""
        return self._order(Fault("cut", match, count, after_bytes, after_headers=True))

    def refuse(
        self,
        status: int,
        match: str = "",
        *,
        count: int = 1,
        retry_after: int = 1,
        page: str | None = None,
    ) -> Fault:
        """The service never gets the request. The answer is a problem, or this HTML page."""
        if type(status) is not int or status not in list(HTTPStatus):
            raise TheurgyError("status must be an HTTP status, such as 429 or 503.")
        require_whole_number("retry_after", retry_after, 0)
        # A browser hides the answer from an app on another origin without the last two.
        headers = (
            f"Retry-After: {retry_after}\r\nAccess-Control-Allow-Origin: *\r\n"
            "Access-Control-Expose-Headers: Retry-After\r\n"
        )
        if page is None:
            detail = "The fault relay refused this request. Send it again."
            answer = _problem(status, _CODES.get(status, "injected_fault"), detail, headers)
        else:
            answer = _response(status, "text/html", str(page), headers)
        return self._order(Fault("answer", match, count, answer=answer))

    def cut_streams(self) -> int:
        """End every stream that is open now. Gives how many."""
        return self._drop(lambda request: bool(_STREAM.match(request)))

    def release(self) -> None:
        """Let go of all that is held."""
        for fault in self._holds:
            if fault.triggered.is_set():
                fault.released.set()

    def clear(self) -> None:
        """Forget the faults that have not struck, and the requests so far."""
        super().clear()
        self.requests.clear()

    def _order(self, fault: Fault) -> Fault:
        if fault.effect.startswith("hold"):
            self._holds.append(fault)
        return super()._order(fault)

    async def _read_request(self, reader: asyncio.StreamReader) -> bytes:
        """With a length in place of any chunks, and addressed to the service."""
        head = await reader.readuntil(b"\r\n\r\n")
        head = _HOST.sub(lambda _: self._host_header, head)
        if not _CHUNKED.search(head):
            length = _LENGTH.search(head)
            return head + await reader.readexactly(int(length[1]) if length else 0)
        body = bytearray()
        while size := int((await reader.readline()).partition(b";")[0], 16):
            body += (await reader.readexactly(size + 2))[:-2]
        await reader.readline()
        return _CHUNKED.sub(b"Content-Length: %d\r\n" % len(body), head) + body

    def _fault_for(self, request: bytes) -> Fault | None:
        line = request[: request.index(b"\r\n")]
        if control := _CONTROL.match(line):
            name = (control[2] or b"").decode(errors="replace").rstrip("/")
            return Fault("answer", answer=self._control(control[1], name, request))
        if line.startswith(b"OPTIONS "):
            return None  # A browser's preflight is not the request that a test means.
        self.requests.append(line.decode(errors="replace").rpartition(" ")[0])
        return self._take_fault(line) or self.choose(request)

    def _control(self, method: bytes, name: str, request: bytes) -> bytes:
        state: dict[str, Any] = {}
        if method == b"POST" and name in _ORDERS:
            try:
                order = getattr(self, name.replace("-", "_"))
                fields = json.loads(request.partition(b"\r\n\r\n")[2] or b"{}")
                inspect.signature(order).bind(**fields)
                if isinstance(cut := order(**fields), int):
                    state["cut"] = cut
            except (TheurgyError, TypeError, ValueError, RecursionError) as error:
                return _problem(422, "invalid_field", f"{name} cannot take this body: {error}")
        elif (method, name) != (b"GET", ""):
            detail = f"GET /_relay, or POST /_relay/ and one of {', '.join(_ORDERS)}."
            return _problem(404, "unknown_order", detail)
        state |= {"pending": self.pending, "requests": self.requests}
        return _response(200, "application/json", json.dumps(state))


def _problem(status: int, code: str, detail: str, headers: str = "") -> bytes:
    title = HTTPStatus(status).phrase
    problem = {"type": "about:blank", "title": title, "status": status, "code": code}
    text = json.dumps({**problem, "detail": detail})
    return _response(status, "application/problem+json", text, headers)


def _response(status: int, media_type: str, text: str, headers: str = "") -> bytes:
    body = text.encode(errors="replace")
    head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n{headers}"
    return (
        f"{head}Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body
    )
