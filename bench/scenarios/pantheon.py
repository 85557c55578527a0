"""A large table, with 8 Gods, 30 Heroes and 600 paid Moments, beside a new one.

One client rolls at each in turn. The mean times are compared, so snapshots count.
"""

from collections.abc import Iterator

from bench.figures import RATE, Figures, TargetCheck, add_round, ratios, within
from bench.ours.server import roll_clients, theurgy_server
from bench.ours.tables import BenchTable, json_bytes, mark_moments, new_table
from bench.plan import BenchError, Plan
from bench.processes import wait_for

GODS, HEROES, MOMENTS = 8, 30, 600
NEW, OLD = "a new table", f"{GODS} Gods, {HEROES} Heroes and {MOMENTS} paid Moments"


def _old_table(port: int) -> BenchTable:
    table = new_table(port, GODS, HEROES)
    mark_moments(table, HEROES, MOMENTS // HEROES)
    payout = table.end_story()
    wait_for("a payout", lambda: table.is_paid(payout))
    view = table.get()
    paid = sum(moment["paid"] for hero in view["heroes"] for moment in hero["moments"])
    if (found := (len(view["gods"]), len(view["heroes"]), paid)) != (GODS, HEROES, MOMENTS):
        raise BenchError(f"The table that should have {OLD} has {found}.")
    table.version = view["version"]
    return table


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy_server() as server:
        server.run_round(4, plan.warm_up_seconds / 2)
        for _ in range(plan.rounds):
            for name, table in {NEW: new_table(server.port), OLD: _old_table(server.port)}.items():
                size = json_bytes(table.state())
                with roll_clients([table]) as clients:
                    add_round(
                        figures, name, {**server.timed(clients, plan.seconds), "state bytes": size}
                    )
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    times = ratios(figures[NEW][RATE], figures[OLD][RATE])
    yield within(f"an action with {OLD}, against {NEW}", times, 2)
