"""Acting, viewing and resuming a stream, at 100,000 events and at 100."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import repeat

from bench.figures import P50, Figures, Verdict, latencies, note, ratios, within
from bench.ours.clients import HttpClient, head
from bench.ours.server import rolling, theurgy
from bench.ours.streams import Stream
from bench.ours.tables import Table, table_of
from bench.plan import BenchError, Plan

SHORT, LONG = 100, 100_000
MISSED = 10
REQUESTS = 100
_ROOM = 5_000
"""The rolls that surely still fit in the long table's log."""

Timers = Sequence[Callable[[], float]]


@contextmanager
def _acts(tables: Sequence[Table]) -> Iterator[Timers]:
    with rolling(tables) as rollers:
        yield [roller.exchange for roller in rollers]


@contextmanager
def _views(tables: Sequence[Table]) -> Iterator[Timers]:
    with ExitStack() as stack:
        viewers = (HttpClient(each.port, repeat(head(each, "GET", ""))) for each in tables)
        yield [stack.enter_context(closing(viewer)).exchange for viewer in viewers]


@contextmanager
def _resumes(tables: Sequence[Table]) -> Iterator[Timers]:
    yield [partial(_resume, table) for table in tables]


def _resume(table: Table) -> float:
    start = time.perf_counter()
    with closing(Stream(table, MISSED)) as stream:
        for _ in range(MISSED + 2):
            if stream.has(table.version):
                return time.perf_counter() - start
            stream.read()
    raise BenchError(f"A resumed stream of table {table.id} did not catch up.")


# Resuming is last, because a closed stream lingers in the server until its next write.
_KINDS = {"act": _acts, "view": _views, "resume": _resumes}


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    requests = min(plan.sized(REQUESTS, 10), _ROOM // plan.rounds)
    with theurgy() as ours:
        long = table_of(ours.port, plan.sized(LONG, SHORT))
        for kind, timers_for in _KINDS.items():
            for _ in range(plan.rounds):
                with timers_for([table_of(ours.port, SHORT), long]) as timers:
                    # Turn about, so that both tables meet the same noise.
                    pairs = [[timer() for timer in timers] for _ in range(requests)]
                for events, waits in zip((SHORT, LONG), zip(*pairs, strict=True), strict=True):
                    note(figures, _subject(kind, events), latencies(waits))
    return figures


def _subject(kind: str, events: int) -> str:
    return f"{kind} at {events:,} events"


def judge(figures: Figures) -> Iterator[Verdict]:
    for kind in _KINDS:
        long, short = (figures[_subject(kind, events)][P50] for events in (LONG, SHORT))
        yield within(f"{_subject(kind, LONG)}, against {SHORT}", ratios(long, short), 1.2)
