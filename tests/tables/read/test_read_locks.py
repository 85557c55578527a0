import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.playing import PureTable
from theurgy.core.records import replace
from theurgy.game_registry import GAMES
from theurgy.tables.read.read_locks import one_chunk_at_a_time, read_lock


def test_a_large_tables_reads_run_one_at_a_time_and_hold_up_no_other_table():
    small = PureTable(GAMES[0]).cached
    large, steps = replace(small, held_bytes=10**6), []

    def read(_):
        with read_lock(large):
            steps.append("begins")
            with read_lock(replace(large, table_id="another")), read_lock(small), read_lock(small):
                time.sleep(0.005)
            steps.append("ends")

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(read, range(4)))

    assert steps == ["begins", "ends"] * 4


def test_a_download_that_is_not_being_read_stops_no_other():
    stalled = one_chunk_at_a_time("table", iter([b"a", b"b"]))
    assert next(stalled) == b"a"

    assert list(one_chunk_at_a_time("table", iter([b"c", b"", b"d"]))) == [b"c", b"", b"d"]
