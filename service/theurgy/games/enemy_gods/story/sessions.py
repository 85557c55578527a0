"""A game session starts by filling the pools, and ends with the Heroes' growth (EG-5, 10, 20)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Count, Id, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.offers import OMIT, Offer, among, one_of
from theurgy.games.contract.pins import pin, require_pinned
from theurgy.games.contract.terms import Terms, sentences
from theurgy.games.enemy_gods.gods.divinity import Transfers, changing, divinity_dice, transferred
from theurgy.games.enemy_gods.heroes.devotion import yet_to_give
from theurgy.games.enemy_gods.inputs import GodId
from theurgy.games.enemy_gods.limits import Ids, require_distinct
from theurgy.games.enemy_gods.sheets import God, LedgerLine, Transfer
from theurgy.games.enemy_gods.state import Events, SessionAction, World


class SessionStarted(Event[World]):
    """A game session starts: session dice are reset, and each ledger opens anew."""

    session_number: int
    transfers: Transfers

    chapter = True

    def apply(self, state: World) -> World:
        state = transferred(state, (each for each in self.transfers if each.purpose == "reset"))
        state = replace(
            state,
            sessions_started=self.session_number,
            in_session=True,
            at_very_start=True,
            gods={god.id: _with_new_ledger(god) for god in state.gods.values()},
            shrines={key: each.at_rest() for key, each in state.shrines.items()},
        )
        return transferred(state, (each for each in self.transfers if each.purpose != "reset"))


def _with_new_ledger(god: God) -> God:
    carried = LedgerLine(purpose="carried_over", dice=god.divinity.total)
    return replace(god, ledger=(carried,) if carried.dice else ())


def _devotion_dice(world: World, god: God) -> Transfer:
    ranks = sum(hero.devotion_to(god.id) for hero in world.living_heroes)
    gain = ranks * world.options.dice_per_devotion
    return Transfer(god_id=god.id, purpose="devotion", session=gain, earned=0)


def _refill(world: World) -> Iterator[Transfer]:
    for god in world.gods.values():
        left = god.divinity.session
        dropped = 0 if world.options.keep_earned_dice else god.divinity.earned
        if left or dropped:
            yield changing(god, "reset", session=-left, earned=-dropped)
        yield _devotion_dice(world, god)


class StartSession(Action[World]):
    """Start a game session. Each God's session dice become the Heroes' total Devotion to it."""

    action = "start-session"
    label = "Start a game session"
    verb = "Start the game session"
    help = "Each God's session dice are filled anew from the Heroes' Devotion."
    rule = "EG-10"
    who = Who.GM
    group = "flow"

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if state.in_session:
            raise Refusal("EG-10", "session_open", "A game session is under way. End it first.")
        if state.start_awaits_payout:
            detail = "A payout is pending, and this table resets earned dice. Wait for it to pay."
            raise Refusal("EG-14", "payout_pending", detail)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=bool(state.living_heroes) and not yet_to_give(state, actor.roster))

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        warnings = []
        if any(hero.devotion_points and hero.seat_id for hero in state.living_heroes):
            warnings.append("Devotion that is still to be given adds no dice to this game session.")
        if not state.options.keep_earned_dice and any(
            g.divinity.earned for g in state.gods.values()
        ):
            warnings.append("By this table's house rule, the Gods lose the dice that they earned.")
        return Terms(warning=sentences(warnings))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        number = state.sessions_started + 1
        started = SessionStarted(
            summary=f"Game session {number} starts",
            session_number=number,
            transfers=tuple(_refill(state)),
        )
        return [started]


class SessionDiceGiven(Event[World]):
    """A God who came late gets this game session's dice."""

    god_id: Id
    transfers: Transfers

    def apply(self, state: World) -> World:
        return transferred(state, self.transfers)


def _has_had_dice(god: God) -> bool:
    return any(line.purpose == "devotion" and line.dice for line in god.ledger)


class GiveSessionDice(SessionAction):
    """Give a God who joined in mid-session the Heroes' total Devotion to it, as session dice.

    Add its Heroes first. It is for any God that Devotion has given no dice in this game session.
    """

    action = "give-session-dice"
    label = "Give a late God its dice"
    verb = "Give session dice"
    help = "A God who joined late gets this game session's dice from the Heroes' Devotion."
    rule = "EG-10"
    who = Who.GM
    group = "flow"
    example = {"god_id": "frost"}

    god_id: GodId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        late = (god for god in state.gods.values() if not _has_had_dice(god))
        due = ((god, _devotion_dice(state, god).session) for god in late)
        yield Offer(god_id=one_of((god.id, god.name, divinity_dice(n)) for god, n in due if n))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = state.god(self.god_id)
        if _has_had_dice(god):
            message = f"{god.name} has had this game session's dice."
            detail = f"{message} Use correct-god to give more."
            raise Refusal("EG-10", "dice_already_given", detail, message=message)
        due = _devotion_dice(state, god)
        if not due.session:
            detail = f"The Heroes' Devotion gives {god.name} no dice. Add its Hero first."
            raise Refusal("EG-10", "no_devotion", detail)
        summary = f"{god.name} gets {divinity_dice(due.session)} for this game session"
        return [SessionDiceGiven(summary=summary, god_id=god.id, transfers=(due,))]


class ReparteeAwarded(Event[World]):
    """The GM adds to a Hero's Repartee Reserve."""

    hero_id: Id
    points: int

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        held = state.heroes[self.hero_id].repartee
        return state.with_hero(self.hero_id, repartee=held + self.points)


class SessionEnded(Event[World]):
    """A game session ends. What waited in it lapses, and Heroes gain Devotion points."""

    session_number: int
    hero_ids: tuple[Id, ...]
    points: int

    ends_session = True

    def apply(self, state: World) -> World:
        heroes = {
            hero.id: replace(hero, inspiration=(), modifier=None) for hero in state.heroes.values()
        }
        for hero_id in self.hero_ids:
            hero = heroes[hero_id]
            heroes[hero_id] = replace(hero, devotion_points=hero.devotion_points + self.points)
        unmarked = state.unmarked_rolls.items()
        return replace(
            state,
            in_session=False,
            at_very_start=False,
            gods={god.id: replace(god, modifier=None) for god in state.gods.values()},
            heroes=heroes,
            flaw_calls={},
            ordeal_moment_ids={},
            unmarked_rolls={each: rolls for each, rolls in unmarked if heroes[each].is_alive},
        )


class EndSession(Action[World]):
    """End the game session. Each living Hero gains Devotion points to give."""

    action = "end-session"
    when_full = True
    label = "End the game session"
    verb = "End the game session"
    help = "Each living Hero gains Devotion points to give."
    warning = (
        "Waiting Inspiration, modifiers and unsprung Flaw calls lapse. The Gods and Heroes carry "
        "over to the next game session."
    )
    irreversible = True
    rule = "EG-20"
    who = Who.GM
    group = "flow"
    example = {"repartee_hero_ids": ["isa"]}

    repartee_hero_ids: Annotated[
        Ids,
        about("The Heroes who gain a Reserve point (EG-5)."),
        asked("Who earned Repartee", "Each adds to their Reserve.", blank="Nobody"),
    ] = ()
    session_number: Annotated[
        Count | None,
        about("If given, the action is refused unless this game session is open."),
        asked("Game session"),
    ] = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if not state.in_session:
            raise Refusal("EG-10", "no_session", "No game session is under way.")
        for hero in state.living:
            if hero.flaw_active:
                detail = f"{hero.name}'s Flaw is active. End the ordeal first."
                raise Refusal("EG-19", "ordeal_open", detail)
        if state.miracle:
            raise Refusal("EG-12", "intervention_open", "An Intervention is open. Close it first.")
        if state.contests:
            raise Refusal("EG-4", "contest_open", "A contest is open. Finish it or call it off.")

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        heroes = among(state.living_heroes) if state.options.repartee else OMIT
        yield Offer(repartee_hero_ids=heroes, session_number=pin(state.sessions_started))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        require_pinned("EG-20", "game session", self.session_number, state.sessions_started)
        require_distinct(self.repartee_hero_ids, "repartee_hero_ids")
        awards = [_award(state, hero_id) for hero_id in self.repartee_hero_ids]
        points = state.options.devotion_points
        ended = SessionEnded(
            summary=f"Game session {state.sessions_started} ends: "
            f"each Hero gains {counted(points, 'Devotion point')}",
            session_number=state.sessions_started,
            hero_ids=tuple(hero.id for hero in state.living_heroes),
            points=points,
        )
        return [*awards, ended]


def require_repartee(world: World) -> None:
    if not world.options.repartee:
        detail = "This table plays without bonus dice and the Repartee Reserve."
        raise Refusal("EG-5", "repartee_off", detail)


def _award(world: World, hero_id: str) -> ReparteeAwarded:
    require_repartee(world)
    hero = world.living_hero(hero_id, "repartee_hero_ids")
    if hero.is_npc:
        raise Refusal("EG-5", "not_a_hero", f"{hero.name} is an NPC. Only Heroes gain a Reserve.")
    points = world.options.repartee_award
    summary = f"{hero.name} gains {counted(points, 'Repartee point')}"
    return ReparteeAwarded(summary=summary, hero_id=hero.id, points=points)
