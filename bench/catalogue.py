"""Every row, by the name that ONLY= takes."""

from collections.abc import Iterator
from typing import Protocol

from bench.figures import Figures, Verdict
from bench.plan import Plan
from bench.rows import (
    batch,
    crowd,
    curve,
    documents,
    idle,
    long_log,
    pantheon,
    payouts,
    single,
    start,
    streams,
)


class Row(Protocol):
    def measure(self, plan: Plan) -> Figures: ...

    def judge(self, figures: Figures) -> Iterator[Verdict]: ...


CURVE = "curve"
ROWS: dict[str, Row] = {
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
    CURVE: curve,
}
QUICK_ROWS = ("single", "batch")
