"""Deleting a table, for its host or because the operator's retention time has passed."""

import time
from collections.abc import Callable
from contextlib import suppress

from theurgy.problems import NotFound, Unavailable
from theurgy.tables.audit import DAMAGE
from theurgy.tables.callers import Caller, require_host
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import errand_key
from theurgy.tables.held import Held


def delete_table(clerk: Clerk, caller: Caller) -> None:
    def allowed(held: Held) -> bool:
        require_host(caller, held, "delete the table")
        return True

    _delete(clerk, caller.table_id, allowed, caller.token_hash)


def expire_tables(clerk: Clerk, idle_seconds: float) -> int:
    """Delete the tables that have not been written for this long. Gives how many."""
    cutoff = time.time() - idle_seconds

    def is_idle(held: Held) -> bool:
        return (clerk.store.last_written(held.table_id) or 0) <= cutoff

    deleted = 0
    for table_id in clerk.store.table_ids(written_before=cutoff):
        # A table that this release cannot read is kept, and must not stop the sweep.
        try:
            with suppress(NotFound, *DAMAGE):
                deleted += _delete(clerk, table_id, is_idle)
        except Unavailable as problem:
            if problem.code != "newer_format":
                raise
    return deleted


def _delete(
    clerk: Clerk, table_id: str, allowed: Callable[[Held], bool], token_hash: str | None = None
) -> bool:
    while allowed(held := clerk.visit(table_id, token_hash=token_hash).held):
        errands = [*held.errands(), *(errand_key(hook.id) for hook in held.vault.webhooks)]
        if clerk.store.delete(table_id, held.position.stamp, errands):
            return True
    return False
