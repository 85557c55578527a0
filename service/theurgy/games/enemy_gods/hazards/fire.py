"""Burning items wound whoever carries them, round after round (EG-7)."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Name, about, asked, within
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.ids import ChosenId, by_id, dropping
from theurgy.games.contract.offers import OMIT, Offer, among, between, one_of, only, required
from theurgy.games.enemy_gods.hazards.wounds import require_on_sheet, wounded, wounds_from
from theurgy.games.enemy_gods.heroes.pools import throw_together
from theurgy.games.enemy_gods.inputs import HeroId
from theurgy.games.enemy_gods.limits import Ids, has_room, require_room
from theurgy.games.enemy_gods.pool_parts import (
    Pool,
    PoolPart,
    dice,
    modified,
    require_rollable,
)
from theurgy.games.enemy_gods.sheets import Fire, Hero, Modifier, Wound
from theurgy.games.enemy_gods.state import Events, SessionAction, World

_MOST_DICE = 1_000


def _burning_dice(hero: Hero) -> int:
    return sum(fire.dice for fire in hero.fires)


def _require_burning(hero: Hero) -> None:
    if not hero.fires:
        raise Refusal("EG-7", "not_burning", f"Nothing of {hero.name}'s is on fire.")


class FireStarted(Event[World]):
    """An item catches fire."""

    hero_id: Id
    fire: Fire

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, fires=(*state.heroes[self.hero_id].fires, self.fire))


class Ignite(Action[World]):
    """Set one item on fire. Nothing is rolled until the GM calls a round with `burn`."""

    action = "ignite"
    label = "Set an item on fire"
    verb = "Set on fire"
    help = (
        "Something that they wear or carry catches fire. Nothing is rolled until you call a round."
    )
    rule = "EG-7"
    who = Who.GM
    example = {"hero_id": "bram", "id": "cloak", "item": "Cloak", "size": "small"}

    hero_id: HeroId
    id: ChosenId = None
    item: Annotated[Name, asked("What catches fire")]
    size: Annotated[
        Literal["small", "large"] | None,
        about("Small, unless given."),
        asked("Size", blank="Small"),
    ] = None
    dice: Annotated[
        int | None,
        within(1, _MOST_DICE),
        about("For a fire of another size."),
        asked("Dice a round", "For a fire of another size.", blank="By its size", rare=True),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        heroes = [hero for hero in state.living if has_room(hero.fires)]
        room = {hero.id: actor.limits.pool_dice - _burning_dice(hero) for hero in heroes}
        sized = {"small": state.options.small_fire_dice, "large": state.options.large_fire_dice}
        sizes = one_of((size, size.capitalize(), f"{dice(n)} a round") for size, n in sized.items())
        largest = max(sized.values())
        yield Offer(hero_id=among(h for h in heroes if room[h.id] >= largest), size=sizes)
        for hero in heroes:
            if room[hero.id] < largest:
                fitting = required(between(1, room[hero.id]))
                label = f"Set an item of {hero.name}'s on fire"
                yield Offer(label, hero_id=only(hero), size=OMIT, dice=fitting)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_room(hero, hero.fires, "fires")
        if self.size and self.dice:
            raise BadField("dice", "Give a size or a number of dice, not both.", rule="EG-7")
        options = state.options
        sized = options.large_fire_dice if self.size == "large" else options.small_fire_dice
        fire_id = ctx.new_id("fire", self.id, by_id(hero.fires))
        fire = Fire(id=fire_id, name=self.item, dice=self.dice or sized)
        require_rollable(_burning_dice(hero) + fire.dice, ctx.actor.limits)
        summary = f"{hero.name}'s {fire.name} catches fire, at {dice(fire.dice)} a round"
        return [FireStarted(summary=summary, hero_id=hero.id, fire=fire)]


class HeroBurned(Event[World]):
    """One item burns for a round, and gives a Wound for each success."""

    hero_id: Id
    fire_id: Id
    pool: Pool
    roll: Roll
    wounds: tuple[Wound, ...]

    def apply(self, state: World) -> World:
        return wounded(state.under_way(), self.hero_id, self.wounds)


class Burn(SessionAction):
    """Call a round of fire: one roll for each of a Hero's burning items."""

    action = "burn"
    label = "Roll a round of fire"
    verb = "Roll the fire"
    help = "Roll once for each burning item. Successes are Wounds."
    rule = "EG-7"
    who = Who.GM
    rolls = True
    example = {"hero_id": "bram"}

    hero_id: HeroId
    modifier: Annotated[
        Modifier | None,
        about("More dice or fewer for each item, and why."),
        asked("Modifier for each item", rare=True),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        burning = (hero for hero in state.living if hero.fires and has_room(hero.wounds))
        yield Offer(hero_id=among(burning))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        _require_burning(hero)
        require_room(hero, hero.wounds, "Wounds")
        events: Events = []
        parts = [PoolPart(source="fire", label=fire.name, dice=fire.dice) for fire in hero.fires]
        pools = [modified((part,), self.modifier, ctx.actor.limits) for part in parts]
        rolls = throw_together(ctx, (f"{hero.name}'s {fire.name}" for fire in hero.fires), pools)
        for fire, pool, roll in zip(hero.fires, pools, rolls, strict=True):
            wounds = wounds_from(state, ctx, hero, roll, "Burn")
            events.append(
                HeroBurned(
                    summary=f"{hero.name}'s {fire.name} burns, rolling {dice(len(roll.dice))}: "
                    f"{counted(len(wounds), 'Wound')}",
                    hero_id=hero.id,
                    fire_id=fire.id,
                    pool=pool,
                    roll=roll,
                    wounds=wounds,
                )
            )
        return events


class FirePutOut(Event[World]):
    """Items stop burning."""

    hero_id: Id
    fire_ids: tuple[Id, ...]

    def apply(self, state: World) -> World:
        left = dropping(state.heroes[self.hero_id].fires, *self.fire_ids)
        return state.with_hero(self.hero_id, fires=left)


def putting_out(hero: Hero, fire_ids: Sequence[str]) -> FirePutOut:
    summary = f"{hero.name} is rid of {counted(len(fire_ids), 'fire')}"
    return FirePutOut(summary=summary, hero_id=hero.id, fire_ids=tuple(fire_ids))


class PutOutFire(Action[World]):
    """Put out some of a Hero's burning items, or all at once."""

    action = "put-out-fire"
    label = "Put out a fire"
    verb = "Put out"
    help = "Stop some of the burning, or all of it."
    rule = "EG-7"
    who = Who.GM
    example = {"hero_id": "bram", "fire_ids": ["cloak"]}

    hero_id: HeroId
    fire_ids: Annotated[
        Ids, about("With none named, all are put out."), asked("Fires", blank="All of them")
    ] = ()

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.fires:
                label = f"Put out a fire on {hero.name}"
                yield Offer(label, hero_id=only(hero), fire_ids=among(hero.fires))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_on_sheet(hero, hero.fires, self.fire_ids, "fire_ids", "fire")
        _require_burning(hero)
        return [putting_out(hero, self.fire_ids or [fire.id for fire in hero.fires])]
