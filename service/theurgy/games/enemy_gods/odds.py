"""The exact odds of a roll, before committing to it. Pools are built as the actions build them."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from theurgy.core.problems import BadField
from theurgy.core.records import Count, Id, Record, about, within
from theurgy.dice import odds
from theurgy.games.contract import Actor
from theurgy.games.contract.queries import Query, ReadEvents
from theurgy.games.enemy_gods.gods.divinity import MOST_SPENT, Spend
from theurgy.games.enemy_gods.gods.help_or_hinder import open_miracle
from theurgy.games.enemy_gods.gods.interventions import Kind, bought, tn_of, unit_price
from theurgy.games.enemy_gods.gods.wrath import find_curse, tn_to_curse, wrath_bought
from theurgy.games.enemy_gods.heroes import pools
from theurgy.games.enemy_gods.heroes.contest_rounds import both_empty, next_pool
from theurgy.games.enemy_gods.heroes.contests import contest_of
from theurgy.games.enemy_gods.heroes.pools import PoolChoice, whole_pool
from theurgy.games.enemy_gods.heroes.rolls import Tn
from theurgy.games.enemy_gods.pool_parts import Pool, PoolPart, require_rollable, size_of
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import World


class Chance(Record):
    """How likely something is."""

    probability: Annotated[float, about("From 0 to 1: the nearest float to the exact value.")]
    fraction: Annotated[
        str | None, about("In lowest terms, such as `11/32`. Absent past 2,000 dice.")
    ] = None


def _chance(exact: Fraction) -> Chance:
    return Chance(probability=float(exact), fraction=f"{exact.numerator}/{exact.denominator}")


def _reaching(tn: int, dice: int) -> Chance:
    if dice > odds.EXACT_UP_TO:
        return Chance(probability=odds.at_least_of_many(tn, dice))
    return _chance(odds.at_least(tn, dice))


class RollOdds(Record):
    """What a pool is likely to roll."""

    pool: Pool
    dice: int
    expected_successes: float
    tn: int | None = None
    chance: Annotated[Chance | None, about("Of meeting the TN.")] = None
    at_least: Annotated[
        tuple[float, ...] | None,
        about("The chance of at least 0, 1, 2... successes. Absent past 2,000 dice."),
    ] = None


def _odds_of(pool: Pool, tn: int | None) -> RollOdds:
    dice = size_of(pool)
    return RollOdds(
        pool=pool,
        dice=dice,
        expected_successes=dice / 2,
        tn=tn,
        chance=None if tn is None else _reaching(tn, dice),
        at_least=tuple(odds.at_least_each(dice)) if dice <= odds.EXACT_UP_TO else None,
    )


def _chosen_pool(world: World, actor: Actor, hero: Hero, choice: PoolChoice, at: str = "") -> Pool:
    chosen = choice.parts(world, hero, actor.limits, verbal=True, at=at)
    return whole_pool(world, hero, chosen, actor.limits)


class GetRollOdds(PoolChoice, Query[World]):
    """The odds of a roll made now, with the Hero's waiting Inspiration and penalties."""

    path = "odds/roll"
    name = "get-roll-odds"
    label = "Odds of a roll"
    answers = RollOdds
    example = {"hero_id": "isa", "devotion_god_id": "ember", "tn": 2}

    hero_id: Id
    tn: Tn = None

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> RollOdds:
        return _odds_of(_chosen_pool(state, actor, state.living_hero(self.hero_id), self), self.tn)


class SideOdds(Record):
    """One side's prospects in a contest."""

    hero_id: Id
    pool: Pool
    dice: int
    chance: Annotated[Chance, about("Of winning, if no God inspires on the way.")]


class ContestOdds(Record):
    """Who is likely to win a contest."""

    hero: SideOdds
    opponent: SideOdds


class GetContestOdds(PoolChoice, Query[World]):
    """The odds of a contest between two sides.

    For a side that has committed a pool to an open contest, name no base to use what it has now.
    """

    path = "odds/contest"
    name = "get-contest-odds"
    label = "Odds of a contest"
    answers = ContestOdds
    example = {
        "hero_id": "isa",
        "devotion_god_id": "ember",
        "opponent_id": "bram",
        "opponent_base": "hubris",
    }

    hero_id: Id
    opponent_id: Id
    opponent_base: pools.Base = None
    opponent_devotion_god_id: pools.DevotionGod = None
    opponent_base_dice: pools.BaseDice = None
    opponent_bonus_ids: pools.BonusIds = ()
    opponent_bonus_dice: pools.BonusDice = 0
    opponent_repartee_points: pools.ReparteePoints = 0

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> ContestOdds:
        opposing = PoolChoice(
            base=self.opponent_base,
            devotion_god_id=self.opponent_devotion_god_id,
            base_dice=self.opponent_base_dice,
            bonus_ids=self.opponent_bonus_ids,
            bonus_dice=self.opponent_bonus_dice,
            repartee_points=self.opponent_repartee_points,
        )
        hero = state.living_hero(self.hero_id)
        opponent = state.living_hero(self.opponent_id, "opponent_id")
        ours = _side_pool(state, actor, hero, self, "")
        theirs = _side_pool(state, actor, opponent, opposing, "opponent_")
        if not size_of(ours) + size_of(theirs):
            raise both_empty()
        return ContestOdds(hero=_side(hero, ours, theirs), opponent=_side(opponent, theirs, ours))


def _side_pool(world: World, actor: Actor, hero: Hero, choice: PoolChoice, at: str) -> Pool:
    contest = contest_of(world, hero.id)
    if contest and (choice.base, choice.devotion_god_id, choice.base_dice) == (None, None, None):
        for side in contest.sides:
            if side.hero_id == hero.id and side.committed:
                return next_pool(world, side, actor.limits)
    return _chosen_pool(world, actor, hero, choice, at)


def _side(hero: Hero, pool: Pool, rival_pool: Pool) -> SideOdds:
    chance = _chance(odds.outlasts(size_of(pool), size_of(rival_pool)))
    return SideOdds(hero_id=hero.id, pool=pool, dice=size_of(pool), chance=chance)


class GetInterventionOdds(Query[World]):
    """The odds of an Intervention or a killing, whether or not the God can afford it.

    With none of `god_id`, `size`, `spend` and `in_sphere`, they are those of the open one.
    """

    path = "odds/intervention"
    name = "get-intervention-odds"
    label = "Odds of an Intervention"
    answers = RollOdds
    example = {"god_id": "ember", "hero_id": "isa", "size": "small", "spend": 3, "in_sphere": True}

    god_id: Id | None = None
    hero_id: Annotated[Id | None, about("Its target.")] = None
    size: Kind | None = None
    spend: Annotated[Annotated[int, within(1, MOST_SPENT)] | None, about("On the roll itself.")] = (
        None
    )
    in_sphere: bool | None = None
    added: Annotated[Count, about("Suppose that answers add this many dice.")] = 0
    removed: Annotated[Count, about("Suppose that answers remove this many.")] = 0

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> RollOdds:
        pool, tn = self._declared(state, actor)
        if self.added:
            pool = (*pool, PoolPart(source="help", label="If helped", dice=self.added))
        if self.removed:
            pool = (*pool, PoolPart(source="hinder", label="If hindered", dice=-self.removed))
        require_rollable(size_of(pool), actor.limits, "added")
        return _odds_of(pool, tn)

    def _declared(self, world: World, actor: Actor) -> tuple[Pool, int]:
        if self.god_id and self.size and self.spend and self.in_sphere is not None:
            target = world.living_hero(self.hero_id) if self.hero_id else None
            price = unit_price(world, self.in_sphere)
            pool = bought(
                world, world.god(self.god_id), target, self.spend, price, actor.limits, "EG-12"
            )
            return pool, tn_of(world, self.size)
        needed = ("god_id", "size", "spend", "in_sphere")
        missing = [name for name in needed if getattr(self, name) is None]
        if len(missing) < len(needed) or self.hero_id:
            detail = "Give god_id, size, spend and in_sphere, or none to ask about the open one."
            raise BadField(missing[0], detail)
        miracle = open_miracle(world)
        return miracle.pool, miracle.tn


class GetSmitingOdds(Query[World]):
    """The odds that a Smiting lays a curse or, with `curse_id`, that a God lifts one."""

    path = "odds/smiting"
    name = "get-smiting-odds"
    label = "Odds of a Smiting"
    answers = RollOdds
    example = {"god_id": "frost", "hero_id": "isa", "spend": 3}

    god_id: Id
    spend: Spend
    hero_id: Id | None = None
    curse_id: Id | None = None

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> RollOdds:
        if self.hero_id and not self.curse_id:
            hero = state.living_hero(self.hero_id)
            tn = tn_to_curse(state, hero)
        elif self.curse_id and not self.hero_id:
            hero, curse = find_curse(state, self.curse_id)
            tn = curse.strength
        else:
            raise BadField("hero_id", "Name a hero_id to smite or a curse_id to lift, not both.")
        pool = wrath_bought(state, state.god(self.god_id), hero, self.spend, actor.limits)
        return _odds_of(pool, tn)


class GodOdds(Record):
    """What one God's unpaid Moments are likely to pay."""

    god_id: Id
    odds: Annotated[RollOdds, about("In successes: its `tn` is how many earn the dice asked for.")]
    expected_earnings: Annotated[float, about("In Divinity Dice.")]


class PayoutOdds(Record):
    """What the unpaid Moments are likely to pay."""

    gods: tuple[GodOdds, ...]


class GetPayoutOdds(Query[World]):
    """What each God stands to earn from all Moments that have not paid yet."""

    path = "odds/payout"
    name = "get-payout-odds"
    label = "Odds of a payout"
    answers = PayoutOdds
    example = {"tn": 3}

    god_id: Annotated[Id | None, about("Ask about this God only.")] = None
    tn: Annotated[
        Annotated[int, within(1, 100_000_000)] | None,
        about("Give the chance of earning this many or more."),
    ] = None

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> PayoutOdds:
        unpaid: dict[str, list[PoolPart]] = {god_id: [] for god_id in state.gods}
        for moment in state.moments.values():
            if not moment.paid:
                label = f"{state.heroes[moment.hero_id].name}'s Defining Moment"
                unpaid[moment.god_id].append(
                    PoolPart(source="moment", label=label, dice=moment.value)
                )
        asked = [state.god(self.god_id).id] if self.god_id else unpaid
        return PayoutOdds(gods=tuple(self._for(state, each, tuple(unpaid[each])) for each in asked))

    def _for(self, world: World, god_id: str, pool: Pool) -> GodOdds:
        rate = world.options.dice_per_payout_success
        rolled = _odds_of(pool, None if self.tn is None else ceil(self.tn / rate))
        expected = rolled.expected_successes * rate
        return GodOdds(god_id=god_id, odds=rolled, expected_earnings=expected)
