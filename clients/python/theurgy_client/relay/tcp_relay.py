"""The relay's connections and its queue of faults, for any protocol of requests and answers."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from theurgy_client.relay.faults import Fault

_CHUNK = 1 << 16
_POLL_SECONDS = 0.01
_BROKEN = (OSError, EOFError, ValueError, asyncio.LimitOverrunError)


@dataclass(eq=False)
class _Link:
    """One client's connection."""

    client: asyncio.StreamWriter
    request: bytes = b""
    awaited: Fault | None = None
    """What strikes when the next answer begins."""
    bytes_left: int | None = None


class TcpRelay:
    """It runs on a thread of its own until it is closed. Here a request is what one read gives."""

    def __init__(
        self, to_port: int, *, to_host: str = "127.0.0.1", tls: bool = False, port: int = 0
    ) -> None:
        self.to_port, self._to_host, self._tls = to_port, to_host, tls
        self.choose: Callable[[bytes], Fault | None] = lambda request: None
        """Given each request that no ordered fault strikes. It runs on the relay's thread."""
        self._listener = socket.create_server(("127.0.0.1", port), backlog=1024)
        self.port: int = self._listener.getsockname()[1]
        self._faults: list[Fault] = []
        self._lock = threading.Lock()
        self._links: set[_Link] = set()
        self._closing = asyncio.Event()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def lose_answer(self, match: str | bytes = "", *, count: int = 1) -> Fault:
        """The service gets the request and acts on it, and the connection ends with no answer."""
        return self._order(Fault("cut", match, count))

    def hold_request(self, match: str | bytes = "", *, count: int = 1) -> Fault:
        """The service does not get the request until the fault is released."""
        return self._order(Fault("hold request", match, count))

    def hold_answer(self, match: str | bytes = "", *, count: int = 1) -> Fault:
        """The service acts on the request, and its answer waits until the fault is released."""
        return self._order(Fault("hold answer", match, count))

    def drop_connections(self) -> int:
        """End every open connection now. Gives how many."""
        return self._drop(lambda request: True)

    @property
    def pending(self) -> int:
        """How many strikes are still to come."""
        with self._lock:
            return sum(fault.count for fault in self._faults)

    def clear(self) -> None:
        """Forget the faults that have not struck."""
        with self._lock:
            self._faults.clear()

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _read_request(self, reader: asyncio.StreamReader) -> bytes:
        return await reader.read(_CHUNK)

    def _fault_for(self, request: bytes) -> Fault | None:
        return self._take_fault(request) or self.choose(request)

    def _order(self, fault: Fault) -> Fault:
        with self._lock:
            self._faults.append(fault)
        return fault

    def _take_fault(self, text: bytes) -> Fault | None:
        with self._lock:
            fault = next((each for each in self._faults if each.matches(text)), None)
            if fault:
                fault.count -= 1
                self._faults = [each for each in self._faults if each.count]
            return fault

    def _drop(self, is_chosen: Callable[[bytes], bool]) -> int:
        chosen = [link for link in self._links.copy() if is_chosen(link.request)]
        for link in chosen:
            self._loop.call_soon_threadsafe(link.client.transport.abort)
        return len(chosen)

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        server = await asyncio.start_server(self._serve_client, sock=self._listener, backlog=1024)
        await self._closing.wait()
        server.close()
        while len(asyncio.all_tasks()) > 1:
            self.drop_connections()
            await asyncio.sleep(_POLL_SECONDS)

    async def _serve_client(
        self, reader: asyncio.StreamReader, client: asyncio.StreamWriter
    ) -> None:
        # asyncio sets this only on the sockets that it makes itself.
        with suppress(OSError):
            client.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._links.add(link := _Link(client))
        server, answering = None, None
        try:
            while request := await self._read_request(reader):
                if not await self._before_forwarding(link, reader, request):
                    continue
                if server is None:
                    answers, server = await asyncio.open_connection(
                        self._to_host, self.to_port, ssl=self._tls or None
                    )
                    answering = asyncio.create_task(self._pass_answers(link, answers))
                server.write(request)
                await server.drain()
        except _BROKEN:
            pass
        finally:
            self._links.remove(link)
            client.close()
            if server and answering:
                answering.cancel()
                server.transport.abort()
            if link.awaited:
                self._order_again(link.awaited)

    async def _before_forwarding(
        self, link: _Link, reader: asyncio.StreamReader, request: bytes
    ) -> bool:
        """Whether the request goes on to the service."""
        link.request, link.bytes_left = request, None
        fault = None if link.awaited else self._fault_for(request)
        if fault is None:
            return True
        if fault.effect == "answer":
            link.client.write(fault.answer)
            fault.triggered.set()
            return False
        if fault.effect == "hold request":
            return await _hold(fault, reader.at_eof)
        link.awaited = fault
        return True

    async def _pass_answers(self, link: _Link, answers: asyncio.StreamReader) -> None:
        client, fault = link.client, None
        with suppress(OSError):
            while data := await answers.read(_CHUNK):
                if link.awaited:
                    fault, link.awaited = link.awaited, None
                    if fault.effect == "cut":
                        head = data.find(b"\r\n\r\n") + 4 if fault.after_headers else 0
                        link.bytes_left = head + fault.after_bytes
                    elif not await _hold(fault, client.is_closing):
                        break
                if fault and link.bytes_left is not None:
                    if len(data) >= link.bytes_left:
                        fault.triggered.set()
                        client.write(data[: link.bytes_left])
                        break
                    link.bytes_left -= len(data)
                client.write(data)
                await client.drain()
        client.close()

    def _order_again(self, fault: Fault) -> None:
        """Its connection ended before there was an answer to strike."""
        with self._lock:
            # One that `choose` gave was never counted down.
            if fault in self._faults or not fault.count:
                fault.count += 1
                self._faults = [fault, *(each for each in self._faults if each is not fault)]


async def _hold(fault: Fault, has_gone: Callable[[], bool]) -> bool:
    """Whether the client is still there when the fault is released."""
    fault.triggered.set()
    while not (fault.released.is_set() or has_gone()):
        await asyncio.sleep(_POLL_SECONDS)
    return not has_gone()
