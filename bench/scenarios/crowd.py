"""Contention: 20 connections with the host's token roll at one table, in turns with 50 tables.

No client is starved if the slowest gets at least half of an even share.
"""

from collections.abc import Iterator

from bench.figures import RATE, Figures, TargetCheck, add_round, at_least, ratios, slowest_share
from bench.ours.server import roll_clients, theurgy_server
from bench.plan import TABLES, Plan

CLIENTS = 20
APART, TOGETHER = f"{TABLES} tables", f"{CLIENTS} clients on one table"
SHARE = "slowest client, % of an even share"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy_server() as server:
        server.run_round(TABLES, plan.warm_up_seconds)
        for _ in range(plan.rounds):
            add_round(figures, APART, server.run_round(TABLES, plan.seconds))
            with roll_clients(server.tables(1, fair=True) * CLIENTS) as clients:
                add_round(figures, TOGETHER, server.timed(clients, plan.seconds))
            add_round(
                figures, TOGETHER, {SHARE: slowest_share([len(each.latencies) for each in clients])}
            )
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    rates = ratios(figures[TOGETHER][RATE], figures[APART][RATE])
    yield at_least(f"{TOGETHER}, against {APART}", rates, 0.5)
    starved = f"{TOGETHER}: the slowest one's part of an even share"
    yield at_least(starved, figures[TOGETHER][SHARE], 50, "%")
