"""Enough Defining Moments make a Hero a God (EG-21)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.ids import adding
from theurgy.games.contract.offers import Offer, among
from theurgy.games.contract.terms import Terms, sentences
from theurgy.games.enemy_gods.gods.divinity import Transfers, divinity_dice, earning, transferred
from theurgy.games.enemy_gods.gods.wrath import uncursed
from theurgy.games.enemy_gods.hazards.death import out_of_play
from theurgy.games.enemy_gods.hazards.wounds import healing
from theurgy.games.enemy_gods.heroes.contests import withdrawal
from theurgy.games.enemy_gods.inputs import GodId, Sphere
from theurgy.games.enemy_gods.setup.ownership import own_god, own_gods
from theurgy.games.enemy_gods.sheets import God, Hero, new_god
from theurgy.games.enemy_gods.state import Events, Moment, World


class HeroAscended(Event[World]):
    """A Hero leaves play and joins the pantheon, and her patron is rewarded."""

    hero_id: Id
    god: God
    transfers: Transfers

    def apply(self, state: World) -> World:
        state = out_of_play(state, self.hero_id, "ascended").with_unmarked(self.hero_id, ())
        state = replace(state, gods=adding(state.gods, self.god.id, self.god))
        return transferred(state, self.transfers)


class CurseEnded(Event[World]):
    """A curse ends, because its Hero becomes a God."""

    hero_id: Id
    curse_id: Id

    def apply(self, state: World) -> World:
        return uncursed(state, self.hero_id, self.curse_id)


def moments_to_go(world: World, hero: Hero, moments: int) -> int | None:
    """One who has enough already, since the option was lowered, ascends with the next."""
    if hero.is_npc or not hero.is_alive:
        return None
    return max(1, world.options.apotheosis_moments - moments)


def marking(world: World, hero_ids: Iterable[str], *, reveals: bool = False) -> Terms:
    """The terms of a move that gives one of these Heroes a Defining Moment."""
    moments = Counter(each.hero_id for each in world.moments.values())
    heroes = (world.heroes[each] for each in hero_ids)
    warnings = [
        f"With this Defining Moment, {hero.name} would leave play and become a God."
        for hero in heroes
        if moments_to_go(world, hero, moments[hero.id]) == 1
    ]
    if reveals:
        warnings.append("A secret roll that becomes a Defining Moment is shown to everyone.")
    return Terms(warning=sentences(warnings), irreversible=reveals)


def ascension(world: World, ctx: ActionContext, moment: Moment) -> Events:
    """What follows if this Moment, which is marked already, makes its Hero a God."""
    hero, patron = world.heroes[moment.hero_id], world.gods[moment.god_id]
    moments = sum(each.hero_id == hero.id for each in world.moments.values())
    if not hero.is_alive or moments < world.options.apotheosis_moments:
        return []
    god_id = ctx.new_id("god", taken=world.gods) if hero.id in world.gods else hero.id
    gain = world.options.apotheosis_dice
    ascended = HeroAscended(
        summary=f"{hero.name} becomes a God, and {patron.name} gains {divinity_dice(gain)}",
        hero_id=hero.id,
        god=new_god(god_id, hero.name, None, hero.seat_id),
        transfers=earning(patron.id, gain, "apotheosis"),
    )
    return [*withdrawal(world, hero), *_mortality_ending(hero), ascended]


def _mortality_ending(hero: Hero) -> Iterator[Event[World]]:
    """Fires and poisons end as they do for anyone who leaves play."""
    for curse in hero.curses:
        summary = f"A curse on {hero.name} ends with their mortality"
        yield CurseEnded(summary=summary, hero_id=hero.id, curse_id=curse.id)
    if hero.wounds:
        yield healing(hero, [each.id for each in hero.wounds], "Apotheosis")


class SphereNamed(Event[World]):
    """A new God takes a sphere."""

    god_id: Id
    sphere: str

    def apply(self, state: World) -> World:
        return state.with_god(self.god_id, sphere=self.sphere)


class NameSphere(Action[World]):
    """Name the sphere of a Hero who has become a God. Play goes on in the meantime."""

    action = "name-sphere"
    label = "Name a new God's sphere"
    verb = "Name the sphere"
    help = "Say what this new God rules."
    rule = "EG-21"
    example = {"god_id": "isa", "sphere": "daring"}

    god_id: GodId
    sphere: Sphere

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        new = (god for god in own_gods(state, actor) if god.sphere is None)
        yield Offer(awaited=True, god_id=among(new))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = own_god(state, ctx.actor, self.god_id)
        if god.sphere is not None:
            detail = f"{god.name} has a sphere already. The GM can correct it."
            raise Refusal("EG-21", "sphere_named", detail)
        summary = f"{god.name} is now the God of {self.sphere}"
        return [SphereNamed(summary=summary, god_id=god.id, sphere=self.sphere)]
