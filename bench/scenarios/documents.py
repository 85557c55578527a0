"""An export and an import at 10,000 and 100,000 events, and other tables' latency meanwhile.

The peak is the growth in the resident memory of all the processes since the round began, sampled
every 20 ms, so an import's includes the table that it adds to Redis. Meanwhile 16 other tables each
act with pauses of 100 ms. Ten times the events may take 15 times as long, and a wait of 250 ms
counts as a stall.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial

import msgspec

from bench.figures import (
    Figures,
    TargetCheck,
    add_round,
    latency_percentiles,
    ratios,
    under,
    within,
    without_target,
)
from bench.http_calls import fetch
from bench.load import LoadResult, run_load
from bench.ours.server import TheurgyServer, roll_clients, theurgy_server
from bench.ours.tables import GAME, BenchTable, table_with_events
from bench.plan import TABLES, BenchError, Plan
from bench.processes import TIMEOUT_SECONDS, sum_over, temporary_folder

SMALL, LARGE = 10_000, 100_000
OTHERS, PAUSE = 16, 0.1
SECONDS, PEAK, SLOWEST = "seconds", "peak MB added", "others' slowest ms"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with temporary_folder() as folder:
        with theurgy_server(folder) as server:
            tables = {
                size: table_with_events(server.port, plan.scaled(size, 100))
                for size in (SMALL, LARGE)
            }
        for _ in range(plan.rounds):
            # A new server, since memory that an earlier round freed would hide this one's peak.
            with theurgy_server(folder) as server:
                here = {size: replace(table, port=server.port) for size, table in tables.items()}
                _round(plan, server, here, figures)
    return figures


def _round(
    plan: Plan, server: TheurgyServer, tables: dict[int, BenchTable], figures: Figures
) -> None:
    server.run_round(TABLES, plan.warm_up_seconds / 4)
    with roll_clients(server.tables(OTHERS)) as clients:
        add_round(
            figures, "neither", _other_latencies(run_load(clients, plan.seconds / 2, pause=PAUSE))
        )
    processes = server.process_tree.processes()
    resident = partial(sum_over, processes, lambda process: process.memory_info().rss)
    baseline = resident()

    def timed(subject: str, transfer: Callable[[], bytes]) -> bytes:
        with roll_clients(server.tables(OTHERS)) as clients, ThreadPoolExecutor(2) as threads:
            start = time.perf_counter()
            done = threads.submit(lambda: (transfer(), time.perf_counter() - start))

            def peak() -> float:
                most = resident()
                while not wait([done], timeout=0.02).done:
                    most = max(most, resident())
                return most

            watch = threads.submit(peak)
            others = run_load(clients, TIMEOUT_SECONDS, pause=PAUSE, is_over=done.done)
        response, seconds = done.result()
        added = (watch.result() - baseline) / 1e6
        add_round(figures, subject, {SECONDS: seconds, PEAK: added, **_other_latencies(others)})
        return response

    # From the least memory to the most, so that each peak is a new one.
    exports = {size: timed(_subject("export", size), each.export) for size, each in tables.items()}
    for size, document in exports.items():
        add_round(figures, _subject("export", size), {"document MB": len(document) / 1e6})
        send = partial(fetch, server.port, f"{GAME}/imports", document)
        imported = msgspec.json.decode(timed(_subject("import", size), send))
        if imported["version"] < tables[size].version:
            raise BenchError(f"The import of {size:,} events lost some of them.")


def _other_latencies(others: LoadResult) -> dict[str, float]:
    named = {
        f"others' {name}": value for name, value in latency_percentiles(others.latencies).items()
    }
    return {**named, SLOWEST: max(others.latencies) * 1000}


def _subject(kind: str, events: int) -> str:
    return f"{kind} of {events:,} events"


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    for kind in ("export", "import"):
        name = _subject(kind, LARGE)
        large, small = figures[name], figures[_subject(kind, SMALL)]
        yield within(f"{name}: time, against {SMALL:,}", ratios(large[SECONDS], small[SECONDS]), 15)
        yield without_target(f"{name}: peak memory added", large[PEAK], " MB")
        yield under(f"{name}: other tables' slowest action", large[SLOWEST], 250, " ms")
