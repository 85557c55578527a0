"""20 clients on one table."""

from collections.abc import Iterator

from bench.figures import RATE, Figures, Verdict, at_least, note, ratios, slowest_share
from bench.ours.server import rolling, theurgy
from bench.plan import TABLES, Plan

CLIENTS = 20
APART, TOGETHER = f"{TABLES} tables", f"{CLIENTS} clients on one table"
SHARE = "slowest client, % of an even share"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy() as ours:
        ours.play(TABLES, plan.warm_up_seconds)
        for _ in range(plan.rounds):
            note(figures, APART, ours.play(TABLES, plan.seconds))
            with rolling(ours.tables(1) * CLIENTS) as rollers:
                note(figures, TOGETHER, ours.timed(rollers, plan.seconds))
            note(figures, TOGETHER, {SHARE: slowest_share([len(each.waits) for each in rollers])})
    return figures


def judge(figures: Figures) -> Iterator[Verdict]:
    rates = ratios(figures[TOGETHER][RATE], figures[APART][RATE])
    yield at_least(f"{TOGETHER}, against {APART}", rates, 0.5)
    starved = f"{TOGETHER}: the slowest one's part of an even share"
    yield at_least(starved, figures[TOGETHER][SHARE], 50, "%")
