"""A scheduled job is in the outbox from the commit that adds it to the one that removes it."""

import time

from tests.store.stored_table import StoredTable
from theurgy.store import keys
from theurgy.store.outbox import Outbox
from theurgy.store.tables import OutboxChange

SHARDS = range(keys.SHARDS)


def claimed(table, lease=3600):
    due = Outbox(table.connection).claim(SHARDS, lease)
    return sorted(key for table_id, key in due if table_id == table.id)


def test_only_what_is_due_is_claimed_and_again_once_its_lease_is_over(table):
    later = time.time() + 3600
    table.add(
        b"two", outbox=[OutboxChange("add_pending", "a:b"), OutboxChange("schedule", "vote", later)]
    )

    assert claimed(table, lease=0) == ["a:b"]
    assert claimed(table) == ["a:b"]
    assert claimed(table) == []
    assert table.scheduled_jobs().keys() == {"a:b", "vote"}


def test_jobs_are_found_in_every_shard(connection):
    payout = [OutboxChange("add_pending", "payout")]
    tables = [
        StoredTable(connection, f"{shard:02x}").create(outbox=payout)
        for shard in range(keys.SHARDS)
    ]

    claimed = set(Outbox(connection).claim(SHARDS, 3600))
    assert {(table.id, "payout") for table in tables} <= claimed


def test_scheduling_if_absent_does_not_cut_short_a_wait(table):
    table.add(b"two", outbox=[OutboxChange("schedule", "waiting", 2**32)])
    table.add(b"three", outbox=[OutboxChange("add_if_absent", key) for key in ("waiting", "new")])

    assert table.scheduled_jobs() == {"waiting": 2**32, "new": 0}


def test_a_pending_job_ages_from_when_it_was_first_added_until_it_is_removed(table, monkeypatch):
    outbox, year_ago = Outbox(table.connection), time.time() - 365 * 86_400
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: year_ago)
        table.add(
            b"two",
            outbox=[OutboxChange("add_pending", "paid"), OutboxChange("add_pending", "dropped")],
        )
    table.add(
        b"three",
        outbox=[OutboxChange("add_pending", "paid"), OutboxChange("add_pending", "dropped")],
    )
    assert outbox.oldest_pending_seconds() >= 365 * 86_400

    table.add(b"four", outbox=[OutboxChange("remove", "paid")])
    outbox.drop(table.id, "dropped")

    assert table.scheduled_jobs() == table.scheduled_jobs(keys.pending) == {}
    assert outbox.oldest_pending_seconds() < 86_400
