"""An export, a fork and an import at 10,000 and 100,000 events, and others' latency meanwhile.

The peak is the growth in the resident memory of all the processes since the round began, sampled
every 20 ms, so an import's includes the table that it adds to Redis. Ten times the events may
take 15 times as long.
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
    ratios,
    within,
    without_target,
)
from bench.http_calls import fetch
from bench.ours.other_tables import meanwhile, no_stall
from bench.ours.server import TheurgyServer, theurgy_server
from bench.ours.tables import GAME, BenchTable, table_with_events
from bench.plan import TABLES, BenchError, Plan
from bench.processes import sum_over, temporary_folder

SMALL, LARGE = 10_000, 100_000
SECONDS, PEAK = "seconds", "peak MB added"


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
    add_round(figures, "neither", meanwhile(server, partial(time.sleep, plan.seconds / 2))[1])
    processes = server.process_tree.processes()
    resident = partial(sum_over, processes, lambda process: process.memory_info().rss)
    baseline = resident()

    def watched(transfer: Callable[[], bytes]) -> tuple[bytes, dict[str, float]]:
        with ThreadPoolExecutor(1) as threads:
            most, start = resident(), time.perf_counter()
            done = threads.submit(lambda: (transfer(), time.perf_counter() - start))
            while not wait([done], timeout=0.02).done:
                most = max(most, resident())
        response, seconds = done.result()
        return response, {SECONDS: seconds, PEAK: (most - baseline) / 1e6}

    def timed(subject: str, transfer: Callable[[], bytes]) -> bytes:
        (response, own), others = meanwhile(server, partial(watched, transfer))
        add_round(figures, subject, {**own, **others})
        return response

    # From the least memory to the most, so that each peak is a new one.
    exports = {size: timed(_subject("export", size), each.export) for size, each in tables.items()}
    for size, each in tables.items():
        timed(_subject("fork", size), each.fork)
    for size, document in exports.items():
        add_round(figures, _subject("export", size), {"document MB": len(document) / 1e6})
        send = partial(fetch, server.port, f"{GAME}/imports", document)
        imported = msgspec.json.decode(timed(_subject("import", size), send))
        if imported["version"] < tables[size].version:
            raise BenchError(f"The import of {size:,} events lost some of them.")


def _subject(kind: str, events: int) -> str:
    return f"{kind} of {events:,} events"


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    for kind in ("export", "fork", "import"):
        name = _subject(kind, LARGE)
        large, small = figures[name], figures[_subject(kind, SMALL)]
        yield within(f"{name}: time, against {SMALL:,}", ratios(large[SECONDS], small[SECONDS]), 15)
        yield without_target(f"{name}: peak memory added", large[PEAK], " MB")
        yield no_stall(name, large)
