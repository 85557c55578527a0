"""A Hero dies only while unprotected (EG-18)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Name, about, asked, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import Offer, among
from theurgy.games.enemy_gods.gods.divinity import divinity_dice
from theurgy.games.enemy_gods.heroes.contests import withdrawal
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import Events, World, notes_key


def is_protected(world: World, hero: Hero) -> bool:
    """A patron with enough Divinity Dice protects its Hero, unless the Flaw is active (EG-19)."""
    if hero.patron_id is None or hero.flaw_active or not hero.is_alive:
        return False
    return world.gods[hero.patron_id].divinity.total >= world.options.protecting_dice


def require_unprotected(world: World, hero: Hero) -> None:
    if is_protected(world, hero):
        least = divinity_dice(world.options.protecting_dice)
        detail = f"{hero.name} cannot die while their patron has at least {least}."
        raise Refusal("EG-18", "hero_protected", detail)


def past_deadline(world: World) -> list[Hero]:
    """Unprotected Heroes whose poison has run its course. They await the GM's word (EG-8)."""
    return [
        hero
        for hero in world.heroes.values()
        if hero.poisons
        and any(world.story_seconds >= each.taken_at + each.seconds for each in hero.poisons)
        and not is_protected(world, hero)
    ]


def out_of_play(world: World, hero_id: str, status: Literal["dead", "ascended"]) -> World:
    # A Flaw call on this Hero stays: if it vanished, everyone would learn its secret target.
    return world.with_hero(
        hero_id,
        status=status,
        inspiration=(),
        flaw_active=False,
        ordeal_id=None,
        knocked_out=False,
        fires=(),
        poisons=(),
        modifier=None,
    )


class HeroDied(Event[World]):
    """A Hero or an NPC dies. Their Moments still pay, and their seat can add a new Hero."""

    hero_id: Id
    reason: str

    def apply(self, state: World) -> World:
        return out_of_play(state, self.hero_id, "dead")


def death_of(world: World, hero: Hero, reason: str) -> Events:
    died = HeroDied(summary=f"{hero.name} dies: {reason}", hero_id=hero.id, reason=reason)
    return [*withdrawal(world, hero), died]


class RecordDeath(Action[World]):
    """Record the death of an NPC, or of a Hero who is unprotected."""

    action = "record-death"
    label = "Record a death"
    verb = "Record a death"
    help = "An NPC can die at any time, and a Hero only while their patron cannot protect them."
    warning = "They leave play, and any contest that they are in. Their Moments still pay."
    rule = "EG-18"
    who = Who.GM
    group = "correction"
    rolls = True
    example = {"hero_id": "warden", "reason": "Fell from the gate"}

    hero_id: Annotated[Id, asked("Who dies")]
    reason: Annotated[
        Name, about("A fall, a poison, a fight."), asked("Cause", "A fall, a poison, a fight.")
    ]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        exposed = among(hero for hero in state.living if not is_protected(state, hero))
        yield Offer(awaited=bool(past_deadline(state)), hero_id=exposed)

    def decide(self, state: World, ctx: ActionContext) -> Events:
        hero = state.living_hero(self.hero_id)
        require_unprotected(state, hero)
        return death_of(state, hero, self.reason)


class NpcRemoved(Event[World]):
    """An NPC's sheet is put away."""

    hero_id: Id
    changed: Changed

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        state = state.with_gm_notes(notes_key(state.heroes[self.hero_id]))
        return replace(state, heroes=without(state.heroes, self.hero_id))


def _is_targeted(world: World, hero: Hero) -> bool:
    return world.miracle is not None and world.miracle.hero_id == hero.id


class RemoveNpc(Action[World]):
    """Put away the sheet of an NPC, living or dead, whom the story no longer needs."""

    action = "remove-npc"
    label = "Remove an NPC"
    verb = "Remove"
    help = "Put away the sheet of an NPC whom the story no longer needs."
    upkeep = True
    warning = "The NPC leaves the table."
    rule = "EG-2"
    who = Who.GM
    group = "setup"
    example = {"hero_id": "warden"}

    hero_id: Annotated[Id, asked("NPC")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        npcs = (hero for hero in state.heroes.values() if hero.is_npc)
        yield Offer(hero_id=among(npc for npc in npcs if not _is_targeted(state, npc)))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        npc = state.hero(self.hero_id)
        if not npc.is_npc:
            message = f"{npc.name} is a Hero, not an NPC."
            raise Refusal("EG-2", "not_an_npc", f"{message} Use remove-hero.", message=message)
        if _is_targeted(state, npc):
            detail = f"An Intervention is aimed at {npc.name}. Close it first."
            raise Refusal("EG-12", "intervention_open", detail)
        removed = NpcRemoved(
            summary=f"{npc.name} leaves the story",
            hero_id=npc.id,
            changed=change("hero", npc, None),
        )
        return [*withdrawal(state, npc), removed]
