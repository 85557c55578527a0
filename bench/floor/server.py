"""The floor as two stock gunicorn gevent workers, on a Redis that is set up as Theurgy's is."""

import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import redis

from bench.load import run_load
from bench.ours.live_tables import ROLLS, LiveTable
from bench.ours.tables import PLAYERS, BenchTable
from bench.plan import BenchError
from bench.processes import LOOPBACK, ROOT, ProcessTree, free_port, running, temporary_folder
from theurgy.server.local_redis import local_redis

FLOOR = "the floor"


@dataclass(frozen=True)
class Floor:
    port: int
    process_trees: tuple[ProcessTree, ...]
    store: redis.Redis

    def run_live_round(self, count: int, seconds: float) -> dict[str, float]:
        tables = [BenchTable(self.port, secrets.token_hex(12), "none", 0) for _ in range(count)]
        with ExitStack() as stack:
            live = [LiveTable(stack, [table] * (PLAYERS + 1), ROLLS) for table in tables]
            before = self._cpu_seconds()
            figures = run_load(live, seconds).figures(self._cpu_seconds() - before)
        if [self.store.llen(each.id) for each in tables] != [len(each.latencies) for each in live]:
            raise BenchError("The floor did not store each move that was counted.")
        return figures

    def _cpu_seconds(self) -> float:
        return sum(tree.cpu_seconds() for tree in self.process_trees)


@contextmanager
def floor() -> Iterator[Floor]:
    with temporary_folder() as folder, local_redis(folder) as (url, _):
        port = free_port()
        command = [sys.executable, "-m", "gunicorn", "bench.floor.app:app", "--no-control-socket"]
        command += ["--bind", f"{LOOPBACK}:{port}", "--workers", "2", "--worker-class", "gevent"]
        # With a socket each, the workers get even shares of the connections.
        command += ["--reuse-port", "--keep-alive", "60", "--worker-connections", "20000"]
        settings = {"PYTHONPATH": str(ROOT), "FLOOR_REDIS": url}
        with (
            running(command, "The floor is ready.", settings, stop=signal.SIGQUIT) as gunicorn,
            redis.Redis.from_url(url) as store,
        ):
            yield Floor(port, (gunicorn, ProcessTree(store.info()["process_id"])), store)
