"""Single actions on 50 tables, beside each of the peer's stores."""

from collections.abc import Iterable, Iterator

from bench.figures import RATE, Figures, Verdict, at_least, note, ratios, unjudged
from bench.ours.server import THEURGY
from bench.peer.server import FLAT_FILE, MEMORY, POSTGRES, STORES
from bench.plan import TABLES, Plan
from bench.sides import sides


def alternate(plan: Plan, peers: Iterable[str], batch: int = 1) -> Figures:
    figures: Figures = {}
    with sides(plan, peers, batch) as plays:
        for _ in range(plan.rounds):
            for name, play in plays.items():
                note(figures, name, play(TABLES, plan.seconds))
    return figures


def against(figures: Figures, peer: str) -> list[float]:
    return ratios(figures[THEURGY][RATE], figures[peer][RATE])


def measure(plan: Plan) -> Figures:
    return alternate(plan, STORES)


def judge(figures: Figures) -> Iterator[Verdict]:
    name = "single actions, durable"
    yield unjudged(name, figures[THEURGY][RATE], "/s")
    if MEMORY in figures:
        yield at_least(f"{name}, against its FlatFile", against(figures, FLAT_FILE), 2)
        yield at_least(f"{name}, against its Postgres", against(figures, POSTGRES), 5)
        yield unjudged(f"{name}, against its memory", against(figures, MEMORY))
