"""Wounds, given and healed by the GM (EG-23) or taken in a fall (EG-6)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from theurgy.core.records import Id, Name, about, asked, within
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.ids import ChosenId, by_id, dropping, look_up
from theurgy.games.contract.offers import (
    Constraint,
    Named,
    Offer,
    among,
    between,
    only,
    suggested,
    worded,
)
from theurgy.games.enemy_gods import limits
from theurgy.games.enemy_gods.heroes.pools import successes_in, throw
from theurgy.games.enemy_gods.inputs import HeroId, Why
from theurgy.games.enemy_gods.limits import Ids, Rank, has_room, require_room
from theurgy.games.enemy_gods.pool_parts import (
    Pool,
    PoolPart,
    dice,
    modified,
    require_rollable,
    size_of,
)
from theurgy.games.enemy_gods.sheets import Hero, Modifier, Wound
from theurgy.games.enemy_gods.state import Events, SessionAction, World

_MOST_FEET = 1_000_000


def new_wounds(
    ctx: ActionContext,
    hero: Hero,
    count: int,
    name: str,
    penalty: int,
    *,
    first_id: str | None = None,
) -> tuple[Wound, ...]:
    taken = {wound.id for wound in hero.wounds}
    wounds: list[Wound] = []
    for _ in range(count):
        wound_id = ctx.new_id("wound", None if wounds else first_id, taken)
        taken.add(wound_id)
        wounds.append(Wound(id=wound_id, name=name, penalty=penalty))
    return tuple(wounds)


def wounds_from(
    world: World, ctx: ActionContext, hero: Hero, roll: Roll, name: str
) -> tuple[Wound, ...]:
    count = successes_in(roll) * world.options.wounds_per_success
    return new_wounds(ctx, hero, count, name, world.options.wound_penalty)


def wounded(world: World, hero_id: str, wounds: tuple[Wound, ...]) -> World:
    return world.with_hero(hero_id, wounds=world.heroes[hero_id].wounds + wounds)


def _woundable(world: World) -> Constraint:
    return among(hero for hero in world.living if has_room(hero.wounds))


class Wounded(Event[World]):
    """The GM records Wounds."""

    hero_id: Id
    wounds: tuple[Wound, ...]
    reason: str

    def apply(self, state: World) -> World:
        return wounded(state, self.hero_id, self.wounds)


class GiveWounds(Action[World]):
    """Record Wounds, from a contest or from a fall that the GM simply judges."""

    action = "wound"
    label = "Give Wounds"
    verb = "Give Wounds"
    help = "Record the harm from a fight, a fall or anything else."
    rule = "EG-23"
    who = Who.GM
    group = "correction"
    example = {"hero_id": "isa", "id": "gash", "reason": "A gash from the gate"}

    hero_id: HeroId
    reason: Annotated[
        Name,
        about("It becomes the name of each Wound."),
        asked("Cause", "It becomes the name of each Wound."),
    ]
    count: Annotated[int, within(1, 100), asked("How many Wounds")] = 1
    penalty: Annotated[
        Rank | None,
        about("Dice for each. By default, `wound_penalty`."),
        asked("Dice that each costs", rare=True),
    ] = None
    id: Annotated[ChosenId, about("For the first of the Wounds. Unique on its sheet.")] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=_woundable(state), penalty=suggested(state.options.wound_penalty))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_room(hero, hero.wounds, "Wounds")
        penalty = state.options.wound_penalty if self.penalty is None else self.penalty
        wounds = new_wounds(ctx, hero, self.count, self.reason, penalty, first_id=self.id)
        summary = f"{hero.name} takes {counted(self.count, 'Wound')}: {self.reason}"
        return [Wounded(summary=summary, hero_id=hero.id, wounds=wounds, reason=self.reason)]


class Healed(Event[World]):
    """Wounds are healed, by the GM or by a miracle."""

    hero_id: Id
    wound_ids: tuple[Id, ...]
    reason: str

    def apply(self, state: World) -> World:
        left = dropping(state.heroes[self.hero_id].wounds, *self.wound_ids)
        return state.with_hero(self.hero_id, wounds=left)


def healing(hero: Hero, wound_ids: Sequence[str], reason: str) -> Healed:
    summary = f"{hero.name} is healed of {counted(len(wound_ids), 'Wound')}: {reason}"
    return Healed(summary=summary, hero_id=hero.id, wound_ids=tuple(wound_ids), reason=reason)


class Heal(Action[World]):
    """Heal the named Wounds."""

    action = "heal"
    label = "Heal Wounds"
    verb = "Heal"
    help = "Take Wounds off a sheet, and their penalties with them."
    rule = "EG-23"
    who = Who.GM
    group = "correction"
    example = {"hero_id": "isa", "wound_ids": ["gash"], "reason": "A week of rest"}

    hero_id: HeroId
    wound_ids: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=1_000), asked("Wounds")]
    reason: Why

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.wounds:
                yield Offer(f"Heal {hero.name}", hero_id=only(hero), wound_ids=among(hero.wounds))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_on_sheet(hero, hero.wounds, self.wound_ids, "wound_ids", "Wound")
        return [healing(hero, self.wound_ids, self.reason)]


def require_on_sheet(hero: Hero, lines: Iterable[Named], ids: Ids, field: str, what: str) -> None:
    limits.require_distinct(ids, field)
    held = by_id(lines)
    for each in ids:
        look_up(held, each, field, f"{what} of {hero.name}'s")


class HeroFell(Event[World]):
    """A Hero or an NPC falls, and takes a Wound for each success."""

    hero_id: Id
    feet: int
    pool: Pool
    roll: Roll
    wounds: tuple[Wound, ...]

    def apply(self, state: World) -> World:
        return wounded(state.under_way(), self.hero_id, self.wounds)


class Fall(SessionAction):
    """Roll a fall: one die for each full ten feet, and a Wound for each success."""

    action = "fall"
    label = "Roll a fall"
    verb = "Roll a fall"
    help = "The height gives the dice, and successes are Wounds."
    rule = "EG-6"
    who = Who.GM
    rolls = True
    example = {"hero_id": "bram", "feet": 20}

    hero_id: HeroId
    feet: Annotated[int, within(1, _MOST_FEET), asked("Height, in feet")]
    modifier: Annotated[
        Modifier | None, about("More dice or fewer, and why."), asked("Modifier", rare=True)
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        step = state.options.feet_per_falling_die
        highest = min(_MOST_FEET, (actor.limits.pool_dice + 1) * step - 1)
        rate = f"One die for every {counted(step, 'foot', 'feet')}."
        feet = worded(between(1, highest, initial=step), help=rate)
        yield Offer(hero_id=_woundable(state), feet=feet)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_room(hero, hero.wounds, "Wounds")
        count = self.feet // state.options.feet_per_falling_die
        require_rollable(count, ctx.actor.limits, "feet")
        height = counted(self.feet, "foot", "feet")
        name = f"A fall of {height}"
        part = PoolPart(source="fall", label=name, dice=count)
        pool = modified((part,), self.modifier, ctx.actor.limits)
        roll = throw(ctx, f"{hero.name}'s fall", size_of(pool))
        wounds = wounds_from(state, ctx, hero, roll, name)
        return [
            HeroFell(
                summary=f"{hero.name} falls {height}, rolling {dice(len(roll.dice))}: "
                f"{counted(len(wounds), 'Wound')}",
                hero_id=hero.id,
                feet=self.feet,
                pool=pool,
                roll=roll,
                wounds=wounds,
            )
        ]
