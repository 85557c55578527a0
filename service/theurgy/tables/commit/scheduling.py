"""What a commit adds to the outbox and takes from it: payouts, deadlines and webhook deliveries."""

import time
from collections.abc import Sequence

from theurgy.games.contract.game import ScheduledJob
from theurgy.store.tables import OutboxChange
from theurgy.tables.commit.cache import CachedTable

WEBHOOK = "webhook"

_RELAY_GRACE_SECONDS = 2
"""How long the relay leaves a new job to the process that committed it."""


def job_key(webhook_id: str) -> str:
    """A webhook's name in the outbox."""
    return f"{WEBHOOK}:{webhook_id}"


def outbox_changes(
    before: CachedTable, after: CachedTable, finished_jobs: Sequence[str]
) -> list[OutboxChange]:
    old, new = before.scheduled_jobs(), after.scheduled_jobs()
    if not (old or new or finished_jobs or before.secrets.webhooks or after.secrets.webhooks):
        return []
    changes = [OutboxChange("remove", key) for key in (*old, *finished_jobs) if key not in new]
    # A job that was refused may have been waiting for new faces, which are among the secrets.
    has_new_secrets = after.secrets is not before.secrets
    changes += [
        _entry(job)
        for key, job in new.items()
        if has_new_secrets or key not in old or old[key].due != job.due
    ]
    webhooks = after.secrets.webhooks if after.table.version > before.table.version else ()
    if has_new_secrets:
        # A webhook that was dropped with its seat or token runs once more, to delete its progress.
        webhooks += tuple(
            each
            for each in before.secrets.webhooks
            if each not in after.secrets.webhooks and job_key(each.id) not in finished_jobs
        )
    return changes + [OutboxChange("add_if_absent", job_key(each.id)) for each in webhooks]


def whole_outbox(cached: CachedTable) -> list[OutboxChange]:
    """Every entry that this table may have."""
    webhooks = cached.secrets.webhooks
    deliveries = (OutboxChange("add_if_absent", job_key(each.id)) for each in webhooks)
    return [*map(_entry, cached.scheduled_jobs().values()), *deliveries]


def _entry(job: ScheduledJob) -> OutboxChange:
    if job.due is None:
        return OutboxChange("add_pending", job.key, time.time() + _RELAY_GRACE_SECONDS)
    # Times are cut to whole seconds, so a deadline is enforced at the end of its second.
    return OutboxChange("schedule", job.key, job.due.timestamp() + 1)
