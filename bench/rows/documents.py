"""An export and an import at 10,000 and 100,000 events, and what other tables feel meanwhile."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial

import msgspec

from bench.calls import fetch
from bench.figures import Figures, Verdict, latencies, note, ratios, under, unjudged, within
from bench.load import Load, drive
from bench.ours.server import Theurgy, rolling, theurgy
from bench.ours.tables import GAME, Table, table_of
from bench.plan import TABLES, BenchError, Plan
from bench.processes import PATIENCE_SECONDS, scratch_folder, total

SMALL, LARGE = 10_000, 100_000
OTHERS, PAUSE = 16, 0.1
SECONDS, PEAK, SLOWEST = "seconds", "peak MB added", "others' slowest ms"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with scratch_folder() as folder:
        with theurgy(folder) as ours:
            tables = {size: table_of(ours.port, plan.sized(size, 100)) for size in (SMALL, LARGE)}
        for _ in range(plan.rounds):
            # A new server, since memory that an earlier round freed would hide this one's peak.
            with theurgy(folder) as ours:
                here = {size: replace(table, port=ours.port) for size, table in tables.items()}
                _round(plan, ours, here, figures)
    return figures


def _round(plan: Plan, ours: Theurgy, tables: dict[int, Table], figures: Figures) -> None:
    ours.play(TABLES, plan.warm_up_seconds / 4)
    with rolling(ours.tables(OTHERS)) as rollers:
        note(figures, "neither", _felt(drive(rollers, plan.seconds / 2, pause=PAUSE)))
    members = ours.family.members()
    resident = partial(total, members, lambda member: member.memory_info().rss)
    at_rest = resident()

    def timed(subject: str, transfer: Callable[[], bytes]) -> bytes:
        with rolling(ours.tables(OTHERS)) as rollers, ThreadPoolExecutor(2) as threads:
            start = time.perf_counter()
            done = threads.submit(lambda: (transfer(), time.perf_counter() - start))

            def peak() -> float:
                most = resident()
                while not wait([done], timeout=0.02).done:
                    most = max(most, resident())
                return most

            watch = threads.submit(peak)
            others = drive(rollers, PATIENCE_SECONDS, pause=PAUSE, is_over=done.done)
        answer, seconds = done.result()
        added = (watch.result() - at_rest) / 1e6
        note(figures, subject, {SECONDS: seconds, PEAK: added, **_felt(others)})
        return answer

    # From the least memory to the most, so that each peak is a new one.
    exports = {size: timed(_subject("export", size), each.export) for size, each in tables.items()}
    for size, document in exports.items():
        note(figures, _subject("export", size), {"document MB": len(document) / 1e6})
        send = partial(fetch, ours.port, f"{GAME}/imports", document)
        imported = msgspec.json.decode(timed(_subject("import", size), send))
        if imported["version"] < tables[size].version:
            raise BenchError(f"The import of {size:,} events lost some of them.")


def _felt(others: Load) -> dict[str, float]:
    named = {f"others' {name}": value for name, value in latencies(others.waits).items()}
    return {**named, SLOWEST: max(others.waits) * 1000}


def _subject(kind: str, events: int) -> str:
    return f"{kind} of {events:,} events"


def judge(figures: Figures) -> Iterator[Verdict]:
    for kind in ("export", "import"):
        name = _subject(kind, LARGE)
        large, small = figures[name], figures[_subject(kind, SMALL)]
        yield within(f"{name}: time, against {SMALL:,}", ratios(large[SECONDS], small[SECONDS]), 15)
        yield unjudged(f"{name}: peak memory added", large[PEAK], " MB")
        yield under(f"{name}: other tables' slowest action", large[SLOWEST], 250, " ms")
