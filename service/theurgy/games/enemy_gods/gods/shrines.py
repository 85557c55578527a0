"""A Shrine claims a place for its God (EG-15), and may be raised to a Temple (EG-16)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.ids import ChosenId, adding, look_up
from theurgy.games.contract.offers import Offer, among, one_of, only
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.gods.divinity import (
    Transfers,
    divinity_dice,
    paying,
    price_for,
    spending,
    transferred,
)
from theurgy.games.enemy_gods.inputs import GodId, PlaceId
from theurgy.games.enemy_gods.setup.ownership import spender, spenders
from theurgy.games.enemy_gods.sheets import God
from theurgy.games.enemy_gods.state import Events, Moment, SessionAction, Shrine, World


def closed_to(world: World, god: God) -> set[str]:
    """The places where another God has a Shrine and this one has none."""
    shrines = world.shrines.values()
    own = {shrine.place_id for shrine in shrines if shrine.god_id == god.id}
    return {shrine.place_id for shrine in shrines} - own


def require_open(world: World, god: God, place_id: str | None) -> None:
    if place_id is not None and place_id in closed_to(world, god):
        raise Refusal(
            "EG-15",
            "rival_shrine",
            f"Another God has a Shrine at {world.places[place_id].name}. {god.name} can work no "
            "miracle there without one of its own.",
        )


def _unhonoured(world: World, god: God) -> list[Moment]:
    honoured = {shrine.moment_id for shrine in world.shrines.values()}
    return [
        moment
        for moment in world.moments.values()
        if moment.god_id == god.id and moment.id not in honoured
    ]


def _yielding(count: int) -> str:
    return f"It gives {divinity_dice(count)} in each game session, while a Hero is there."


class ShrineBuilt(Event[World]):
    """A God builds a Shrine."""

    shrine: Shrine
    transfers: Transfers

    def apply(self, state: World) -> World:
        state = replace(state, shrines=adding(state.shrines, self.shrine.id, self.shrine))
        return transferred(state.under_way(), self.transfers)


class BuildShrine(SessionAction):
    """Build a Shrine where your Hero had a Defining Moment. Each Moment allows one."""

    action = "build-shrine"
    label = "Build a Shrine"
    verb = "Build a Shrine"
    help = (
        "Claim a place where your Hero had a Defining Moment. Gods with no Shrine there can "
        "work no miracle there."
    )
    rule = "EG-15"
    rolls = True
    example = {"id": "forge", "god_id": "ember", "place_id": "gate"}

    id: ChosenId = None
    god_id: GodId
    place_id: PlaceId
    moment_id: Annotated[
        Id | None,
        about("By default, the oldest there with no Shrine."),
        asked("Moment that it honours", blank="The oldest there", rare=True),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        cost = state.options.shrine_cost
        for god in spenders(state, actor):
            if god.divinity.total >= cost:
                sites = {moment.place_id for moment in _unhonoured(state, god)}
                places = among(place for place in state.places.values() if place.id in sites)
                label = f"Build a Shrine as {god.name}, for {cost}"
                yield Offer(label, god_id=only(god), place_id=places).named(way=f"As {god.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        options = state.options
        return paying(state, offer, options.shrine_cost, effect=_yielding(options.shrine_yield))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god, place = spender(state, ctx.actor, self.god_id), state.place(self.place_id)
        if self.moment_id:
            look_up(state.moments, self.moment_id, "moment_id", "Moment")
        here = (each for each in _unhonoured(state, god) if each.place_id == place.id)
        moment = next((each for each in here if self.moment_id in (None, each.id)), None)
        if moment is None:
            raise Refusal(
                "EG-15",
                "no_moment_there",
                f"A Shrine needs a Defining Moment that a Hero of {god.name} had at {place.name}, "
                "and that has no Shrine yet.",
            )
        built = ShrineBuilt(
            summary=f"{god.name} builds a Shrine at {place.name}",
            shrine=Shrine(
                id=ctx.new_id("shrine", self.id, state.shrines),
                god_id=god.id,
                place_id=place.id,
                moment_id=moment.id,
                temple=False,
                yielded=False,
            ),
            transfers=spending(god, state.options.shrine_cost, "shrine", "EG-15"),
        )
        return [built]


class TempleBuilt(Event[World]):
    """A Temple replaces a Shrine."""

    shrine_id: Id
    god_id: Id
    transfers: Transfers

    def apply(self, state: World) -> World:
        state = state.with_shrine(self.shrine_id, temple=True)
        return transferred(state.under_way(), self.transfers)


class BuildTemple(Action[World]):
    """Replace one of your Shrines with a Temple, at a table that has the option `temples`."""

    action = "build-temple"
    label = "Build a Temple"
    verb = "Build a Temple"
    help = "Raise one of your Shrines to a Temple."
    rule = "EG-16"
    rolls = True
    example = {"shrine_id": "forge"}

    shrine_id: Annotated[Id, asked("Shrine")]

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if not state.options.temples:
            raise Refusal("EG-16", "temples_off", "This table plays without Temples.")
        state.require_session()

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        cost = state.options.temple_cost
        for god in spenders(state, actor):
            if god.divinity.total >= cost:
                shrines = one_of(
                    (shrine.id, state.places[shrine.place_id].name)
                    for shrine in state.shrines.values()
                    if shrine.god_id == god.id and not shrine.temple
                )
                label = f"Build a Temple as {god.name}, for {cost}"
                yield Offer(label, shrine_id=shrines).named(f"god-{god.id}", way=f"As {god.name}")

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        god = state.gods[state.shrines[offered(offer, "shrine_id")[0]].god_id]
        return Terms(
            price=price_for(god, state.options.temple_cost),
            effect=_yielding(state.options.temple_yield),
        )

    def decide(self, state: World, ctx: ActionContext) -> Events:
        shrine = look_up(state.shrines, self.shrine_id, "shrine_id", "Shrine")
        god, place = spender(state, ctx.actor, shrine.god_id), state.places[shrine.place_id]
        if shrine.temple:
            raise Refusal("EG-16", "already_a_temple", "That Shrine is a Temple already.")
        built = TempleBuilt(
            summary=f"{god.name} raises a Temple at {place.name}",
            shrine_id=shrine.id,
            god_id=god.id,
            transfers=spending(god, state.options.temple_cost, "temple", "EG-16"),
        )
        return [built]
