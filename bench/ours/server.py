"""Theurgy as `make run` starts it, with only the rate limit off.

That is two API processes, a worker, and Redis with `appendfsync always`, which is checked. Each
action has a token and a new idempotency key, and is logged as usual. Dice are fair, but seeded for
batches.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import redis

from bench.http_calls import parallel_map
from bench.load import Sender, run_load
from bench.ours.clients import RollClient, check_rolls
from bench.ours.streams import Stream
from bench.ours.tables import BenchTable, json_bytes, new_table
from bench.plan import BenchError
from bench.processes import ProcessTree, free_port, running, temporary_folder
from theurgy.server.local_redis import URL_FILE

THEURGY = "Theurgy"
READY = "Theurgy is ready."

_NO_LIMITS = {"THEURGY_RATE_LIMIT": "0", "THEURGY_MAX_SEAT_STREAMS": "10000"}
"""A closed stream counts until the server next writes to it, and `long` opens many in a row."""

_ROLLS_PER_TABLE = 100_000
"""The service caps a table's log at the size of the largest export."""


@dataclass(frozen=True)
class TheurgyServer:
    port: int
    process_tree: ProcessTree
    redis_url: str

    def tables(self, count: int, *, fair: bool = False) -> list[BenchTable]:
        return parallel_map(lambda _: new_table(self.port, fair=fair), range(count))

    def run_round(self, count: int, seconds: float, batch: int = 1) -> dict[str, float]:
        """One round, with `count` clients that each have a new table."""
        tables = self.tables(count, fair=batch == 1)
        size = json_bytes(tables[0].state())
        with roll_clients(tables, batch=batch) as clients:
            return {**self.timed(clients, seconds), "state bytes": size}

    def timed(
        self, clients: Sequence[Sender], seconds: float, streams: Sequence[Stream] = ()
    ) -> dict[str, float]:
        before = self.process_tree.cpu_seconds()
        load = run_load(clients, seconds, listeners=streams)
        return load.figures(self.process_tree.cpu_seconds() - before)


@contextmanager
def roll_clients(
    tables: Sequence[BenchTable], most: int | None = None, batch: int = 1
) -> Iterator[list[RollClient]]:
    """A client for each item of `tables`. The logs are checked as the block ends."""
    with ExitStack() as stack:
        clients = [
            stack.enter_context(
                closing(RollClient(table, most or _ROLLS_PER_TABLE // tables.count(table), batch))
            )
            for table in tables
        ]
        yield clients
    check_rolls(clients)


@contextmanager
def theurgy_server(folder: Path | None = None, /, **environment: str) -> Iterator[TheurgyServer]:
    """On a new data folder, unless one is given."""
    with ExitStack() as stack:
        folder, port = folder or stack.enter_context(temporary_folder()), free_port()
        command = Path(sys.executable).with_name("theurgy")
        serve = [str(command), "serve", "--port", str(port), "--data-dir", str(folder)]
        process_tree = stack.enter_context(running(serve, READY, {**_NO_LIMITS, **environment}))
        url = (folder / URL_FILE).read_text()
        with redis.Redis.from_url(url) as store:
            config = store.config_get("append*")
            if (config["appendonly"], config["appendfsync"]) != ("yes", "always"):
                raise BenchError("Theurgy's Redis does not sync every write.")
        yield TheurgyServer(port, process_tree, url)
