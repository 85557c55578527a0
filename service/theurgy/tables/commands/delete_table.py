"""Deleting a table, for its host or because the operator's retention time has passed."""

import time
from contextlib import suppress

from theurgy.core.problems import NotFound, Unavailable
from theurgy.store.tables import TableStore
from theurgy.tables.commands.caller import Caller, require_host
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.transfer.consistency_check import DAMAGE


def delete_table(repository: TableRepository, caller: Caller) -> None:
    while True:
        cached = repository.read(caller.table_id, caller.token_hash)
        require_host(caller, cached, "delete the table")
        if repository.delete(cached):
            return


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
