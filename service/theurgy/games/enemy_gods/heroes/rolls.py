"""A Hero or an NPC rolls (EG-3)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.records import Id, Text, about, asked, replace, within
from theurgy.dice.roll import Roll
from theurgy.games.contract import ActionContext, Actor, Event
from theurgy.games.contract.offers import Offer, among
from theurgy.games.contract.terms import Terms
from theurgy.games.enemy_gods.constraints import alike, any_of
from theurgy.games.enemy_gods.heroes import pools
from theurgy.games.enemy_gods.heroes.pools import PoolChoice, ways_to_build
from theurgy.games.enemy_gods.inputs import HeroId, listed
from theurgy.games.enemy_gods.pool_parts import Pool, size_of
from theurgy.games.enemy_gods.setup.ownership import own_hero, own_heroes, secret_audience
from theurgy.games.enemy_gods.state import Events, SessionAction, UnmarkedRoll, World

ROLLS_KEPT = 50
"""How many of each Hero's latest unmarked rolls can still become a Moment."""

Tn = Annotated[
    Annotated[int, within(1, 1_000_000)] | None,
    about("The successes needed."),
    asked("Target number", "The successes needed, if the GM has named one.", blank="No target"),
]
MomentValue = Annotated[
    int | None, about("Present when the roll can be marked: its worth as a Defining Moment.")
]


def value_of(roll: Roll) -> int:
    """The sum of the pips on the even dice (EG-13)."""
    return sum([die.value for die in roll.dice if die.kept])


def remembering(world: World, hero_id: str, roll: UnmarkedRoll) -> World:
    kept = (*world.unmarked_rolls.get(hero_id, ())[1 - ROLLS_KEPT :], roll)
    return world.with_unmarked(hero_id, kept)


def after_rolling(
    world: World, hero_id: str, pool: Pool, roll: Roll, value: int | None, *, secret: bool = False
) -> World:
    """A Hero's own roll uses up Inspiration, and may be marked later."""
    world = pools.after_using(world.under_way(), hero_id, pool)
    if value is None:
        return world
    hero = world.heroes[hero_id]
    unmarked = UnmarkedRoll(
        id=roll.id, value=value, place_id=hero.place_id, in_ordeal=hero.flaw_active, secret=secret
    )
    return remembering(world, hero_id, unmarked)


def reveal(world: World, roll_id: str) -> World:
    for hero_id, rolls in world.unmarked_rolls.items():
        if any(each.id == roll_id for each in rolls):
            shown = (replace(each, secret=False) if each.id == roll_id else each for each in rolls)
            return world.with_unmarked(hero_id, shown)
    return world


class HeroRolled(Event[World]):
    """A Hero or an NPC rolls."""

    hero_id: Id
    pool: Pool
    roll: Roll
    tn: int | None = None
    succeeded: Annotated[bool | None, about("Whether the roll met its TN.")] = None
    moment_value: MomentValue = None
    repartee_points: Annotated[int | None, about("Reserve points spent.")] = None
    text: str | None = None

    def apply(self, state: World) -> World:
        if self.repartee_points:
            left = state.heroes[self.hero_id].repartee - self.repartee_points
            state = state.with_hero(self.hero_id, repartee=left)
        secret = self.audience is not None
        return after_rolling(
            state, self.hero_id, self.pool, self.roll, self.moment_value, secret=secret
        )


class MakeRoll(PoolChoice, SessionAction):
    """Roll for a Hero or an NPC that you hold.

    Name one base. Waiting Inspiration is added, and Wounds, poisons and curses are taken off.
    """

    action = "roll"
    label = "Roll"
    verb = "Roll"
    help = "Each even die is a success. Inspiration and penalties are counted for you."
    rule = "EG-3"
    rolls = True
    example = {"hero_id": "isa", "devotion_god_id": "ember"}

    hero_id: HeroId
    tn: Tn = None
    verbal: Annotated[
        bool,
        about("A verbal exchange, which allows bonus and Reserve dice."),
        asked("A verbal exchange", "Bonus dice and Repartee count only in one.", rare=True),
    ] = False
    secret: Annotated[
        bool,
        about("Only you and the GM see it, until it is revealed."),
        asked("Keep it secret", "Only you and the GM see it, until it is revealed.", rare=True),
    ] = False
    text: Annotated[
        Text, about("What is being tried."), asked("What is being tried", rare=True)
    ] = ""

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=among(h for h in own_heroes(state, actor) if not h.knocked_out))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        awake = [hero for hero in own_heroes(state, actor) if not hero.knocked_out]
        ways = (
            (way, hero)
            for hero in awake
            for way in ways_to_build(state, hero, actor.limits, verbal=True)
        )
        for (base, constraints), sharing in alike(ways, lambda each: each[0]):
            heroes = [hero for _, hero in sharing]
            label = f"Roll {base}" + (f" for {heroes[0].name}" if len(heroes) == 1 else "")
            way = base[0].upper() + base[1:] + (f", for {listed(heroes)}" if awake[1:] else "")
            offer = Offer(label, awaited=False, hero_id=any_of(heroes), **dict(constraints))
            yield offer.named(way=way)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return pools.pool_terms(state, offer)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        actor = ctx.actor
        hero = own_hero(state, actor, self.hero_id)
        pools.require_awake(hero)
        chosen = self.parts(state, hero, actor.limits, verbal=self.verbal)
        pool = pools.whole_pool(state, hero, chosen, actor.limits)
        roll = pools.throw(ctx, hero.name, size_of(pool), secret=self.secret)
        summary, succeeded = f"{hero.name} rolls {pools.described(roll)}", None
        if self.tn is not None:
            succeeded = pools.successes_in(roll) >= self.tn
            summary += f", and {'meets' if succeeded else 'misses'} TN {self.tn}"
        return [
            HeroRolled(
                summary=summary,
                audience=secret_audience(actor) if self.secret else None,
                hero_id=hero.id,
                pool=pool,
                roll=roll,
                tn=self.tn,
                succeeded=succeeded,
                moment_value=None if hero.is_npc else value_of(roll),
                repartee_points=self.repartee_points or None,
                text=self.text or None,
            )
        ]
