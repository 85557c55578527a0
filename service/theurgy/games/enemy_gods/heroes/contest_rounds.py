"""Both sides roll, and roll their even dice again, until one side has none (EG-4)."""

from collections.abc import Iterator
from typing import Annotated

from theurgy.core.limits import Limits
from theurgy.core.problems import Refusal
from theurgy.core.records import Id, about, replace, without
from theurgy.dice.roll import Roll
from theurgy.games.contract import ActionContext, Event, after
from theurgy.games.enemy_gods.hazards.knockouts import KnockedOut
from theurgy.games.enemy_gods.heroes import pools
from theurgy.games.enemy_gods.heroes.pools import described, successes_in, throw_together
from theurgy.games.enemy_gods.heroes.rolls import MomentValue, after_rolling, value_of
from theurgy.games.enemy_gods.pool_parts import Pool, PoolPart, dice, modified, size_of
from theurgy.games.enemy_gods.state import Contest, ContestSide, Events, World


def next_pool(world: World, side: ContestSide, limits: Limits) -> Pool:
    """What a side that has committed would roll now. Penalties count in the first round only."""
    hero = world.heroes[side.hero_id]
    if side.dice is None:
        return pools.whole_pool(world, hero, side.committed or (), limits)
    kept = PoolPart(source="kept", label="Kept from the last round", dice=side.dice)
    # A side that has kept dice rolls at least one, or a modifier could leave both sides empty.
    modifier = hero.modifier and replace(hero.modifier, dice=max(hero.modifier.dice, 1 - side.dice))
    return pools.inspired(world, hero, modified((kept,), modifier, limits), limits)


class ContestRolled(Event[World]):
    """One side rolls in a round of a contest."""

    contest_id: Id
    round: int
    hero_id: Id
    pool: Pool
    roll: Roll
    moment_value: MomentValue = None

    def apply(self, state: World) -> World:
        if self.contest_id not in state.contests:
            raise KeyError(self.contest_id)
        return after_rolling(state, self.hero_id, self.pool, self.roll, self.moment_value)


class ContestRoundEnded(Event[World]):
    """Both sides have rolled. If neither kept a die, both keep what they had and roll again."""

    contest_id: Id
    round: int
    dice_left: Annotated[tuple[int, ...], about("The challenger's, then the opponent's.")]
    rolled_again: bool

    def apply(self, state: World) -> World:
        contest = state.contests[self.contest_id]
        pairs = zip(contest.sides, self.dice_left, strict=True)
        sides = tuple(replace(side, dice=left) for side, left in pairs)
        return state.with_contest(replace(contest, rounds=self.round, sides=sides))


class ContestWon(Event[World]):
    """One side has no dice left. The GM records any Wounds."""

    contest_id: Id
    winner_id: Id
    loser_id: Id

    def apply(self, state: World) -> World:
        if state.heroes[self.loser_id].modifier:
            # A side that its modifier left with no dice loses without a roll to use it up.
            state = state.with_hero(self.loser_id, modifier=None)
        return replace(state.under_way(), contests=without(state.contests, self.contest_id))


def _round(
    world: World, ctx: ActionContext, contest: Contest, both: list[Pool], *, opening: bool
) -> tuple[Events, bool]:
    """Roll both sides once. Gives the events, and whether the round stands."""
    number = contest.rounds + 1
    heroes = [world.heroes[side.hero_id] for side in contest.sides]
    rolls = throw_together(ctx, (f"{hero.name} in round {number}" for hero in heroes), both)
    kept = [successes_in(roll) for roll in rolls]
    stands = any(kept)
    rolled = [
        ContestRolled(
            summary=f"Round {number}: {hero.name} rolls {described(roll)}",
            contest_id=contest.id,
            round=number,
            hero_id=hero.id,
            pool=pool,
            roll=roll,
            moment_value=value_of(roll) if opening and stands and not hero.is_npc else None,
        )
        for hero, pool, roll in zip(heroes, both, rolls, strict=True)
    ]
    outcome = f"{heroes[0].name} keeps {dice(kept[0])} and {heroes[1].name} keeps {kept[1]}"
    ended = ContestRoundEnded(
        summary=f"Round {number}: {outcome if stands else 'neither keeps a die: roll again'}",
        contest_id=contest.id,
        round=number,
        dice_left=tuple(kept if stands else map(size_of, both)),
        rolled_again=not stands,
    )
    return [*rolled, ended], stands


def fight(world: World, ctx: ActionContext, contest_id: str, *, to_the_end: bool) -> Events:
    events: Events = []
    # A void round is rolled again within the same action, so any earlier action had one stand.
    opening = not world.contests[contest_id].rounds
    while True:
        contest = world.contests[contest_id]
        both = [next_pool(world, side, ctx.actor.limits) for side in contest.sides]
        left = [size_of(pool) for pool in both]
        if not any(left):
            raise both_empty()
        if all(left):
            rolled, stands = _round(world, ctx, contest, both, opening=opening)
            world = after(world, rolled)
            events += rolled
            if not stands:
                continue
            opening = False
            left = [side.dice or 0 for side in world.contests[contest_id].sides]
        if not all(left):
            return [*events, *_victory(world, contest, challenger_won=left[0] > 0)]
        if not to_the_end:
            return events


def both_empty() -> Refusal:
    return Refusal("EG-4", "empty_pools", "Both pools are empty. One side needs at least a die.")


def _victory(world: World, contest: Contest, *, challenger_won: bool) -> Iterator[Event[World]]:
    challenger, opponent = (world.heroes[side.hero_id] for side in contest.sides)
    winner, loser = (challenger, opponent) if challenger_won else (opponent, challenger)
    summary = f"{winner.name} wins the contest: {loser.name} has no dice left"
    yield ContestWon(summary=summary, contest_id=contest.id, winner_id=winner.id, loser_id=loser.id)
    if contest.kind == "knockout" and challenger_won:
        yield KnockedOut(summary=f"{loser.name} is knocked out", hero_id=loser.id)
