"""A table's events as they happen, over Server-Sent Events, resuming after any break."""

import json
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

import requests
import urllib3

from theurgy_client.connection import CONNECTION_ERRORS, TRANSIENT_ERRORS
from theurgy_client.errors import TheurgyError
from theurgy_client.retries import Retries

OnBreak = Callable[[TheurgyError | None], object]


def follow(
    connect: Callable[[str | None], requests.Response],
    after: str | None,
    retries: Retries,
    on_break: OnBreak | None,
) -> Generator[Any, None, None]:
    """Yield events, reconnecting without limit. A permanent error, such as a 401, is raised."""
    failures = 0
    while True:
        retry_after, last_error = 0.0, None
        try:
            with connect(after) as response:
                for message in messages(_chunks(response)):
                    if "data" in message:
                        event = json.loads(message["data"])
                        after = event["id"]
                        yield event
                    if message.get("retry", "").isdecimal():
                        retry_after = int(message["retry"]) / 1000
                    else:
                        # An event or a heartbeat shows that the server accepted the stream.
                        failures, retry_after = 0, 0.0
        except TRANSIENT_ERRORS as error:
            retry_after, last_error = getattr(error, "retry_after", None) or 0.0, error
        except (*CONNECTION_ERRORS, urllib3.exceptions.HTTPError):
            pass
        failures += 1
        if on_break:
            on_break(last_error)
        time.sleep(retry_after + retries.backoff(failures))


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
