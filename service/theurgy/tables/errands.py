"""Running an errand: a payout or a deadline. It commits like any action, so it counts once."""

from theurgy.games.seats import Actor
from theurgy.problems import NotFound
from theurgy.store.outbox import Outbox
from theurgy.tables.acting import now
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import Change
from theurgy.tables.held import Held
from theurgy.tables.moves import Move, take


def run_errand(clerk: Clerk, outbox: Outbox, table_id: str, key: str) -> None:
    """An errand that is refused, as when a script has run out, stays in the outbox."""

    def plan(held: Held) -> Change | None:
        errand, at = held.errands().get(key), now()
        if errand is None:
            return Change(held.table, held.vault, cleared=[key])
        if errand.due and errand.due > at:
            return None
        nobody = Actor(None, held.table.roster, clerk.limits)
        moved = take(held.rulebook.game, held.table, held.vault, nobody, Move(errand.action), at)
        return Change(moved.table, moved.vault, [moved.entry])

    try:
        clerk.visit(table_id, plan)
    except NotFound:
        outbox.drop(table_id, key)
