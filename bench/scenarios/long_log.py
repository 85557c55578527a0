"""Acting, viewing and resuming a stream, at 100,000 events and at 100; and a past view.

One request at a time alternates between the two tables, for 100 requests a round, and the medians
are compared. A resume connects, and reads the 10 events that it missed. Both tables are in the
API's cache.

The past view is of the latest version that is surely before the stored snapshot, so it replays
nearly the whole log. It is asked of a server that has just started, while other tables act, and
then again on the same connection, which reaches the same process.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import repeat

import msgspec

from bench.figures import (
    P50,
    Figures,
    TargetCheck,
    add_round,
    latency_percentiles,
    ratios,
    within,
    without_target,
)
from bench.ours.clients import HttpClient, head
from bench.ours.other_tables import meanwhile, no_stall
from bench.ours.server import TheurgyServer, roll_clients, theurgy_server
from bench.ours.streams import Stream
from bench.ours.tables import BRIEF, BenchTable, table_with_events
from bench.plan import BenchError, Plan
from bench.processes import temporary_folder
from theurgy.tables.commit.unit_of_work import SNAPSHOT_EVERY

SHORT, LONG = 100, 100_000
MISSED = 10
REQUESTS = 100
PAST = f"a past view at {LONG:,} events"
COLD, AGAIN = "first ms", "again ms"
_SPARE_LOG_ROLLS = 5_000
"""The rolls that surely still fit in the long table's log."""

Timers = Sequence[Callable[[], float]]


@contextmanager
def _acts(tables: Sequence[BenchTable]) -> Iterator[Timers]:
    with roll_clients(tables) as clients:
        yield [client.exchange for client in clients]


@contextmanager
def _views(tables: Sequence[BenchTable]) -> Iterator[Timers]:
    with ExitStack() as stack:
        viewers = (HttpClient(each.port, repeat(head(each, "GET", ""))) for each in tables)
        yield [stack.enter_context(closing(viewer)).exchange for viewer in viewers]


@contextmanager
def _resumes(tables: Sequence[BenchTable]) -> Iterator[Timers]:
    yield [partial(_resume, table) for table in tables]


def _resume(table: BenchTable) -> float:
    start = time.perf_counter()
    with closing(Stream(table, MISSED)) as stream:
        for _ in range(MISSED + 2):
            if stream.has(table.version):
                return time.perf_counter() - start
            stream.read()
    raise BenchError(f"A resumed stream of table {table.id} did not catch up.")


# Resuming is last, because a closed stream stays in the server until its next write.
_KINDS = {"act": _acts, "view": _views, "resume": _resumes}


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with temporary_folder() as folder:
        with theurgy_server(folder) as server:
            long = table_with_events(server.port, plan.scaled(LONG, SHORT))
            _compare(plan, server, long, figures)
        for _ in range(plan.rounds):
            # A new server, since a replay leaves checkpoints in the old one.
            with theurgy_server(folder) as server:
                server.run_round(4, plan.warm_up_seconds / 4)
                own, others = meanwhile(
                    server, partial(_past_view, replace(long, port=server.port))
                )
                add_round(figures, PAST, {**own, **others})
    return figures


def _past_view(table: BenchTable) -> dict[str, float]:
    version = table.version - SNAPSHOT_EVERY
    request = head(table, "GET", f"{BRIEF}&at={version}")
    with closing(HttpClient(table.port, repeat(request))) as viewer:
        times = {name: viewer.exchange() * 1000 for name in (COLD, AGAIN)}
    cold, again = map(msgspec.json.decode, viewer.responses)
    if cold["version"] != version or cold != again:
        raise BenchError(f"Table {table.id} did not give its view at version {version} twice.")
    return times


def _compare(plan: Plan, server: TheurgyServer, long: BenchTable, figures: Figures) -> None:
    requests = min(plan.scaled(REQUESTS, 10), _SPARE_LOG_ROLLS // plan.rounds)
    for kind, timers_for in _KINDS.items():
        for _ in range(plan.rounds):
            with timers_for([table_with_events(server.port, SHORT), long]) as timers:
                # Alternating, so that both tables meet the same noise.
                pairs = [[timer() for timer in timers] for _ in range(requests)]
            for events, latencies in zip((SHORT, LONG), zip(*pairs, strict=True), strict=True):
                add_round(figures, _subject(kind, events), latency_percentiles(latencies))


def _subject(kind: str, events: int) -> str:
    return f"{kind} at {events:,} events"


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    for kind in _KINDS:
        long, short = (figures[_subject(kind, events)][P50] for events in (LONG, SHORT))
        yield within(f"{_subject(kind, LONG)}, against {SHORT}", ratios(long, short), 1.2)
    yield no_stall(PAST, figures[PAST])
    yield without_target(f"{PAST}: the first", figures[PAST][COLD], " ms")
    yield without_target(f"{PAST}: again", figures[PAST][AGAIN], " ms")
