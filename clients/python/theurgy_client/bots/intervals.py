"""Means with 95% confidence intervals, of one set of games or of the differences between pairs."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist, fmean, median

from theurgy_client.bots.outcomes import Outcome

Row = dict[str, float | None]

_CONFIDENCE = 0.95
_NEARLY_NORMAL = 2_000
"""Degrees of freedom past which Student's t is within 0.1% of the normal."""
_STEPS = 100_000


def interval(values: Sequence[float]) -> Row:
    """Student's, for the mean. One value gives none."""
    if (count := len(values)) < 2:
        return {"low": None, "high": None}
    mean = fmean(values)
    variance = math.fsum([(value - mean) ** 2 for value in values]) / (count - 1)
    margin = t_quantile(count - 1) * math.sqrt(variance / count)
    return {"low": mean - margin, "high": mean + margin}


def summary(games: Sequence[Outcome]) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for name in _names(games):
        values = [game[name] for game in games if name in game]
        spread = {"min": min(values), "median": median(values), "mean": fmean(values)}
        rows[name] = {**spread, "max": max(values), **interval(values), "games": len(values)}
    return rows


def differences(base: Sequence[Outcome], variant: Sequence[Outcome]) -> dict[str, Row]:
    """Each figure's change, over the pairs of games in which both have it."""
    rows: dict[str, Row] = {}
    for name in _names(base):
        both = zip(base, variant, strict=True)
        if pairs := [(a[name], b[name]) for a, b in both if name in a and name in b]:
            changes = [after - before for before, after in pairs]
            rows[name] = {
                "base": fmean([before for before, _ in pairs]),
                "variant": fmean([after for _, after in pairs]),
                "difference": fmean(changes),
                **interval(changes),
                "games": len(pairs),
            }
    return rows


def _names(games: Sequence[Outcome]) -> list[str]:
    fullest_first = sorted(games, key=len, reverse=True)
    return list(dict.fromkeys(name for game in fullest_first for name in game))


@cache
def t_quantile(freedom: int) -> float:
    """The t within which 95% of Student's distribution lies. The standard library has none."""
    if freedom > _NEARLY_NORMAL:
        return NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)
    step = bisect_left(range(20 * _STEPS), _CONFIDENCE, key=lambda n: _within(n / _STEPS, freedom))
    return step / _STEPS


def _within(t: float, freedom: int) -> float:
    """The chance of a value between -t and t, by the finite series for whole degrees of freedom."""
    angle, is_odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    term, total = math.cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if is_odd else math.sin(angle) * total
