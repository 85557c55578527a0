"""The window in which other Gods help or hinder a miracle (EG-12)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, Who
from theurgy.games.contract.offers import Constraint, Offer, among, fixed, only
from theurgy.games.contract.pins import PinnedId, pin
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.constraints import spendable
from theurgy.games.enemy_gods.gods import divinity
from theurgy.games.enemy_gods.gods.divinity import MOST_SPENT, Spend, paying
from theurgy.games.enemy_gods.gods.miracle_roll import at_stake, closing, named, obstacle, title_of
from theurgy.games.enemy_gods.inputs import GodId
from theurgy.games.enemy_gods.pool_parts import PoolPart, dice, require_rollable
from theurgy.games.enemy_gods.setup.ownership import is_away, own_god, spender
from theurgy.games.enemy_gods.sheets import God
from theurgy.games.enemy_gods.state import Events, Miracle, World

Stance = Literal["help", "hinder"]


def price_of(world: World, miracle: Miracle, god: God, stance: Stance) -> int:
    """What it costs this God to add or remove one die."""
    options, stronger = world.options, god.id in miracle.stronger_god_ids
    if stance == "help":
        return options.stronger_help_cost if stronger else options.weaker_help_cost
    return options.stronger_hinder_cost if stronger else options.weaker_hinder_cost


def _most_moved(world: World) -> int:
    return world.options.answer_dice or MOST_SPENT


def prices_for(world: World, miracle: Miracle, god: God) -> dict[Stance, int]:
    """The answers that a God can still give and afford."""
    if (
        god.id == miracle.god_id
        or god.id in miracle.answered_god_ids
        or god.id in world.cut_off_god_ids
    ):
        return {}
    stances: tuple[Stance, ...] = ("help", "hinder")
    return {
        stance: price
        for stance in stances
        if (price := price_of(world, miracle, god, stance)) <= god.divinity.total
    }


def able_to_answer(world: World) -> list[God]:
    miracle = world.miracle
    return [god for god in world.gods.values() if miracle and prices_for(world, miracle, god)]


def awaited_gods(world: World, roster: Roster) -> list[God]:
    """A God whose seat is away can still answer, but the window does not wait for it."""
    return [god for god in able_to_answer(world) if not is_away(roster, god.seat_id)]


def open_miracle(world: World, meant_id: str | None = None) -> Miracle:
    if world.miracle is None:
        raise Refusal("EG-12", "no_intervention", "No Intervention or killing is open.")
    if meant_id not in (None, world.miracle.id):
        detail = f"That Intervention is over. {title_of(world, world.miracle)} is open now."
        raise Refusal("EG-12", "no_intervention", detail)
    return world.miracle


def call_off_warning(world: World) -> str | None:
    reason = world.miracle and obstacle(world, world.miracle)
    return f"As things stand, this will be called off and repaid: {reason}." if reason else None


def _pin(world: World) -> Constraint:
    miracle = open_miracle(world)
    return pin(miracle.id, title_of(world, miracle))


def _answered(world: World, intervention_id: str, god_id: str, *parts: PoolPart) -> World:
    miracle = named(world, intervention_id)
    answered = (*miracle.answered_god_ids, world.gods[god_id].id)
    miracle = replace(miracle, pool=miracle.pool + parts, answered_god_ids=answered)
    return replace(world, miracle=miracle)


class InterventionAnswered(Event[World]):
    """A God helps or hinders the open Intervention or killing."""

    intervention_id: Id
    god_id: Id
    answer: PoolPart
    transfers: divinity.Transfers

    def apply(self, state: World) -> World:
        state = _answered(state, self.intervention_id, self.god_id, self.answer)
        state = replace(state, miracle_payments=state.miracle_payments + self.transfers)
        return divinity.transferred(state, self.transfers)


class InterventionPassed(Event[World]):
    """A God lets the open Intervention or killing go unanswered."""

    intervention_id: Id
    god_id: Id

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        return _answered(state, self.intervention_id, self.god_id)


class _InWindow(Action[World]):
    rule = "EG-12"
    rolls = True

    intervention_id: PinnedId = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        open_miracle(state)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        return Terms(effect=at_stake(state, open_miracle(state)))


def _answerer(world: World, actor: Actor, miracle: Miracle, god_id: str) -> God:
    god = own_god(world, actor, god_id)
    if god.id == miracle.god_id:
        raise Refusal("EG-12", "own_intervention", f"{god.name} cannot answer its own miracle.")
    if god.id in miracle.answered_god_ids:
        raise Refusal("EG-12", "already_answered", f"{god.name} has answered or passed already.")
    return god


class AnswerIntervention(_InWindow):
    """Add a die to the open Intervention or killing, or remove one. Each God answers once.

    The option `answer_dice` can allow more.
    The view's `intervention.can_answer` has the prices. The last answer rolls the dice.
    """

    action = "answer-intervention"
    label = "Help or hinder"
    verb = "Help or hinder"
    help = "Add to another God's miracle, or take from it. Each God answers once."
    example = {"god_id": "frost", "stance": "hinder", "spend": 2}

    god_id: GodId
    stance: Annotated[Stance, asked("Answer")]
    spend: Spend

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        miracle = open_miracle(state)
        room = actor.limits.pool_dice - sum(part.dice for part in miracle.pool)
        most = _most_moved(state)
        for god in state.gods.values():
            if not actor.holds(god.seat_id):
                continue
            for stance, price in prices_for(state, miracle, god).items():
                yield Offer(
                    f"{stance.capitalize()} as {god.name}, at {price} a die",
                    awaited=True,
                    god_id=only(god),
                    stance=fixed(stance, stance.capitalize()),
                    spend=spendable(god, price, min(room, most) if stance == "help" else most),
                    intervention_id=_pin(state),
                ).named(way=f"{stance.capitalize()} as {god.name}", verb=stance.capitalize())

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        miracle, god = open_miracle(state), state.gods[offered(offer, "god_id")[0]]
        helps = offered(offer, "stance") == ["help"]
        price = divinity.divinity_dice(price_of(state, miracle, god, "help" if helps else "hinder"))
        effect = (
            f"{at_stake(state, miracle)} {'Adding' if helps else 'Removing'} a die costs {price}."
        )
        return paying(state, offer, warning=call_off_warning(state), effect=effect)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        miracle = open_miracle(state, self.intervention_id)
        god = _answerer(state, ctx.actor, miracle, self.god_id)
        spender(state, ctx.actor, god.id)
        price = price_of(state, miracle, god, self.stance)
        bought = divinity.units_bought(self.spend, price, "EG-12")
        if bought > (most := _most_moved(state)):
            detail = f"An answer adds or removes at most {dice(most)}. Spend {most * price}."
            raise BadField("spend", detail, code="answer_too_large", rule="EG-12")
        transfers = divinity.spending(god, self.spend, "answer", "EG-12")
        helps = self.stance == "help"
        if helps:
            total = sum(part.dice for part in miracle.pool) + bought
            require_rollable(total, ctx.actor.limits, "spend")
        answered = InterventionAnswered(
            summary=f"{god.name} spends {self.spend} to {'add' if helps else 'remove'} "
            f"{dice(bought)}",
            intervention_id=miracle.id,
            god_id=god.id,
            answer=PoolPart(
                source=self.stance,
                label=f"{'Helped' if helps else 'Hindered'} by {god.name}",
                dice=bought if helps else -bought,
                god_id=god.id,
                paid=self.spend,
            ),
            transfers=transfers,
        )
        return [answered]


class PassIntervention(_InWindow):
    """Give no answer to the open Intervention or killing. The last pass rolls the dice."""

    action = "pass-intervention"
    label = "Pass"
    verb = "Pass"
    help = "Let the miracle go unanswered. It is rolled once every God has answered or passed."
    example = {"god_id": "frost"}

    god_id: GodId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        mine = (god for god in able_to_answer(state) if actor.holds(god.seat_id))
        yield Offer(awaited=True, god_id=among(mine), intervention_id=_pin(state))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        miracle = open_miracle(state, self.intervention_id)
        god = _answerer(state, ctx.actor, miracle, self.god_id)
        if not prices_for(state, miracle, god):
            detail = f"{god.name} has no answer to give, so nobody is waiting for it."
            raise Refusal("EG-12", "cannot_answer", detail)
        summary = f"{god.name} passes"
        passed = InterventionPassed(summary=summary, intervention_id=miracle.id, god_id=god.id)
        return [passed]


class CloseIntervention(_InWindow):
    """Stop waiting for answers, and roll the open Intervention or killing."""

    action = "close-intervention"
    label = "Close the window and roll"
    verb = "Roll it now"
    help = "Stop waiting for the Gods who have not answered, and roll the miracle."
    when_full = True
    who = Who.GM

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(intervention_id=_pin(state))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return closing(state, ctx, open_miracle(state, self.intervention_id))


class ExpireIntervention(CloseIntervention):
    """Roll an Intervention or a killing whose deadline has come."""

    action = "expire-intervention"
    label = "Enforce a window's deadline"
    who = Who.SERVICE
