"""Two sides roll and keep their even dice until one has none (EG-4), and knock-outs (EG-9)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.dice.roll import Roll
from theurgy.games.actions import Action, Who
from theurgy.games.enemy_gods.divinity import dice
from theurgy.games.enemy_gods.holding import own_hero, own_heroes, require_held
from theurgy.games.enemy_gods.pools import (
    Parts,
    PoolChoice,
    inspired,
    require_awake,
    successes_in,
    throw,
    told,
    ways_to_build,
    whole_pool,
)
from theurgy.games.enemy_gods.rolls import MomentValue, after_rolling, value_of
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.turn import Events, Turn
from theurgy.games.enemy_gods.world import (
    Contest,
    ContestKind,
    ContestSide,
    Pool,
    PoolPart,
    World,
    adding,
    look_up,
    size_of,
    without,
)
from theurgy.games.events import Event
from theurgy.games.offers import OMIT, Narrowing, Offer, among, one_of, only
from theurgy.games.play import Play
from theurgy.games.seats import Actor
from theurgy.limits import Limits
from theurgy.problems import BadField, NotYours, Refusal
from theurgy.records import Id, Text, about, replace


def contest_of(world: World, hero_id: str) -> Contest | None:
    for contest in world.contests.values():
        if any(side.hero_id == hero_id for side in contest.sides):
            return contest
    return None


def next_pool(world: World, side: ContestSide, limits: Limits) -> Parts:
    """What a side that has committed would roll now. Penalties count in the first round only."""
    hero = world.heroes[side.hero_id]
    if side.dice is None:
        return whole_pool(world, hero, side.committed or (), limits)
    kept = PoolPart(source="kept", label="Kept from the last round", dice=side.dice)
    return inspired(world, hero, (kept,), limits)


def has_a_say(world: World, actor: Actor, contest: Contest) -> bool:
    holders = (world.heroes[side.hero_id].seat_id for side in contest.sides)
    return actor.is_keeper or any(actor.holds(seat_id) for seat_id in holders)


def title_of(world: World, contest: Contest) -> str:
    return " against ".join(world.heroes[side.hero_id].name for side in contest.sides)


def _choices(world: World, contests: Iterable[Contest]) -> Narrowing:
    return one_of((contest.id, title_of(world, contest)) for contest in contests)


def _own_contest(world: World, actor: Actor, contest_id: str) -> Contest:
    contest = look_up(world.contests, contest_id, "contest_id", "open contest")
    if not has_a_say(world, actor, contest):
        raise NotYours("EG-4", "This contest is for its two sides and the GM. Ask them to.")
    return contest


def _with_contest(world: World, contest: Contest) -> World:
    return replace(world, contests={**world.contests, contest.id: contest})


class ContestStarted(Event[World]):
    """One Hero or NPC challenges another."""

    contest: Contest
    text: str | None = None

    def apply(self, state: World) -> World:
        return replace(state, contests=adding(state.contests, self.contest.id, self.contest))

    def prose(self) -> str | None:
        return self.text


class PoolCommitted(Event[World]):
    """One side of a contest commits its pool."""

    contest_id: Id
    hero_id: Id
    pool: Pool
    repartee_points: int | None = None

    def apply(self, state: World) -> World:
        contest, hero = state.contests[self.contest_id], state.heroes[self.hero_id]
        sides = {side.hero_id: side for side in contest.sides}
        sides[hero.id] = replace(sides[hero.id], committed=self.pool)
        state = state.with_hero(hero.id, repartee=hero.repartee - (self.repartee_points or 0))
        return _with_contest(state, replace(contest, sides=tuple(sides.values())))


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
        return _with_contest(state, replace(contest, rounds=self.round, sides=sides))


class ContestWon(Event[World]):
    """One side has no dice left. The GM records any Wounds."""

    contest_id: Id
    winner_id: Id
    loser_id: Id

    def apply(self, state: World) -> World:
        return replace(state.under_way(), contests=without(state.contests, self.contest_id))


class KnockedOut(Event[World]):
    """A Hero or NPC is knocked out."""

    hero_id: Id

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, knocked_out=True)


def _roll_round(turn: Turn, contest: Contest, pools: list[Parts]) -> bool:
    """Roll both sides once, and say whether the round stands."""
    number = contest.rounds + 1
    heroes = [turn.world.heroes[side.hero_id] for side in contest.sides]
    kept = []
    for hero, pool in zip(heroes, pools, strict=True):
        roll = throw(turn.play, size_of(pool))
        kept.append(successes_in(roll))
        turn.record(
            ContestRolled(
                summary=f"Round {number}: {hero.name} rolls {told(roll)}",
                contest_id=contest.id,
                round=number,
                hero_id=hero.id,
                pool=pool,
                roll=roll,
                moment_value=value_of(roll) if number == 1 and not hero.is_npc else None,
            )
        )
    stands = any(kept)
    outcome = f"{heroes[0].name} keeps {dice(kept[0])} and {heroes[1].name} keeps {kept[1]}"
    turn.record(
        ContestRoundEnded(
            summary=f"Round {number}: {outcome if stands else 'neither keeps a die: roll again'}",
            contest_id=contest.id,
            round=number,
            dice_left=tuple(kept if stands else map(size_of, pools)),
            rolled_again=not stands,
        )
    )
    return stands


def _fight(turn: Turn, contest_id: str, *, to_the_end: bool) -> None:
    while True:
        contest = turn.world.contests[contest_id]
        pools = [next_pool(turn.world, side, turn.play.actor.limits) for side in contest.sides]
        left = [size_of(pool) for pool in pools]
        if not any(left):
            raise both_empty()
        if all(left):
            if not _roll_round(turn, contest, pools):
                continue
            left = [side.dice or 0 for side in turn.world.contests[contest_id].sides]
        if not all(left):
            _declare_winner(turn, contest, challenger_won=left[0] > 0)
            return
        if not to_the_end:
            return


def both_empty() -> Refusal:
    return Refusal("EG-4", "empty_pools", "Both pools are empty. One side needs at least a die.")


def _declare_winner(turn: Turn, contest: Contest, *, challenger_won: bool) -> None:
    challenger, opponent = (turn.world.heroes[side.hero_id] for side in contest.sides)
    winner, loser = (challenger, opponent) if challenger_won else (opponent, challenger)
    summary = f"{winner.name} wins the contest: {loser.name} has no dice left"
    turn.record(
        ContestWon(summary=summary, contest_id=contest.id, winner_id=winner.id, loser_id=loser.id)
    )
    if contest.kind == "knockout" and challenger_won:
        turn.record(KnockedOut(summary=f"{loser.name} is knocked out", hero_id=loser.id))


def _commit(turn: Turn, contest: Contest, hero: Hero, choice: PoolChoice, at: str = "") -> None:
    require_held(turn.play.actor, hero)
    verbal = contest.kind == "verbal"
    parts = choice.parts(turn.world, hero, turn.play.actor.limits, verbal=verbal, at=at)
    turn.record(
        PoolCommitted(
            summary=f"{hero.name} commits {dice(size_of(parts))} to the contest",
            contest_id=contest.id,
            hero_id=hero.id,
            pool=parts,
            repartee_points=choice.repartee_points or None,
        )
    )
    if all(side.committed is not None for side in turn.world.contests[contest.id].sides):
        _fight(turn, contest.id, to_the_end=not contest.round_by_round)


class StartContest(Action[World]):
    """Challenge a Hero or an NPC. The challenger's seat can, and so can the GM.

    Each side's own seat commits its pool, here or with `commit-pool`. The dice are rolled as soon
    as both have.
    """

    action = "start-contest"
    label = "Start a contest"
    rule = "EG-4"
    rolls = True
    example = {
        "id": "duel",
        "hero_id": "isa",
        "opponent_id": "bram",
        "round_by_round": True,
        "pool": {"devotion_god_id": "ember"},
    }

    id: Id | None = None
    hero_id: Annotated[Id, about("The challenger.")]
    opponent_id: Id
    kind: Annotated[
        ContestKind,
        about("In a `knockout` the challenger sneaks up, and a win knocks the opponent out."),
    ] = "physical"
    round_by_round: Annotated[bool, about("Stop after each round, so that Gods can inspire.")] = (
        False
    )
    pool: Annotated[PoolChoice | None, about("The challenger's, if you hold them.")] = None
    opponent_pool: Annotated[PoolChoice | None, about("The opponent's, if you hold them.")] = None
    text: Annotated[Text, about("What is at stake.")] = ""

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        state.require_session()

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        busy = {side.hero_id for contest in state.contests.values() for side in contest.sides}
        free = {hero.id: hero for hero in state.living if not (hero.knocked_out or hero.id in busy)}
        everyone = among(free.values()).choices or ()
        for hero in own_heroes(state, actor, or_as_gm=True):
            if hero.id in free:
                others = tuple([choice for choice in everyone if choice.value != hero.id])
                yield Offer(
                    f"Start a contest for {hero.name}",
                    hero_id=only(hero),
                    opponent_id=Narrowing(choices=others),
                    pool=OMIT,
                    opponent_pool=OMIT,
                )

    def decide(self, state: World, play: Play) -> Events:
        hero = own_hero(state, play.actor, self.hero_id, or_as_gm=True)
        opponent = state.living_hero(self.opponent_id, "opponent_id")
        if opponent.id == hero.id:
            raise BadField("opponent_id", "A contest needs two different sides.", rule="EG-4")
        for each in (hero, opponent):
            require_awake(each)
            if contest_of(state, each.id):
                detail = f"{each.name} is already in a contest. Finish it or call it off."
                raise Refusal("EG-4", "contest_open", detail)
        contest = Contest(
            id=play.new_id("contest", self.id, state.contests),
            kind=self.kind,
            round_by_round=self.round_by_round,
            rounds=0,
            sides=(ContestSide(hero_id=hero.id), ContestSide(hero_id=opponent.id)),
        )
        summary = f"{hero.name} starts a {self.kind} contest against {opponent.name}"
        started = ContestStarted(summary=summary, contest=contest, text=self.text or None)
        turn = Turn(state, play, [started])
        if self.pool is not None:
            _commit(turn, contest, hero, self.pool, "pool.")
        if self.opponent_pool is not None:
            _commit(turn, contest, opponent, self.opponent_pool, "opponent_pool.")
        return turn.events


class CommitPool(PoolChoice, Action[World]):
    """Commit your side's pool to its contest. The second commitment rolls the dice."""

    action = "commit-pool"
    label = "Commit a pool to a contest"
    rule = "EG-4"
    rolls = True
    example = {"hero_id": "bram", "base": "hubris"}

    hero_id: Id

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for contest in state.contests.values():
            for side, other in (contest.sides, contest.sides[::-1]):
                hero = state.heroes[side.hero_id]
                if side.committed is not None or not actor.holds(hero.seat_id):
                    continue
                least = 0
                if other.committed and not size_of(next_pool(state, other, actor.limits)):
                    unchosen = whole_pool(state, hero, (), actor.limits)
                    least = max(0, 1 - sum(part.dice for part in unchosen))
                verbal = contest.kind == "verbal"
                for base, way in ways_to_build(
                    state, hero, actor.limits, verbal=verbal, least=least
                ):
                    label = f"Commit {base} for {hero.name}"
                    yield Offer(label, awaited=True, hero_id=only(hero), **dict(way))

    def decide(self, state: World, play: Play) -> Events:
        hero = own_hero(state, play.actor, self.hero_id)
        contest = contest_of(state, hero.id)
        if contest is None:
            raise Refusal("EG-4", "no_contest", f"{hero.name} is in no contest. Start one first.")
        if any(side.hero_id == hero.id and side.committed for side in contest.sides):
            raise Refusal("EG-4", "already_committed", f"{hero.name}'s pool is already committed.")
        turn = Turn(state, play)
        _commit(turn, contest, hero, self)
        return turn.events


class RollContestRound(Action[World]):
    """Roll the next round of a contest, with any new Inspiration. Either side can, or the GM."""

    action = "roll-contest-round"
    label = "Roll the next round"
    rule = "EG-4"
    rolls = True
    example = {"contest_id": "duel"}

    contest_id: Id
    to_the_end: Annotated[bool, about("Roll every round that is left.")] = False

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        begun = (each for each in state.contests.values() if each.rounds)
        mine = (each for each in begun if has_a_say(state, actor, each))
        yield Offer(awaited=True, contest_id=_choices(state, mine))

    def decide(self, state: World, play: Play) -> Events:
        contest = _own_contest(state, play.actor, self.contest_id)
        if not contest.rounds:
            raise Refusal("EG-4", "pool_not_committed", "Both sides must commit their pools first.")
        turn = Turn(state, play)
        _fight(turn, contest.id, to_the_end=self.to_the_end)
        return turn.events


class ContestCalledOff(Event[World]):
    """A contest ends with no winner."""

    contest_id: Id

    def apply(self, state: World) -> World:
        return replace(state, contests=without(state.contests, self.contest_id))


class ReparteeReturned(Event[World]):
    """Reserve points come back from a contest that was never rolled."""

    hero_id: Id
    points: int

    def apply(self, state: World) -> World:
        held = state.heroes[self.hero_id].repartee
        return state.with_hero(self.hero_id, repartee=held + self.points)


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


class CallOffContest(Action[World]):
    """End a contest with no winner. Either side can before the first roll, and the GM always."""

    action = "call-off-contest"
    label = "Call off a contest"
    rule = "EG-4"
    example = {"contest_id": "duel"}

    contest_id: Id

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        mine = (each for each in state.contests.values() if has_a_say(state, actor, each))
        stoppable = (each for each in mine if actor.is_keeper or not each.rounds)
        yield Offer(contest_id=_choices(state, stoppable))

    def decide(self, state: World, play: Play) -> Events:
        contest = _own_contest(state, play.actor, self.contest_id)
        if contest.rounds and not play.actor.is_keeper:
            raise NotYours("EG-4", "Once dice are rolled, only the GM can call a contest off.")
        return _called_off(state, contest)


class Woke(Event[World]):
    """A Hero or NPC who was knocked out can roll again."""

    hero_id: Id

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, knocked_out=False)


class Wake(Action[World]):
    """Wake a Hero or an NPC who was knocked out."""

    action = "wake"
    label = "Wake someone"
    rule = "EG-9"
    who = Who.GM
    example = {"hero_id": "bram"}

    hero_id: Id

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(hero_id=among(hero for hero in state.living if hero.knocked_out))

    def decide(self, state: World, play: Play) -> Events:
        hero = state.living_hero(self.hero_id)
        if not hero.knocked_out:
            raise Refusal("EG-9", "not_knocked_out", f"{hero.name} is awake.")
        return [Woke(summary=f"{hero.name} wakes", hero_id=hero.id)]
