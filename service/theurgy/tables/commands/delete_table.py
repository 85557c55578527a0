"""Deleting a table, for its host or because the operator's retention time has passed."""

import time
from collections.abc import Callable
from contextlib import suppress

from theurgy.core.problems import NotFound, Unavailable
from theurgy.tables.commands.caller import Caller, require_host
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.unit_of_work import job_key
from theurgy.tables.transfer.consistency_check import DAMAGE


def delete_table(repository: TableRepository, caller: Caller) -> None:
    def allowed(cached: CachedTable) -> bool:
        require_host(caller, cached, "delete the table")
        return True

    _delete(repository, caller.table_id, allowed, caller.token_hash)


def expire_tables(repository: TableRepository, idle_seconds: float) -> int:
    """Delete the tables that have not been written for this long. Gives how many."""
    cutoff = time.time() - idle_seconds

    def is_idle(cached: CachedTable) -> bool:
        return (repository.store.last_written(cached.table_id) or 0) <= cutoff

    deleted = 0
    for table_id in repository.store.table_ids(written_before=cutoff):
        # A table that this release cannot read is kept, and must not stop the sweep.
        try:
            with suppress(NotFound, *DAMAGE):
                deleted += _delete(repository, table_id, is_idle)
        except Unavailable as problem:
            if problem.code != "newer_format":
                raise
    return deleted


def _delete(
    repository: TableRepository,
    table_id: str,
    allowed: Callable[[CachedTable], bool],
    token_hash: str | None = None,
) -> bool:
    while allowed(cached := repository.visit(table_id, token_hash=token_hash).cached):
        scheduled_jobs = [
            *cached.scheduled_jobs(),
            *(job_key(hook.id) for hook in cached.secrets.webhooks),
        ]
        if repository.store.delete(table_id, cached.position.write_id, scheduled_jobs):
            return True
    return False
