"""Real Redis, API and worker processes on loopback, which a test may kill, pause and restart."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import redis
import requests

from theurgy.server.local_redis import DURABLE
from theurgy.server.redis_binary import redis_server

ROOT = Path(__file__).parents[2]
THEURGY = [sys.executable, "-m", "theurgy"]


def free_port():
    """One below the range that the kernel hands to clients, so that a restart finds it free."""
    while True:
        port = 12_000 + int.from_bytes(os.urandom(2)) % 10_000
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=30, every=0.02):
    """What `check` gives, once that is true. The limit only keeps a broken test from hanging."""
    give_up_at = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up_at, f"{check} was still false after {seconds} s"
        time.sleep(every)
    return result


def clean_environment(**settings):
    """The tests never touch the developer's own REDIS_URL, or heed their settings."""
    ours = ("THEURGY_", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, **{name: str(value) for name, value in settings.items()}}


class Process:
    """It leads a process group of its own, so that a signal reaches its children too."""

    def __init__(self, command, log, environment=None):
        self.command, self.log, self.environment = command, Path(log), environment
        self.popen = None

    def start(self, *, wait=True):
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

    def wait_until_ready(self):
        def is_up():
            assert self.popen.poll() is None, self.output()
            return self.is_ready()

        eventually(is_up, 60)
        return self

    def is_ready(self):
        return True

    def output(self):
        return self.log.read_text()

    def signal(self, number):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, number)

    def pause(self):
        self.signal(signal.SIGSTOP)

    def resume(self):
        self.signal(signal.SIGCONT)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        """SIGTERM, as an operator would. Gives the exit code."""
        self.popen.terminate()
        return self.popen.wait(40)


class Redis(Process):
    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        data = Path(folder) / f"redis-{self.port}"
        data.mkdir()
        command = [redis_server(), "--bind", "127.0.0.1", "--port", self.port, "--dir", data]
        super().__init__([*command, "--save", "", *DURABLE, *options], data / "log")

    def client(self):
        return redis.Redis.from_url(self.url, socket_timeout=10, protocol=2)

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as link:
            link.sendall(b"PING\r\n")
            return link.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        return False


class Api(Process):
    def __init__(self, folder, environment, *options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*THEURGY, "api", "--port", self.port, *options]
        super().__init__(command, Path(folder) / f"api-{self.port}.log", environment)

    def is_ready(self):
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        return False


class Stack:
    """A Redis, and whichever API processes and workers a test starts on it.

    Keywords are environment variables. Rate limits are off unless a test turns them on.
    """

    def __init__(self, folder, *redis_options, **settings):
        self.folder = Path(folder)
        self.processes = []
        self.redis = self.add(Redis(folder, *redis_options))
        self.settings = {
            "REDIS_URL": self.redis.url,
            "THEURGY_RATE_LIMIT": 0,
            "THEURGY_API_PROCESSES": 1,
            "TMPDIR": folder,
            **settings,
        }

    def add(self, process, *, wait=True):
        self.processes.append(process)
        return process.start(wait=wait)

    def environment(self, **settings):
        return clean_environment(**{**self.settings, **settings})

    def api(self, *options, wait=True, **settings):
        return self.add(Api(self.folder, self.environment(**settings), *options), wait=wait)

    def worker(self, **settings):
        log = self.folder / f"worker-{len(self.processes)}.log"
        return self.add(Process([*THEURGY, "worker"], log, self.environment(**settings)))

    def close(self):
        for process in reversed(self.processes):
            process.kill()
