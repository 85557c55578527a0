"""Every scenario, by the name that ONLY= takes."""

from collections.abc import Iterator
from typing import Protocol

from bench.figures import Figures, TargetCheck
from bench.plan import Plan
from bench.scenarios import (
    batch,
    crowd,
    curve,
    documents,
    idle,
    largest,
    limits,
    live,
    long_log,
    pantheon,
    patches,
    payouts,
    profile,
    simulate,
    single,
    spectators,
    start,
    streams,
)


class Scenario(Protocol):
    def measure(self, plan: Plan) -> Figures: ...

    def check_targets(self, figures: Figures) -> Iterator[TargetCheck]: ...


CURVE = "curve"
SCENARIOS: dict[str, Scenario] = {
    "live": live,
    "spectators": spectators,
    "profile": profile,
    "largest": largest,
    "limits": limits,
    "patches": patches,
    "single": single,
    "batch": batch,
    "crowd": crowd,
    "long": long_log,
    "pantheon": pantheon,
    "streams": streams,
    "payouts": payouts,
    "idle": idle,
    "start": start,
    "documents": documents,
    "simulate": simulate,
    CURVE: curve,
}
QUICK_SCENARIOS = ("live", "single", "batch")
