"""Single actions on 50 tables, beside each of the peer's stores."""

from collections.abc import Iterable, Iterator

from bench.figures import RATE, Figures, TargetCheck, add_round, at_least, ratios, without_target
from bench.ours.server import THEURGY
from bench.peer.server import FLAT_FILE, MEMORY, POSTGRES, STORES
from bench.plan import TABLES, Plan
from bench.side_by_side import side_by_side


def alternate(plan: Plan, peers: Iterable[str], batch: int = 1) -> Figures:
    figures: Figures = {}
    with side_by_side(plan, peers, batch) as runners:
        for _ in range(plan.rounds):
            for name, run_round in runners.items():
                add_round(figures, name, run_round(TABLES, plan.seconds))
    return figures


def against(figures: Figures, peer: str) -> list[float]:
    return ratios(figures[THEURGY][RATE], figures[peer][RATE])


def measure(plan: Plan) -> Figures:
    return alternate(plan, STORES)


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = "single actions, durable"
    yield without_target(name, figures[THEURGY][RATE], "/s")
    if MEMORY in figures:
        yield at_least(f"{name}, against its FlatFile", against(figures, FLAT_FILE), 2)
        yield at_least(f"{name}, against its Postgres", against(figures, POSTGRES), 5)
        yield without_target(f"{name}, against its memory", against(figures, MEMORY))
