"""Running a scheduled job: a payout or a deadline. It commits like an action, so it counts once."""

from theurgy.core.clock import now
from theurgy.core.problems import NotFound, Problem, Unavailable
from theurgy.store.outbox import Outbox
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.take_actions import decide_as_service
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository, no_change

_POSTPONED_SECONDS = 600


def run_job(repository: TableRepository, outbox: Outbox, table_id: str, key: str) -> None:
    """A job that is refused, as when a script has run out, stays in the outbox."""

    def plan(cached: CachedTable) -> Change:
        job = cached.scheduled_jobs().get(key)
        if job is None:
            return Change(cached.table, cached.secrets, finished_jobs=[key])
        if job.due and job.due > now():
            return no_change(cached)
        return decide_as_service(cached, job.action)

    try:
        repository.commit(table_id, plan)
    except NotFound:
        outbox.drop(table_id, key)


def run_or_postpone(repository: TableRepository, outbox: Outbox, table_id: str, key: str) -> None:
    """Run a job, or postpone it if it is refused.

    The wait can be long, since the commit that adds the faces it lacks makes it due at once.
    """
    try:
        run_job(repository, outbox, table_id, key)
    except Unavailable:
        raise
    except Problem:
        outbox.postpone(table_id, key, _POSTPONED_SECONDS)
        # That commit may have landed just before the job was postponed.
        run_job(repository, outbox, table_id, key)
