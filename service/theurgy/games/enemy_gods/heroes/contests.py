"""A contest is started, both sides commit their pools, and it is fought or called off (EG-4)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.core.records import Id, Text, about, asked, labelled, replace, within, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, after
from theurgy.games.contract.ids import ChosenId, adding, look_up
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, fixed, only
from theurgy.games.contract.pins import PinnedId, instance_id, pin, require_pinned
from theurgy.games.contract.terms import Terms
from theurgy.games.enemy_gods.heroes import pools
from theurgy.games.enemy_gods.heroes.contest_rounds import fight, next_pool
from theurgy.games.enemy_gods.heroes.pools import PoolChoice, ways_to_build, whole_pool
from theurgy.games.enemy_gods.inputs import HeroId
from theurgy.games.enemy_gods.pool_parts import Pool, dice, size_of
from theurgy.games.enemy_gods.setup.ownership import is_away, own_hero, own_heroes, require_held
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import (
    Contest,
    ContestKind,
    ContestSide,
    Events,
    SessionAction,
    World,
)
from theurgy.games.enemy_gods.story.sessions import ReparteeAwarded


def contest_of(world: World, hero_id: str) -> Contest | None:
    for contest in world.contests.values():
        if any(side.hero_id == hero_id for side in contest.sides):
            return contest
    return None


def has_a_say(world: World, actor: Actor, contest: Contest) -> bool:
    holders = (world.heroes[side.hero_id].seat_id for side in contest.sides)
    return actor.acts_as_gm or any(actor.holds(seat_id) for seat_id in holders)


def _commits_for(actor: Actor, hero: Hero) -> bool:
    """The GM stands in for a seat that is away, so that no contest waits for it."""
    return actor.holds(hero.seat_id) or (actor.acts_as_gm and is_away(actor.roster, hero.seat_id))


def title_of(world: World, contest: Contest) -> str:
    return " against ".join(world.heroes[side.hero_id].name for side in contest.sides)


def _naming(world: World, contest: Contest) -> dict[str, Constraint]:
    title = title_of(world, contest)
    return {
        "contest_id": fixed(contest.id, title),
        "instance_id": pin(contest.instance_id, title),
    }


def _own_contest(world: World, actor: Actor, contest_id: str, instance: str | None) -> Contest:
    contest = look_up(world.contests, contest_id, "contest_id", "open contest")
    require_pinned("EG-4", "contest", instance, contest.instance_id)
    if not has_a_say(world, actor, contest):
        raise NotYours("EG-4", "This contest is for its two sides and the GM. Ask them to.")
    return contest


class ContestStarted(Event[World]):
    """One Hero or NPC challenges another."""

    contest: Contest
    text: str | None = None

    def apply(self, state: World) -> World:
        return replace(state, contests=adding(state.contests, self.contest.id, self.contest))


class PoolCommitted(Event[World]):
    """One side of a contest commits its pool."""

    contest_id: Id
    hero_id: Id
    pool: Pool
    repartee_points: int | None = None

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        contest, hero = state.contests[self.contest_id], state.heroes[self.hero_id]
        sides = {side.hero_id: side for side in contest.sides}
        sides[hero.id] = replace(sides[hero.id], committed=self.pool)
        state = state.with_hero(hero.id, repartee=hero.repartee - (self.repartee_points or 0))
        return state.with_contest(replace(contest, sides=tuple(sides.values())))


def _commit(
    world: World, ctx: ActionContext, contest: Contest, hero: Hero, choice: PoolChoice, at: str = ""
) -> Events:
    if not _commits_for(ctx.actor, hero):
        require_held(ctx.actor, hero)
    parts = choice.parts(world, hero, ctx.actor.limits, verbal=contest.kind == "verbal", at=at)
    whole = whole_pool(world, hero, parts, ctx.actor.limits)
    unasked = whole[len(parts) :]
    made_up = f" ({size_of(parts)} chosen, {pools.adjustments(unasked)})" if unasked else ""
    committed = PoolCommitted(
        summary=f"{hero.name} commits {dice(size_of(whole))} to the contest{made_up}",
        contest_id=contest.id,
        hero_id=hero.id,
        pool=parts,
        repartee_points=choice.repartee_points or None,
    )
    world = committed.apply(world)
    if any(side.committed is None for side in world.contests[contest.id].sides):
        return [committed]
    return [committed, *fight(world, ctx, contest.id, to_the_end=not contest.round_by_round)]


def _least_base(world: World, hero: Hero, other: ContestSide, limits: Limits) -> int:
    """Against an empty pool, a side must outweigh its penalties: two empty pools are refused."""
    if not other.committed or size_of(next_pool(world, other, limits)):
        return 0
    return max(0, 1 - sum(part.dice for part in whole_pool(world, hero, (), limits)))


def is_deadlocked(world: World, contest: Contest, limits: Limits) -> bool:
    """Whether one side has no dice, and the other has more penalties than any pool outweighs."""
    return any(
        side.committed is None
        and _least_base(world, world.heroes[side.hero_id], other, limits) > limits.pool_dice
        for side, other in (contest.sides, contest.sides[::-1])
    )


def _free(world: World) -> dict[str, Hero]:
    busy = {side.hero_id for contest in world.contests.values() for side in contest.sides}
    return {hero.id: hero for hero in world.living if not (hero.knocked_out or hero.id in busy)}


class StartContest(SessionAction):
    """Challenge a Hero or an NPC. The challenger's seat can, and so can the GM.

    Each side's own seat commits its pool, here or with `commit-pool`. The dice are rolled as soon
    as both have.
    """

    action = "start-contest"
    label = "Start a contest"
    verb = "Start a contest"
    help = "Both sides roll, and roll their even dice again, until one has none left."
    rule = "EG-4"
    rolls = True
    example = {
        "id": "duel",
        "hero_id": "isa",
        "opponent_id": "bram",
        "round_by_round": True,
        "pool": {"devotion_god_id": "ember"},
    }

    id: ChosenId = None
    hero_id: Annotated[Id, about("The challenger."), asked("Challenger")]
    opponent_id: Annotated[Id, asked("Opponent")]
    kind: Annotated[
        ContestKind,
        about("In a `knockout` the challenger sneaks up, and a win knocks the opponent out."),
        asked("Kind", "In a knock-out, the challenger sneaks up on the opponent."),
        labelled(knockout="Knock-out"),
    ] = "physical"
    round_by_round: Annotated[
        bool,
        about("Stop after each round, so that Gods can inspire."),
        asked("Round by round", "Stop after each round, so that Gods can inspire.", rare=True),
    ] = False
    pool: Annotated[
        PoolChoice | None, about("The challenger's, if you hold them."), asked("Challenger's pool")
    ] = None
    opponent_pool: Annotated[
        PoolChoice | None, about("The opponent's, if you hold them."), asked("Opponent's pool")
    ] = None
    text: Annotated[Text, about("What is at stake."), asked("What is at stake", rare=True)] = ""

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        free = _free(state)
        own = [hero for hero in own_heroes(state, actor, or_as_gm=True) if hero.id in free]
        if len(free) > 1:
            yield Offer(hero_id=among(own), opponent_id=among(free.values()))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        free = _free(state)
        everyone = among(free.values()).choices or ()
        for hero in own_heroes(state, actor, or_as_gm=True):
            if hero.id in free:
                others = tuple([choice for choice in everyone if choice.value != hero.id])
                yield Offer(
                    f"Start a contest for {hero.name}",
                    hero_id=only(hero),
                    opponent_id=Constraint(choices=others),
                    pool=OMIT,
                    opponent_pool=OMIT,
                )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = own_hero(state, ctx.actor, self.hero_id, or_as_gm=True)
        opponent = state.living_hero(self.opponent_id, "opponent_id")
        if opponent.id == hero.id:
            raise BadField("opponent_id", "A contest needs two different sides.", rule="EG-4")
        for each in (hero, opponent):
            pools.require_awake(each)
            if contest_of(state, each.id):
                detail = f"{each.name} is already in a contest. Finish it or call it off."
                raise Refusal("EG-4", "contest_open", detail)
        contest = Contest(
            id=ctx.new_id("contest", self.id, state.contests),
            kind=self.kind,
            round_by_round=self.round_by_round,
            rounds=0,
            sides=(ContestSide(hero_id=hero.id), ContestSide(hero_id=opponent.id)),
            instance_id=instance_id("contest", ctx.version),
        )
        summary = f"{hero.name} starts a {self.kind} contest against {opponent.name}"
        events: Events = [ContestStarted(summary=summary, contest=contest, text=self.text or None)]
        sides = (hero, self.pool, "pool."), (opponent, self.opponent_pool, "opponent_pool.")
        for each, choice, at in sides:
            if choice is not None:
                events += _commit(after(state, events), ctx, contest, each, choice, at)
        return events


class CommitPool(PoolChoice, Action[World]):
    """Commit your side's pool to its contest. The second commitment rolls the dice.

    The GM can commit for a seat that is away.
    """

    action = "commit-pool"
    label = "Commit a pool to a contest"
    verb = "Commit a pool"
    help = "Choose your side's dice. They are rolled once both sides have chosen."
    rule = "EG-4"
    rolls = True
    example = {"hero_id": "bram", "base": "hubris"}

    hero_id: HeroId
    contest_id: PinnedId = None
    instance_id: PinnedId = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for contest in state.contests.values():
            for side, other in (contest.sides, contest.sides[::-1]):
                hero = state.heroes[side.hero_id]
                if side.committed is not None or not _commits_for(actor, hero):
                    continue
                least = _least_base(state, hero, other, actor.limits)
                verbal = contest.kind == "verbal"
                named = _naming(state, contest)
                named["contest_id"] = pin(contest.id, title_of(state, contest))
                for base, way in ways_to_build(
                    state, hero, actor.limits, verbal=verbal, least=least
                ):
                    label = f"Commit {base} for {hero.name}"
                    offer = Offer(label, awaited=True, hero_id=only(hero), **named, **dict(way))
                    yield offer.named(way=f"{base[0].upper()}{base[1:]}, for {hero.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return pools.pool_terms(state, offer)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = own_hero(state, ctx.actor, self.hero_id, or_as_gm=True)
        contest = contest_of(state, hero.id)
        if contest is None:
            raise Refusal("EG-4", "no_contest", f"{hero.name} is in no contest. Start one first.")
        require_pinned("EG-4", "contest", self.contest_id, contest.id)
        require_pinned("EG-4", "contest", self.instance_id, contest.instance_id)
        if any(side.hero_id == hero.id and side.committed for side in contest.sides):
            raise Refusal("EG-4", "already_committed", f"{hero.name}'s pool is already committed.")
        return _commit(state, ctx, contest, hero, self)


class RollContestRound(Action[World]):
    """Roll the next round of a contest, with any new Inspiration. Either side can, or the GM."""

    action = "roll-contest-round"
    label = "Roll the next round"
    verb = "Roll the round"
    help = "Both sides roll the dice that they kept, with any new Inspiration."
    rule = "EG-4"
    rolls = True
    example = {"contest_id": "duel"}

    contest_id: Annotated[Id, asked("Contest")]
    to_the_end: Annotated[
        bool, about("Roll every round that is left."), asked("Roll every round that is left")
    ] = False
    instance_id: PinnedId = None
    round: Annotated[
        Annotated[int, within(1, 1_000_000)] | None,
        about("If given, the action is refused unless this is the next round."),
        asked("Round"),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for each in state.contests.values():
            if each.rounds and has_a_say(state, actor, each):
                offer = Offer(awaited=True, round=pin(each.rounds + 1), **_naming(state, each))
                yield offer.named(way=title_of(state, each))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        contest = _own_contest(state, ctx.actor, self.contest_id, self.instance_id)
        require_pinned("EG-4", "round", self.round, contest.rounds + 1)
        if not contest.rounds:
            raise Refusal("EG-4", "pool_not_committed", "Both sides must commit their pools first.")
        return fight(state, ctx, contest.id, to_the_end=self.to_the_end)


class ContestCalledOff(Event[World]):
    """A contest ends with no winner."""

    contest_id: Id

    def apply(self, state: World) -> World:
        return replace(state, contests=without(state.contests, self.contest_id))


class ReparteeReturned(ReparteeAwarded):
    """Reserve points come back from a contest that was never rolled."""

    is_bookkeeping = True


def _called_off(world: World, contest: Contest) -> Events:
    summary = f"The contest of {title_of(world, contest)} is called off"
    events: Events = [ContestCalledOff(summary=summary, contest_id=contest.id)]
    for side in () if contest.rounds else contest.sides:
        bought = sum(part.dice for part in side.committed or () if part.source == "repartee")
        if points := bought // world.options.dice_per_repartee_point:
            summary = f"{world.heroes[side.hero_id].name} takes back the unrolled Repartee"
            events.append(ReparteeReturned(summary=summary, hero_id=side.hero_id, points=points))
    return events


def withdrawal(world: World, hero: Hero) -> Events:
    """Call off the contest of someone who can no longer roll."""
    contest = contest_of(world, hero.id)
    return _called_off(world, contest) if contest else []


def _may_call_off(world: World, actor: Actor, contest: Contest) -> bool:
    challenger = world.heroes[contest.sides[0].hero_id]
    return actor.acts_as_gm or (actor.holds(challenger.seat_id) and not contest.rounds)


class CallOffContest(Action[World]):
    """End a contest with no winner. The challenger can until it is rolled, and the GM always."""

    action = "call-off-contest"
    label = "Call off a contest"
    verb = "Call off"
    help = "End the contest with no winner."
    when_full = True
    rule = "EG-4"
    example = {"contest_id": "duel"}

    contest_id: Annotated[Id, asked("Contest")]
    instance_id: PinnedId = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for each in state.contests.values():
            if _may_call_off(state, actor, each):
                awaited = actor.acts_as_gm and is_deadlocked(state, each, actor.limits)
                offer = Offer(awaited=awaited, **_naming(state, each))
                yield offer.named(way=title_of(state, each))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        contest = _own_contest(state, ctx.actor, self.contest_id, self.instance_id)
        if not _may_call_off(state, ctx.actor, contest):
            detail = "Only the GM can call a contest off, or its challenger before dice are rolled."
            raise NotYours("EG-4", detail)
        return _called_off(state, contest)
