"""The load generator: closed-loop clients on raw sockets, in one thread, for either server.

Requests are prepared in advance, and responses are parsed only after the clock stops. The generator
shares the cores with the servers, and `generator % of a core` is what it took.
`server CPU µs/action` is the user and system time of all of a server's processes, Redis and
Postgres included.
"""

import gc
import selectors
import socket
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from bench.figures import CPU, RATE, latency_percentiles
from bench.plan import BenchError
from bench.processes import LOOPBACK, TIMEOUT_SECONDS


class Connection:
    """One connection to a server."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection((LOOPBACK, port), timeout=TIMEOUT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def receive(self) -> bytes:
        if data := self.socket.recv(1 << 16):
            return data
        raise BenchError("The server closed a connection.")

    def close(self) -> None:
        self.socket.close()


Readers = Mapping[Connection, Callable[[], bool]]
"""How to read each connection. A call says whether what was awaited has now all come."""


class Sender(ABC):
    """Sends its next request only when the last has been answered."""

    actions_per_request = 1

    def __init__(self) -> None:
        self.sent_at: list[float] = []
        self.latencies: list[float] = []

    @abstractmethod
    def send(self) -> bool:
        """Whether there was a request to send."""

    @abstractmethod
    def readers(self) -> Readers: ...


class Client(Connection, Sender):
    """A sender with one connection."""

    def __init__(self, port: int) -> None:
        Connection.__init__(self, port)
        Sender.__init__(self)

    def readers(self) -> Readers:
        return {self: self.read}

    @abstractmethod
    def request(self) -> bytes | None:
        """The next request, if there is one."""

    @abstractmethod
    def feed(self, data: bytes) -> bool:
        """Whether these bytes complete the answer."""

    def send(self) -> bool:
        if request := self.request():
            self.sent_at.append(time.perf_counter())
            self.socket.sendall(request)
        return bool(request)

    def read(self) -> bool:
        if answered := self.feed(self.receive()):
            self.latencies.append(time.perf_counter() - self.sent_at[-1])
        return answered

    def exchange(self) -> float:
        """One request by itself, and the seconds that it took."""
        self.send()
        while not self.read():
            pass
        return self.latencies[-1]


class Group(Sender):
    """Clients that take turns. A request is answered once every watcher has its result too."""

    def __init__(self, turns: Sequence[Client], watchers: Readers) -> None:
        super().__init__()
        self._turns: Iterator[Client] = cycle(turns)
        movers: Readers = {client: client.read for client in turns}
        self._readers = {**movers, **watchers}
        self._watchers, self._awaited = len(watchers), 0

    def send(self) -> bool:
        self._awaited = self._watchers + 1
        client = next(self._turns)
        if sent := client.send():
            self.sent_at.append(client.sent_at[-1])
        return sent

    def readers(self) -> Readers:
        return {each: partial(self._read, read) for each, read in self._readers.items()}

    def _read(self, read: Callable[[], bool]) -> bool:
        if not read():
            return False
        self._awaited -= 1
        if answered := self._awaited == 0:
            self.latencies.append(time.perf_counter() - self.sent_at[-1])
        return answered


class Listener(Connection, ABC):
    """Only reads."""

    @abstractmethod
    def read(self) -> None: ...

    @abstractmethod
    def is_behind(self) -> bool: ...


@dataclass(frozen=True)
class LoadResult:
    """What the clients saw."""

    actions: int
    seconds: float
    latencies: Sequence[float]
    own_cpu_seconds: float

    def figures(self, server_cpu_seconds: float) -> dict[str, float]:
        return {
            RATE: self.actions / self.seconds,
            **latency_percentiles(self.latencies),
            CPU: server_cpu_seconds / self.actions * 1e6,
            "generator % of a core": self.own_cpu_seconds / self.seconds * 100,
        }


def run_load(
    clients: Sequence[Sender],
    seconds: float,
    *,
    listeners: Sequence[Listener] = (),
    pause: float = 0,
    is_over: Callable[[], bool] = lambda: False,
) -> LoadResult:
    """Send for `seconds`, then wait for what is in flight, which counts, as does its time."""
    with selectors.DefaultSelector() as selector, ExitStack() as stack:
        for client in clients:
            for connection, read in client.readers().items():
                selector.register(connection.socket, selectors.EVENT_READ, (read, client))
        for listener in listeners:
            selector.register(listener.socket, selectors.EVENT_READ, (listener.read, None))
        gc.disable()  # A collection here would be timed as the server's latency.
        stack.callback(gc.enable)
        cpu, start = time.thread_time(), time.perf_counter()
        scheduled = deque((start + pause * n / len(clients), c) for n, c in enumerate(clients))
        in_flight, stop_at = 0, start + seconds
        while scheduled or in_flight or any(listener.is_behind() for listener in listeners):
            now = time.perf_counter()
            if now > stop_at + TIMEOUT_SECONDS:
                raise BenchError(f"The server had not answered after {TIMEOUT_SECONDS} s.")
            while scheduled and scheduled[0][0] <= now:
                client = scheduled.popleft()[1]
                if not client.latencies or (now < stop_at and not is_over()):
                    in_flight += client.send()
            idle = 1.0 if in_flight else 0.01
            for key, _ in selector.select(scheduled[0][0] - now if scheduled else idle):
                read, client = key.data
                if read():
                    in_flight -= 1
                    scheduled.append((time.perf_counter() + pause, client))
        cpu = time.thread_time() - cpu
    end = max(client.sent_at[-1] + client.latencies[-1] for client in clients if client.latencies)
    actions = sum(len(client.latencies) * client.actions_per_request for client in clients)
    return LoadResult(actions, end - start, [wait for c in clients for wait in c.latencies], cpu)
