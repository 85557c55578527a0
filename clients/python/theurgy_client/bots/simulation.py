"""Many games by bots: on a service, or in this machine's own processes."""

import gc
import os
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from theurgy_client.bots.group import Bots, Move, Stuck
from theurgy_client.bots.outcomes import Outcome, outcome
from theurgy_client.bots.own_outcomes import Keys, add_own
from theurgy_client.client import Client
from theurgy_client.errors import TheurgyError
from theurgy_client.local import LocalClient

_GAMES_AT_A_TIME = 5
_ALLOCATIONS_PER_COLLECTION = 50_000
_NOT_THE_USERS = {"theurgy", "theurgy_client", *sys.stdlib_module_names}


class GameFailed(TheurgyError):
    """A strategy or an outcome failed, or the game got stuck."""

    export: bytes
    """The table as it stood then."""


@dataclass(frozen=True)
class Played:
    outcome: Outcome
    keys: Mapping[str, Keys]
    choices: Counter[tuple[str, str | None]]
    """Moves in play, by the strategy's name and `None`, or the action that it fell back on."""
    export: bytes | None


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
    outcomes: tuple[str, ...] = ()
    """A user's own, as `module:function`."""

    def play(self, client: Client, *, export: bool = False) -> Played:
        choices = Counter[tuple[str, str | None]]({(name, None): 0 for name in self.strategies})

        def count(move: Move) -> None:
            if move.chosen_by != "agenda":
                name = self.strategies[bots.seats.index(move.seat)]
                choices[name, move.action if move.chosen_by == "fallback" else None] += 1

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
            on_move=count,
        )
        bots.guards_moves = bots.host.reader().is_remote
        try:
            events = bots.play().host.reader().events(envelopes=bool(self.outcomes))
            figures = outcome(bots, self.strategies, events)
            keys = add_own(figures, bots, events, self.outcomes)
            return Played(figures, keys, choices, bots.host.download("/export") if export else None)
        except Exception as error:
            if isinstance(error, Stuck):
                error.add_note(f"In {self.game} with seed {self.seed}, the bots are stuck.")
            if not (notes := getattr(error, "__notes__", None)):
                raise
            failed = GameFailed(f"{notes[-1]} {_cause(error)}")
            failed.export = bots.host.download("/export")
            raise failed from error
        finally:
            bots.host.delete()


def _cause(error: Exception) -> str:
    """The error, and the last line of the user's own code that led to it."""
    cause = str(error) if isinstance(error, TheurgyError) else f"{type(error).__name__}: {error}"
    lines = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_USERS
    ]
    return cause + "".join(lines[-1:])


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def played_locally(games: Sequence[Simulated], processes: int) -> Iterator[Iterator[Played]]:
    """Their results, in order, and the same for any number of processes."""
    client = local_client()  # First, so that forked processes need not load the rules again.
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
def local_client() -> LocalClient:
    return LocalClient()


def _play(game: Simulated) -> Played:
    return game.play(local_client())


def _prepare_process() -> None:
    # Ctrl-C reaches every process, and the parent stops the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Games make many short-lived objects and few cycles, so collecting them often is wasted.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
