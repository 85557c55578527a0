"""Whose Gods and Heroes are whose (EG-2)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypeVar

from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.core.records import Id, about, asked
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, Who
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import Offer, among, only, required
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.enemy_gods.inputs import GodId, HeroId
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Events, World, require_alive

_Sheet = TypeVar("_Sheet", God, Hero)


def require_held(actor: Actor, held: God | Hero) -> None:
    if not actor.holds(held.seat_id):
        seat = actor.roster.find(held.seat_id)
        holder = seat.name if seat else "the GM"
        raise NotYours("EG-2", f"{held.name} is played by {holder}. Ask them to.")


def is_away(roster: Roster, holder_id: str | None) -> bool:
    """Nothing waits for an app either, when it stands in for the GM."""
    seat = roster.find(holder_id or roster.acting_gm_id)
    return bool(seat and (seat.away or not seat.plays))


def editable(actor: Actor, sheets: Iterable[_Sheet]) -> list[_Sheet]:
    return [each for each in sheets if actor.may_edit(each.seat_id)]


def require_editable(actor: Actor, sheet: God | Hero) -> None:
    if not actor.acts_as_gm:
        require_held(actor, sheet)


def own_god(world: World, actor: Actor, god_id: str) -> God:
    god = world.god(god_id)
    require_held(actor, god)
    return god


def own_hero(world: World, actor: Actor, hero_id: str, *, or_as_gm: bool = False) -> Hero:
    """A living Hero or NPC that this seat holds."""
    hero = world.hero(hero_id)
    if not (or_as_gm and actor.acts_as_gm):
        require_held(actor, hero)
    require_alive(hero)
    return hero


def own_gods(world: World, actor: Actor) -> list[God]:
    return [god for god in world.gods.values() if actor.holds(god.seat_id)]


def spender(world: World, actor: Actor, god_id: str) -> God:
    """A God that this seat holds, and that no ordeal keeps from spending (EG-19)."""
    god = own_god(world, actor, god_id)
    require_not_cut_off(world, god)
    return god


def require_not_cut_off(world: World, god: God) -> None:
    for hero in world.heroes.values():
        if hero.is_cut_off_from(god.id):
            detail = f"While {hero.name}'s Flaw is active, {god.name} can spend nothing."
            raise Refusal("EG-19", "flaw_active", detail)


def require_may_help(god: God, hero: Hero) -> None:
    """For help that costs nothing: a gift, or forgiveness (EG-19)."""
    if hero.is_cut_off_from(god.id):
        detail = f"While {hero.name}'s Flaw is active, {god.name} cannot help them."
        raise Refusal("EG-19", "flaw_active", detail)


def spenders(world: World, actor: Actor) -> list[God]:
    gods = own_gods(world, actor)
    cut_off = world.cut_off_god_ids if gods else ()
    return [god for god in gods if god.id not in cut_off]


def own_heroes(world: World, actor: Actor, *, or_as_gm: bool = False) -> list[Hero]:
    if or_as_gm and actor.acts_as_gm:
        return world.living
    return [hero for hero in world.living if actor.holds(hero.seat_id)]


def secret_audience(actor: Actor) -> tuple[str, ...]:
    """The GM sees secrets by role, so one who hands the role on does not keep hers."""
    return () if actor.acts_as_gm else (actor.seat_id,)


def seat_for_newcomer(actor: Actor, seat_id: str | None) -> str | None:
    """A player adds to their own seat, and the GM to any."""
    if seat_id is None:
        return None if actor.acts_as_gm else actor.seat_id
    seat = actor.roster.participant(seat_id)
    if not actor.acts_as_gm and seat.id != actor.seat_id:
        message = "Only the GM can add to another seat."
        raise NotYours("EG-2", f"{message} Leave out seat_id.", message=message)
    return seat.id


class Reassigned(Event[World]):
    """Gods and Heroes pass to another seat, or to the GM."""

    god_ids: tuple[Id, ...]
    hero_ids: tuple[Id, ...]
    to_seat_id: Annotated[Id | None, about("Absent when they go to the GM.")] = None
    changed: Changed

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        for god_id in self.god_ids:
            state = state.with_god(god_id, seat_id=self.to_seat_id)
        for hero_id in self.hero_ids:
            state = state.with_hero(hero_id, seat_id=self.to_seat_id)
        return state


def _reassigned(
    gods: list[God], heroes: list[Hero], to_seat_id: str | None, taker: str, changed: Changed
) -> Reassigned:
    names = [god.name for god in gods] + [hero.name for hero in heroes]
    return Reassigned(
        summary=f"{taker} takes over {', '.join(names)}",
        god_ids=tuple(god.id for god in gods),
        hero_ids=tuple(hero.id for hero in heroes),
        to_seat_id=to_seat_id,
        changed=changed,
    )


class Reassign(Action[World]):
    """Give a God, a Hero or one of each to another seat, or back to the GM."""

    action = "reassign"
    label = "Reassign a God or Hero"
    verb = "Reassign"
    help = "Hand a God or a Hero to another player, or take them back."
    edits = True
    rule = "EG-2"
    who = Who.GM
    group = "setup"
    example = {"hero_id": "bram"}

    god_id: GodId | None = None
    hero_id: HeroId | None = None
    seat_id: Annotated[
        Id | None, about("Leave it out to give them to the GM."), asked("Played by", blank="The GM")
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        seats = among(actor.roster.participants)
        gods, heroes = required(among(state.gods.values())), required(among(state.heroes.values()))
        yield Offer("Reassign a God", god_id=gods, seat_id=seats).named("god", way="A God")
        yield Offer("Reassign a Hero", hero_id=heroes, seat_id=seats).named("hero", way="A Hero")

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        held = {"god_id": state.gods.get(subject_id), "hero_id": state.heroes.get(subject_id)}
        for field, sheet in held.items():
            if sheet:
                inputs = {field: only(sheet), "seat_id": among(actor.roster.participants)}
                offer = Offer(f"Reassign {sheet.name}", awaited=False, **inputs)
                yield offer.showing(seat_id=sheet.seat_id)

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        has_calls = any(
            call.secret and call.god_id in offered(offer, "god_id")
            for call in state.flaw_calls.values()
        )
        told = "A God's new player learns the targets of its secret Flaw calls."
        return Terms(audience=told if has_calls else None)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        gods = [state.god(self.god_id)] if self.god_id else []
        heroes = [state.hero(self.hero_id)] if self.hero_id else []
        if not gods and not heroes:
            detail = "Name a hero_id, a god_id or both."
            raise BadField("hero_id", detail, message="Choose a God or a Hero.")
        taker = ctx.actor.roster.participant(self.seat_id).name if self.seat_id else "The GM"
        changed: Changed = ()
        for god in gods:
            changed += change("god_seat_id", god.seat_id, self.seat_id)
        for hero in heroes:
            changed += change("hero_seat_id", hero.seat_id, self.seat_id)
        return [_reassigned(gods, heroes, self.seat_id, taker, changed)]


def holders_of(world: World) -> Iterator[str]:
    yield from (god.seat_id for god in world.gods.values() if god.seat_id)
    yield from (hero.seat_id for hero in world.heroes.values() if hero.seat_id)


def reseat(world: World, ctx: ActionContext) -> Events:
    """What a departed seat held goes to the GM, and with it every answer or pool that it owed."""
    gone = set(holders_of(world)) - {seat.id for seat in ctx.actor.roster.participants}
    gods = [god for god in world.gods.values() if god.seat_id in gone]
    heroes = [hero for hero in world.heroes.values() if hero.seat_id in gone]
    return [_reassigned(gods, heroes, None, "The GM", ())] if gone else []
