from random import Random

import pytest

from theurgy_client.bots.intervals import differences, interval, summary, t_quantile


@pytest.mark.parametrize(
    ("freedom", "published"),
    [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (99, 1.984), (100_000, 1.960)],
)
def test_students_t_is_that_of_the_tables(freedom, published):
    assert t_quantile(freedom) == pytest.approx(published, abs=0.0006)


def test_nineteen_intervals_in_twenty_hold_the_true_mean():
    rng = Random(1)
    found = [interval([rng.gauss(10, 3) for _ in range(4)]) for _ in range(4000)]
    assert sum(each["low"] < 10 < each["high"] for each in found) / 4000 == pytest.approx(
        0.95, abs=0.012
    )


def test_a_difference_is_taken_within_each_pair_that_has_the_figure():
    base = [{"a": 0}, {"a": 100, "b": 3}, {"a": 50, "b": 4}]
    variant = [{"a": 1, "b": 9}, {"a": 102, "b": 5}, {"a": 53}]
    rows = differences(base, variant)
    margin = 4.303 / 3**0.5
    assert (rows["a"]["low"], rows["a"]["high"]) == pytest.approx(
        (2 - margin, 2 + margin), abs=1e-3
    )
    assert rows["b"] == {"base": 3, "variant": 5, "difference": 2, "games": 1} | dict.fromkeys(
        ("low", "high")
    )
    assert (summary(base)["b"]["mean"], summary(base)["b"]["games"]) == (3.5, 2)
