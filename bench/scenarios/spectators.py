"""The rolls of `live`, at 10 tables where 5 or 50 spectators also stream patches, a seat each."""

from collections.abc import Iterator

from bench.figures import CPU, TIMES, Figures, TargetCheck, add_round, ratios, under
from bench.ours.live_tables import ROLLS, live_tables, play
from bench.ours.server import theurgy_server
from bench.plan import Plan

TABLES, FEW, MANY = 10, 5, 50


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy_server() as server:

        def run_round(spectators: int, seconds: float) -> dict[str, float]:
            tables = live_tables(server.port, plan.scaled(TABLES, 2), spectators=spectators)
            return play(server, tables, ROLLS, seconds)

        run_round(FEW, plan.warm_up_seconds)
        for _ in range(plan.rounds):
            for count in (FEW, MANY):
                add_round(figures, f"{count} spectators", run_round(count, plan.seconds))
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    cost = ratios(figures[f"{MANY} spectators"][CPU], figures[f"{FEW} spectators"][CPU])
    check = under(f"a live move with {MANY} spectators, against {FEW}: CPU", cost, 3, TIMES)
    yield check._replace(target=f"aim for {check.target}")
