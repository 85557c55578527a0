import threading
import time
from contextlib import closing

from theurgy.cli.wiring import Wiring
from theurgy.settings import Settings
from theurgy.tables.drafts import Change


def test_a_slow_write_is_not_starved_by_quick_ones_from_another_process(http, service):
    table_id, done = http.create().table_id, threading.Event()
    quick, slow = (Wiring(Settings(redis_url=service.redis.url)) for _ in range(2))

    def touch(held):
        return Change(held.table, held.vault)

    def ponder(held):
        time.sleep(0.2)
        return touch(held)

    def hammer():
        while not done.is_set():
            quick.clerk.visit(table_id, touch)

    rival = threading.Thread(target=hammer)
    with closing(quick.connection), closing(slow.connection):
        rival.start()
        try:
            assert slow.clerk.visit(table_id, ponder).change
        finally:
            done.set()
            rival.join()
