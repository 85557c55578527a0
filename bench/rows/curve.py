"""Throughput against latency, from one client to many. It has no target, and feeds the chart."""

from collections.abc import Iterator

from bench.figures import P50, P99, RATE, Figures, Verdict, note
from bench.peer.server import STORES
from bench.plan import Plan
from bench.sides import sides

COUNTS = (1, 4, 16, 50, 100)
CLIENTS = "clients"


def measure(plan: Plan) -> Figures:
    """Each figure has a value for each count of clients, where other rows have one per round."""
    figures: Figures = {}
    with sides(plan, STORES) as plays:
        for count in COUNTS:
            for name, play in plays.items():
                played = play(count, plan.seconds / 2)
                note(figures, name, {CLIENTS: count, **{n: played[n] for n in (RATE, P50, P99)}})
    return figures


def judge(figures: Figures) -> Iterator[Verdict]:
    return iter(())
