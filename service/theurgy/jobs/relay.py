"""Queues the errands that are due, so that a lost job or a dead process only delays one."""

from theurgy.jobs.queues import Queues, job_stem
from theurgy.store.outbox import Outbox

LEASE_SECONDS = 3
"""How long a claimed errand is left alone before it is looked at again."""


def relay(outbox: Outbox, queues: Queues) -> None:
    due = list(outbox.claim_due(LEASE_SECONDS))
    # Behind a long queue an errand is overdue without being lost.
    waiting = queues.waiting_stems() if due else set()
    for table_id, key in due:
        if job_stem(table_id, key) not in waiting:
            queues.enqueue(table_id, key)
