"""Many games by bots: on a service, or in this machine's own processes."""

import gc
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from theurgy_client.bots.group import Bots
from theurgy_client.bots.outcomes import Outcome, outcome
from theurgy_client.client import Client
from theurgy_client.local import LocalClient

_GAMES_AT_A_TIME = 5
_ALLOCATIONS_PER_COLLECTION = 50_000


@dataclass(frozen=True, kw_only=True)
class Simulated:
    """One game to play. It names its strategies, so that another process can make them."""

    game: str
    seed: str
    strategies: tuple[str, ...]
    """The host's, and then each player's."""
    length: int
    total: int | str | None = None
    story: int | None = None
    table: Mapping[str, object] | None = None

    def play(self, client: Client) -> Outcome:
        bots = Bots.at_new_table(
            client,
            self.game,
            seed=self.seed,
            players=len(self.strategies) - 1,
            length=self.length,
            table=self.table,
            strategy=self.strategies,
            total=self.total,
            story=self.story,
        )
        try:
            return outcome(bots.play(), self.strategies)
        finally:
            bots.host.delete()


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def played_locally(games: Sequence[Simulated], processes: int) -> Iterator[Iterator[Outcome]]:
    """Their outcomes, in order, and the same for any number of processes."""
    client = _client()  # First, so that forked processes need not load the rules again.
    processes = min(processes, len(games) // _GAMES_AT_A_TIME)
    if processes < 2:
        yield (game.play(client) for game in games)
        return
    pool = ProcessPoolExecutor(processes, initializer=_prepare_process)
    try:
        yield pool.map(_play, games, chunksize=_GAMES_AT_A_TIME)
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _client() -> LocalClient:
    return LocalClient()


def _play(game: Simulated) -> Outcome:
    return game.play(_client())


def _prepare_process() -> None:
    # Ctrl-C reaches every process, and the parent stops the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Games make many short-lived objects and few cycles, so collecting them often is wasted.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
