"""A server's processes: starting them, measuring their CPU and memory, and stopping them all."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from bench.plan import BenchError

ROOT = Path(__file__).resolve().parent.parent
LOOPBACK = "127.0.0.1"
TIMEOUT_SECONDS = 120

DISK = "/var/tmp"
"""Every store writes here. /tmp is often memory, where a sync costs nothing."""


class ProcessTree:
    """A process and its descendants."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)

    def processes(self) -> list[psutil.Process]:
        try:
            return [self._root, *self._root.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def cpu_seconds(self) -> float:
        """User and system time, with that of children that have ended."""
        return sum_over(self.processes(), lambda process: sum(process.cpu_times()[:4]))

    def pss_bytes(self) -> float:
        return sum_over(self.processes(), lambda process: process.memory_full_info().pss)


def sum_over(processes: Sequence[psutil.Process], read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += read(process)
    return total


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="theurgy-bench-", dir=DISK) as folder:
        yield Path(folder)


def wait_for(what: str, is_done: Callable[[], object], every: float = 0.02) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise BenchError(f"Waited {TIMEOUT_SECONDS} s for {what}.")
        time.sleep(every)


def plain_environment() -> dict[str, str]:
    """Without the caller's settings, which could point a server at data that is not ours."""
    ignored = ("THEURGY_", "REDIS_URL", "PG", "MAKE", "MFLAGS", "NODE_", "DEBUG")
    return {name: value for name, value in os.environ.items() if not name.startswith(ignored)}


@contextmanager
def running(
    command: Sequence[str | Path],
    ready: str,
    settings: Mapping[str, str] | None = None,
    *,
    user: str | None = None,
    stop: signal.Signals = signal.SIGTERM,
) -> Iterator[ProcessTree]:
    """Run a server, from when it prints `ready` until the block ends."""
    with temporary_folder() as folder, (folder / "output").open("ab") as output:
        process = subprocess.Popen(
            command,
            cwd="/",
            env={**plain_environment(), **(settings or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            user=user,
            start_new_session=True,
        )

        def is_ready() -> bool:
            has_ended = process.poll() is not None
            printed = (folder / "output").read_text(errors="replace")
            if has_ended:
                raise BenchError(f"{command[0]} did not start:\n{printed[-2000:]}")
            return ready in printed

        try:
            wait_for(f"{command[0]} to start", is_ready, every=0.005)
            yield ProcessTree(process.pid)
        finally:
            processes = ProcessTree(process.pid).processes() if process.poll() is None else []
            try:
                process.send_signal(stop)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(30)
            finally:
                for leftover in processes:
                    with suppress(psutil.NoSuchProcess):
                        leftover.kill()
                process.wait()
