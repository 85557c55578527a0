"""The table as one seat may see it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeVar

from msgspec.structs import asdict

from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract import Actor
from theurgy.games.contract.metadata import ShownMetadata
from theurgy.games.contract.parts import FreeParts
from theurgy.games.contract.terms import BlockedActions
from theurgy.games.enemy_gods.blocked import blocked_actions
from theurgy.games.enemy_gods.gods.help_or_hinder import call_off_warning, prices_for
from theurgy.games.enemy_gods.hazards.death import is_protected
from theurgy.games.enemy_gods.hazards.poison import with_time_left
from theurgy.games.enemy_gods.heroes.apotheosis import moments_to_go
from theurgy.games.enemy_gods.heroes.flaw import knows_target
from theurgy.games.enemy_gods.heroes.pools import penalties
from theurgy.games.enemy_gods.options import HouseRules
from theurgy.games.enemy_gods.pool_parts import size_of
from theurgy.games.enemy_gods.setup.ready_parts import free_parts
from theurgy.games.enemy_gods.sheets import God, Hero, ShownGmNotes, StorySeconds
from theurgy.games.enemy_gods.state import (
    Contest,
    FlawCall,
    Miracle,
    Moment,
    PendingPayout,
    Place,
    Shrine,
    World,
    notes_key,
)


class HeroView(Hero):
    """The sheet of a Hero or an NPC, with what the rules make of it."""

    gm_notes: ShownGmNotes = None
    metadata: ShownMetadata = None
    moments: tuple[Moment, ...]
    penalty: Annotated[int, about("The dice that Wounds, poisons and curses take from a roll.")]
    is_protected: Annotated[bool, about("Whether the patron's dice keep this Hero from death.")]
    moments_to_apotheosis: Annotated[
        int | None, about("How many more Defining Moments make this living Hero a God.")
    ] = None


_Noted = TypeVar("_Noted", God, HeroView, Place)


class Answerer(Record):
    """A God that can still answer, and its prices for one die."""

    god_id: Id
    help_cost: Annotated[int | None, about("Absent when it cannot help.")] = None
    hinder_cost: Annotated[int | None, about("Absent when it cannot hinder.")] = None


class Window(Miracle):
    """An Intervention or a killing that is waiting for answers."""

    dice: Annotated[int, about("How many would be rolled now.")]
    can_answer: tuple[Answerer, ...]
    warning: Annotated[str | None, about("Present if closing it now would call it off.")] = None


class WorldView(Record):
    """A table of Enemy Gods."""

    phase: Literal["between_sessions", "in_session"]
    options: HouseRules
    laws: Annotated[str, about("The group's own laws for its pantheon.")]
    notes: Annotated[str, about("On the table. Every seat can read these, spectators too.")]
    gm_notes: ShownGmNotes = None
    session_number: Annotated[int, about("Of the latest game session, or 0 before the first.")]
    flaws_can_be_called: Annotated[bool, about("Whether it is the very start of a game session.")]
    stories_ended: int
    story_seconds: Annotated[StorySeconds, about("Story time, which only the GM advances.")]
    gods: tuple[God, ...]
    heroes: Annotated[tuple[HeroView, ...], about("With those who have died or ascended.")]
    npcs: tuple[HeroView, ...]
    free_parts: FreeParts
    places: tuple[Place, ...]
    shrines: tuple[Shrine, ...]
    contests: tuple[Contest, ...]
    intervention: Window | None = None
    flaw_calls: tuple[FlawCall, ...]
    pending_payouts: tuple[PendingPayout, ...]
    blocked_actions: tuple[BlockedActions, ...] | None = None


def _window(world: World, miracle: Miracle) -> Window:
    answerers = tuple(
        Answerer(god_id=god.id, help_cost=prices.get("help"), hinder_cost=prices.get("hinder"))
        for god in world.gods.values()
        if (prices := prices_for(world, miracle, god))
    )
    return Window(
        **asdict(miracle),
        dice=size_of(miracle.pool),
        can_answer=answerers,
        warning=call_off_warning(world),
    )


def _sheet(world: World, hero: Hero, moments: tuple[Moment, ...]) -> HeroView:
    fields = asdict(hero)
    if hero.poisons:
        fields["poisons"] = tuple([with_time_left(p, world.story_seconds) for p in hero.poisons])
    return HeroView(
        **fields,
        moments=moments,
        penalty=-sum([part.dice for part in penalties(hero)]),
        is_protected=is_protected(world, hero),
        moments_to_apotheosis=moments_to_go(world, hero, len(moments)),
    )


def _with_notes(things: Iterable[_Noted], secrets: Mapping[str, str]) -> tuple[_Noted, ...]:
    if not secrets:
        return tuple(things)
    return tuple([replace(each, gm_notes=secrets.get(notes_key(each))) for each in things])


def _as_known(world: World, actor: Actor, call: FlawCall) -> FlawCall:
    return call if knows_target(world, actor, call) else replace(call, hero_id=None)


def has_lost_secrets(then: World, was: Actor, now: World, actor: Actor) -> bool:
    calls = then.flaw_calls.values()
    return any(knows_target(then, was, c) and not knows_target(now, actor, c) for c in calls)


def phase(world: World) -> Literal["between_sessions", "in_session"]:
    return "in_session" if world.in_session else "between_sessions"


def view(world: World, actor: Actor) -> WorldView:
    secrets = world.gm_notes if world.gm_notes and actor.sees_as_gm else {}
    moments: dict[str, list[Moment]] = {hero_id: [] for hero_id in world.heroes}
    for moment in world.moments.values():
        moments[moment.hero_id].append(moment)
    heroes: list[HeroView] = []
    npcs: list[HeroView] = []
    for hero in world.heroes.values():
        (npcs if hero.is_npc else heroes).append(_sheet(world, hero, tuple(moments[hero.id])))
    return WorldView(
        phase=phase(world),
        options=world.options,
        laws=world.laws,
        notes=world.notes,
        gm_notes=secrets.get(notes_key(None)),
        session_number=world.sessions_started,
        flaws_can_be_called=world.at_very_start,
        stories_ended=world.stories_ended,
        story_seconds=world.story_seconds,
        gods=_with_notes(world.gods.values(), secrets),
        heroes=_with_notes(heroes, secrets),
        npcs=_with_notes(npcs, secrets),
        free_parts=free_parts(world),
        places=_with_notes(world.places.values(), secrets),
        shrines=tuple(world.shrines.values()),
        contests=tuple(world.contests.values()),
        intervention=_window(world, world.miracle) if world.miracle else None,
        flaw_calls=tuple(_as_known(world, actor, call) for call in world.flaw_calls.values()),
        pending_payouts=world.pending_payouts,
        blocked_actions=tuple(blocked_actions(world, actor)) or None,
    )
