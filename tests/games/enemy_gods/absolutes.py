"""What the printed rules say can never happen, checked event by event without their code."""

from collections import Counter

from theurgy.games.contract.events import event_type
from theurgy.tables.model.state import TableEvent

NOT_SPENDING = ("correction", "reset", "shrine_income")


def kind_of(event):
    return event_type(type(event).__name__)


def is_protected(world, hero_id):
    hero = world.heroes[hero_id]
    patron = world.gods.get(hero.patron_id)
    least = world.options.protecting_dice
    return patron is not None and patron.divinity.total >= least and not hero.flaw_active


def is_in_a_rivals_town(world, miracle):
    target = world.heroes.get(miracle.hero_id)
    place_id = (target and target.place_id) or miracle.place_id
    builders = {each.god_id for each in world.shrines.values() if each.place_id == place_id}
    return bool(builders) and miracle.god_id not in builders


def overlaps(world, event):
    """Which rules are open at once as this event happens."""
    kind, miracle = kind_of(event), world.miracle
    victim = world.heroes[miracle.hero_id] if miracle and miracle.kind == "killing" else None
    closes = kind in ("intervention_rolled", "intervention_called_off")
    found = {
        "a killing in an ordeal": closes and victim and victim.flaw_active,
        "a payout during a killing": kind == "payout_paid" and victim,
        "a victim protected by the roll": closes and victim and is_protected(world, victim.id),
        "an Apotheosis during a killing": kind == "hero_ascended" and victim,
        "an Apotheosis in an ordeal": kind == "hero_ascended"
        and world.heroes[event.hero_id].flaw_active,
        "a payout in an ordeal": kind == "payout_paid" and any(h.flaw_active for h in world.living),
        "a miracle reaching a rival's town": closes and is_in_a_rivals_town(world, miracle),
    }
    return [name for name, is_found in found.items() if is_found]


class Absolutes:
    def __init__(self):
        self.overlaps = Counter()
        self._payments = {}

    def check(self, before, events, after):
        """For the events of one action, undo apart."""
        world = before
        pools = Counter({god.id: god.divinity.total for god in before.gods.values()})
        for event in events:
            if isinstance(event, TableEvent):
                continue
            self.overlaps.update(overlaps(world, event))
            if kind_of(event) == "hero_died":
                assert not is_protected(world, event.hero_id)
            if kind_of(event) == "intervention_rolled":
                assert not is_in_a_rivals_town(world, world.miracle)
            for hero in world.living:
                assert not (hero.flaw_active and _helps(event, hero)), event
            self._check_refund(world, event)
            for transfer in getattr(event, "transfers", ()):
                pools[transfer.god_id] += transfer.session + transfer.earned
            world = event.apply(world)
        for god in after.gods.values():
            assert god.divinity.total == pools[god.id]
            assert min(god.divinity.session, god.divinity.earned) >= 0
        _check_shrines(after)

    def _check_refund(self, world, event):
        match kind_of(event):
            case "intervention_declared":
                self._payments[event.intervention.id, event.intervention.god_id] = event.transfers
            case "intervention_answered":
                self._payments[event.intervention_id, event.god_id] = event.transfers
            case "intervention_called_off":
                payers = [part.god_id for part in world.miracle.pool if part.paid]
                paid = [t for each in payers for t in self._payments[world.miracle.id, each]]
                owed = [(each.god_id, -each.session, -each.earned) for each in paid]
                assert [(t.god_id, t.session, t.earned) for t in event.transfers] == owed


def _helps(event, hero):
    """Whether the Hero's patron spends anything, or does anything for the Hero."""
    patron_id, kind = hero.patron_id, kind_of(event)
    for each in getattr(event, "transfers", ()):
        is_spent = each.session + each.earned < 0 and each.purpose not in NOT_SPENDING
        if is_spent and each.god_id == patron_id:
            return True
    if kind == "intervention_rolled":
        return event.god_id == patron_id
    if kind in ("advantage_gained", "curse_forgiven"):
        return (event.god_id, event.hero_id) == (patron_id, hero.id)
    if kind in ("hero_rolled", "contest_rolled") and event.hero_id == hero.id:
        return ("inspiration", patron_id) in [(part.source, part.god_id) for part in event.pool]
    return False


def _check_shrines(world):
    visited = {hero.place_id for hero in world.living if hero.patron_id}
    for god in world.gods.values():
        for held in god.divinity.shrines or ():
            shrine = world.shrines[held.shrine_id]
            assert (shrine.god_id, shrine.place_id in visited) == (god.id, True)
    for shrine in world.shrines.values():
        if world.in_session and shrine.place_id in visited:
            assert (shrine.yielded, shrine.unspent_dice) == (True, None)
