"""What heavy work costs other tables: 16 of them each act with pauses of 100 ms while it runs."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bench.figures import TargetCheck, latency_percentiles, under
from bench.load import run_load
from bench.ours.server import TheurgyServer, roll_clients
from bench.processes import TIMEOUT_SECONDS

T = TypeVar("T")

OTHERS, PAUSE = 16, 0.1
SLOWEST = "others' slowest ms"


def meanwhile(server: TheurgyServer, work: Callable[[], T]) -> tuple[T, dict[str, float]]:
    """The work's result, and the other tables' latencies."""
    with roll_clients(server.tables(OTHERS)) as clients, ThreadPoolExecutor(1) as threads:
        done = threads.submit(work)
        latencies = run_load(clients, TIMEOUT_SECONDS, pause=PAUSE, is_over=done.done).latencies
    named = {f"others' {name}": value for name, value in latency_percentiles(latencies).items()}
    return done.result(), {**named, SLOWEST: max(latencies) * 1000}


def no_stall(work: str, figures: dict[str, list[float]]) -> TargetCheck:
    return under(f"{work}: other tables' slowest action", figures[SLOWEST], 250, " ms")
