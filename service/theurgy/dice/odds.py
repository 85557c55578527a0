"""Exact odds for dice that each succeed half the time."""

from fractions import Fraction
from itertools import accumulate

EXACT_UP_TO = 2_000
"""Past this many dice, a fraction has too many digits to be of use."""

_SCALE = 1 << 1_200


def _ways(dice: int) -> list[int]:
    """In how many ways the dice can give 0, 1, 2... successes."""
    ways = [1]
    for successes in range(dice):
        ways.append(ways[-1] * (dice - successes) // (successes + 1))
    return ways


def at_least(successes: int, dice: int) -> Fraction:
    """The chance of this many successes or more."""
    return Fraction(sum(_ways(dice)[max(0, successes) :]), 1 << dice)


def at_least_each(dice: int) -> list[float]:
    """`at_least` for 0, 1, 2... successes, each as the nearest float."""
    tails = list(accumulate(reversed(_ways(dice))))
    return [tail / tails[-1] for tail in reversed(tails)]


def at_least_of_many(successes: int, dice: int) -> float:
    """`at_least` as a float, for any number of dice.

    It works outward from the middle, and stops where the terms are too small for a float to hold.
    That takes about twenty times the square root of `dice` steps.
    """
    total = reached = 0
    count, weight = (dice + 1) // 2, _SCALE
    while weight:
        for each in {count, dice - count}:
            total += weight
            reached += weight if each >= successes else 0
        weight = weight * (dice - count) // (count + 1)
        count += 1
    return reached / total


def outlasts(dice: int, rival_dice: int) -> Fraction:
    """The chance of winning when both sides keep their successes and roll them again.

    A round that would empty both is rolled again, so exactly one die lasts longest, and every die
    is as likely as any other to be that one.
    """
    return Fraction(dice, dice + rival_dice)
