import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.processes import eventually
from theurgy.bootstrap import Bootstrap
from theurgy.core.settings import Settings
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.group_commit import Committed
from theurgy.tables.commit.repository import no_change
from theurgy.tables.model.table_secrets import hash_token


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


def test_a_seat_whose_requests_are_slow_goes_behind_the_others(http, service):
    host = http.create()
    jun, order, gate = host.join("Jun"), [], threading.Event()
    process = Bootstrap(Settings(redis_url=service.redis.url))
    repository = process.repository
    repository.read(host.table_id)

    def send(seat, name, wait):
        def plan(cached):
            order.append(name)
            wait()
            return no_change(cached)

        repository.commit(host.table_id, plan, None, hash_token(seat.seated["token"]))

    slow = (jun, "slow", lambda: time.sleep(0.06))
    requests = [(host, "first", gate.wait), *[slow] * 4, (host, "host", lambda: None)]
    with closing(process.connection), ThreadPoolExecutor(6) as threads:
        queues = repository._groups._queues
        for count, request in enumerate(requests, 1):
            threads.submit(send, *request)
            eventually(lambda count=count: len(queues.get(host.table_id, ())) == count)
        gate.set()

    assert order == ["first", "slow", "host", "slow", "slow", "slow"]
