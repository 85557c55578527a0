import pytest

from bench.figures import at_least, format_spread, percentile, ratios, slowest_share, under, within
from bench.load import LoadResult


def test_a_percentile_is_a_value_that_was_seen():
    values = list(range(200, 0, -1))
    assert (percentile(values, 50), percentile(values, 99)) == (100, 198)
    assert percentile([7], 99) == 7


def test_a_spread_is_the_median_and_the_extremes():
    assert format_spread([1500.4, 90_000, 0.12345], "/s") == "1,500/s (0.123 to 90,000)"


def test_ratios_pair_the_rounds():
    assert ratios([10, 40], [5, 10]) == [2, 4]


def test_the_slowest_share_is_of_an_even_one():
    assert slowest_share([10, 50, 60]) == 25


@pytest.mark.parametrize(
    ("check", "values", "met"),
    [
        (at_least, [1, 2, 2], True),
        (at_least, [1.9, 1.9, 50], False),
        (within, [2, 2, 50], True),
        (within, [0, 2.1, 2.1], False),
        (under, [1.9, 1.9, 50], True),
        (under, [2, 2, 2], False),
    ],
)
def test_a_target_goes_by_the_median(check, values, met):
    assert check("measure", values, 2, "").met is met


def test_a_load_gives_its_rate_and_its_costs():
    load = LoadResult(
        actions=400, seconds=2, latencies=[0.004, 0.001, 0.002, 0.003], own_cpu_seconds=0.1
    )
    assert load.figures(server_cpu_seconds=1) == pytest.approx(
        {
            "actions/s": 200,
            "p50 ms": 2,
            "p99 ms": 4,
            "server CPU µs/action": 2500,
            "generator % of a core": 5,
        }
    )
