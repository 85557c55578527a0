"""Where Heroes are (EG-2)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Invalid
from theurgy.core.records import Id, Name, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.ids import ChosenId, adding
from theurgy.games.contract.offers import Offer, among
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.inputs import HeroId
from theurgy.games.enemy_gods.limits import MOST_PLACES
from theurgy.games.enemy_gods.setup.ownership import own_hero, own_heroes
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import Events, Place, World


class PlaceAdded(Event[World]):
    """A place is put on the map."""

    place: Place

    def apply(self, state: World) -> World:
        return replace(state, places=adding(state.places, self.place.id, self.place))


class AddPlace(Action[World]):
    """Name a place, so that Heroes can go there and Gods can build there."""

    action = "add-place"
    adds_to_state = True
    label = "Add a place"
    verb = "Add a place"
    help = "Somewhere that Heroes can go, and Gods can build Shrines."
    rule = "EG-2"
    group = "setup"
    example = {"id": "gate", "name": "The Gate"}

    id: ChosenId = None
    name: Annotated[Name, asked("Name")]

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if len(state.places) >= MOST_PLACES:
            raise Invalid("over_limit", f"The limit is {MOST_PLACES:,} places.")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        place = Place(id=ctx.new_id("place", self.id, state.places), name=self.name)
        return [PlaceAdded(summary=f"{place.name} is put on the map", place=place)]


class HeroMoved(Event[World]):
    """A Hero or NPC goes to a place, or off the map."""

    hero_id: Id
    place_id: Id | None = None

    def apply(self, state: World) -> World:
        place_id = state.places[self.place_id].id if self.place_id else None
        return state.with_hero(self.hero_id, place_id=place_id)


def moving(hero: Hero, place: Place | None) -> HeroMoved:
    summary = f"{hero.name} goes to {place.name}" if place else f"{hero.name} leaves the map"
    return HeroMoved(summary=summary, hero_id=hero.id, place_id=place.id if place else None)


def _moving_one_of(world: World, heroes: list[Hero]) -> Offer:
    here = {hero.place_id for hero in heroes}
    offer = Offer(hero_id=among(heroes), place_id=among(world.places.values()))
    return offer.showing(place_id=here.pop() if len(here) == 1 else None)


class MoveHero(Action[World]):
    """Move a Hero or NPC. Its seat can, and so can the GM. With no place, it leaves the map."""

    action = "move-hero"
    label = "Move a Hero"
    verb = "Move"
    help = "Go to another place, or off the map."
    rule = "EG-2"
    rolls = True
    example = {"hero_id": "isa", "place_id": "gate"}

    hero_id: HeroId
    place_id: Annotated[Id | None, asked("Place", blank="Off the map")] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield _moving_one_of(state, own_heroes(state, actor, or_as_gm=True))

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        heroes = own_heroes(state, actor, or_as_gm=True)
        named = [hero for hero in heroes if hero.id == subject_id]
        yield _moving_one_of(state, heroes if subject_id in state.places else named)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        here = {state.heroes[each].place_id for each in offered(offer, "hero_id")}
        held = (each for god in state.gods.values() for each in god.divinity.shrines or ())
        at_risk = any(state.shrines[each.shrine_id].place_id in here for each in held)
        told = "A Shrine's unspent dice leave its God's pool while no Hero is there."
        return Terms(warnings={"shrine_dice": told if at_risk else None})

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = own_hero(state, ctx.actor, self.hero_id, or_as_gm=True)
        return [moving(hero, state.place(self.place_id) if self.place_id else None)]
