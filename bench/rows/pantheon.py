"""A table with 8 Gods, 30 Heroes and 600 paid Moments, beside a new one."""

from collections.abc import Iterator

from bench.figures import RATE, Figures, Verdict, note, ratios, within
from bench.ours.server import rolling, theurgy
from bench.ours.tables import Table, json_bytes, mark_moments, new_table
from bench.plan import BenchError, Plan
from bench.processes import wait_for

GODS, HEROES, MOMENTS = 8, 30, 600
NEW, OLD = "a new table", f"{GODS} Gods, {HEROES} Heroes and {MOMENTS} paid Moments"


def _old_table(port: int) -> Table:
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
    with theurgy() as ours:
        ours.play(4, plan.warm_up_seconds / 2)
        for _ in range(plan.rounds):
            for name, table in {NEW: new_table(ours.port), OLD: _old_table(ours.port)}.items():
                size = json_bytes(table.state())
                with rolling([table]) as rollers:
                    note(figures, name, {**ours.timed(rollers, plan.seconds), "state bytes": size})
    return figures


def judge(figures: Figures) -> Iterator[Verdict]:
    times = ratios(figures[NEW][RATE], figures[OLD][RATE])
    yield within(f"an action with {OLD}, against {NEW}", times, 2)
