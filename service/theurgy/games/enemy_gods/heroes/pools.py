"""How a Hero's pool is made up and rolled (EG-1, EG-3, EG-5). Actions and odds share it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Count, Id, Record, about, asked, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract import ActionContext, counted
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.offers import (
    OMIT,
    Constraint,
    Offer,
    among,
    between,
    fixed,
    one_of,
    required,
)
from theurgy.games.contract.terms import Terms, offered, sentences
from theurgy.games.enemy_gods.limits import Ids, require_distinct
from theurgy.games.enemy_gods.pool_parts import (
    Pool,
    PoolPart,
    dice,
    has_modifier,
    modified,
    require_rollable,
    size_of,
)
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import World
from theurgy.games.enemy_gods.story.sessions import require_repartee

SIDES = 6

Base = Annotated[
    Literal["devotion", "hubris", "number"] | None,
    about("Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others."),
    asked("Base"),
]
DevotionGod = Annotated[
    Id | None, about("The base is the Devotion to this God."), asked("Devotion to")
]
BaseDice = Annotated[
    Count | None, about("The base is this number, which the GM named."), asked("Dice")
]
BonusIds = Annotated[
    Ids,
    about("The bonuses of Advantages and magic items that apply."),
    asked("Advantages that apply"),
]
BonusDice = Annotated[
    Count,
    about("What the GM gave for a verbal exchange."),
    asked("Bonus dice", "What the GM gave for a verbal exchange.", rare=True),
]
ReparteePoints = Annotated[
    Count,
    about("Reserve points to spend on a verbal exchange."),
    asked("Repartee points to spend", "They buy dice in a verbal exchange.", rare=True),
]


def _is_success(face: int) -> bool:
    """Each even face is one success (EG-1)."""
    return face % 2 == 0


def throw(ctx: ActionContext, label: str, count: int, *, secret: bool = False) -> Roll:
    return ctx.roll(count, SIDES, label=label, success=_is_success, secret=secret)


def throw_together(ctx: ActionContext, labels: Iterable[str], pools: Iterable[Pool]) -> list[Roll]:
    rolls = list(zip(labels, map(size_of, pools), strict=True))
    return ctx.roll_together(rolls, SIDES, success=_is_success)


def successes_in(roll: Roll) -> int:
    return roll.successes or 0


def described(roll: Roll) -> str:
    """For summaries: "6 dice: 2 successes"."""
    return f"{dice(len(roll.dice))}: {counted(successes_in(roll), 'success', 'successes')}"


class PoolChoice(Record):
    """What a seat puts into a pool: one base, and whatever adds to it."""

    base: Base = None
    devotion_god_id: DevotionGod = None
    base_dice: BaseDice = None
    bonus_ids: BonusIds = ()
    bonus_dice: BonusDice = 0
    repartee_points: ReparteePoints = 0

    def parts(
        self, world: World, hero: Hero, limits: Limits, *, verbal: bool, at: str = ""
    ) -> Pool:
        """The chosen dice. `at` goes before the name of a field that is wrong."""
        parts = [self._base(world, hero, at)]
        if self.bonus_ids:
            parts += self._advantages(hero, at)
        if self.bonus_dice or self.repartee_points:
            parts += self._wit(world, hero, verbal, at)
        require_rollable(sum([part.dice for part in parts]), limits)
        return tuple(parts)

    def _base(self, world: World, hero: Hero, at: str) -> PoolPart:
        match self.base, self.devotion_god_id, self.base_dice:
            case "devotion" | None, str(god_id), None:
                god = world.god(god_id, f"{at}devotion_god_id")
                label, rank = f"Devotion to {god.name}", hero.devotion_to(god.id)
                return PoolPart(source="devotion", label=label, dice=rank, god_id=god.id)
            case "number" | None, None, int(number):
                return PoolPart(source="number", label="Named by the GM", dice=number)
            case "hubris", None, None:
                return PoolPart(source="hubris", label="Hubris", dice=hero.hubris)
        detail = f"Give exactly one base: {at}devotion_god_id, {at}base_dice, or {at}base 'hubris'."
        message = "Choose one base for the roll: Devotion, Hubris or the GM's number."
        raise BadField(f"{at}base", detail, rule="EG-3", message=message)

    def _advantages(self, hero: Hero, at: str) -> Iterator[PoolPart]:
        require_distinct(self.bonus_ids, f"{at}bonus_ids")
        held = {bonus.id: (advantage, bonus) for advantage, bonus in hero.bonuses}
        for bonus_id in self.bonus_ids:
            advantage, bonus = look_up(held, bonus_id, f"{at}bonus_ids", f"bonus of {hero.name}'s")
            label = f"{advantage.name} ({bonus.name})"
            yield PoolPart(source="advantage", label=label, dice=bonus.dice)

    def _wit(self, world: World, hero: Hero, verbal: bool, at: str) -> Iterator[PoolPart]:
        require_repartee(world)
        options = world.options
        if not verbal:
            detail = "Bonus dice and Reserve points count only in a verbal exchange."
            raise Refusal("EG-5", "not_verbal", detail)
        if self.bonus_dice > options.most_bonus_dice:
            detail = f"The GM gives at most {options.most_bonus_dice}."
            raise BadField(f"{at}bonus_dice", detail, rule="EG-5")
        if self.repartee_points > hero.repartee:
            detail = f"{hero.name} has {counted(hero.repartee, 'point')} in the Reserve."
            raise Refusal("EG-5", "too_little_repartee", detail)
        if self.bonus_dice:
            yield PoolPart(source="bonus", label="Bonus dice", dice=self.bonus_dice)
        if self.repartee_points:
            bought = self.repartee_points * options.dice_per_repartee_point
            yield PoolPart(source="repartee", label="Repartee Reserve", dice=bought)


def penalties(hero: Hero) -> Pool:
    parts = []
    if lost := hero.wounds and sum([wound.penalty for wound in hero.wounds]):
        label = counted(len(hero.wounds), "Wound")
        parts.append(PoolPart(source="wounds", label=label, dice=-lost))
    for poison in hero.poisons:
        if poison.penalty:
            parts.append(PoolPart(source="poison", label=poison.name, dice=-poison.penalty))
    for curse in hero.curses:
        if curse.penalty:
            parts.append(
                PoolPart(source="curse", label="Curse", dice=-curse.penalty, god_id=curse.god_id)
            )
    return tuple(parts)


def inspired(world: World, hero: Hero, parts: Pool, limits: Limits) -> Pool:
    """A pool with the Inspiration that was waiting for it.

    Dice that would pass the limit on a pool go on waiting, so that a gift never blocks a roll.
    """
    for waiting in hero.inspiration:
        taken = min(waiting.dice, limits.pool_dice - sum([part.dice for part in parts]))
        if taken > 0 and not hero.is_cut_off_from(waiting.god_id):
            part = PoolPart(
                source="inspiration",
                label=f"Inspiration from {world.gods[waiting.god_id].name}",
                dice=taken,
                god_id=waiting.god_id,
                paid=waiting.paid,
            )
            parts = (*parts, part)
    return parts


def whole_pool(world: World, hero: Hero, chosen: Pool, limits: Limits) -> Pool:
    return inspired(world, hero, modified(chosen + penalties(hero), hero.modifier, limits), limits)


def adjustments(pool: Iterable[PoolPart]) -> str:
    """For a player: "-2 for 2 Wounds, +3 for Inspiration from Ember"."""
    return ", ".join(f"{part.dice:+} for {part.label}" for part in pool)


def pool_terms(world: World, offer: Offer) -> Terms:
    """The dice of an offer's base, and what is added and taken unasked, if it has one Hero."""
    hero_id, *others = offered(offer, "hero_id")
    if others:
        return Terms()
    hero, told = world.heroes[hero_id], []
    if offered(offer, "base") == ["hubris"]:
        told.append(f"{hero.name}'s Hubris gives {dice(hero.hubris)}.")
    if offered(offer, "base") == ["devotion"]:
        ranks = (f"{e.rank} to {world.gods[e.god_id].name}" for e in hero.devotion if e.rank)
        told.append(f"{hero.name}'s Devotion is {', '.join(ranks) or '0 to every God'}.")
    if unasked := whole_pool(world, hero, (), Limits()):
        told.append(f"The roll takes {adjustments(unasked)}.")
    return Terms(effect=sentences(told))


def after_using(world: World, hero_id: str, pool: Sequence[PoolPart]) -> World:
    """The world once a pool has taken its Inspiration and the GM's modifier."""
    if has_modifier(pool):
        world = world.with_hero(hero_id, modifier=None)
    hero = world.heroes[hero_id]
    if not hero.inspiration:
        return world
    used = {part.god_id: part.dice for part in pool if part.source == "inspiration"}
    if not used:
        return world
    left = [
        replace(each, dice=each.dice - used[each.god_id], paid=0) if each.god_id in used else each
        for each in hero.inspiration
    ]
    return world.with_hero(hero_id, inspiration=tuple(each for each in left if each.dice))


def require_awake(hero: Hero) -> None:
    if hero.knocked_out:
        detail = f"{hero.name} is knocked out, and cannot roll until the GM wakes them."
        raise Refusal("EG-9", "knocked_out", detail)


Constraints = tuple[tuple[str, Constraint], ...]


def ways_to_build(
    world: World, hero: Hero, limits: Limits, *, verbal: bool, least: int = 0
) -> Iterator[tuple[str, Constraints]]:
    """For each kind of base that gives `least` dice or more: its name, and what may be chosen."""
    most, wit = limits.pool_dice, verbal and world.options.repartee
    shared = {
        "devotion_god_id": OMIT,
        "base_dice": OMIT,
        "bonus_ids": one_of(
            (bonus.id, f"{advantage.name}: +{bonus.dice} for {bonus.name}")
            for advantage, bonus in hero.bonuses
        ),
        "bonus_dice": between(0, world.options.most_bonus_dice) if wit else OMIT,
        "repartee_points": between(0, hero.repartee) if wit and hero.repartee else OMIT,
    }

    def way(base: str, name: str, **constraints: Constraint) -> tuple[str, Constraints]:
        return name, tuple({**shared, "base": fixed(base, name), **constraints}.items())

    gods = [god for god in world.gods.values() if least <= hero.devotion_to(god.id) <= most]
    if gods:
        patron_id = hero.patron_id if any(god.id == hero.patron_id for god in gods) else None
        worshipped = replace(among(gods), required=True, initial=patron_id)
        yield way("devotion", "Devotion", devotion_god_id=worshipped)
    if least <= hero.hubris <= most:
        yield way("hubris", "Hubris")
    if least <= most:
        numbers = between(least, most, initial=min(max(least, 3), most))
        yield way("number", "the GM's number", base_dice=required(numbers))
