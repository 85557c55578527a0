"""A God calls the Flaw of a rival's Hero, springs it, and the Hero faces an ordeal (EG-19)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import NotYours, Refusal
from theurgy.core.records import Id, Text, about, asked, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.ids import ChosenId, adding, look_up
from theurgy.games.contract.offers import Offer, among, fixed, one_of, only
from theurgy.games.contract.pins import OpenId, PinnedId, instance_id, pin, require_pinned
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.constraints import paired
from theurgy.games.enemy_gods.gods.divinity import Transfers, paying, spending, transferred
from theurgy.games.enemy_gods.heroes.apotheosis import marking
from theurgy.games.enemy_gods.inputs import GodId, HeroId, MomentNote
from theurgy.games.enemy_gods.limits import require_room_for_moment
from theurgy.games.enemy_gods.setup.ownership import own_god, secret_audience, spender, spenders
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Events, FlawCall, UnmarkedRoll, World
from theurgy.games.enemy_gods.story.moments import ROLLS_OFFERED, find_roll, mark, roll_choice, seen


class FlawCalled(Event[World]):
    """A God pays to call a Flaw. If the call is secret, the next event has its target."""

    call: FlawCall
    transfers: Transfers

    def apply(self, state: World) -> World:
        state = replace(state, flaw_calls=adding(state.flaw_calls, self.call.id, self.call))
        return transferred(state, self.transfers)


class FlawTargetChosen(Event[World]):
    """The target of a secret Flaw call."""

    call_id: Id
    hero_id: Id

    def apply(self, state: World) -> World:
        call = replace(state.flaw_calls[self.call_id], hero_id=self.hero_id)
        return replace(state, flaw_calls={**state.flaw_calls, call.id: call})


def knows_target(world: World, actor: Actor, call: FlawCall) -> bool:
    """That of a secret call is known to the GM, and to whoever holds the God."""
    god = world.gods.get(call.god_id)
    return not call.secret or actor.sees((god.seat_id,) if god and god.seat_id else ())


def _knows_calls_of(world: World, actor: Actor, god: God) -> bool:
    """A playing host who acts for a God's seat may not, and what is refused would tell her."""
    calls = (call for call in world.flaw_calls.values() if call.god_id == god.id)
    return all(knows_target(world, actor, call) for call in calls)


def _callers(world: World, actor: Actor) -> list[God]:
    able = (god for god in spenders(world, actor) if god.divinity.total >= world.options.flaw_cost)
    return [god for god in able if _knows_calls_of(world, actor, god)]


def _secret_call(god: God) -> NotYours:
    return NotYours("EG-19", f"{god.name} has a secret call. Ask their player to make this move.")


def _called_by(world: World, god: God) -> set[str | None]:
    # A God is held only to its own calls. A refusal over another's would betray a secret target.
    return {call.hero_id for call in world.flaw_calls.values() if call.god_id == god.id}


def _require_rival(god: God, hero: Hero) -> None:
    if hero.is_npc or hero.patron_id == god.id:
        raise Refusal("EG-19", "not_a_rival_hero", f"{hero.name} is not the Hero of another God.")


class CallFlaw(Action[World]):
    """Call the Flaw of another God's Hero, to spring when you like.

    Only at the very start of a game session: before a roll, other spending, a hazard, travel or
    passing time.
    """

    action = "call-flaw"
    label = "Call a Flaw"
    verb = "Call a Flaw"
    help = (
        "Pay now, and spring the Flaw of another God's Hero when you like. While it is active, "
        "they can be killed."
    )
    warning = "A call that is not sprung in this game session lapses, with no refund."
    rule = "EG-19"
    example = {"id": "dare", "god_id": "frost", "hero_id": "isa", "secret": True}

    id: Annotated[
        ChosenId,
        about("Everyone sees it, so let it not name a secret target."),
        asked(help="Everyone sees it, so let it not name a secret target."),
    ] = None
    god_id: GodId
    hero_id: HeroId
    secret: Annotated[
        bool,
        about("Only you and the GM know the target, until it springs."),
        asked(
            "Keep the target secret",
            "Everyone sees the call. Only you and the GM see whom it is on.",
        ),
    ] = False

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        state.require_session()
        if not state.at_very_start:
            detail = "The story is under way. A Flaw is called at the start of a game session."
            raise Refusal("EG-19", "too_late_to_call", detail)

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods = _callers(state, actor)
        called = {god.id: _called_by(state, god) for god in gods}
        gods, rivals = paired(
            gods, state.living_heroes, lambda g, h: h.patron_id != g.id and h.id not in called[g.id]
        )
        yield Offer(god_id=among(gods), hero_id=among(rivals))

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        cost, heroes = state.options.flaw_cost, state.living_heroes
        for god in _callers(state, actor):
            called = _called_by(state, god)
            rivals = among(h for h in heroes if h.patron_id != god.id and h.id not in called)
            label = f"Call a Flaw as {god.name}, for {cost}"
            yield Offer(label, god_id=only(god), hero_id=rivals).named(way=f"As {god.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return paying(state, offer, state.options.flaw_cost, cls.warning)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god, hero = spender(state, ctx.actor, self.god_id), state.living_hero(self.hero_id)
        _require_rival(god, hero)
        if not _knows_calls_of(state, ctx.actor, god):
            raise _secret_call(god)
        if hero.id in _called_by(state, god):
            detail = f"{god.name} has called {hero.name}'s Flaw already. Spring that call."
            raise Refusal("EG-19", "already_called", detail)
        call = FlawCall(
            id=ctx.new_id("call", self.id, state.flaw_calls),
            god_id=god.id,
            hero_id=None if self.secret else hero.id,
            secret=self.secret,
            instance_id=instance_id("call", ctx.version),
        )
        transfers = spending(god, state.options.flaw_cost, "flaw", "EG-19")
        in_full = f"{god.name} calls {hero.name}'s Flaw"
        if not self.secret:
            return [FlawCalled(summary=in_full, call=call, transfers=transfers)]
        return [
            FlawCalled(
                summary=f"{god.name} calls a Flaw in secret", call=call, transfers=transfers
            ),
            FlawTargetChosen(
                summary=in_full,
                audience=secret_audience(ctx.actor),
                call_id=call.id,
                hero_id=hero.id,
            ),
        ]


class FlawSprung(Event[World]):
    """A Flaw becomes active. The Hero is unprotected, and the patron can spend nothing."""

    call_id: Id
    god_id: Id
    hero_id: Id
    text: str | None = None
    ordeal_id: OpenId

    def apply(self, state: World) -> World:
        # Rolls from an earlier ordeal must not count in this one.
        earlier = state.unmarked_rolls.get(self.hero_id, ())
        unmarked = (replace(roll, in_ordeal=False) for roll in earlier)
        state = state.with_unmarked(self.hero_id, unmarked)
        state = state.with_hero(self.hero_id, flaw_active=True, ordeal_id=self.ordeal_id)
        return replace(
            state,
            flaw_calls=without(state.flaw_calls, self.call_id),
            ordeal_moment_ids={**state.ordeal_moment_ids, self.hero_id: ()},
        )


class SpringFlaw(Action[World]):
    """Spring a Flaw that your God called. It is active until the GM ends the ordeal."""

    action = "spring-flaw"
    label = "Spring a Flaw"
    verb = "Spring the Flaw"
    help = "Begin the Hero's ordeal. It lasts until the GM ends it."
    audience = "Everyone learns whose Flaw it is."
    warning = "Until the ordeal ends, the Hero can be killed and their patron can spend nothing."
    rule = "EG-19"
    rolls = True
    example = {"call_id": "dare", "text": "A stranger bets that she cannot cross the ice."}

    call_id: Annotated[Id, asked("Call")]
    text: Annotated[Text, asked("How it happens")] = ""
    instance_id: PinnedId = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if state.miracle:
            detail = "A Flaw cannot be sprung while a miracle is open. Wait for its roll."
            raise Refusal("EG-19", "intervention_open", detail)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        ready = {hero.id: hero for hero in state.living_heroes if not hero.flaw_active}
        for call in state.flaw_calls.values():
            is_own = actor.holds(state.gods[call.god_id].seat_id)
            hero = ready.get(call.hero_id or "") if knows_target(state, actor, call) else None
            if is_own and hero and hero.patron_id != call.god_id:
                title = f"{state.gods[call.god_id].name}'s call on {hero.name}"
                instance = pin(call.instance_id, title)
                yield Offer(f"Spring {title}", call_id=fixed(call.id, title), instance_id=instance)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        call = look_up(state.flaw_calls, self.call_id, "call_id", "unsprung Flaw call")
        require_pinned("EG-19", "Flaw call", self.instance_id, call.instance_id)
        god = own_god(state, ctx.actor, call.god_id)
        if not knows_target(state, ctx.actor, call):
            raise _secret_call(god)
        if call.hero_id is None:
            raise Refusal("EG-19", "hero_removed", "The Hero whom this call named was removed.")
        hero = state.living_hero(call.hero_id)
        _require_rival(god, hero)
        if hero.flaw_active:
            detail = f"{hero.name}'s Flaw is active already. Wait until the ordeal ends."
            raise Refusal("EG-19", "ordeal_open", detail)
        sprung = FlawSprung(
            summary=f"{god.name} springs {hero.name}'s Flaw",
            call_id=call.id,
            god_id=god.id,
            hero_id=hero.id,
            text=self.text or None,
            ordeal_id=ctx.new_id("ordeal"),
        )
        return [sprung]


class OrdealSurvived(Event[World]):
    """A Flaw is no longer active. A Defining Moment follows, unless the ordeal has made one."""

    hero_id: Id

    def apply(self, state: World) -> World:
        return state.with_hero(self.hero_id, flaw_active=False, ordeal_id=None)


def _rolls_in_ordeal(world: World, hero: Hero) -> list[UnmarkedRoll]:
    return [roll for roll in world.unmarked_rolls.get(hero.id, ()) if roll.in_ordeal]


def _adds_a_moment(world: World, hero: Hero) -> bool:
    """If every roll of the ordeal is a Moment already, survival adds no other."""
    is_marked = any(each in world.moments for each in world.ordeal_moment_ids.get(hero.id, ()))
    return not is_marked or bool(_rolls_in_ordeal(world, hero))


def _faces_a_killing(world: World, hero: Hero) -> bool:
    miracle = world.miracle
    return miracle is not None and miracle.kind == "killing" and miracle.hero_id == hero.id


class EndOrdeal(Action[World]):
    """Say that a Hero has survived the Flaw, which is a Defining Moment.

    If the Hero rolled in the ordeal, and each such roll is a Moment already, it adds no other.
    """

    action = "end-ordeal"
    label = "End an ordeal"
    verb = "End the ordeal"
    help = "The Hero has survived the Flaw, which is a Defining Moment."
    when_full = True
    rule = "EG-19"
    who = Who.GM
    rolls = True
    example = {"hero_id": "isa", "note": "Walked away from the dare"}

    hero_id: HeroId
    roll_id: Annotated[
        Id | None,
        about("The unmarked roll from the ordeal that gives the value. By default, the last."),
        asked("Roll that gives its value", blank="The last roll"),
    ] = None
    note: MomentNote = ""
    ordeal_id: PinnedId = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        require_room_for_moment(state, actor.limits)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for hero in state.living:
            if hero.ordeal_id and not _faces_a_killing(state, hero):
                latest = reversed(seen(actor, _rolls_in_ordeal(state, hero))[-ROLLS_OFFERED:])
                rolls = one_of(roll_choice(hero, roll) for roll in latest)
                title = f"{hero.name}'s ordeal"
                ordeal = pin(hero.ordeal_id, title)
                yield Offer(f"End {title}", hero_id=only(hero), roll_id=rolls, ordeal_id=ordeal)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        (hero_id,) = offered(offer, "hero_id")
        if not _adds_a_moment(state, state.heroes[hero_id]):
            return Terms(warning="Every roll of this ordeal is a Moment already, so it adds none.")
        roll_ids = offered(offer, "roll_id")
        rolls = (each for each in state.unmarked_rolls.get(hero_id, ()) if each.id in roll_ids)
        return marking(state, [hero_id], reveals=any(roll.secret for roll in rolls))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        if not hero.flaw_active:
            raise Refusal("EG-19", "no_ordeal", f"{hero.name}'s Flaw is not active.")
        require_pinned("EG-19", "ordeal", self.ordeal_id, hero.ordeal_id)
        if _faces_a_killing(state, hero):
            detail = f"A killing of {hero.name} is open. Close it before you end the ordeal."
            raise Refusal("EG-19", "intervention_open", detail)
        rolls = _rolls_in_ordeal(state, hero)
        roll = rolls[-1] if rolls else None
        if self.roll_id:
            _, roll = find_roll(state, ctx.actor, self.roll_id)
            if roll not in rolls:
                detail = f"{hero.name} did not make that roll in this ordeal."
                raise Refusal("EG-19", "roll_not_in_ordeal", detail)
        survived = OrdealSurvived(summary=f"{hero.name} survives the Flaw", hero_id=hero.id)
        if not _adds_a_moment(state, hero):
            return [survived]
        return [survived, *mark(survived.apply(state), ctx, hero, roll, self.note)]
