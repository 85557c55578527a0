"""Lean HTTP clients. While the clock runs they only frame answers, which are read afterwards."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from bench.load import Client
from bench.log_check import check_log
from bench.ours.tables import DICE, ROLL, Table
from bench.plan import BenchError

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


def head(table: Table, method: str, path: str, *headers: str) -> bytes:
    lines = [f"{method} {table.path}{path} HTTP/1.1", f"Host: 127.0.0.1:{table.port}"]
    lines += [f"Authorization: Bearer {table.token}", *headers, "", ""]
    return "\r\n".join(lines).encode()


def posts(table: Table, path: str, body: object, count: int) -> Iterator[bytes]:
    """The same POST, each time with a new idempotency key."""
    data = msgspec.json.encode(body)
    sizes = ("Content-Type: application/json", f"Content-Length: {len(data)}")
    key = f"Idempotency-Key: {secrets.token_hex(12)}%08x"
    ready_made = head(table, "POST", path, *sizes, key) + data
    return (ready_made % n for n in range(count))


class HttpClient(Client):
    def __init__(self, port: int, requests: Iterable[bytes]) -> None:
        super().__init__(port)
        self.answers: list[bytes] = []
        self._requests = iter(requests)
        self._held = b""

    def request(self) -> bytes | None:
        return next(self._requests, None)

    def take(self, data: bytes) -> bool:
        self._held = held = self._held + data
        if (body_at := held.find(b"\r\n\r\n") + 4) < 4:
            return False
        length = _LENGTH.search(held, 0, body_at)
        if length and len(held) < body_at + int(length[1]):
            return False
        if not length or not held.startswith(b"HTTP/1.1 20"):
            raise BenchError(f"Theurgy answered {held[:1000]!r}")
        self.answers.append(held[body_at:])
        self._held = b""
        return True


class Roller(HttpClient):
    """Rolls six dice, again and again, up to `most` times."""

    def __init__(self, table: Table, most: int, batch: int = 1) -> None:
        if batch == 1:
            requests = posts(table, "/actions/roll", ROLL, most)
        else:
            requests = posts(table, "/batch", {"actions": [{"roll": ROLL}] * batch}, most // batch)
        super().__init__(table.port, requests)
        self.table, self.actions_per_request = table, batch

    def told(self) -> list[Any]:
        events = [event for body in self.answers for event in msgspec.json.decode(body)["events"]]
        if len(events) != len(self.waits) * self.actions_per_request:
            raise BenchError(f"Table {self.table.id} did not answer with one event per action.")
        return events


def check_rolls(rollers: Sequence[Roller]) -> None:
    """Each table's log must hold just the rolls that its clients were told of, die for die."""
    for table in {roller.table.id: roller.table for roller in rollers}.values():
        told = [event for roller in rollers if roller.table is table for event in roller.told()]
        check_log(table.id, map(_roll, told), map(_roll, table.events(after=table.version)))
        table.version += len(told)


def _roll(event: Any) -> tuple[str, tuple[int, ...]]:
    faces = tuple(die["value"] for die in event["roll"]["dice"])
    if len(faces) != DICE:
        raise BenchError(f"Event {event['id']} rolled {len(faces)} dice, not {DICE}.")
    return event["id"], faces
