"""A TCP proxy on loopback that drops connections, loses replies and holds requests back."""

import asyncio
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

Effect = Literal["lose reply", "hold request", "hold reply"]


@dataclass
class Trap:
    """For the next request that holds `marker`."""

    effect: Effect
    marker: bytes
    triggered: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)
    """Set it to let go of what is held."""


class Proxy:
    def __init__(self, to_port: int) -> None:
        self.to_port = to_port
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.port: int = self._listener.getsockname()[1]
        self._traps: list[Trap] = []
        self._ends: set[asyncio.StreamWriter] = set()
        self._closing = asyncio.Event()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def trap(self, effect: Effect, marker: bytes) -> Trap:
        self._traps.append(trap := Trap(effect, marker))
        return trap

    def drop_connections(self) -> None:
        self._loop.call_soon_threadsafe(self._abort_all)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        server = await asyncio.start_server(self._join, sock=self._listener, backlog=1024)
        await self._closing.wait()
        server.close()
        while len(asyncio.all_tasks()) > 1:
            self._abort_all()
            await asyncio.sleep(0.01)

    def _abort_all(self) -> None:
        for end in self._ends:
            end.transport.abort()

    async def _join(self, asked: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        try:
            answered, server = await asyncio.open_connection("127.0.0.1", self.to_port)
        except OSError:
            client.transport.abort()
            return
        awaiting_reply: list[Trap] = []

        async def pass_requests() -> None:
            while data := await asked.read(1 << 16):
                if trap := next((each for each in self._traps if each.marker in data), None):
                    self._traps.remove(trap)
                    if trap.effect != "hold request":
                        awaiting_reply.append(trap)
                    elif not await self._trigger(trap) or asked.at_eof():
                        return
                server.write(data)
                await server.drain()

        async def pass_replies() -> None:
            while data := await answered.read(1 << 16):
                if awaiting_reply and not await self._trigger(awaiting_reply.pop()):
                    return
                client.write(data)
                await client.drain()

        self._ends |= {client, server}
        both = [asyncio.create_task(pass_requests()), asyncio.create_task(pass_replies())]
        await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        for direction in both:
            direction.cancel()
        await asyncio.gather(*both, return_exceptions=True)
        self._traps += awaiting_reply
        for end in (client, server):
            end.close()
            with suppress(OSError):
                await end.wait_closed()
        self._ends -= {client, server}

    async def _trigger(self, trap: Trap) -> bool:
        """Whether the data goes on in the end."""
        trap.triggered.set()
        while not trap.released.is_set():
            if trap.effect == "lose reply" or self._closing.is_set():
                return False
            await asyncio.sleep(0.01)
        return True
