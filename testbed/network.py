"""TCP relays on loopback that can be cut, as the network between two machines is."""

import asyncio
import socket
import struct
import threading
from collections.abc import Collection, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

T = TypeVar("T")

CutKind = Literal["reset", "delay", "discard"]
"""`reset` ends each connection with RST. The others are silent. After `delay`, what was sent
arrives late, as TCP retransmits it. After `discard`, only new connections work, as when a
firewall has lost its state."""

CLIENTS = ("127.0.0.1",)
"""The source address of whatever has not bound one of its own."""

_CHUNK = 1 << 16
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


@dataclass(eq=False)
class Cut:
    kind: CutKind
    sources: Collection[str]
    connections: int = 0
    """How many it has struck."""
    healed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False)
class _Connection:
    client: asyncio.StreamWriter
    cut: Cut | None = None
    """The one that struck it last. A discarded connection keeps its own."""

    @property
    def is_discarded(self) -> bool:
        return self.cut is not None and self.cut.kind == "discard"

    def strike(self, cut: Cut) -> None:
        if self.is_discarded or self.client.get_extra_info("peername")[0] not in cut.sources:
            return
        self.cut = cut
        cut.connections += 1
        if cut.kind == "reset":
            with suppress(OSError):
                own = self.client.get_extra_info("socket")
                own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            self.client.transport.abort()

    async def wait_out_delay(self) -> None:
        while self.cut and self.cut.kind == "delay" and not self.cut.healed.is_set():
            await self.cut.healed.wait()


class Network:
    """One thread serves all of its links, until it is closed."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._links: list[Link] = []
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def link(self, to_port: int) -> "Link":
        self._links.append(link := Link(self, to_port))
        return link

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def close(self) -> None:
        self.run(self._end_connections())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _end_connections(self) -> None:
        # A socket that was just accepted is never closed if its task is cancelled before it starts.
        for link in self._links:
            self._loop.remove_reader(link.server.sockets[0].fileno())
        await asyncio.sleep(0.02)
        for link in self._links:
            link.server.close()
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        await asyncio.sleep(0.02)  # Transports close their sockets in a later callback.


class Link:
    """Whoever connects to `port` reaches `to_port`."""

    def __init__(self, network: Network, to_port: int) -> None:
        self._network, self._to_port = network, to_port
        self._connections: set[_Connection] = set()
        self._cut: Cut | None = None
        self.server = network.run(asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=1024))
        self.port: int = self.server.sockets[0].getsockname()[1]

    @contextmanager
    def cut(self, kind: CutKind, sources: Collection[str] = CLIENTS) -> Iterator[Cut]:
        """Cuts the open and the new connections from these addresses, in both directions."""
        self._network.run(self._set_cut(cut := Cut(kind, sources)))
        try:
            yield cut
        finally:
            self._network.run(self._set_cut(None))

    async def _set_cut(self, cut: Cut | None) -> None:
        if self._cut:
            self._cut.healed.set()
        self._cut = cut
        if cut:
            for connection in self._connections:
                connection.strike(cut)

    async def _serve(self, requests: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        self._connections.add(connection := _Connection(client))
        if self._cut:
            connection.strike(self._cut)
        try:
            with suppress(OSError, asyncio.CancelledError):
                await connection.wait_out_delay()
                if not client.is_closing():
                    await self._relay(connection, requests)
        finally:
            self._connections.remove(connection)
            client.close()

    async def _relay(self, connection: _Connection, requests: asyncio.StreamReader) -> None:
        answers, server = await asyncio.open_connection("127.0.0.1", self._to_port)
        answering = asyncio.create_task(_forward(connection, answers, connection.client))
        try:
            await _forward(connection, requests, server)
        finally:
            answering.cancel()
            server.close()


async def _forward(
    connection: _Connection, source: asyncio.StreamReader, target: asyncio.StreamWriter
) -> None:
    """A silent cut hides the end of a connection, as it does the data."""
    with suppress(OSError):
        while data := await source.read(_CHUNK):
            await connection.wait_out_delay()
            if not connection.is_discarded:
                target.write(data)
                await target.drain()
    await connection.wait_out_delay()
    if not connection.is_discarded:
        target.close()
