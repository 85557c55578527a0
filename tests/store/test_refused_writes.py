"""Lua is not rolled back, so a Redis that refuses writes must stop a script at its first one."""

import os
from contextlib import closing, suppress

import pytest

from testbed.local_cluster import redis_call
from tests.store.stored_table import StoredTable
from theurgy.core.problems import Unavailable
from theurgy.store.keys import SHARDS
from theurgy.store.outbox import Outbox
from theurgy.store.rate_limits import Rate
from theurgy.store.redis.connection import Connection
from theurgy.store.tables import OutboxChange
from theurgy.store.tickets import TicketStore

PAYOUT = [OutboxChange("add_pending", "payout")]


def everything(server):
    return {key: redis_call(server, "DUMP", key) for key in redis_call(server, "KEYS", "*")}


def add_all_parts(table):
    write = table.new_write(
        b"a", b"b", secrets=b"v", snapshot=b"s", receipts={b"k": b"r"}, outbox=PAYOUT
    )
    assert table.attempt(write, buckets=["token"], rate=Rate(10**6, 10**6)) is None


@pytest.mark.parametrize("refusal", ["out of memory", "too few replicas", "read-only"])
def test_no_script_writes_anything_and_tables_can_still_be_read(stack, refusal):
    with closing(Connection(stack.redis.url)) as connection:
        table = StoredTable(connection).create(outbox=PAYOUT)
        before = everything(stack.redis)
        commands = {
            "out of memory": ("CONFIG", "SET", "maxmemory", 1),
            "too few replicas": ("CONFIG", "SET", "min-replicas-to-write", 1),
            "read-only": ("REPLICAOF", "127.0.0.1", stack.redis.port),
        }
        redis_call(stack.redis, *commands[refusal])

        writes = [
            lambda: add_all_parts(table),
            lambda: StoredTable(connection).create(outbox=PAYOUT),
            lambda: table.store.stage(StoredTable(connection).id, 0, [b"entry"]),
            lambda: TicketStore(connection).put(table.id, "ticket", "holder", 60),
            lambda: list(Outbox(connection).claim(range(SHARDS), 60)),
        ]
        for write in writes:
            with pytest.raises(Unavailable):
                write()

        assert table.attempt(buckets=["token"]) is None
        assert everything(stack.redis) == before


def test_a_write_that_fills_redis_lands_whole_and_deleting_makes_room(stack):
    with closing(Connection(stack.redis.url)) as connection:
        table, spare = StoredTable(connection).create(), StoredTable(connection).create()
        room = redis_call(stack.redis, "INFO")["used_memory"] + 500_000
        redis_call(stack.redis, "CONFIG", "SET", "maxmemory", room)

        with suppress(Unavailable):
            for _ in range(100):
                key = os.urandom(8)
                table.add(os.urandom(20_000), os.urandom(20_000), receipts={key: b"receipt"})

        assert 1 < table.position.version < 100
        assert len(table.log()) == table.position.version
        assert table.attempt(receipt_keys=[key]) is None
        redis_call(stack.redis, "CONFIG", "SET", "maxmemory", 1)
        assert spare.store.delete(spare.id, spare.position.write_id, [])
