"""Batches of 100 on 50 tables, beside the peer's single moves in memory."""

from collections.abc import Iterator

from bench.figures import RATE, TIMES, Figures, Verdict, at_least, unjudged
from bench.ours.server import THEURGY
from bench.ours.tables import BATCH
from bench.peer.server import MEMORY
from bench.plan import Plan
from bench.rows.single import against, alternate


def measure(plan: Plan) -> Figures:
    return alternate(plan, [MEMORY], BATCH)


def judge(figures: Figures) -> Iterator[Verdict]:
    name = f"actions in batches of {BATCH}, durable"
    yield unjudged(name, figures[THEURGY][RATE], "/s")
    if MEMORY in figures:
        verdict = at_least(f"{name}, against its memory", against(figures, MEMORY), 1)
        yield verdict._replace(target=f"{verdict.target}; aim for 5{TIMES}")
