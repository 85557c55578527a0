"""Lean HTTP clients. While the clock runs they only buffer responses, to parse later."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from bench.load import Client
from bench.log_check import check_log
from bench.ours.tables import DICE, ROLL, BenchTable
from bench.plan import BenchError

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_WITHOUT_DICE = ("wounded", "healed")


def head(table: BenchTable, method: str, path: str, *headers: str) -> bytes:
    lines = [f"{method} {table.path}{path} HTTP/1.1", f"Host: 127.0.0.1:{table.port}"]
    lines += [f"Authorization: Bearer {table.token}", *headers, "", ""]
    return "\r\n".join(lines).encode()


def posts(table: BenchTable, path: str, body: object, count: int) -> Iterator[bytes]:
    """The same POST, each time with a new idempotency key."""
    data = msgspec.json.encode(body)
    sizes = ("Content-Type: application/json", f"Content-Length: {len(data)}")
    key = f"Idempotency-Key: {secrets.token_hex(12)}%08x"
    template = head(table, "POST", path, *sizes, key) + data
    return (template % n for n in range(count))


class HttpClient(Client):
    def __init__(self, port: int, requests: Iterable[bytes]) -> None:
        super().__init__(port)
        self.responses: list[bytes] = []
        self._requests = iter(requests)
        self._buffer = b""

    def request(self) -> bytes | None:
        return next(self._requests, None)

    def feed(self, data: bytes) -> bool:
        self._buffer = buffer = self._buffer + data
        if (body_at := buffer.find(b"\r\n\r\n") + 4) < 4:
            return False
        length = _LENGTH.search(buffer, 0, body_at)
        if length and len(buffer) < body_at + int(length[1]):
            return False
        if not length or not buffer.startswith(b"HTTP/1.1 20"):
            raise BenchError(f"Theurgy answered {buffer[:1000]!r}")
        self.responses.append(buffer[body_at:])
        self._buffer = b""
        return True


class RollClient(HttpClient):
    """Rolls six dice, again and again, up to `most` times."""

    def __init__(self, table: BenchTable, most: int, batch: int = 1) -> None:
        if batch == 1:
            requests = posts(table, "/actions/roll", ROLL, most)
        else:
            requests = posts(table, "/batch", {"actions": [{"roll": ROLL}] * batch}, most // batch)
        super().__init__(table.port, requests)
        self.table, self.actions_per_request = table, batch

    def acknowledged(self) -> list[Any]:
        events = [event for body in self.responses for event in msgspec.json.decode(body)["events"]]
        if len(events) != len(self.latencies) * self.actions_per_request:
            raise BenchError(f"Table {self.table.id} did not answer with one event per action.")
        return events


def check_rolls(clients: Sequence[RollClient]) -> None:
    """Each table's log must hold exactly the rolls that were acknowledged, with the same faces."""
    for table in {client.table.id: client.table for client in clients}.values():
        acknowledged = [
            event for client in clients if client.table is table for event in client.acknowledged()
        ]
        logged = table.events(after=table.version)
        check_log(table.id, map(identity, acknowledged), map(identity, logged))
        table.version += len(acknowledged)


def identity(event: Any) -> tuple[str, tuple[int, ...]]:
    """An event's id, and its faces if it is a roll."""
    if event["type"] in _WITHOUT_DICE:
        return event["id"], ()
    faces = tuple(die["value"] for die in event["roll"]["dice"])
    if len(faces) != DICE:
        raise BenchError(f"Event {event['id']} rolled {len(faces)} dice, not {DICE}.")
    return event["id"], faces
