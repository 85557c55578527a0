import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.processes import eventually
from theurgy.bootstrap import Bootstrap
from theurgy.core.clock import now
from theurgy.core.settings import Settings
from theurgy.tables.actions.decide import Change, Move, decide
from theurgy.tables.actions.rename_table import RenameTable
from theurgy.tables.commit.group_commit import Committed
from theurgy.tables.commit.repository import no_change
from theurgy.tables.commit.unit_of_work import SNAPSHOT_EVERY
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


def test_a_copy_follows_notifications_past_a_snapshot_with_no_read(http, service, monkeypatch):
    table_id = http.create().table_id
    writer, follower = (Bootstrap(Settings(redis_url=service.redis.url)) for _ in range(2))

    def rename(cached):
        host = cached.actor(cached.table.roster.host_id)
        move = Move(RenameTable(name=f"Table {cached.table.version}"))
        return decide(cached.rulebook.game, cached.table, cached.secrets, host, move, now())

    with (
        closing(writer.connection),
        closing(follower.connection),
        closing(follower.subscriptions),
        follower.subscriptions.listen(table_id) as listener,
    ):
        eventually(lambda: listener.take(1))
        first = follower.repository.read(table_id)
        monkeypatch.setattr(follower.store, "commit", None)
        for _ in range(SNAPSHOT_EVERY + 1):
            writer.repository.commit(table_id, rename)
            written = writer.repository.read(table_id)
            notified = eventually(lambda: [each for each in listener.take(1) if each])
            assert follower.repository.read_after(table_id, notified) == written
    assert written.snapshot_version > first.snapshot_version
