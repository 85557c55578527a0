from contextlib import closing

import pytest

from bench.load import run_load
from bench.log_check import check_log
from bench.ours.clients import RollClient, check_rolls
from bench.ours.server import theurgy_server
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


@pytest.mark.slow
def test_a_roll_that_a_real_log_lacks_is_found():
    with (
        theurgy_server() as server,
        closing(RollClient(server.tables(1)[0], most=6, batch=2)) as client,
    ):
        assert run_load([client], seconds=60).actions == 6
        acknowledged = client.responses[-1]
        client.responses[-1] = acknowledged.replace(b'"id":"', b'"id":"9', 1)
        with pytest.raises(BenchError, match="1 counted and not in the log"):
            check_rolls([client])
        client.responses[-1] = acknowledged
        check_rolls([client])
        processes = server.process_tree.processes()
    assert len(processes) > 3
    assert [each for each in processes if each.is_running() and each.status() != "zombie"] == []
