from contextlib import ExitStack

import pytest

from bench.load import run_load
from bench.ours.live_tables import MIX, LiveTable
from bench.ours.server import theurgy_server
from bench.ours.tables import ROLL, seated_table
from bench.plan import BenchError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def port():
    with theurgy_server() as server:
        yield server.port


@pytest.fixture
def played(port):
    """A table's seats and its clients, after the mix has been played twice through."""
    seats = seated_table(port)
    with ExitStack() as stack:
        table = LiveTable(stack, seats, MIX)
        run_load([table], 60, is_over=lambda: len(table.latencies) == 2 * len(MIX))
        yield seats, table


def test_every_seat_has_every_move_that_was_counted(played):
    seats, table = played
    assert seats[0].state()["version"] == seats[0].version + 2 * len(MIX)
    assert len(table.streams) == 5
    table.check()


def test_a_move_is_not_answered_until_the_last_seat_has_it(played):
    _, table = played
    readers = table.readers()
    (mover, *_), last = readers, table.streams[-1]
    table.send()
    assert not any(readers[each]() for each in (mover, *table.streams[:-1]))
    assert readers[last]()


def test_a_patched_view_that_differs_from_the_fetched_one_fails(played):
    seats, table = played
    events = list(seats[0].events(after=seats[0].version))
    table.streams[1].check(events)
    seats[1].act_in_batches([{"roll": ROLL}])
    with pytest.raises(BenchError, match="do not give the view"):
        table.streams[1].check(events)
