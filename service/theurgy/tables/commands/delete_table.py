"""Deleting a table, for its host or the operator, or because the retention time has passed."""

import time
from contextlib import suppress

from theurgy.core.problems import NotFound, Unavailable
from theurgy.store.backup.raw_tables import RawTables, is_newer
from theurgy.store.outbox import Outbox
from theurgy.store.tables import TableStore, newer_format
from theurgy.tables.commands.caller import Caller, require_host
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.transfer.consistency_check import DAMAGE


def delete_table(repository: TableRepository, caller: Caller) -> None:
    while True:
        cached = repository.read(caller.table_id, caller.token_hash)
        require_host(caller, cached, "delete the table")
        if repository.delete(cached):
            return


def delete_unread(store: TableStore, raw_tables: RawTables, outbox: Outbox, table_id: str) -> None:
    """For the operator. The table is never loaded, so it may be damaged, huge or busy."""
    try:
        if is_newer(raw_tables.head(table_id)):
            raise newer_format()
    except NotFound:
        if store.last_written(table_id) is None:
            raise
    store.delete(table_id, b"", outbox.keys_of(table_id))


def expire_tables(repository: TableRepository, store: TableStore, idle_seconds: float) -> None:
    """Delete the tables that have not been written for this long."""
    cutoff = time.time() - idle_seconds
    for table_id in store.table_ids(written_before=cutoff):
        # A table that this release cannot read is kept, and must not stop the sweep.
        try:
            with suppress(NotFound, *DAMAGE):
                cached = repository.read(table_id)
                if (store.last_written(table_id) or 0) <= cutoff:
                    repository.delete(cached)
        except Unavailable as problem:
            if problem.code != "newer_format":
                raise
