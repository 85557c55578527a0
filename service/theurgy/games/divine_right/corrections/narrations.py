"""Rewording a narration, and handing an owed one to another seat (DR-9)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import NotYours, Refusal
from theurgy.core.records import Id, Text, about, asked, replace
from theurgy.games.contract import ActionContext, Actor, Seat, Who
from theurgy.games.contract.changes import change
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.offers import Offer, among, fixed
from theurgy.games.divine_right.absence import once_back
from theurgy.games.divine_right.corrections.base import Corrected, Correction
from theurgy.games.divine_right.player_text import excerpt, quoting
from theurgy.games.divine_right.records import Loss, Sacrifice, SacrificeId
from theurgy.games.divine_right.sacrifices.narration import may_see, narrator_now
from theurgy.games.divine_right.state import Events, State


class NarrationCorrected(Corrected):
    """A narration has new words, and so has whatever took its words from it."""

    sacrifice_id: Id
    text: Text
    resolution: Annotated[Text | None, about("Present if it resolved the Dilemma.")] = None
    character_id: Id | None = None
    corrected_loss: Annotated[Loss | None, about("Present if it named her loss.")] = None

    def amended_prose(self) -> dict[str, str]:
        # A transcript tells a resolving narration once, so the resolution has no words of its own.
        resolution = {} if self.resolution is None else {"resolution": ""}
        return {self.sacrifice_id: self.text, **resolution}

    def apply(self, state: State) -> State:
        if self.resolution is not None:
            state = replace(state, resolution=self.resolution)
        if self.character_id and (loss := self.corrected_loss):
            character = state.characters[self.character_id]
            losses = {each.sacrifice_id: each for each in character.losses}
            losses[losses[loss.sacrifice_id].sacrifice_id] = loss
            state = state.with_character(replace(character, losses=tuple(losses.values())))
        narration = replace(state.narrations[self.sacrifice_id], text=self.text)
        return replace(state, narrations={**state.narrations, self.sacrifice_id: narration})


class NarrationReassigned(Corrected):
    """An owed narration goes to another seat. On a secret roll, this is as secret as the roll."""

    sacrifice_id: Id
    narrator_seat_id: Id

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(
            state, narrators={**state.narrators, self.sacrifice_id: self.narrator_seat_id}
        )


class CorrectNarration(Correction):
    """Reword one of the latest 10 narrations, as its narrator or the GM.

    The resolution follows, if the narration is that, and so does a loss that has its words.
    """

    action = "correct-narration"
    label = "Correct a narration"
    verb = "Correct"
    help = "Reword a narration. A loss or a resolution that has its words follows."
    edits = True
    rule = "DR-9"
    who = Who.PARTICIPANT
    example = {
        "sacrifice_id": "sacrifice-6",
        "text": "The boat runs aground on the weir.",
        "reason": "We need the boat later",
    }

    sacrifice_id: SacrificeId
    text: Annotated[
        Text, about("The whole narration, in place of the old one."), asked("Narration")
    ]

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for sacrifice_id, each in reversed(state.narrations.items()):
            if actor.acts_as_gm or actor.seat_id == each.narrator_seat_id:
                what = quoting(f"{each.character_name}'s sacrifice", each.text)
                yield (
                    Offer(
                        f"Correct the narration of {what}",
                        sacrifice_id=fixed(sacrifice_id, what),
                    )
                    .showing(text=each.text)
                    .named(way=what)
                )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        old = look_up(state.narrations, self.sacrifice_id, "sacrifice_id", "recent narration")
        if not (actor.acts_as_gm or actor.seat_id == old.narrator_seat_id):
            raise NotYours("DR-9", "This narration is not yours. Ask its narrator or the GM.")
        return [rewording(state, actor, self.sacrifice_id, self.text, self.reason)]


def rewording(
    state: State, actor: Actor, sacrifice_id: str, text: str, reason: str
) -> NarrationCorrected:
    old = state.narrations[sacrifice_id]
    corrected = NarrationCorrected(
        summary=f"{actor.name} corrects the narration of {old.character_name}'s sacrifice: "
        f"{reason}",
        changed=change("text", old.text, text),
        reason=reason,
        sacrifice_id=sacrifice_id,
        text=text,
        resolution=text if state.resolved_by == sacrifice_id else None,
    )
    for character in state.characters.values():
        for loss in character.losses:
            if loss.sacrifice_id == sacrifice_id and (loss.description or "") == excerpt(old.text):
                renamed = replace(loss, description=excerpt(text) or None)
                return replace(corrected, character_id=character.id, corrected_loss=renamed)
    return corrected


class ReassignNarration(Correction):
    """Hand an owed narration to a seat that is not away, yours included.

    That of a secret roll goes only to a seat that is in on it.
    """

    action = "reassign-narration"
    label = "Hand a narration to another seat"
    verb = "Hand over"
    help = "Have someone else give a narration that is owed."
    rule = "DR-9"
    example = {
        "sacrifice_id": "sacrifice-6",
        "narrator_seat_id": "seat-2",
        "reason": "Jun has an idea for it",
    }

    sacrifice_id: SacrificeId
    narrator_seat_id: Annotated[Id, about("Who is to narrate."), asked("Who narrates")]

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for each in state.owed.values():
            if not may_see(state, actor, each):
                continue
            what = f"{state.characters[each.character_id].name}'s sacrifice"
            yield Offer(
                f"Hand over the narration of {what}",
                sacrifice_id=fixed(each.id, what),
                narrator_seat_id=among(_able_to_narrate(state, actor, each)),
            )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        sacrifice = look_up(state.owed, self.sacrifice_id, "sacrifice_id", "unnarrated sacrifice")
        if not may_see(state, actor, sacrifice):
            raise NotYours("DR-9", "This roll is a secret from you. Ask the GM to hand it over.")
        seat = actor.roster.participant(self.narrator_seat_id, "narrator_seat_id")
        if seat.away:
            raise Refusal("DR-9", "narrator_away", f"{seat.name} is away. Name someone who is not.")
        if seat not in _able_to_narrate(state, actor, sacrifice):
            detail = f"{seat.name} has not seen this secret roll. First reveal-roll."
            raise Refusal(
                "DR-9",
                "roll_is_secret",
                detail,
                message=f"{seat.name} has not seen this secret roll. Reveal it first.",
            )
        name = state.characters[sacrifice.character_id].name
        old = narrator_now(state, sacrifice, actor.roster)
        reassigned = NarrationReassigned(
            summary=f"{actor.name} has {seat.name} narrate {name}'s sacrifice: {self.reason}",
            audience=state.secrets.get(sacrifice.roll_id),
            changed=change("narrator_seat_id", old, seat.id),
            reason=self.reason,
            sacrifice_id=sacrifice.id,
            narrator_seat_id=seat.id,
        )
        return [reassigned]


def _able_to_narrate(state: State, gm: Actor, sacrifice: Sacrifice) -> list[Seat]:
    insiders = state.secrets.get(sacrifice.roll_id)
    present = once_back(gm).present
    return [each for each in present if insiders is None or each.id in (*insiders, gm.seat_id)]
