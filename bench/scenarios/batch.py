"""Batches of 100 rolls on 50 tables, beside the peer's single moves in memory.

Latency is per request. The peer has no batches.
"""

from collections.abc import Iterator

from bench.figures import RATE, TIMES, Figures, TargetCheck, at_least, without_target
from bench.ours.server import THEURGY
from bench.ours.tables import BATCH
from bench.peer.server import MEMORY
from bench.plan import Plan
from bench.scenarios.single import against, alternate


def measure(plan: Plan) -> Figures:
    return alternate(plan, [MEMORY], BATCH)


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = f"actions in batches of {BATCH}, durable"
    yield without_target(name, figures[THEURGY][RATE], "/s")
    if MEMORY in figures:
        check = at_least(f"{name}, against its memory", against(figures, MEMORY), 1)
        yield check._replace(target=f"{check.target}; aim for 5{TIMES}")
