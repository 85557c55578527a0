"""10,000 open streams: their memory, their cost to actions, and how soon they deliver."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace

from bench.figures import (
    P99,
    RATE,
    Figures,
    Verdict,
    note,
    percentile,
    ratios,
    under,
    unjudged,
    within,
)
from bench.ours.server import Theurgy, rolling, theurgy
from bench.ours.streams import Stream
from bench.ours.tables import Table
from bench.plan import TABLES, Plan
from bench.processes import scratch_folder
from theurgy.core.settings import Settings

STREAMS, PER_TABLE = 10_000, 5
NONE, ELSEWHERE = "no streams", "streams on other tables"
WATCHED = f"{PER_TABLE} of the streams on each acting table"
MEMORY, DELIVERY = "PSS MB", "delivery p99 ms"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with scratch_folder() as folder:
        with theurgy(folder) as ours:
            idle = ours.tables(plan.sized(STREAMS // PER_TABLE - TABLES))
        for _ in range(plan.rounds):
            # A new server, since closed streams linger and freed memory stays with its process.
            with theurgy(folder) as ours:
                _round(plan, ours, [replace(table, port=ours.port) for table in idle], figures)
    return figures


def _round(plan: Plan, ours: Theurgy, idle: list[Table], figures: Figures) -> None:
    def finish(subject: str, measured: dict[str, float], streams: int) -> None:
        note(figures, subject, {**measured, MEMORY: ours.family.pss_bytes() / 1e6})
        note(figures, subject, {"streams": streams})

    ours.play(TABLES, plan.warm_up_seconds / 2)
    finish(NONE, ours.play(TABLES, plan.seconds), 0)
    watched = ours.tables(TABLES)
    with ExitStack() as stack:
        streams = []
        tables = [*idle, *watched] * PER_TABLE
        # Over one heartbeat's period, so that every later moment has its share of heartbeats.
        start, step = time.monotonic(), Settings().heartbeat_seconds / STREAMS
        for nth, table in enumerate(tables):
            time.sleep(max(0, start + nth * step - time.monotonic()))
            streams.append(stack.enter_context(closing(Stream(table))))
        finish(ELSEWHERE, ours.play(TABLES, plan.seconds), len(streams))

        with rolling(watched) as rollers:
            roller_of = {roller.table.id: roller for roller in rollers}
            watching = [stream for stream in streams if stream.table.id in roller_of]
            for stream in watching:
                stream.roller = roller_of[stream.table.id]
            measured = ours.timed(rollers, plan.seconds, watching)
            delays = [delay for stream in watching for delay in stream.delays()]
        finish(WATCHED, {**measured, DELIVERY: percentile(delays, 99) * 1000}, len(streams))
        for stream in streams:
            stream.check_open()


def judge(figures: Figures) -> Iterator[Verdict]:
    name = f"{STREAMS:,} open streams"
    none, elsewhere, watched = figures[NONE], figures[ELSEWHERE], figures[WATCHED]
    yield under(f"{name}: memory in all", watched[MEMORY], 500, " MB")
    cost = f"{name}: an action, against none open"
    yield within(cost, ratios(none[RATE], elsewhere[RATE]), 1.2)
    yield unjudged(f"{cost}, when {PER_TABLE} of them carry it", ratios(none[RATE], watched[RATE]))
    delivery = ratios(watched[DELIVERY], watched[P99])
    yield within(f"{name}: delivery p99, against an action's", delivery, 2)
