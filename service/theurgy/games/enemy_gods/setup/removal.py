"""Heroes, Gods and places are removed, and nothing is left that depends on them (EG-2)."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, about, asked, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import OMIT, Offer, among, only, required
from theurgy.games.enemy_gods.heroes.advantages import Reason, with_reason
from theurgy.games.enemy_gods.heroes.contests import withdrawal
from theurgy.games.enemy_gods.inputs import GodId, HeroId, PlaceId
from theurgy.games.enemy_gods.setup.ownership import editable, require_editable
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import Events, Moment, UnmarkedRoll, World, notes_key

_Placed = TypeVar("_Placed", Hero, Moment, UnmarkedRoll)


def _being_paid(world: World) -> list[Moment]:
    """Removal waits for these, or the worker's timing would decide who is paid."""
    return [world.moments[each] for payout in world.pending_payouts for each in payout.moment_ids]


def _payout_pending(name: str) -> Refusal:
    detail = f"A payout of {name}'s Moments is pending. Wait for it to pay."
    return Refusal("EG-14", "payout_pending", detail)


def _miracle_open(name: str) -> Refusal:
    detail = f"The open Intervention depends on {name}. Ask the GM to close it first."
    return Refusal("EG-12", "intervention_open", detail)


class _Removal(Action[World]):
    rule = "EG-2"
    who = Who.GM
    group = "setup"
    upkeep = True

    reason: Reason = None


class HeroRemoved(Event[World]):
    """A sheet is put away, with its Moments. Shrines that honour them stand."""

    hero_id: Id
    changed: Changed
    reason: str | None = None

    def apply(self, state: World) -> World:
        gone = self.hero_id
        # A secret call stays listed: if it vanished, everyone would learn its target.
        calls = {
            call.id: replace(call, hero_id=None) if call.hero_id == gone else call
            for call in state.flaw_calls.values()
            if call.secret or call.hero_id != gone
        }
        return replace(
            state.with_gm_notes(notes_key(state.heroes[gone])),
            heroes=without(state.heroes, gone),
            moments={each.id: each for each in state.moments.values() if each.hero_id != gone},
            unmarked_rolls={key: each for key, each in state.unmarked_rolls.items() if key != gone},
            flaw_calls=calls,
        )


class RemoveHero(_Removal):
    """Remove a Hero or an NPC, living or not. A player can retire their own, and the GM anyone.

    The Hero's Moments go too, so end the story first if they are to pay. A contest is called off,
    an ordeal ends with no Moment, and Shrines and the Gods' dice stay.
    """

    action = "remove-hero"
    label = "Remove or retire a Hero"
    verb = "Remove or retire"
    help = "Put a sheet away for good. End the story first, if its Moments are to pay."
    warning = "The sheet goes, with its Devotion, curses and unpaid Moments. Shrines stay."
    who = Who.PARTICIPANT
    rolls = True
    when_full = True
    example = {"hero_id": "bram", "reason": "Goes home to his farm"}

    hero_id: HeroId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        needed: set[str | None] = {moment.hero_id for moment in _being_paid(state)}
        needed.add(state.miracle.hero_id if state.miracle else None)
        heroes = editable(actor, state.heroes.values())
        yield Offer(hero_id=among(hero for hero in heroes if hero.id not in needed))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.hero(self.hero_id)
        require_editable(ctx.actor, hero)
        if state.miracle and state.miracle.hero_id == hero.id:
            raise _miracle_open(hero.name)
        if any(moment.hero_id == hero.id for moment in _being_paid(state)):
            raise _payout_pending(hero.name)
        summary = with_reason(f"{hero.name} leaves the story", self.reason)
        removed = HeroRemoved(
            summary=summary, hero_id=hero.id, changed=change("hero", hero, None), reason=self.reason
        )
        return [*withdrawal(state, hero), removed]


class GodRemoved(Event[World]):
    """A God leaves the pantheon, with its dice, Shrines, curses, Inspiration and Flaw calls."""

    god_id: Id
    heir_id: Annotated[Id | None, about("The new patron of its Heroes.")] = None
    changed: Changed
    reason: str | None = None

    def apply(self, state: World) -> World:
        gone = self.god_id
        heroes = {hero.id: self._bereft(hero) for hero in state.heroes.values()}
        moments = {
            each.id: replace(each, god_id=heroes[each.hero_id].patron_id)
            for each in state.moments.values()
            if each.god_id == gone
        }
        return replace(
            state.with_gm_notes(notes_key(state.gods[gone])),
            gods=without(state.gods, gone),
            heroes=heroes,
            moments=state.moments | moments,
            shrines={each.id: each for each in state.shrines.values() if each.god_id != gone},
            flaw_calls={each.id: each for each in state.flaw_calls.values() if each.god_id != gone},
        )

    def _bereft(self, hero: Hero) -> Hero:
        gone = self.god_id
        if hero.patron_id == gone and self.heir_id is None:
            raise ValueError(f"{hero.name} is left with no patron.")
        return replace(
            hero,
            patron_id=self.heir_id if hero.patron_id == gone else hero.patron_id,
            devotion=tuple(each for each in hero.devotion if each.god_id != gone),
            curses=tuple(each for each in hero.curses if each.god_id != gone),
            inspiration=tuple(each for each in hero.inspiration if each.god_id != gone),
        )


def _patron_ids(world: World) -> set[str | None]:
    return {hero.patron_id for hero in world.heroes.values()}


class RemoveGod(_Removal):
    """Remove a God, with its dice, Shrines, curses, Inspiration, Flaw calls and all Devotion to it.

    Its Heroes pass to an heir, and each Moment that was its own passes to that Hero's patron.
    """

    action = "remove-god"
    label = "Remove a God"
    verb = "Remove"
    help = "Take a God out of the pantheon for good."
    warning = (
        "Its dice, Shrines and curses go, with all Devotion to it. Its Heroes pass to an heir."
    )
    example = {"god_id": "frost", "heir_id": "ember"}

    god_id: GodId
    heir_id: Annotated[
        Id | None,
        about("The new patron of its Heroes, if it has any."),
        asked("Its Heroes pass to"),
    ] = None

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        if state.miracle:
            raise _miracle_open("the whole pantheon")

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        owed, patrons = {moment.god_id for moment in _being_paid(state)}, _patron_ids(state)
        gods = [god for god in state.gods.values() if god.id not in owed]
        yield Offer(god_id=among(god for god in gods if god.id not in patrons), heir_id=OMIT)
        for god in gods:
            if god.id in patrons:
                heirs = required(among(each for each in state.gods.values() if each is not god))
                yield Offer(f"Remove {god.name}", god_id=only(god), heir_id=heirs)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        god = state.god(self.god_id)
        heir = state.god(self.heir_id, "heir_id") if self.heir_id else None
        has_heroes = god.id in _patron_ids(state)
        if heir is god or (has_heroes and heir is None):
            detail = f"Name another God as the patron of {god.name}'s Heroes, or remove them first."
            raise BadField("heir_id", detail, code="heir_needed", rule="EG-2")
        if any(moment.god_id == god.id for moment in _being_paid(state)):
            raise _payout_pending(god.name)
        summary = f"{god.name} leaves the pantheon"
        summary += f", and its Heroes pass to {heir.name}" if heir and has_heroes else ""
        return [
            GodRemoved(
                summary=with_reason(summary, self.reason),
                god_id=god.id,
                heir_id=self.heir_id if has_heroes else None,
                changed=change("god", god, None),
                reason=self.reason,
            )
        ]


class PlaceRemoved(Event[World]):
    """A place leaves the map, with its Shrines. Whoever was there is off the map."""

    place_id: Id
    changed: Changed
    reason: str | None = None

    def apply(self, state: World) -> World:
        gone = self.place_id

        def unplaced(thing: _Placed) -> _Placed:
            return replace(thing, place_id=None) if thing.place_id == gone else thing

        return replace(
            state.with_gm_notes(notes_key(state.places[gone])),
            places=without(state.places, gone),
            shrines={each.id: each for each in state.shrines.values() if each.place_id != gone},
            heroes={each.id: unplaced(each) for each in state.heroes.values()},
            moments={each.id: unplaced(each) for each in state.moments.values()},
            unmarked_rolls={
                hero_id: tuple(unplaced(roll) for roll in rolls)
                for hero_id, rolls in state.unmarked_rolls.items()
            },
        )


def _places_of_miracle(world: World) -> tuple[str | None, ...]:
    if (miracle := world.miracle) is None:
        return ()
    return miracle.place_id, miracle.effects.move_to_place_id if miracle.effects else None


class RemovePlace(_Removal):
    """Remove a place and its Shrines, unrefunded. Heroes and Moments there are then off the map."""

    action = "remove-place"
    label = "Remove a place"
    verb = "Remove"
    help = "Take a place off the map for good."
    warning = "Its Shrines go with it, and whoever is there is then off the map."
    rolls = True
    when_full = True
    example = {"place_id": "gate"}

    place_id: PlaceId

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        needed = _places_of_miracle(state)
        yield Offer(place_id=among(each for each in state.places.values() if each.id not in needed))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        place = state.place(self.place_id)
        if place.id in _places_of_miracle(state):
            raise _miracle_open(place.name)
        summary = with_reason(f"{place.name} is taken off the map", self.reason)
        return [
            PlaceRemoved(
                summary=summary,
                place_id=place.id,
                changed=change("place", place, None),
                reason=self.reason,
            )
        ]
