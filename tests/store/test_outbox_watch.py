"""The relay learns of each job without polling, and a lost notification is only a delay."""

import time
from contextlib import closing

import pytest

from testbed.local_cluster import redis_call
from tests.store.stored_table import StoredTable
from tests.support.processes import eventually
from theurgy.store import keys, outbox_watch
from theurgy.store.outbox import Outbox
from theurgy.store.outbox_watch import watching
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.subscriptions import Subscriptions
from theurgy.store.tables import OutboxChange
from theurgy.webhooks.store import DeliveryStore


@pytest.fixture
def is_due(connection, table, monkeypatch):
    """Whether a watch that never polls gives the table's shard. It starts empty."""
    connection.call("DEL", keys.outbox(table.keys.shard))
    monkeypatch.setattr(outbox_watch, "_POLL_SECONDS", 3600)
    subscriptions = Subscriptions(connection)
    with closing(subscriptions), watching(Outbox(connection), subscriptions) as watch:
        # Subscriptions are confirmed in order, so no confirmation can pass for a notification.
        with subscriptions.listen("last") as last:
            assert last.take(30)
        assert table.keys.shard not in watch.due_shards()
        yield lambda: table.keys.shard in watch.due_shards()


@pytest.mark.parametrize("change", ["add_pending", "schedule", "add_if_absent"])
def test_a_commit_tells_of_its_job(table, is_due, change):
    table.add(b"two", outbox=[OutboxChange(change, "job")])
    eventually(is_due)

    table.add(b"three", outbox=[OutboxChange("remove", "job")])
    assert not is_due()


def test_a_deadline_is_due_when_the_clock_reaches_it(table, is_due, monkeypatch):
    later = time.time() + 3600
    table.add(b"two", outbox=[OutboxChange("schedule", "vote", later)])
    assert not is_due()

    monkeypatch.setattr(time, "time", lambda: later + 1)
    eventually(is_due)


def test_a_webhook_that_is_released_with_more_to_send_is_due_at_once(table, is_due):
    deliveries = DeliveryStore(table.connection)
    deliveries.take(table.id, "webhook:a", "me", 3600)
    assert not is_due()

    deliveries.release(table.id, "webhook:a", "me", 0, 0)
    eventually(is_due)


def test_a_job_that_was_added_while_the_subscription_was_lost_is_found(table, is_due):
    table.connection.call("ZADD", keys.outbox(table.keys.shard), 0, "unannounced")
    assert not is_due()

    table.connection.call_everywhere("CLIENT KILL", "TYPE", "pubsub")
    eventually(is_due)


@pytest.mark.parametrize("has_a_later_job", [False, True])
def test_polling_finds_a_job_whose_notification_was_lost(
    connection, table, monkeypatch, has_a_later_job
):
    outbox = keys.outbox(table.keys.shard)
    connection.call("DEL", outbox)
    if has_a_later_job:
        connection.call("ZADD", outbox, 2**40, "later")
    monkeypatch.setattr(outbox_watch, "_POLL_SECONDS", 0)
    watch = outbox_watch.OutboxWatch(Outbox(connection), Subscriptions(connection), {})
    assert table.keys.shard not in watch.due_shards()

    connection.call("ZADD", outbox, 0, "unannounced")

    assert any(table.keys.shard in watch.due_shards() for _ in range(keys.SHARDS))


def test_a_user_who_may_not_subscribe_polls(servers):
    user = ("deaf", "on", ">secret", "~*", "resetchannels", "+@all")
    redis_call(servers.redis, "ACL", "SETUSER", *user)
    with closing(Connection(servers.redis.url.replace("//", "//deaf:secret@"))) as connection:
        subscriptions, table = Subscriptions(connection), StoredTable(connection)
        connection.call("DEL", keys.outbox(table.keys.shard))
        with closing(subscriptions), watching(Outbox(connection), subscriptions) as watch:
            eventually(lambda: subscriptions.is_interrupted)
            assert table.keys.shard not in watch.due_shards()

            table.create(outbox=[OutboxChange("add_pending", "payout")])

            assert table.keys.shard in watch.due_shards()
