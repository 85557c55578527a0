"""A listener is told of a write, and whenever it may have missed one."""

from contextlib import closing

import pytest

from tests.store.stored_table import StoredTable
from tests.support.processes import eventually
from theurgy.core.problems import Unavailable
from theurgy.store.notifications import MOST_CARRIED_BYTES, Notification, latest_write_id
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.store.tables import TableStore


@pytest.fixture
def subscriptions(table):
    with closing(Subscriptions(table.connection)) as opened:
        yield opened


@pytest.fixture
def listener(table, subscriptions):
    with subscriptions.listen(table.id) as listening:
        # Subscriptions are confirmed in order, and the first may be confirmed twice.
        assert None in heard(listening)
        with subscriptions.listen("last") as last:
            heard(last)
        listening.take(0)
        yield listening


def heard(listener):
    return eventually(lambda: listener.take(1))


def told_of(table, listener):
    """The notification of the table's last write."""
    wanted = table.position.write_id
    return eventually(lambda: [n for n in listener.take(1) if n and n.write_id == wanted])[0]


def test_a_listener_hears_of_writes_before_and_after_its_subscription_is_cut(table, listener):
    for _ in range(2):
        before = table.position.write_id
        table.add(b"entry")
        assert told_of(table, listener).follows == before

        table.connection.call_everywhere("CLIENT", "KILL", "TYPE", "pubsub")
        assert None in heard(listener)


def test_entries_travel_only_if_small_all_that_changed_and_needing_no_replica(table, listener):
    table.add(b"one", b"two")
    carried = [] if table.connection.is_cluster() else [b"one", b"two"]
    assert list(told_of(table, listener).entries) == carried

    table.add(b"entry", snapshot=b"new")
    told = told_of(table, listener)
    assert (bool(told.entries), told.snapshot_bytes) == (bool(carried), 3)

    for parts in ({"secrets": b"new"}, {"rewritten": {1: b"erased"}}):
        table.add(b"entry", **parts)
        assert not told_of(table, listener).entries
    table.add(bytes(MOST_CARRIED_BYTES + 1))
    assert not told_of(table, listener).entries


def test_a_copy_in_another_database_cannot_send_entries(servers):
    url = servers.redis.url.removesuffix("/0")
    with closing(Connection(url)) as ours, closing(Connection(f"{url}/1")) as other:
        copy = StoredTable(other).create()
        StoredTable(ours).create()
        with closing(Subscriptions(ours)) as subscribed, subscribed.listen(copy.id) as listener:
            heard(listener)
            copy.add(b"entry")
            assert not told_of(copy, listener).entries


def test_a_process_hears_of_its_own_write_at_once_and_only_once(table, subscriptions, listener):
    other, table.store = table.store, TableStore(table.connection, subscriptions)
    table.add(b"own")
    assert [n.write_id for n in listener.take(0) if n] == [table.position.write_id]

    table.store = other
    table.add(b"another's")
    assert [n.write_id for n in heard(listener) if n] == [table.position.write_id]


def test_a_write_whose_reply_is_lost_is_still_heard_of(table, subscriptions, listener, monkeypatch):
    table.store, delayed = TableStore(table.connection, subscriptions), []

    def times_out(*arguments, **named):
        delayed.append(lambda: Connection.run(table.connection, *arguments, **named))
        raise Unavailable("store_unavailable", "No reply.")

    monkeypatch.setattr(table.connection, "run", times_out)
    with pytest.raises(Unavailable):
        table.attempt(write := table.new_write(b"late"))
    assert None in listener.take(0)

    delayed[0]()
    eventually(lambda: write.write_id in [n.write_id for n in listener.take(1) if n])


def test_the_latest_write_is_known_only_from_an_unbroken_chain():
    b, c, d = (Notification(*ids) for ids in ((b"b", b"a"), (b"c", b"b"), (b"d", b"c")))
    assert latest_write_id([b, c, d]) == latest_write_id([b, d, c]) == b"d"
    assert [latest_write_id(each) for each in ([], [b, d], [b, None])] == [None] * 3
