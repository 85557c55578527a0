"""The cache of summaries, on one server and on a cluster."""

from tests.store.stored_table import StoredTable
from theurgy.store import formats
from theurgy.store.rate_limits import Rate
from theurgy.store.summaries import SummaryStore


def test_tables_of_many_shards_are_answered_in_order_until_their_next_write(connection):
    store = SummaryStore(connection)
    tables = [StoredTable(connection, f"{shard:02x}").create() for shard in range(0, 64, 7)]
    for table in tables:
        store.put(table.id, "hash", table.position.write_id, table.id.encode())
    stale = tables[0].position.write_id
    tables[0].add(b"second")
    store.put(tables[0].id, "hash", stale, b"late")

    written, *others = store.look_up([(table.id, "hash", "seat") for table in tables], None)

    assert formats.unpack(written.packed_secrets) == b"secrets"
    assert [each.summary for each in others] == [table.id.encode() for table in tables[1:]]


def test_a_hit_is_charged_to_the_bucket_that_commits_use(connection, table):
    store, rate = SummaryStore(connection), Rate(interval_microseconds=10**8, burst=2)
    store.put(table.id, "hash", table.position.write_id, b"row")
    assert table.attempt(buckets=["seat"], rate=rate) is None

    first, second = store.look_up([(table.id, "hash", "seat")] * 2, rate)

    assert (first.summary, second.summary) == (b"row", None)
    assert second.wait_milliseconds > 0
