"""Readers of `stream?include=table`. While the clock runs they only buffer, to parse later."""

import re
from collections.abc import Sequence
from typing import Any

import jsonpatch
import msgspec

from bench.load import Connection
from bench.log_check import check_log
from bench.ours.clients import head, identity
from bench.ours.tables import BRIEF, BenchTable
from bench.plan import BenchError
from bench.processes import wait_for

_CHUNK_END = b"\n\n\r\n"
_TABLE, _PATCH = b"event: table\n", b"event: patch\n"
_MESSAGE = re.compile(rb"^(?:event: (\w+)|id: [\d-]+)\ndata: (.*)\n\n", re.MULTILINE)


class PatchStream(Connection):
    """One seat's stream. It asks on creation, so that many can be opening at once."""

    def __init__(self, seat: BenchTable) -> None:
        super().__init__(seat.port)
        self._seat = seat
        self._buffer = self._opening = b""
        self._updates: list[bytes] = []
        self.socket.sendall(head(seat, "GET", f"/stream?include=table&after={seat.version}"))

    def wait_until_open(self) -> None:
        while not (_TABLE in self._opening and self._opening.endswith(_CHUNK_END)):
            self._opening += self.receive()
            headers, ended, _ = self._opening.partition(b"\r\n\r\n")
            # A server at its stream limit answers 200 too, but with a body that ends.
            if ended and not (headers.startswith(b"HTTP/1.1 200") and b"chunked" in headers):
                raise BenchError(f"A stream did not open: {self._opening[:500]!r}")

    def watch(self) -> bool:
        """Read, and say whether a whole patch has come."""
        self._buffer = buffer = self._buffer + self.receive()
        if has_patch := buffer.endswith(_CHUNK_END) and _PATCH in buffer:
            self._updates.append(buffer)
            self._buffer = b""
        return has_patch

    def wait_for_patch(self) -> None:
        wait_for(f"a patch on table {self._seat.id}", self.watch, every=0)

    def bytes_received(self) -> int:
        """All that followed the first view, with its framing."""
        return sum(map(len, self._updates))

    def check(self, events: Sequence[Any]) -> None:
        """It must have had these events, and a patch for each, which give the fetched view."""
        name = f"{self._seat.id}'s stream"
        messages: dict[bytes, list[Any]] = {b"table": [], b"patch": [], b"": []}
        for kind, data in _MESSAGE.findall(b"".join([self._opening, *self._updates])):
            messages[kind].append(msgspec.json.decode(data))
        (view,), patches, streamed = messages.values()
        check_log(name, map(identity, events), map(identity, streamed))
        check_log(name, (each["version"] for each in events), (each["version"] for each in patches))
        operations = [operation for each in patches for operation in each["patch"]]
        if jsonpatch.apply_patch(view, operations, in_place=True) != self._seat.get(BRIEF):
            raise BenchError(f"The patches on table {name} do not give the view that is fetched.")
