"""Ready parts: characters who wait, as NPCs, for a player to pick them (DR-5)."""

from collections.abc import Iterable

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, replace
from theurgy.games.contract import ActionContext, Actor, Event
from theurgy.games.contract.offers import Offer, one_of
from theurgy.games.contract.parts import FreePart, PicksPart
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.setup.characters import NpcTakenOver, needs_character
from theurgy.games.divine_right.state import Events, State


def free_parts(state: State) -> tuple[FreePart, ...]:
    return tuple(FreePart(id=each.id, name=each.name) for each in state.unpicked())


def has_yet_to_pick(state: State, seat_id: str) -> bool:
    """A ready character exists already, so she can be picked before the Dilemma is known."""
    if state.phase == "setup" and state.dilemma is None:
        has_none = not (state.character_of(seat_id) or state.beyond(seat_id))
    else:
        has_none = needs_character(state, seat_id)
    return has_none and bool(state.unpicked())


class PartReadied(Event[State]):
    """A character becomes a ready part."""

    character_id: Id

    is_bookkeeping = True
    is_silent = True

    def apply(self, state: State) -> State:
        character = state.characters[self.character_id]
        return state.with_character(replace(character, part_id=character.id))


class PartPicked(NpcTakenOver):
    """A player takes a ready character."""


class PickPart(PicksPart[State]):
    """Take a ready character as your own, before or during play, if you have none in play."""

    rule = "DR-5"
    example = {"part_id": "wenna"}

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup", "play", "final_scene")
        if own := state.character_of(actor.seat_id):
            detail = f"You play {own.name} already, and a player has one character in play."
            raise Refusal("DR-5", "character_in_play", detail)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        awaited = has_yet_to_pick(state, actor.seat_id)
        parts = one_of((each.id, each.name, each.concept) for each in state.unpicked())
        yield Offer(awaited=awaited, part_id=parts)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        part = self.chosen(free_parts(state), [each.part_id for each in state.characters.values()])
        picked = PartPicked(
            summary=f"{ctx.actor.name} plays {part.name}: {state.characters[part.id].concept}",
            character_id=part.id,
            player_seat_id=ctx.actor.seat_id,
        )
        return with_lapses(state, ctx.actor.roster, [picked])
