"""One POST to an untrusted URL: to a checked address, by a deadline, reading a bounded amount.

It hands `http.client` a socket that is already connected, so no proxy, redirect or second look-up
can lead it elsewhere. urllib3's own connections would also log the URL of a malformed response.
"""

import http.client
import io
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import Any, NamedTuple

from urllib3.util import create_urllib3_context, make_headers

from theurgy import __version__
from theurgy.core.settings import Networks
from theurgy.webhooks.targets import NOT_ALLOWED, Target, is_allowed

_MAX_RESPONSE_BYTES = 64 * 1024
_MAX_BODY_BYTES = 4 * 1024
_NO_SUCH_NAME = "The receiver's name could not be resolved."


class PostFailed(Exception):
    """Its message is shown to the host, so holds neither the URL nor anything received."""


class Request(NamedTuple):
    target: Target
    body: bytes
    headers: Mapping[str, str]


class ReceiverResponse(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    """Read only for a refusal, which may say why or how long to wait, and only its start."""


class HttpPoster:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._tls = create_urllib3_context()
        self._tls.load_default_certs()

    def post(
        self, target: Target, headers: Mapping[str, str], body: bytes, deadline: float
    ) -> ReceiverResponse:
        """`deadline` is on the monotonic clock."""
        try:
            with self._connect(target, deadline) as link:
                return _exchange(_DeadlineSocket(link, deadline), target, headers, body)
        except TimeoutError:
            raise PostFailed("The receiver did not answer in time.") from None
        except socket.gaierror:
            raise PostFailed(_NO_SUCH_NAME) from None
        except ssl.SSLCertVerificationError as error:
            cause = error.verify_message.partition(",")[0].rstrip(".")
            raise PostFailed(f"The receiver's certificate is not trusted: {cause}.") from None
        except ssl.SSLError:
            raise PostFailed("TLS failed. Check that the receiver speaks https.") from None
        except OSError as error:
            cause = (error.strerror or "closed with no answer").lower()
            raise PostFailed(f"The connection failed: {cause}.") from None
        except (http.client.HTTPException, ValueError):
            raise PostFailed("The receiver's answer is not valid HTTP.") from None

    def _connect(self, target: Target, deadline: float) -> socket.socket:
        # RFC 6761 reserves these names, and asks that they fail with no look-up.
        if target.host.rstrip(".").endswith(".invalid"):
            raise PostFailed(_NO_SUCH_NAME)
        found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
        allowed = [each for each in found if is_allowed(ip_address(each[4][0]), self._networks)]
        failure: Exception = PostFailed(NOT_ALLOWED)
        for tried, (family, kind, protocol, _, address) in enumerate(allowed):
            try:
                with socket.socket(family, kind, protocol) as link:
                    # An address that does not respond must leave time for the next.
                    link.settimeout(_seconds_left(deadline) / min(len(allowed) - tried, 3))
                    link.connect(address)
                    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    if not target.secure:
                        return socket.socket(fileno=link.detach())
                    link.settimeout(_seconds_left(deadline))
                    return self._tls.wrap_socket(link, server_hostname=target.host.rstrip("."))
            except ssl.SSLError:
                raise
            except OSError as error:
                failure = error
        raise failure


class _DeadlineSocket(io.RawIOBase):
    """A socket with one deadline. A socket's own timeout restarts with each byte received."""

    def __init__(self, link: socket.socket, deadline: float) -> None:
        self._link, self._deadline, self._received = link, deadline, 0

    def sendall(self, data: bytes) -> None:
        unsent = memoryview(data)
        while unsent:
            self._link.settimeout(_seconds_left(self._deadline))
            unsent = unsent[self._link.send(unsent) :]

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._received >= _MAX_RESPONSE_BYTES:
            raise PostFailed("The receiver's answer is too long.")
        self._link.settimeout(_seconds_left(self._deadline))
        count = self._link.recv_into(buffer)
        self._received += count
        return count

    def close(self) -> None:
        """`http.client` closes its socket and then reads on. The real one is closed by `post`."""


def _exchange(
    link: _DeadlineSocket, target: Target, headers: Mapping[str, str], body: bytes
) -> ReceiverResponse:
    connection = http.client.HTTPConnection(target.host, target.port)
    connection.default_port = 443 if target.secure else 80
    connection.sock = link
    common = make_headers(user_agent=f"Theurgy/{__version__}")
    if target.credentials:
        common |= make_headers(basic_auth=target.credentials.encode().decode("latin-1"))
    common |= {"content-type": "application/json", "connection": "close"}
    path = f"{target.path}?{target.query}" if target.query else target.path
    connection.request("POST", path, body, {**common, **headers})
    with closing(connection.getresponse()) as response:
        start = b""
        if response.status >= 400:
            with suppress(OSError, ValueError, http.client.HTTPException, PostFailed):
                start = response.read(_MAX_BODY_BYTES)
        return ReceiverResponse(response.status, response.headers, start)


def _seconds_left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds
