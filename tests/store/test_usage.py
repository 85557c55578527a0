"""What the operator's commands and the metrics ask of Redis, on one server and on a cluster."""

import os

from tests.store.stored_table import StoredTable
from theurgy.store import usage
from theurgy.store.create_keys import CreateKeyStore
from theurgy.tables.commands.create_keys import add_key, is_valid_key


def test_a_table_is_counted_and_measured(connection):
    before, table = usage.table_count(connection), StoredTable(connection).create()
    table.commit(table.new_write(os.urandom(100_000)))

    assert usage.table_count(connection) == before + 1
    assert 100_000 < usage.table_bytes(connection, table.id) < usage.memory(connection).used_bytes


def test_a_create_key_is_kept(connection):
    store = CreateKeyStore(connection)
    record, key = add_key(store, "Zoë")

    assert record in store.all().values()
    assert is_valid_key(store, key)
