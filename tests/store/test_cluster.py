"""Writing while a cluster changes shape."""

from contextlib import closing, suppress

import pytest

from testbed.local_cluster import redis_call
from tests.store.stored_table import StoredTable, being_written
from tests.support.http import Seat, ok
from tests.support.processes import eventually
from tests.support.stories import earned, with_a_moment
from theurgy.core.problems import Unavailable
from theurgy.core.settings import CannotStart, Settings
from theurgy.server.startup_checks import check_redis
from theurgy.store import keys
from theurgy.store.redis import health
from theurgy.store.redis.connection import Connection
from theurgy.store.tables import TableStore

pytestmark = pytest.mark.slow


@pytest.fixture
def connection(cluster):
    with closing(Connection(cluster.url)) as opened:
        yield opened


def is_ready(connection):
    with suppress(Unavailable):
        health.probe(connection)
        return True
    return False


def test_a_failover_loses_no_acknowledged_write_even_of_the_node_in_the_url(cluster, connection):
    shards = (StoredTable(connection, f"{shard:02x}") for shard in range(keys.SHARDS))
    seed = cluster.nodes[0]
    table = next(
        (t for t in shards if cluster.primary_of(t.keys.head) is seed), StoredTable(connection)
    )
    with closing(Connection(cluster.url, wait_replicas=1)) as needs_a_replica:
        health.probe(needs_a_replica)
        with being_written(table.create()) as goes_on, cluster.failed_over(table.keys.head):
            goes_on()
            eventually(lambda: is_ready(connection))
            # Its successor has no replica until the old primary is back.
            assert not is_ready(needs_a_replica)


def test_a_planned_failover_loses_nothing(cluster, table):
    with being_written(table):
        cluster.fail_over(table.keys.head)


def test_a_lost_replica_stops_writes_until_the_cluster_notices(cluster, table):
    replica, write = cluster.replica_of(table.keys.head), table.new_write(b"two")
    replica.pause()
    try:
        with pytest.raises(Unavailable):
            table.commit(write)
    finally:
        replica.resume()
    with cluster.replica_lost(table.keys.head, by_pausing=True):
        table.commit(write)
    table.add(b"three")
    with replica.client() as client:
        assert client.pipeline(False).readonly().llen(table.keys.log).execute()[1] == 3


def test_a_slot_migration_loses_no_write_and_never_hides_a_table(cluster, connection, table):
    source = cluster.primary_of(table.keys.head)
    with (
        closing(Connection(cluster.url, wait_replicas=0)) as unaware,
        closing(Connection(cluster.url, wait_replicas=0)) as reader,
    ):
        assert StoredTable(unaware).store.exists(table.id)
        with being_written(table), cluster.migrating(table.keys.head) as move:
            while move(1):
                assert TableStore(reader).exists(table.id)
                assert list(TableStore(reader).entries(table.id, 1, 1)) == [b"first"]
            assert connection.call_all([("EXISTS", table.keys.head)]) == [1]
            with pytest.raises(Unavailable):
                table.copy().attempt()
            with pytest.raises(Unavailable):
                table.store.exists(table.id)

        assert cluster.primary_of(table.keys.head) is not source
        assert unaware.call_all([("EXISTS", table.keys.head)]) == [1]


def test_a_cluster_needs_a_single_server_for_the_queue(cluster, servers):
    for queue_url, name in ((None, "REDIS_URL"), (cluster.url, "THEURGY_QUEUE_URL")):
        with pytest.raises(CannotStart, match=f"^{name} leads to a Redis Cluster.*QUEUE_URL"):
            check_redis(Settings(redis_url=cluster.url, queue_url=queue_url))

    assert check_redis(Settings(redis_url=cluster.url, queue_url=servers.redis.url)) == []


def test_one_node_that_would_evict_draws_the_warning(cluster, connection):
    redis_call(cluster.nodes[-1], "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    try:
        (warning,) = health.warnings(connection)
    finally:
        redis_call(cluster.nodes[-1], "CONFIG", "SET", "maxmemory-policy", "noeviction")
    assert "may evict" in warning


def test_a_story_is_played_streamed_and_paid_on_a_cluster(cluster, connection, stack, connect):
    # The other tests' jobs name tables that no game could read.
    connection.call_all(("DEL", keys.outbox(shard)) for shard in range(keys.SHARDS))
    stack.settings |= {"REDIS_URL": cluster.url, "THEURGY_QUEUE_URL": stack.redis.url}
    stack.worker()
    http = connect(stack.api())
    host = with_a_moment(http)

    with host.stream() as stream:
        host.paid(host.act("end-story")["payout_id"])
        assert stream.take(len(host.events())) == host.events()
    assert earned(host) == 4
    forked = host.post("/forks", json={"at": 5}, headers={"Idempotency-Key": "key"})
    assert (
        Seat(http, host.game, ok(forked, 201)).events() == host.events()[: -len(host.events("5"))]
    )
    assert ok(http.get("/readyz"))["status"] == "ready"
    assert "theurgy_oldest_unpaid_payout_seconds" in http.get("/metrics").text
    assert host.request("DELETE").status_code == 204
