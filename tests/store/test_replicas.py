"""With THEURGY_WAIT_REPLICAS, no one is told of anything that only the primary has."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from testbed.local_cluster import FAST_REPLICATION, is_in_sync, redis_call
from tests.store.stored_table import StoredTable
from tests.support.processes import Redis, eventually
from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import health
from theurgy.store.connection import Connection
from theurgy.store.rate_limits import Rate
from theurgy.store.tables import TableStore
from theurgy_client.relay import TcpRelay

pytestmark = pytest.mark.slow


@pytest.fixture
def replica(stack):
    redis_call(stack.redis, "CONFIG", "SET", "repl-diskless-sync-delay", 0)
    following = ("--replicaof", "127.0.0.1", stack.redis.port, *FAST_REPLICATION)
    server = stack.add(Redis(stack.folder, *following))
    eventually(lambda: is_in_sync(server) and is_in_sync(stack.redis))
    return server


def test_nothing_is_acknowledged_until_a_replica_has_it(stack, replica):
    key = os.urandom(16).hex()
    with closing(Connection(stack.redis.url)) as no_wait:
        table, doomed = StoredTable(no_wait).create(), StoredTable(no_wait).create()
        created, retried = StoredTable(no_wait, key), StoredTable(no_wait, key)
        replica.pause()
        before, sent = table.position, table.new_write(b"two", receipts={b"key": b"receipt"})
        table.commit(sent)
        creation = created.new_write(b"first", secrets=b"secrets", snapshot=b"snapshot")
        created.store.create(created.id, "game", creation, key, b"receipt")
        doomed.store.delete(doomed.id, doomed.position.write_id, [])
        fresh, rate = StoredTable(no_wait), Rate(1, 1)

    def looks_for_the_deleted(store):
        with pytest.raises(NotFound):
            store.commit(doomed.id, doomed.position, rate, (), (), None)

    # But for the first, each finds its work done by another connection, and writes nothing.
    requests = [
        lambda store: store.create(fresh.id, "game", creation, None, b""),
        lambda store: store.commit(table.id, before, rate, (), [b"key"], sent),
        lambda store: store.commit(table.id, table.position, rate, (), [b"key"], None),
        lambda store: store.commit(table.id, before, rate, (), (), None),
        lambda store: store.create(retried.id, "game", creation, key, b""),
        lambda store: store.delete(doomed.id, doomed.position.write_id, []),
        looks_for_the_deleted,
    ]

    def is_answered(request):
        with closing(Connection(stack.redis.url, wait_replicas=1)) as connection:
            try:
                request(TableStore(connection))
            except Unavailable:
                return False
        return True

    with ThreadPoolExecutor(len(requests)) as pool:
        assert list(pool.map(is_answered, requests)) == [False] * len(requests)
    replica.resume()
    for request in requests:
        eventually(lambda request=request: is_answered(request))
    assert redis_call(replica, "LLEN", table.keys.log) == 2
    assert redis_call(replica, "EXISTS", doomed.keys.head) == 0
    assert redis_call(replica, "KEYS", "*barrier") == []


def test_an_address_that_moves_to_the_new_primary_is_followed(stack, replica):
    with (
        TcpRelay(stack.redis.port) as address,
        closing(Connection(f"redis://127.0.0.1:{address.port}", wait_replicas=1)) as connection,
    ):
        table = StoredTable(connection).create()
        health.probe(connection)
        redis_call(replica, "REPLICAOF", "NO", "ONE")
        redis_call(stack.redis, "REPLICAOF", "127.0.0.1", replica.port)
        address.to_port = replica.port
        eventually(lambda: is_in_sync(replica) and is_in_sync(stack.redis))

        with pytest.raises(Unavailable):
            health.probe(connection)
        table.add(b"two")

        assert redis_call(stack.redis, "LLEN", table.keys.log) == 2
