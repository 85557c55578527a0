from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from theurgy.dice import odds


@cache
def landings(dice):
    """The chance of each number of even faces, from every way in which the dice can land."""
    every = product(range(1, 7), repeat=dice)
    counts = Counter(sum(face % 2 == 0 for face in faces) for faces in every)
    return {evens: Fraction(count, 6**dice) for evens, count in counts.items()}


@pytest.mark.parametrize("dice", range(6))
def test_the_chance_of_a_tn_agrees_with_enumeration(dice):
    for tn in range(dice + 2):
        expected = sum(chance for evens, chance in landings(dice).items() if evens >= tn)
        assert odds.at_least(tn, dice) == expected
        assert odds.at_least_of_many(tn, dice) == float(expected)
        assert [*odds.at_least_each(dice), 0][tn] == float(expected)


@cache
def played_out(ours, theirs):
    """The chance of winning a contest, by following every round that changes something."""
    if not ours or not theirs:
        return Fraction(ours > 0)
    won = changed = Fraction(0)
    for (kept, p), (they_kept, q) in product(landings(ours).items(), landings(theirs).items()):
        if (kept, they_kept) not in ((0, 0), (ours, theirs)):
            won += p * q * played_out(kept, they_kept)
            changed += p * q
    return won / changed


def test_the_chance_of_a_contest_agrees_with_playing_out_every_round():
    for ours, theirs in product(range(5), range(1, 5)):
        assert odds.outlasts(ours, theirs) == played_out(ours, theirs)


@pytest.mark.parametrize("tn", [0, 1_400, 1_500, 1_501, 1_700, 2_300, 3_001])
def test_many_dice_give_the_nearest_float_to_the_exact_chance(tn):
    assert odds.at_least_of_many(tn, 3_000) == float(odds.at_least(tn, 3_000))


def test_a_million_dice_are_within_reach():
    assert odds.at_least_of_many(500_001, 1_000_001) == 0.5
