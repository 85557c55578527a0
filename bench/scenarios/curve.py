"""Throughput against latency, from one client to many. It has no target, and feeds the chart.

It is `single` with each count of clients, for one turn of half the length.
"""

from collections.abc import Iterator

from bench.figures import P50, P99, RATE, Figures, TargetCheck, add_round
from bench.peer.server import STORES
from bench.plan import Plan
from bench.side_by_side import side_by_side

COUNTS = (1, 4, 16, 50, 100)
CLIENTS = "clients"


def measure(plan: Plan) -> Figures:
    """Each figure has a value for each count of clients, instead of one for each round."""
    figures: Figures = {}
    with side_by_side(plan, STORES) as runners:
        for count in COUNTS:
            for name, run_round in runners.items():
                measured = run_round(count, plan.seconds / 2)
                add_round(
                    figures, name, {CLIENTS: count, **{n: measured[n] for n in (RATE, P50, P99)}}
                )
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    return iter(())
