"""The load generator: closed-loop clients on raw sockets, in one thread, for either server."""

import gc
import selectors
import socket
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from bench.figures import CPU, RATE, latencies
from bench.plan import BenchError
from bench.processes import LOOPBACK, PATIENCE_SECONDS


class Link:
    """One connection to a server."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((LOOPBACK, port), timeout=PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def receive(self) -> bytes:
        if data := self.socket.recv(1 << 16):
            return data
        raise BenchError("The server closed a connection.")

    def close(self) -> None:
        self.socket.close()


class Client(Link, ABC):
    """Sends its next request only when the last has been answered."""

    actions_per_request = 1

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.sent_at: list[float] = []
        self.waits: list[float] = []

    @abstractmethod
    def request(self) -> bytes | None:
        """The next request, if there is one."""

    @abstractmethod
    def take(self, data: bytes) -> bool:
        """Whether these bytes complete the answer."""

    def send(self) -> bool:
        if request := self.request():
            self.sent_at.append(time.perf_counter())
            self.socket.sendall(request)
        return bool(request)

    def read(self) -> bool:
        if answered := self.take(self.receive()):
            self.waits.append(time.perf_counter() - self.sent_at[-1])
        return answered

    def exchange(self) -> float:
        """One request by itself, and the seconds that it took."""
        self.send()
        while not self.read():
            pass
        return self.waits[-1]


class Listener(Link, ABC):
    """Only reads."""

    @abstractmethod
    def read(self) -> None: ...

    @abstractmethod
    def is_behind(self) -> bool: ...


@dataclass(frozen=True)
class Load:
    """What the clients saw."""

    actions: int
    seconds: float
    waits: Sequence[float]
    own_cpu_seconds: float

    def figures(self, server_cpu_seconds: float) -> dict[str, float]:
        return {
            RATE: self.actions / self.seconds,
            **latencies(self.waits),
            CPU: server_cpu_seconds / self.actions * 1e6,
            "generator % of a core": self.own_cpu_seconds / self.seconds * 100,
        }


def drive(
    clients: Sequence[Client],
    seconds: float,
    *,
    listeners: Sequence[Listener] = (),
    pause: float = 0,
    is_over: Callable[[], bool] = lambda: False,
) -> Load:
    """Send for `seconds`, then wait for what is in flight, which counts, as does its time."""
    with selectors.DefaultSelector() as selector, ExitStack() as stack:
        for link in (*clients, *listeners):
            selector.register(link.socket, selectors.EVENT_READ, link)
        gc.disable()  # A collection here would be timed as the server's latency.
        stack.callback(gc.enable)
        cpu, start = time.thread_time(), time.perf_counter()
        resting = deque((start + pause * n / len(clients), c) for n, c in enumerate(clients))
        in_flight, stop_at = 0, start + seconds
        while resting or in_flight or any(listener.is_behind() for listener in listeners):
            now = time.perf_counter()
            if now > stop_at + PATIENCE_SECONDS:
                raise BenchError(f"The server had not answered after {PATIENCE_SECONDS} s.")
            while resting and resting[0][0] <= now:
                client = resting.popleft()[1]
                if not client.waits or (now < stop_at and not is_over()):
                    in_flight += client.send()
            idle = 1.0 if in_flight else 0.01
            for key, _ in selector.select(resting[0][0] - now if resting else idle):
                if key.data.read():
                    in_flight -= 1
                    resting.append((time.perf_counter() + pause, key.data))
        cpu = time.thread_time() - cpu
    end = max(client.sent_at[-1] + client.waits[-1] for client in clients if client.waits)
    actions = sum(len(client.waits) * client.actions_per_request for client in clients)
    return Load(actions, end - start, [wait for c in clients for wait in c.waits], cpu)
