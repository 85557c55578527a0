"""Running an errand: a payout or a deadline. It commits like any action, so it counts once."""

from theurgy.core.problems import NotFound
from theurgy.games.contract.seats import Actor
from theurgy.store.outbox import Outbox
from theurgy.tables.actions.decide import Move, decide
from theurgy.tables.commands.take_actions import now
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.unit_of_work import Change


def run_job(repository: TableRepository, outbox: Outbox, table_id: str, key: str) -> None:
    """An errand that is refused, as when a script has run out, stays in the outbox."""

    def plan(cached: CachedTable) -> Change | None:
        job, at = cached.scheduled_jobs().get(key), now()
        if job is None:
            return Change(cached.table, cached.secrets, cleared=[key])
        if job.due and job.due > at:
            return None
        nobody = Actor(None, cached.table.roster, repository.limits)
        moved = decide(
            cached.rulebook.game, cached.table, cached.secrets, nobody, Move(job.action), at
        )
        return Change(moved.table, moved.secrets, [moved.entry])

    try:
        repository.visit(table_id, plan)
    except NotFound:
        outbox.drop(table_id, key)
