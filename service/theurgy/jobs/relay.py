"""The outbox relay: it queues what is due, so a lost RQ job or a dead process is only a delay."""

from theurgy.jobs.queues import Queues, id_prefix
from theurgy.store.outbox import Outbox
from theurgy.store.outbox_watch import OutboxWatch


def relay(watch: OutboxWatch, outbox: Outbox, queues: Queues) -> None:
    due = list(outbox.claim(watch.due_shards(), lease_seconds=3))
    # A job at the back of a long queue is overdue but not lost, so it is not queued again.
    waiting = queues.waiting_id_prefixes() if due else set()
    for table_id, key in due:
        if id_prefix(table_id, key) not in waiting:
            queues.enqueue(table_id, key)
