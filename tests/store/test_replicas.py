"""A primary that is reached by its address: no one is told of anything that only it has."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import msgspec
import pytest

from testbed.local_cluster import FAST_REPLICATION, is_in_sync, redis_call
from tests.store.stored_table import StoredTable
from tests.support.processes import Redis, eventually
from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import keys
from theurgy.store.backup.raw_tables import RawTables
from theurgy.store.create_keys import CreateKey, CreateKeyStore
from theurgy.store.rate_limits import Rate
from theurgy.store.redis import health, replicas
from theurgy.store.redis.connection import Connection
from theurgy.store.summaries import SummaryStore
from theurgy.store.tables import TableStore
from theurgy.store.tickets import TicketStore
from theurgy.webhooks.store import DeliveryStore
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
    with closing(Connection(stack.redis.url, wait_replicas=0)) as no_wait:
        table, doomed = StoredTable(no_wait).create(), StoredTable(no_wait).create()
        created, retried = StoredTable(no_wait, key), StoredTable(no_wait, key)
        backed_up = RawTables(no_wait).head(table.id)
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

    def on_connection(request):
        return lambda store: request(store._connection)

    restored = msgspec.structs.replace(backed_up, table_id=keys.new_table_id(), log_length=0)
    create_key = CreateKey(id="id", name="name", created_at=datetime.now(UTC))
    requests = [
        lambda store: store.create(fresh.id, "game", creation, None, b""),
        lambda store: store.stage(keys.new_table_id(), 0, [b"entry"]),
        on_connection(lambda c: RawTables(c).restore(restored, ())),
        on_connection(lambda c: CreateKeyStore(c).put({"digest": create_key})),
        on_connection(lambda c: TicketStore(c).put(table.id, "ticket", "holder", 60)),
        on_connection(lambda c: DeliveryStore(c).take(table.id, "webhook", "sender", 1)),
        # These write nothing. They read, or find their work done by another connection.
        on_connection(lambda c: CreateKeyStore(c).all()),
        on_connection(lambda c: SummaryStore(c).look_up([(doomed.id, "hash", "seat")], None)),
        lambda store: store.creation_receipt(key),
        lambda store: store.entries(table.id, 2, 2),
        lambda store: store.commit(table.id, before, rate, (), [b"key"], sent),
        lambda store: store.commit(table.id, table.position, rate, (), [b"key"], None),
        lambda store: store.commit(table.id, before, rate, (), (), None),
        lambda store: store.create(retried.id, "game", creation, key, b""),
        lambda store: store.delete(doomed.id, doomed.position.write_id, []),
        looks_for_the_deleted,
    ]

    def is_answered(request):
        with closing(Connection(stack.redis.url)) as connection:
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
        closing(Connection(f"redis://127.0.0.1:{address.port}")) as connection,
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


def test_a_replica_that_disconnects_is_expected_for_a_while(stack, replica, monkeypatch):
    with closing(Connection(stack.redis.url)) as connection:
        table = StoredTable(connection).create()
        redis_call(replica, "REPLICAOF", "NO", "ONE")

        with pytest.raises(Unavailable):
            table.commit(write := table.new_write(b"two"))
        monkeypatch.setattr(replicas, "_FAILOVER_SECONDS", 0)
        table.commit(write)


def test_a_server_that_gains_a_replica_is_noticed(stack, request, monkeypatch):
    monkeypatch.setattr(replicas, "_RECHECK_SECONDS", 0)
    with closing(Connection(stack.redis.url)) as connection:
        table = StoredTable(connection).create()
        request.getfixturevalue("replica").pause()

        with pytest.raises(Unavailable):
            table.add(b"two")


def test_a_server_with_no_replica_is_sent_only_the_scripts(stack, monkeypatch):
    monkeypatch.setattr(replicas, "_RECHECK_SECONDS", 3600)
    with closing(Connection(stack.redis.url)) as connection, stack.redis.client() as server:
        table = StoredTable(connection).create()
        table.add(b"two")
        server.config_resetstat()
        for _ in range(10):
            table.add(b"more")
        sent = server.info("commandstats")

    assert sent["cmdstat_evalsha"]["calls"] == 10
    assert not {f"cmdstat_{name}" for name in ("eval", "wait", "info", "role")} & sent.keys()
