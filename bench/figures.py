"""The arithmetic: percentiles, medians with their spread, and checks against targets."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Figures = dict[str, dict[str, list[float]]]
"""For each thing measured, each figure's value in each round."""

RATE = "actions/s"
P50 = "p50 ms"
P99 = "p99 ms"
CPU = "server CPU µs/action"
SEAT_BYTES = "bytes to a seat/action"


def add_round(figures: Figures, subject: str, one_round: Mapping[str, float]) -> None:
    for name, value in one_round.items():
        figures.setdefault(subject, {}).setdefault(name, []).append(value)


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def latency_percentiles(seconds: Sequence[float]) -> dict[str, float]:
    return {P50: percentile(seconds, 50) * 1000, P99: percentile(seconds, 99) * 1000}


def slowest_share(counts: Sequence[int]) -> float:
    """What the slowest client got, as a percentage of an even share."""
    return 100 * min(counts) / statistics.fmean(counts)


def ratios(above: Sequence[float], below: Sequence[float]) -> list[float]:
    """Round by round, so that a slow period on the machine affects both sides of a ratio."""
    return [a / b for a, b in zip(above, below, strict=True)]


def format_number(value: float) -> str:
    """Three significant figures, or the whole number if that has more."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def format_spread(values: Sequence[float], unit: str = "") -> str:
    """The median, then the lowest and the highest."""
    median, low, high = map(format_number, (statistics.median(values), min(values), max(values)))
    return f"{median}{unit}" if low == high else f"{median}{unit} ({low} to {high})"


class TargetCheck(NamedTuple):
    measure: str
    target: str
    measured: str
    met: bool | None = None


TIMES = "\N{MULTIPLICATION SIGN}"


def at_least(measure: str, values: Sequence[float], bound: float, unit: str = TIMES) -> TargetCheck:
    met = statistics.median(values) >= bound
    return TargetCheck(measure, f"at least {bound:g}{unit}", format_spread(values, unit), met)


def within(measure: str, values: Sequence[float], bound: float, unit: str = TIMES) -> TargetCheck:
    met = statistics.median(values) <= bound
    return TargetCheck(measure, f"within {bound:g}{unit}", format_spread(values, unit), met)


def under(measure: str, values: Sequence[float], bound: float, unit: str) -> TargetCheck:
    met = statistics.median(values) < bound
    return TargetCheck(measure, f"under {bound:g}{unit}", format_spread(values, unit), met)


def without_target(measure: str, values: Sequence[float], unit: str = TIMES) -> TargetCheck:
    return TargetCheck(measure, "none", format_spread(values, unit))
