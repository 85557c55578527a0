"""Readers of a table's Server-Sent Events."""

import re
import time
from bisect import bisect_left
from itertools import accumulate

from bench.load import Connection, Listener
from bench.log_check import check_log
from bench.ours.clients import RollClient, head
from bench.ours.tables import BenchTable
from bench.plan import BenchError

_MESSAGE = re.compile(rb"id: (\d+)-\d+\ndata: [^\n]*\n\n")


class Stream(Listener):
    """Connects on creation. It records each chunk's arrival time, and parses them afterwards."""

    def __init__(self, table: BenchTable, missed: int = 0) -> None:
        super().__init__(table.port)
        self.table = table
        self.client: RollClient | None = None
        self._chunks: list[bytes] = []
        self._times: list[float] = []
        resume = f"Last-Event-ID: {table.version - missed}"
        self.socket.sendall(head(table, "GET", "/stream", resume))
        while b"\r\n\r\n" not in (received := b"".join(self._chunks)):
            self.read()
        # A server at its stream limit answers 200 too, but with a body that ends.
        if not received.startswith(b"HTTP/1.1 200") or b"chunked" not in received:
            raise BenchError(f"A stream did not open: {received[:500]!r}")

    def read(self) -> None:
        self._chunks.append(self.receive())
        self._times.append(time.perf_counter())

    def has(self, version: int) -> bool:
        """Whether the latest whole message is of this version."""
        return _MESSAGE.findall(b"".join(self._chunks[-4:]))[-1:] == [b"%d" % version]

    def is_behind(self) -> bool:
        return bool(self.client and not self.has(self.table.version + len(self.client.latencies)))

    def delays(self) -> list[float]:
        """For each of the client's actions, the seconds from its sending to its arrival here."""
        assert self.client is not None
        sent = dict(enumerate(self.client.sent_at, self.table.version + 1))
        ends = list(accumulate(map(len, self._chunks)))
        arrivals = [
            (int(message[1]), self._times[bisect_left(ends, message.end())])
            for message in _MESSAGE.finditer(b"".join(self._chunks))
        ]
        check_log(f"{self.table.id}'s stream", sent, (version for version, _ in arrivals))
        return [at - sent[version] for version, at in arrivals]


def check_open(stream: Connection) -> None:
    stream.socket.setblocking(False)
    try:
        while not stream.receive().endswith(b"\r\n0\r\n\r\n"):
            pass
    except BlockingIOError:
        return
    raise BenchError("A stream ended early.")
