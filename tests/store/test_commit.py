"""lua/commit.lua: a write lands whole, or the caller learns all that it needs to decide again."""

import time

import pytest

from tests.store.stored_table import StoredTable
from tests.support.processes import eventually
from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import formats
from theurgy.store.rate_limits import Rate, WriteCost
from theurgy.store.tables import NO_POSITION, OutboxChange, TableStore

DAY = 86_400


def test_a_write_on_a_current_copy_lands(table):
    table.add(b"two", b"three")

    assert table.log() == [b"first", b"two", b"three"]
    assert list(table.store.entries(table.id, 2, 3)) == [b"two", b"three"]
    assert table.attempt() is None


def test_a_write_on_a_stale_copy_changes_nothing_and_is_told_the_rest(table):
    stale = table.copy()
    table.add(b"two", secrets=b"new secrets")
    payout = [OutboxChange("add_pending", "payout")]

    catch_up = stale.attempt(
        stale.new_write(b"rival", receipts={b"key": b"r"}, outbox=payout)
    ).catch_up

    assert (catch_up.snapshot, catch_up.entries, catch_up.secrets) == (
        None,
        [b"two"],
        b"new secrets",
    )
    assert (catch_up.write_id, catch_up.entry_write_id) == (
        table.position.write_id,
        table.position.entry_write_id,
    )
    assert table.log() == [b"first", b"two"]
    assert table.scheduled_jobs() == {}
    assert table.attempt(receipt_keys=[b"key"]) is None


def test_a_change_of_the_secrets_alone_makes_other_copies_stale(table):
    stale = table.copy()
    table.add(secrets=b"a token is revoked")

    catch_up = stale.attempt(stale.new_write(b"by that token")).catch_up

    assert (catch_up.entries, catch_up.secrets) == ([], b"a token is revoked")


def test_a_reader_with_no_copy_or_a_very_old_one_starts_from_the_snapshot(table):
    old, blank = table.copy(), table.copy()
    blank.position = NO_POSITION
    table.add(*[b"entry"] * 30, snapshot=b"at 31")
    table.add(b"after")

    for reader in (old, blank):
        catch_up = reader.attempt().catch_up
        assert (catch_up.snapshot, catch_up.snapshot_version, catch_up.entries) == (
            b"at 31",
            31,
            [b"after"],
        )


@pytest.mark.parametrize("since", [0, 1], ids=["at once", "after another write"])
def test_a_resent_write_is_acknowledged_and_not_repeated(table, since):
    resender, write = table.copy(), table.new_write(b"two", receipts={b"key": b"receipt"})
    table.commit(write)
    for _ in range(since):
        table.add(b"three")

    assert resender.attempt(write, receipt_keys=[b"key"]) is None
    assert table.log() == [b"first", b"two", *[b"three"] * since]


def test_a_used_key_gives_its_receipt_and_stops_the_write(table):
    table.add(b"two", receipts={b"used": b"receipt"})

    rejection = table.attempt(table.new_write(b"again"), receipt_keys=[b"new", b"used"])

    assert (rejection.receipts, rejection.catch_up) == ([b"", b"receipt"], None)
    assert table.log() == [b"first", b"two"]


def test_a_receipt_lasts_a_day_and_is_found_after_midnight(table, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    table.add(b"two", receipts={b"key": b"receipt"})
    assert DAY - 600 < table.connection.call("TTL", table.keys.receipts(now)[0]) <= 2 * DAY

    monkeypatch.setattr(time, "time", lambda: now + DAY)
    assert table.attempt(receipt_keys=[b"key"]).receipts == [b"receipt"]


def test_a_receipt_from_a_process_whose_clock_is_past_midnight_is_found(table, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + DAY)
    table.add(b"two", receipts={b"key": b"receipt"})

    monkeypatch.setattr(time, "time", lambda: now)
    assert table.attempt(receipt_keys=[b"key"]).receipts == [b"receipt"]


def test_an_empty_bucket_stops_the_write_and_says_how_long_to_wait(table):
    hourly = Rate(interval_microseconds=3_600_000_000, burst=1)
    assert table.attempt(buckets=["spent"], rate=hourly) is None

    rejection = table.attempt(table.new_write(b"two"), buckets=["fresh", "spent"], rate=hourly)

    assert rejection.waits[0] == 0
    assert 3_000_000 < rejection.waits[1] <= 3_600_000
    assert table.log() == [b"first"]


def test_a_write_is_paid_for_only_when_it_lands(table):
    def costing(size):
        return table.new_write(b"entry", costs=[WriteCost("seat bytes", 1e6, 100, size)])

    stale = table.copy()
    table.commit(costing(60))
    assert stale.attempt(costing(60)).waits == [0]
    table.commit(costing(60))

    (wait,) = table.attempt(costing(1)).waits

    assert 0 < wait <= 21_000, "20 bytes over, and one more, at a byte a second"
    assert len(table.log()) == 3


def step_clock_back_an_hour(table, bucket):
    call, rates = table.connection.call, table.keys.rates
    level, since = call("HGET", rates, bucket).split()
    call("HSET", rates, bucket, f"{int(level)} {int(since) + 3600 * 10**6}")


def test_a_clock_that_steps_back_neither_fills_a_bucket_nor_stops_it_draining(table):
    slow, quick = Rate(10**8, burst=2), Rate(300_000, burst=1)
    table.attempt(buckets=["half"], rate=slow)
    table.attempt(buckets=["spent"], rate=quick)
    step_clock_back_an_hour(table, "half")
    step_clock_back_an_hour(table, "spent")

    assert table.attempt(buckets=["half"], rate=slow) is None
    assert 0 < table.attempt(buckets=["half"], rate=slow).waits[0] <= 100_000
    eventually(lambda: table.attempt(buckets=["spent"], rate=quick) is None)


def test_priority_from_before_the_clock_stepped_back_is_over(table):
    began = int(time.time() + 3600) * 1000
    fields = ("turn", "another", "turn_began", began, "turn_ends", began + 50)
    table.connection.call("HSET", table.keys.rates, *fields)

    assert table.attempt(table.new_write(b"two")) is None


def test_a_process_that_lost_a_race_has_priority_until_it_runs_out(table):
    loser = table.copy()
    loser.store = TableStore(table.connection)
    table.add(b"two")
    loser.attempt(loser.new_write(b"late"))
    # Priority lasts 50 ms, which a busy machine would outrun.
    table.connection.call("HSET", table.keys.rates, "turn_ends", 2**50)
    table.connection.call("PERSIST", table.keys.rates)

    assert table.attempt(table.new_write(b"three")).catch_up is None
    loser.position = table.position
    loser.add(b"late")
    table.position = loser.position
    table.add(b"three")

    loser.attempt(loser.new_write(b"abandoned"))
    eventually(lambda: table.attempt(table.new_write(b"four")) is None)
    assert table.log() == [b"first", b"two", b"late", b"three", b"four"]


def test_a_table_that_does_not_exist_is_not_made_by_a_write(connection):
    nowhere = StoredTable(connection)

    with pytest.raises(NotFound):
        nowhere.attempt(nowhere.new_write(b"entry"), buckets=["token"])
    assert nowhere.stored_keys() == set()


def test_a_table_in_a_newer_format_is_refused_and_left_alone(table):
    table.connection.call("HSET", table.keys.head, "format", formats.FORMAT + 1)

    with pytest.raises(Unavailable, match="newer Theurgy"):
        table.add(b"two")
    assert table.log() == [b"first"]


@pytest.mark.parametrize("since", [0, 1, 2], ids=["shorter", "as long", "longer"])
def test_a_copy_that_is_ahead_of_a_redis_that_lost_writes_starts_over(table, since):
    call, survivor = table.connection.call, table.copy()
    saved = {key: call("DUMP", key) for key in (table.keys.head, table.keys.log)}
    table.add(b"lost")
    for key, dumped in saved.items():
        call("RESTORE", key, 0, dumped, "REPLACE")
    for _ in range(since):
        survivor.add(b"other")

    catch_up = table.attempt(table.new_write(b"on top of the lost one")).catch_up

    assert (catch_up.snapshot, catch_up.entries) == (b"snapshot", [b"other"] * since)
    assert table.log() == [b"first", *[b"other"] * since]


def test_a_resent_write_with_no_entry_is_recognised_after_another_has_landed(table):
    resender, write = table.copy(), table.new_write(secrets=b"once")
    table.commit(write)
    table.add(b"second", secrets=b"later")

    assert resender.attempt(write) is None
    assert formats.unpack(table.connection.call("HGET", table.keys.head, "vault")) == b"later"
