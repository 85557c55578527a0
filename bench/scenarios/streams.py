"""10,000 open streams: their memory, their cost to actions, and how soon they deliver.

There are 5 streams on each of 2,000 tables. The load of `single` runs three times: with no streams;
with all open, on 50 tables that have none, which is the same work; and on 50 of the 2,000, where
each action is also delivered five times. The third gives the memory, as the PSS of all of Theurgy's
processes and Redis, without the kernel's socket buffers. It also gives delivery, from sending an
action to its arrival on a stream, against the p99 of those same actions.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace

from bench.figures import (
    P99,
    RATE,
    Figures,
    TargetCheck,
    add_round,
    percentile,
    ratios,
    under,
    within,
    without_target,
)
from bench.ours.server import TheurgyServer, roll_clients, theurgy_server
from bench.ours.streams import Stream, check_open
from bench.ours.tables import BenchTable
from bench.plan import TABLES, Plan
from bench.processes import temporary_folder
from theurgy.core.settings import Settings

STREAMS, PER_TABLE = 10_000, 5
NONE, ELSEWHERE = "no streams", "streams on other tables"
WATCHED = f"{PER_TABLE} of the streams on each acting table"
MEMORY, DELIVERY = "PSS MB", "delivery p99 ms"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with temporary_folder() as folder:
        with theurgy_server(folder) as server:
            idle = server.tables(plan.scaled(STREAMS // PER_TABLE - TABLES))
        for _ in range(plan.rounds):
            # A new server, since closed streams and freed memory stay in the old one.
            with theurgy_server(folder) as server:
                _round(plan, server, [replace(table, port=server.port) for table in idle], figures)
    return figures


def _round(plan: Plan, server: TheurgyServer, idle: list[BenchTable], figures: Figures) -> None:
    def finish(subject: str, measured: dict[str, float], streams: int) -> None:
        add_round(figures, subject, {**measured, MEMORY: server.process_tree.pss_bytes() / 1e6})
        add_round(figures, subject, {"streams": streams})

    server.run_round(TABLES, plan.warm_up_seconds / 2)
    finish(NONE, server.run_round(TABLES, plan.seconds), 0)
    watched = server.tables(TABLES, fair=True)
    with ExitStack() as stack:
        streams = []
        tables = [*idle, *watched] * PER_TABLE
        # Over one heartbeat's period, so that every later moment has its share of heartbeats.
        start, step = time.monotonic(), Settings().heartbeat_seconds / STREAMS
        for nth, table in enumerate(tables):
            time.sleep(max(0, start + nth * step - time.monotonic()))
            streams.append(stack.enter_context(closing(Stream(table))))
        finish(ELSEWHERE, server.run_round(TABLES, plan.seconds), len(streams))

        with roll_clients(watched) as clients:
            client_of = {client.table.id: client for client in clients}
            watching = [stream for stream in streams if stream.table.id in client_of]
            for stream in watching:
                stream.client = client_of[stream.table.id]
            measured = server.timed(clients, plan.seconds, watching)
            delays = [delay for stream in watching for delay in stream.delays()]
        finish(WATCHED, {**measured, DELIVERY: percentile(delays, 99) * 1000}, len(streams))
        for stream in streams:
            check_open(stream)


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = f"{STREAMS:,} open streams"
    none, elsewhere, watched = figures[NONE], figures[ELSEWHERE], figures[WATCHED]
    yield under(f"{name}: memory in all", watched[MEMORY], 500, " MB")
    cost = f"{name}: an action, against none open"
    yield within(cost, ratios(none[RATE], elsewhere[RATE]), 1.2)
    yield without_target(
        f"{cost}, when {PER_TABLE} of them carry it", ratios(none[RATE], watched[RATE])
    )
    delivery = ratios(watched[DELIVERY], watched[P99])
    yield within(f"{name}: delivery p99, against an action's", delivery, 2)
