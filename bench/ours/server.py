"""Theurgy as `make run` starts it, with only the rate limit off."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import redis

from bench.calls import for_each
from bench.load import drive
from bench.ours.clients import Roller, check_rolls
from bench.ours.streams import Stream
from bench.ours.tables import Table, json_bytes, new_table
from bench.plan import BenchError
from bench.processes import Family, free_port, running, scratch_folder
from theurgy.server.local_redis import URL_FILE

THEURGY = "Theurgy"
READY = "Theurgy is ready."

_ROLLS_PER_TABLE = 100_000
"""A log takes no more than an export holds."""


@dataclass(frozen=True)
class Theurgy:
    port: int
    family: Family
    redis_url: str

    def tables(self, count: int) -> list[Table]:
        return for_each(lambda _: new_table(self.port), range(count))

    def play(self, clients: int, seconds: float, batch: int = 1) -> dict[str, float]:
        """One round, with a new table for each client."""
        tables = self.tables(clients)
        size = json_bytes(tables[0].state())
        with rolling(tables, batch=batch) as rollers:
            return {**self.timed(rollers, seconds), "state bytes": size}

    def timed(
        self, rollers: Sequence[Roller], seconds: float, streams: Sequence[Stream] = ()
    ) -> dict[str, float]:
        before = self.family.cpu_seconds()
        load = drive(rollers, seconds, listeners=streams)
        return load.figures(self.family.cpu_seconds() - before)


@contextmanager
def rolling(
    tables: Sequence[Table], most: int | None = None, batch: int = 1
) -> Iterator[list[Roller]]:
    """A client for each item of `tables`. The logs are checked as the block ends."""
    with ExitStack() as stack:
        rollers = [
            stack.enter_context(
                closing(Roller(table, most or _ROLLS_PER_TABLE // tables.count(table), batch))
            )
            for table in tables
        ]
        yield rollers
    check_rolls(rollers)


@contextmanager
def theurgy(folder: Path | None = None) -> Iterator[Theurgy]:
    """On a new data folder, unless one is given."""
    with ExitStack() as stack:
        folder, port = folder or stack.enter_context(scratch_folder()), free_port()
        command = Path(sys.executable).with_name("theurgy")
        serve = [str(command), "serve", "--port", str(port), "--data-dir", str(folder)]
        family = stack.enter_context(running(serve, READY, {"THEURGY_RATE_LIMIT": "0"}))
        url = (folder / URL_FILE).read_text()
        with redis.Redis.from_url(url) as store:
            config = store.config_get("append*")
            if (config["appendonly"], config["appendfsync"]) != ("yes", "always"):
                raise BenchError("Theurgy's Redis does not sync every write.")
        yield Theurgy(port, family, url)
