"""A table's events as they happen, over Server-Sent Events, resuming after any break."""

import json
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

import requests
import urllib3

from theurgy_client.connection import BROKEN_LINK, PASSING_FAULTS
from theurgy_client.errors import TheurgyError
from theurgy_client.retries import Retries

OnBreak = Callable[[TheurgyError | None], object]


def follow(
    connect: Callable[[str | None], requests.Response],
    after: str | None,
    retries: Retries,
    on_break: OnBreak | None,
) -> Generator[Any, None, None]:
    """It never gives up on an outage. A refusal, such as a revoked token, is raised."""
    failures = 0
    while True:
        asked_to_wait, fault = 0.0, None
        try:
            with connect(after) as response:
                for message in messages(_chunks(response)):
                    if "data" in message:
                        event = json.loads(message["data"])
                        after = event["id"]
                        yield event
                    if message.get("retry", "").isdecimal():
                        asked_to_wait = int(message["retry"]) / 1000
                    else:
                        # A stream that got as far as an event or a heartbeat was not turned away.
                        failures, asked_to_wait = 0, 0.0
        except PASSING_FAULTS as error:
            asked_to_wait, fault = getattr(error, "retry_after", None) or 0.0, error
        except (*BROKEN_LINK, urllib3.exceptions.HTTPError):
            pass
        failures += 1
        if on_break:
            on_break(fault)
        time.sleep(asked_to_wait + retries.backoff(failures))


def _chunks(response: requests.Response) -> Iterator[bytes]:
    """As they come. `iter_content` would hold them back behind a proxy that does not chunk."""
    while chunk := response.raw.read1(65536, decode_content=True):
        if not response.headers.get("Content-Type", "").startswith("text/event-stream"):
            raise TheurgyError("What answers is not Theurgy's stream of events.")
        yield chunk


def messages(chunks: Iterable[bytes]) -> Iterator[dict[str, str]]:
    """The fields of each whole message. One that is cut short is dropped, and comes again."""
    unfinished, fields = b"", dict[str, str]()
    for chunk in chunks:
        # Split as bytes: text would also split on the U+2028 that a narration may hold.
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            if text := line.removesuffix(b"\r").decode():
                name, _, value = text.partition(":")
                value = value.removeprefix(" ")
                fields[name] = f"{fields[name]}\n{value}" if name in fields else value
            elif fields:
                yield fields
                fields = {}
