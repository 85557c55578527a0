import threading
import time
from contextlib import closing

from theurgy.bootstrap import Bootstrap
from theurgy.core.settings import Settings
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.group_commit import Committed


def test_a_slow_write_is_not_starved_by_quick_ones_from_another_process(http, service):
    table_id, done = http.create().table_id, threading.Event()
    quick, slow = (Bootstrap(Settings(redis_url=service.redis.url)) for _ in range(2))

    def touch(cached):
        return Change(cached.table, cached.secrets, finished_jobs=["payout:none"])

    def slowly(cached):
        time.sleep(0.2)
        return touch(cached)

    def hammer():
        while not done.is_set():
            quick.repository.commit(table_id, touch)

    rival = threading.Thread(target=hammer)
    with closing(quick.connection), closing(slow.connection):
        rival.start()
        try:
            assert isinstance(slow.repository.commit(table_id, slowly), Committed)
        finally:
            done.set()
            rival.join()
