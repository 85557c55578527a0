"""HTTP, with an idempotency key on every POST and retries that reuse it."""

import json
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from theurgy_client import errors
from theurgy_client.reader import HttpReader, Reader
from theurgy_client.retries import Retries

if TYPE_CHECKING:
    from theurgy_client.seat import AnySeat

TRANSIENT_ERRORS = (errors.Unreachable, errors.Unavailable, errors.Throttled)
CONNECTION_ERRORS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)


@lru_cache(maxsize=256)
def quote_segment(text: str) -> str:
    """Percent-encode an id as a single path segment."""
    # requests would read a bare `..` as the parent folder, even as %2E%2E.
    return quote(text, safe="", errors="replace") if text.strip(".") else f"%20{text}"


def base_url(address: str) -> str:
    url = address.strip().rstrip("/")
    url = url if "://" in url else f"http://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    raise errors.TheurgyError(f"'{address}' is not an address such as http://127.0.0.1:8000.")


class Connection:
    def __init__(
        self, url: str, retries: Retries, timeout: float, session: requests.Session | None
    ) -> None:
        self.url = base_url(url)
        self.retries = retries
        self.timeout = timeout
        self.session = session or requests.Session()
        self.api_key: str | None = None
        """The operator's, for a request that also carries a seat's token."""

    def reader(self, seat: "AnySeat", for_seat_id: str | None) -> Reader:
        return HttpReader(seat)

    def send(
        self,
        method: str,
        path: str,
        *,
        token: str | None = None,
        headers: Mapping[str, str] | None = None,
        query: Mapping[str, object] | None = None,
        body: Mapping[str, object] | bytes | None = None,
        idempotency_key: str | None = None,
        extra_seconds: float = 0,
    ) -> requests.Response | None:
        """Send a request, retrying transient errors.

        Returns `None` for a DELETE that an earlier attempt had already applied.
        """
        headers, key, data = dict(headers or {}), None, None
        if method == "POST":
            key = idempotency_key or str(uuid.uuid4())
            headers |= {"Idempotency-Key": key, "Content-Type": "application/json"}
            data = body if isinstance(body, bytes) else json.dumps(_without_none(body)).encode()
        may_have_applied = False
        for failures in count(1):
            try:
                return self.attempt(
                    method, path, token, headers, query, data, self.timeout + extra_seconds
                )
            except (errors.NotFound, errors.Unauthenticated):
                if method == "DELETE" and may_have_applied:
                    break
                raise
            except TRANSIENT_ERRORS as error:
                may_have_applied |= not isinstance(error, errors.Throttled)
                wait = self.retries.wait(failures, getattr(error, "retry_after", None))
                if wait is None:
                    error.idempotency_key = key
                    raise
                time.sleep(wait)
        return None

    def call(self, method: str, path: str, **request: Any) -> Any:
        """As `send`, for a response that is JSON or empty."""
        response = self.send(method, path, **request)
        if response is None or response.status_code == 204:
            return None
        try:
            return json.loads(response.content)
        except ValueError:
            raise errors.TheurgyError(f"What answers at {self.url} is not Theurgy.") from None

    def attempt(
        self,
        method: str,
        path: str,
        token: str | None,
        headers: Mapping[str, str],
        query: Mapping[str, object] | None,
        data: bytes | None,
        timeout: float,
        *,
        stream: bool = False,
    ) -> requests.Response:
        """One attempt, with no retry."""
        for name, value in {**headers, "The token or key": token or ""}.items():
            if not (value.isascii() and value.isprintable()):
                raise errors.TheurgyError(f"{name} must be plain ASCII, on one line.")

        # As `auth`, since requests lets ~/.netrc overwrite an Authorization header.
        def authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
            if token:
                request.headers["Authorization"] = f"Bearer {token}"
            return request

        try:
            response = self.session.request(
                method,
                self.url + path,
                params={name: _query_value(value) for name, value in _without_none(query).items()},
                data=data,
                headers={name: value.strip() for name, value in headers.items()},
                auth=authorize,
                timeout=timeout,
                allow_redirects=False,
                stream=stream,
            )
            if not (stream and response.status_code == 200) and _is_truncated(response):
                raise requests.ConnectionError("The answer broke off before its body.")
            if response.status_code >= 300:
                raise self._problem(response)
        except CONNECTION_ERRORS as error:
            if isinstance(error, requests.exceptions.SSLError) and "EOF" not in str(error):
                raise errors.TheurgyError(f"TLS with {self.url} failed: {error}") from error
            detail = f"Theurgy does not answer at {self.url}. Is it running?"
            raise errors.Unreachable(detail) from error
        except requests.RequestException as error:
            raise errors.TheurgyError(f"The request to {self.url} failed: {error}") from error
        return response

    def _problem(self, response: requests.Response) -> errors.Problem:
        status, retry_after = response.status_code, None
        detail = f"{self.url} answered {status} {response.reason}, and not in Theurgy's words."
        if location := response.headers.get("Location"):
            detail = f"{self.url} redirects to {location}. Use that address."
        details = {"status": status, "code": "unexpected_answer", "detail": detail}
        with suppress(ValueError):
            body = json.loads(response.content)
            if isinstance(body, dict) and body.keys() >= {"code", "detail"}:
                details = body
        with suppress(KeyError, InvalidHeader):
            retry_after = Retry().parse_retry_after(response.headers["Retry-After"])
        return errors.BY_STATUS.get(status, errors.Problem)(status, details, retry_after)


def _is_truncated(response: requests.Response) -> bool:
    """A connection that closes during the headers looks like a complete, empty response."""
    declared_empty = response.status_code == 204 or response.headers.get("Content-Length") == "0"
    return not (response.content or declared_empty)


def _without_none(values: Mapping[str, object] | None) -> dict[str, object]:
    return {name: value for name, value in (values or {}).items() if value is not None}


def _query_value(value: object) -> str | list[str]:
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    return json.dumps(value) if isinstance(value, bool) else str(value)
