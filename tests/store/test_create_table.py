"""Staging a log, creating a table on it, and deleting one."""

import os

import pytest

from tests.store.stored_table import StoredTable
from tests.support.processes import eventually
from theurgy.core.problems import NotFound, Unavailable
from theurgy.store import keys
from theurgy.store.tables import OutboxChange, Position
from theurgy.store.tickets import TicketStore


def staged(connection, key=None):
    table = StoredTable(connection, key)
    table.store.stage(table.id, 0, [b"a", b"b"])
    table.store.stage(table.id, 2, [b"c"])
    table.position = Position(b"", 3, b"")
    return table


def last_write(table):
    return table.new_write(b"last", secrets=b"secrets", snapshot=b"snapshot")


def test_a_staged_log_is_no_table_and_expires_until_it_is_created(connection):
    table = staged(connection)
    assert not table.store.exists(table.id)
    assert table.id not in table.store.table_ids()
    assert connection.call("TTL", table.keys.log) > 0

    table.create()

    assert table.log() == [b"a", b"b", b"c", b"first"]
    assert table.id in table.store.table_ids()
    assert connection.call("TTL", table.keys.log) == -1


def test_a_resent_piece_is_staged_once(connection):
    table = staged(connection)
    table.store.stage(table.id, 2, [b"c"])

    assert table.log() == [b"a", b"b", b"c"]


def test_a_log_that_lost_a_piece_is_not_created(connection):
    table = staged(connection)
    table.store.unstage(table.id)
    table.store.stage(table.id, 2, [b"c"])

    with pytest.raises(Unavailable):
        table.create()
    assert not table.store.exists(table.id)


def test_neither_staging_nor_creation_overwrites_a_table(table):
    table.store.stage(table.id, 0, [b"other"])
    with pytest.raises(Unavailable):
        table.create()

    assert table.log() == [b"first"]


def test_a_resent_creation_is_acknowledged_and_a_used_key_gives_its_receipt(connection):
    key = os.urandom(16).hex()
    table, retry = staged(connection, key), staged(connection, key)
    write = last_write(table)

    for _ in range(2):
        assert table.store.create(table.id, "game", write, key, b"receipt") is None
    assert retry.store.create(retry.id, "game", last_write(retry), key, b"other") == b"receipt"

    assert table.log() == [b"a", b"b", b"c", b"last"]
    eventually(lambda: not retry.stored_keys())


def test_deleting_leaves_nothing_and_may_be_resent(connection):
    key = os.urandom(16).hex()
    table = StoredTable(connection, key)
    write = last_write(table)
    table.store.create(table.id, "game", write, key, b"receipt")
    table.position = Position(write.write_id, 1, write.write_id)
    table.add(b"two", receipts={b"key": b"receipt"}, outbox=[OutboxChange("add_pending", "payout")])
    TicketStore(connection).put(table.id, "ticket", "holder", 60)
    assert len(table.stored_keys()) == 4

    for _ in range(2):
        assert table.store.delete(table.id, table.position.write_id, ["payout"])

    assert table.stored_keys() == set()
    assert table.scheduled_jobs() == table.scheduled_jobs(keys.pending) == {}
    assert table.store.last_written(table.id) is None
    assert table.store.creation_receipt(key) is None
    with pytest.raises(NotFound):
        table.add(b"three")


def test_a_table_that_was_written_since_it_was_read_is_not_deleted(table):
    read = table.position
    table.add(b"two")

    assert not table.store.delete(table.id, read.write_id, [])
    assert table.log() == [b"first", b"two"]
