"""A primary, two replicas and three sentinels, with Theurgy on its default settings."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from testbed.local_cluster import FAST_REPLICATION, is_in_sync, redis_call
from testbed.local_sentinel import SERVICE, LocalSentinel
from testbed.network import Network
from tests.faults.checks import is_paid_once, until_answered
from tests.store.stored_table import StoredTable, being_written
from tests.support.http import ok, refused
from tests.support.processes import Redis, eventually
from tests.support.receivers import Hook, Receiver
from tests.support.stories import with_a_moment
from theurgy.core.problems import Unavailable
from theurgy.store import keys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.connection import connect as queue_client

pytestmark = pytest.mark.slow


@pytest.fixture
def store(stack, request):
    with closing(Network()) as network:
        yield LocalSentinel(stack.folder, stack.add, network, getattr(request, "param", 2))


@pytest.fixture
def table(store):
    with closing(Connection(store.url)) as connection:
        table = StoredTable(connection).create()
        # Loading the commit script takes a second round trip, for which a fault leaves no time.
        assert table.attempt() is None
        yield table


def is_acknowledged(table, write=None):
    with suppress(Unavailable):
        return table.attempt(write) is None
    return False


def is_answered(connection):
    with suppress(Unavailable):
        return connection.call("EXISTS", keys.CREATE_KEYS) == 0
    return False


def start_service(stack, store, connect):
    stack.settings |= {"REDIS_URL": store.url, "THEURGY_WEBHOOK_NETWORKS": "127.0.0.1"}
    stack.worker()
    return with_a_moment(connect(stack.api()))


@pytest.mark.parametrize("setting", [None, 1])
def test_a_planned_failover_loses_nothing(store, setting):
    with (
        closing(Connection(store.url, setting)) as connection,
        being_written(StoredTable(connection).create()),
    ):
        store.fail_over(store.sentinels[-1])
        store.settle()


@pytest.mark.parametrize("store", [1, 2], indirect=True)
@pytest.mark.parametrize("by_pausing", [False, True])
def test_play_goes_on_without_a_lost_primary(store, table, by_pausing):
    with being_written(table) as goes_on, store.lost(store.primary(), by_pausing=by_pausing):
        goes_on()


@pytest.mark.parametrize("by_pausing", [False, True])
def test_play_goes_on_once_the_sentinels_notice_a_lost_replica(store, table, by_pausing):
    with store.lost(store.replicas()[0], by_pausing=by_pausing):
        assert is_acknowledged(table, table.new_write(b"two"))


def test_a_replica_that_comes_back_stale_is_waited_for_at_once(store, table):
    replica, primary = store.replicas()[0], store.primary()
    with store.cut(primary, "reset", [replica]):
        with store.cut(replica, "reset", store.sentinels):
            store.notice_loss(replica, store.sentinels)
            table.add(b"two")
        store.restore_timeout()
        eventually(lambda: not any(each["is_sdown"] for each in store.sentinels[0].replicas()))
        third = table.new_write(b"three")
        assert not is_acknowledged(table, third)
    eventually(lambda: is_acknowledged(table, third))
    assert redis_call(replica, "LLEN", table.keys.log) == 3


def test_a_failover_while_a_replica_is_back_but_stale_loses_nothing(store, table):
    stale, primary = store.replicas()[0], store.primary()
    with being_written(table) as goes_on, store.cut(primary, "reset", [stale]):
        with store.cut(stale, "reset", store.sentinels):
            store.notice_loss(stale, store.sentinels)
            goes_on()
        eventually(lambda: not any(each["is_sdown"] for each in store.sentinels[0].replicas()))
        with store.lost(primary):
            goes_on()


def test_one_sentinel_that_cannot_reach_a_replica_does_not_rule_it_out(store, table):
    replica, first = store.replicas()[0], store.sentinels[:1]
    with store.cut(replica, "reset", first), store.cut(store.primary(), "reset", [replica]):
        store.notice_loss(replica, first)
        with closing(Connection(store.url)) as fresh, pytest.raises(Unavailable):
            StoredTable(fresh).create()


def test_another_replica_cannot_confirm_for_one_that_could_be_promoted(stack, store, table):
    primary = store.primary()
    options = ("--replicaof", "127.0.0.1", primary.port, "--replica-priority", 0)
    never_promoted = stack.add(Redis(stack.folder, *options, *FAST_REPLICATION))
    eventually(lambda: is_in_sync(never_promoted))
    eventually(lambda: is_acknowledged(table))

    with store.cut(primary, "reset", store.replicas()[:1]):
        assert not is_acknowledged(table, table.new_write(b"two"))

    assert redis_call(never_promoted, "LLEN", table.keys.log) == 2


def test_a_replica_that_goes_by_a_host_name_is_recognised(stack, store):
    for sentinel in store.sentinels:
        redis_call(sentinel, "SENTINEL", "CONFIG", "SET", "resolve-hostnames", "yes")
    options = ("--replicaof", "127.0.0.1", store.primary().port, *FAST_REPLICATION)
    stack.add(Redis(stack.folder, *options, "--replica-announce-ip", "localhost"))
    eventually(lambda: all(len(each.replicas()) == 3 for each in store.sentinels))

    with closing(Connection(store.url)) as connection:
        eventually(lambda: is_answered(connection))


@pytest.mark.parametrize("listed", [3, 1])
def test_a_primary_that_is_cut_off_with_one_sentinel_acknowledges_nothing(store, table, listed):
    """That sentinel is the first in the URL, and says that both replicas are down."""
    old, first = store.primary(), f"redis+sentinel://127.0.0.1:{store.sentinels[0].port}/{SERVICE}"
    with closing(Connection(store.url if listed == 3 else first)) as connection:
        table = StoredTable(connection).create()
        with being_written(table) as goes_on, store.partitioned("reset", keeps_a_sentinel=True):
            assert store.primary() is old
            if listed == 3:
                goes_on()
            else:
                assert not is_acknowledged(table)


def test_play_goes_on_without_a_lost_replica_when_the_url_lists_one_sentinel(store):
    url = f"redis+sentinel://127.0.0.1:{store.sentinels[0].port}/{SERVICE}"
    with (
        closing(Connection(url)) as connection,
        being_written(StoredTable(connection).create()) as goes_on,
        store.lost(store.replicas()[0]),
    ):
        goes_on()


def test_play_goes_on_while_every_sentinel_is_down(store, table):
    for sentinel in store.sentinels:
        sentinel.kill()
    redis_call(store.nodes[0], "CLIENT", "KILL", "TYPE", "normal")
    with being_written(table) as goes_on:
        for _ in range(60):  # For longer than a topology is cached.
            goes_on()


def test_requests_that_all_find_a_sentinel_paused_do_not_forget_it(store):
    first, *others = store.sentinels
    with closing(queue_client(store.url)) as client, ThreadPoolExecutor(8) as pool:
        find_primary = client.connection_pool.get_master_address
        first.pause()
        (primary,) = set(pool.map(lambda _: find_primary(), range(8)))
        first.resume()
        store.settle()
        store.fail_over(first)
        store.settle()
        for other in others:
            other.kill()
        assert find_primary() == ("127.0.0.1", store.links[store.primary()].port) != primary


def test_no_one_is_shown_a_move_that_a_failover_then_undoes(stack, store, connect):
    host, old, key = start_service(stack, store, connect), store.primary(), os.urandom(8).hex()
    seats = {"seats": [{"table_id": host.table_id, "token": host.token}]}
    with ExitStack() as opened:
        receiver = opened.enter_context(Receiver())
        stream = opened.enter_context(host.stream())
        eventually(lambda: redis_call(old, "PUBSUB", "CHANNELS", keys.channel(host.table_id)))
        hook = Hook(host, receiver.url)
        host.act("rename-seat", name="Jun")
        before, sent = host.events(), len(hook.caught_up())
        assert stream.take(len(before)) == before
        with store.cut(old, "reset", store.replicas()):
            refused(host.attempt("end-story", key=key), 503)
            assert (
                redis_call(old, "LLEN", keys.TableKeys(host.table_id).log) > before[-1]["version"]
            )
            requests = [
                lambda: host.attempt("end-story", key=key),
                host.get,
                lambda: host.get("/events"),
                lambda: host.get("/export"),
                lambda: host.http.post("/v1/summaries", json=seats),
            ]
            with ThreadPoolExecutor(len(requests)) as pool:
                assert set(pool.map(lambda request: request().status_code, requests)) == {503}
            assert list(stream) == []
            store.fail_over()
            store.settle()

        ok(until_answered(host.get))
        assert (host.events(), len(receiver.posts)) == (before, sent)
        ended = ok(until_answered(lambda: host.attempt("end-story", key=key)), 202)
        assert is_paid_once(host, ended["payout_id"])
        events = hook.caught_up()
        assert [post.json["data"] for post in receiver.posts] == events
