"""Real Redis, API and worker processes on loopback, which a test may kill, pause and restart."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import redis
import requests

from theurgy.server.local_redis import DURABLE
from theurgy.server.redis_binary import redis_server

THEURGY = [sys.executable, "-m", "theurgy"]

Environment = dict[str, str]
P = TypeVar("P", bound="Process")


_untried_ports = random.SystemRandom().sample(range(12_000, 22_000), 10_000)


def free_port() -> int:
    """One below the range that the kernel hands to clients, so that a restart finds it free.

    None is given twice, since its server may be stopped, or yet to start.
    """
    while True:
        port = _untried_ports.pop()
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5):
        return True
    return False


def eventually(check: Callable[[], Any], seconds: float = 30, every: float = 0.02) -> Any:
    """What `check` gives, once that is true. The limit only keeps a broken test from hanging."""
    give_up_at = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up_at, f"{check} was still false after {seconds} s"
        time.sleep(every)
    return result


def clean_environment(**settings: object) -> Environment:
    """The tests never touch the developer's own REDIS_URL, or heed their settings."""
    ours = ("THEURGY_", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, **{name: str(value) for name, value in settings.items()}}


class Process:
    """It leads a process group of its own, so that a signal reaches its children too."""

    def __init__(
        self, command: Sequence[object], log: Path, environment: Environment | None = None
    ) -> None:
        self.command, self.log, self.environment = command, Path(log), environment
        self.popen: Any = None

    def start(self, *, wait: bool = True) -> Self:
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                [str(word) for word in self.command],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self) -> Self:
        def is_up() -> bool:
            assert self.popen.poll() is None, self.output()
            return self.is_ready()

        eventually(is_up, 60)
        return self

    def is_ready(self) -> bool:
        return True

    def output(self) -> str:
        return self.log.read_text()

    def signal(self, number: int) -> None:
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, number)

    def pause(self) -> None:
        self.signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.signal(signal.SIGCONT)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def stop(self) -> int:
        """SIGTERM, as an operator would. Gives the exit code."""
        self.popen.terminate()
        return int(self.popen.wait(40))


class Redis(Process):
    def __init__(self, folder: Path, *options: object) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        data = Path(folder) / f"redis-{self.port}"
        data.mkdir()
        command = [redis_server(), "--bind", "127.0.0.1", "--port", self.port, "--dir", data]
        super().__init__([*command, "--save", "", *DURABLE, *options], data / "log")

    def client(self) -> redis.Redis:
        return redis.Redis.from_url(self.url, socket_timeout=10, protocol=2)

    def is_ready(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as probe:
            probe.sendall(b"PING\r\n")
            return probe.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        return False


class Api(Process):
    def __init__(self, folder: Path, environment: Environment, *options: object) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*THEURGY, "api", "--port", self.port, *options]
        super().__init__(command, Path(folder) / f"api-{self.port}.log", environment)

    def is_ready(self) -> bool:
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        return False


class Stack:
    """A Redis, and whichever API processes and workers a test starts on it.

    Keywords are environment variables. Rate limits are off unless a test turns them on.
    """

    def __init__(self, folder: Path, *redis_options: object, **settings: object) -> None:
        self.folder = Path(folder)
        self.processes: list[Process] = []
        self.redis = self.add(Redis(folder, *redis_options))
        self.settings = {
            "REDIS_URL": self.redis.url,
            "THEURGY_RATE_LIMIT": 0,
            "THEURGY_API_PROCESSES": 1,
            "TMPDIR": folder,
            **settings,
        }

    def add(self, process: P, *, wait: bool = True) -> P:
        self.processes.append(process)
        return process.start(wait=wait)

    def environment(self, **settings: object) -> Environment:
        return clean_environment(**{**self.settings, **settings})

    def api(self, *options: object, wait: bool = True, **settings: object) -> Api:
        return self.add(Api(self.folder, self.environment(**settings), *options), wait=wait)

    def worker(self, **settings: object) -> Process:
        log = self.folder / f"worker-{len(self.processes)}.log"
        return self.add(Process([*THEURGY, "worker"], log, self.environment(**settings)))

    def close(self) -> None:
        for process in reversed(self.processes):
            process.kill()
