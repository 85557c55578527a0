"""Random games of either kind that try the rarest legal move, so that they reach odd corners."""

import random
from collections import Counter

from tests.support.playing import PureTable
from tests.support.random_play import play_offer
from theurgy.game_registry import rulebooks
from theurgy.tables.transfer.export_table import export

_SELDOM = ("leave", "remove-seat", "hand-over", "undo", "end-session", "remove-npc", "record-death")


def wander(slug, seed, steps, **body):
    """Gives the table, the seat whose turn it is and its legal actions, before each step."""
    rng = random.Random(seed)
    table = PureTable(rulebooks()[slug].game, dice={"mode": "seeded", "seed": str(seed)}, **body)
    played = Counter()

    def weight(offer):
        name = offer["action"]
        return (0.1 if name in _SELDOM else 1) / (1 + played[name]) ** 2

    for _ in range(steps):
        while len(table.table.roster.players) < 3:
            table.join(f"Player {table.table.version}")
        roster = table.table.roster
        seat = rng.choice([roster.acting_gm_id, rng.choice(roster.participants).id])
        offers = table.view(seat)["legal_actions"]
        yield table, seat, offers
        (offer,) = rng.choices(offers, list(map(weight, offers)))
        played[offer["action"]] += 1
        play_offer(table, seat, offer, rng)
        if rng.random() < 0.2:
            table.wait(5)
            table.run_jobs()


def wandered(slug, seed, steps, **body):
    """A table at the end of its wandering, which owes nothing and whose host is the GM."""
    *_, (table, _, _) = wander(slug, seed, steps, **body)
    table.wait(100 * 86_400)
    table.run_jobs()
    roster = table.table.roster
    if roster.acting_gm_id != roster.host_id:
        table.act("hand-over", role="gm", seat_id=roster.host_id)
    return table


def export_of(table):
    return b"".join(export(table.rulebook, "0" * 24, table.table, None, table.log))
