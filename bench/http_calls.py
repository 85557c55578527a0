"""Plain HTTP calls, for setting up and checking. The timed requests use leaner clients."""

import http.client
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

import msgspec

from bench.plan import BenchError
from bench.processes import LOOPBACK, TIMEOUT_SECONDS

A = TypeVar("A")
B = TypeVar("B")


def fetch(
    port: int,
    path: str,
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    *,
    refusal: str | None = None,
) -> bytes:
    """A POST if there is a body, or else a GET. It must succeed, or be refused with this code."""
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=TIMEOUT_SECONDS)) as connection:
        method = "GET" if body is None else "POST"
        connection.request(
            method, path, body, {"Content-Type": "application/json", **(headers or {})}
        )
        response = connection.getresponse()
        data = response.read()
    code = msgspec.json.decode(data).get("code") if refusal else None
    if (response.status >= 300) != bool(refusal) or code != refusal:
        raise BenchError(f"{method} {path} answered {response.status}: {data[:500]!r}")
    return data


def call(
    port: int, path: str, body: object = None, headers: Mapping[str, str] | None = None
) -> Any:
    encoded = None if body is None else msgspec.json.encode(body)
    return msgspec.json.decode(fetch(port, path, encoded, headers))


def parallel_map(work: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """A few at a time, which keeps the server busy."""
    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(work, items))
