"""A table's Server-Sent Events as they happen, resuming after any break."""

import json
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

import requests
import urllib3

from theurgy_client.connection import CONNECTION_ERRORS, TRANSIENT_ERRORS
from theurgy_client.errors import TheurgyError
from theurgy_client.retries import Retries

Item = TypeVar("Item")
OnBreak = Callable[[TheurgyError | None], object]
Connect = Callable[[str | None], requests.Response]
"""Opens the stream after a cursor."""


class Cancellation:
    """Lets any thread stop a stream's reader, whether it is connecting, reading or backing off."""

    def __init__(self) -> None:
        self._cancelled: futures.Future[Any] = futures.Future()
        self._response: requests.Response | None = None

    @property
    def is_set(self) -> bool:
        return self._cancelled.done()

    def set(self) -> None:
        with suppress(futures.InvalidStateError):
            self._cancelled.set_result(None)
        # `close` would wait for a blocked read. `shutdown` raises if the response has ended.
        if self._response is not None:
            with suppress(OSError, RuntimeError, ValueError):
                self._response.raw.shutdown()

    def sleep(self, seconds: float) -> None:
        futures.wait([self._cancelled], seconds)

    def open(self, connect: Connect, after: str | None) -> requests.Response | None:
        """`None` once cancelled. requests cannot interrupt a connect, so a thread waits for it."""
        opened: futures.Future[requests.Response] = futures.Future()

        def run() -> None:
            try:
                opened.set_result(connect(after))
            except Exception as error:
                opened.set_exception(error)

        threading.Thread(target=run, name="theurgy-connect", daemon=True).start()
        futures.wait([opened, self._cancelled], return_when=futures.FIRST_COMPLETED)
        if not self.is_set:
            self._response = opened.result()
        # Checked again, since `set` may have run just before the response was stored.
        if self.is_set:
            opened.add_done_callback(_close_unwanted)
            return None
        return self._response


def _close_unwanted(opened: futures.Future[requests.Response]) -> None:
    if opened.exception() is None:
        opened.result().close()


class Stream(Generator[Item, None, None]):
    """A generator that any thread may close. A reader that is waiting on it then stops."""

    def __init__(self, items: Generator[Item, None, None], cancellation: Cancellation) -> None:
        self._items = items
        self._cancellation = cancellation
        self._running = threading.Lock()

    def send(self, value: None) -> Item:
        with self._running:
            return self._items.send(value)

    def throw(self, *error: Any) -> Item:
        with self._running:
            return self._items.throw(*error)

    def close(self) -> None:
        self._cancellation.set()
        # A generator that is running cannot be closed, and returns by itself.
        if self._running.acquire(blocking=False):
            try:
                self._items.close()
            finally:
                self._running.release()


def follow(
    connect: Connect,
    after: str | None,
    retries: Retries,
    on_break: OnBreak | None,
    cancellation: Cancellation,
) -> Generator[tuple[str, Any], None, None]:
    """Yield each message's name and data. A log event is named `message`, as in `EventSource`.

    It reconnects without limit. A permanent error, such as a 401, is raised.
    """
    failures = 0
    while not cancellation.is_set:
        retry_after, last_error = 0.0, None
        try:
            if (response := cancellation.open(connect, after)) is None:
                return
            with response:
                for message in messages(_chunks(response)):
                    if cancellation.is_set:
                        return
                    if "data" in message:
                        name, data = message.get("event", "message"), json.loads(message["data"])
                        if name == "message":
                            after = data["id"]
                        yield name, data
                    if message.get("retry", "").isdecimal():
                        retry_after = int(message["retry"]) / 1000
                    else:
                        # Data or a heartbeat shows that the server accepted the stream.
                        failures, retry_after = 0, 0.0
        except TRANSIENT_ERRORS as error:
            retry_after, last_error = getattr(error, "retry_after", None) or 0.0, error
        except (*CONNECTION_ERRORS, urllib3.exceptions.HTTPError):
            pass
        failures += 1
        if on_break and not cancellation.is_set:
            on_break(last_error)
        cancellation.sleep(retry_after + retries.backoff(failures))


def _chunks(response: requests.Response) -> Iterator[bytes]:
    """Unbuffered reads. `iter_content` would block behind a proxy that does not chunk."""
    while chunk := response.raw.read1(65536, decode_content=True):
        if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
            raise TheurgyError("What answers is not Theurgy's stream of events.")
        yield chunk


def messages(chunks: Iterable[bytes]) -> Iterator[dict[str, str]]:
    """Parse Server-Sent Events. A truncated message is dropped, and resent after a reconnect."""
    partial_line, fields = b"", dict[str, str]()
    for chunk in chunks:
        # Split as bytes: text would also split on the U+2028 that a narration may hold.
        *lines, partial_line = (partial_line + chunk).split(b"\n")
        for line in lines:
            if text := line.removesuffix(b"\r").decode():
                name, _, value = text.partition(":")
                value = value.removeprefix(" ")
                fields[name] = f"{fields[name]}\n{value}" if name in fields else value
            elif fields:
                yield fields
                fields = {}
