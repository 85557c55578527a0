"""A webhook's lease, and its entry in the outbox."""

import time

import pytest

from theurgy.store import formats
from theurgy.store.tables import OutboxChange
from theurgy.webhooks.store import DeliveryStore

KEY = "webhook:a"
NEW_EVENT = [OutboxChange("add_if_absent", KEY)]


@pytest.fixture
def deliveries(connection, table):
    table.add(b"second", outbox=NEW_EVENT)
    return DeliveryStore(connection)


def test_one_sender_holds_it_at_a_time_and_may_ask_twice(deliveries, table):
    for _ in range(2):
        assert deliveries.take(table.id, KEY, "first", 600) == b""
    assert deliveries.take(table.id, KEY, "second", 600) is None
    assert table.scheduled_jobs()[KEY] > time.time() + 300


def test_a_sender_whose_lease_has_passed_on_changes_nothing(deliveries, table):
    deliveries.take(table.id, KEY, "late", 600)
    assert deliveries.renew(table.id, KEY, "late", 0, b"so far")
    assert deliveries.take(table.id, KEY, "next", 600) == b"so far"

    assert not deliveries.renew(table.id, KEY, "late", 600, b"stale")
    deliveries.release(table.id, KEY, "late", 0, 2)

    assert deliveries.progress(table.id, [KEY]) == [b"so far"]
    assert KEY in table.scheduled_jobs()


def test_a_commit_just_before_a_release_renews_the_entry_due(deliveries, table):
    deliveries.take(table.id, KEY, "first", 600)
    table.add(b"third", outbox=NEW_EVENT)
    deliveries.release(table.id, KEY, "first", 0, 2)
    assert table.scheduled_jobs()[KEY] <= time.time()

    deliveries.take(table.id, KEY, "second", 600)
    deliveries.release(table.id, KEY, "second", 0, 3)
    assert table.scheduled_jobs() == {}


def test_a_new_event_does_not_cut_a_pause_short(deliveries, table):
    deliveries.take(table.id, KEY, "first", 600)
    deliveries.release(table.id, KEY, "first", 600, 2)
    table.add(b"third", outbox=NEW_EVENT)
    assert deliveries.take(table.id, KEY, "second", 600) is None


def test_a_sender_leaves_nothing_behind_a_deleted_table(deliveries, table):
    deliveries.take(table.id, KEY, "first", 600)
    table.store.delete(table.id, table.position.write_id, [])

    assert not deliveries.renew(table.id, KEY, "first", 600, b"so far")
    assert deliveries.take(table.id, KEY, "second", 600) is None
    assert (table.stored_keys(), table.scheduled_jobs()) == (set(), {})


def test_a_table_in_a_newer_format_is_left_alone(deliveries, table, connection):
    connection.call("HSET", table.keys.head, "format", formats.FORMAT + 1)
    assert deliveries.take(table.id, KEY, "first", 600) is None
    assert table.keys.deliveries not in table.stored_keys()
