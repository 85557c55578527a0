from contextlib import closing

import pytest

from bench.load import drive
from bench.log_check import check_log
from bench.ours.clients import Roller, check_rolls
from bench.ours.server import theurgy
from bench.plan import BenchError


@pytest.mark.parametrize(
    ("counted", "logged", "fault"),
    [
        ([1, 2], [1], "counted and not in the log"),
        ([1], [1, 2], "in the log and not counted"),
        ([1], [1, 1], "in the log and not counted"),
        ([1, 1], [1, 1], "counted twice"),
        ([(1, "six")], [(1, "five")], "counted and not in the log"),
    ],
)
def test_a_log_that_differs_is_refused(counted, logged, fault):
    check_log("t", set(counted), set(counted))
    with pytest.raises(BenchError, match=fault):
        check_log("t", counted, logged)


def test_a_roll_that_a_real_log_lacks_is_found():
    with theurgy() as ours, closing(Roller(ours.tables(1)[0], most=6, batch=2)) as roller:
        assert drive([roller], seconds=60).actions == 6
        told = roller.answers[-1]
        roller.answers[-1] = told.replace(b'"id":"', b'"id":"9', 1)
        with pytest.raises(BenchError, match="1 counted and not in the log"):
            check_rolls([roller])
        roller.answers[-1] = told
        check_rolls([roller])
        members = ours.family.members()
    assert len(members) > 3
    assert [each for each in members if each.is_running() and each.status() != "zombie"] == []
