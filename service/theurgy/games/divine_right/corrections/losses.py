"""Writing in, correcting and striking out losses (DR-10).

A loss that awaits its narration is out of reach, so no correction can give away a secret roll.
"""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Name, about, asked, replace
from theurgy.games.contract import ActionContext, Actor
from theurgy.games.contract.changes import change, changes, described
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.offers import Offer, among, fixed, one_of, only
from theurgy.games.divine_right.corrections.base import Corrected, Correction
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Character, CharacterId, Loss
from theurgy.games.divine_right.sacrifices.chart import Size
from theurgy.games.divine_right.sacrifices.narration import LOSSES_KEPT
from theurgy.games.divine_right.state import Events, State

LossSize = Annotated[
    Size,
    about("Small lasts a scene, Eventful a game session, Mortal for good."),
    asked("Size", "Small lasts a scene, Eventful a game session, and Mortal for good."),
]
Description = Annotated[
    Name,
    about("What was lost, in a few words."),
    asked("What was lost", "A few words for the sheet."),
]


class LossCorrected(Corrected):
    """The GM writes in a loss, corrects one or strikes one out."""

    character_id: Id
    sacrifice_id: Id
    corrected_loss: Annotated[Loss | None, about("Absent if it is struck out.")] = None

    def apply(self, state: State) -> State:
        character = state.characters[self.character_id]
        losses = _by_id(state, character)
        if self.corrected_loss is None:
            del losses[self.sacrifice_id]
        else:
            losses[self.sacrifice_id] = self.corrected_loss
            alike = [key for key, each in losses.items() if each.size == self.corrected_loss.size]
            losses = {key: each for key, each in losses.items() if key not in alike[:-LOSSES_KEPT]}
        owed = (each for each in character.losses if each.sacrifice_id in state.owed)
        return state.with_character(replace(character, losses=(*losses.values(), *owed)))


class AddLoss(Correction):
    """Write in a loss that has no roll here. The Total and who is in play stay as they are."""

    action = "add-loss"
    adds_to_state = True
    label = "Write in a loss"
    verb = "Write in"
    help = "Put a loss on a sheet with no roll. The Total stays as it is."
    rule = "DR-10"
    example = {
        "character_id": "ada",
        "size": "mortal",
        "description": "Her left hand",
        "reason": "Carried over from paper",
    }

    character_id: CharacterId
    size: LossSize
    description: Description

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(character_id=among(state.characters.values()))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        loss_id = ctx.new_id("loss", taken=_by_id(state, character))
        loss = Loss(sacrifice_id=loss_id, size=self.size, description=self.description)
        added = LossCorrected(
            summary=f"{ctx.actor.name} writes in {character.name}'s loss ({_label(loss)}): "
            f"{self.reason}",
            changed=change("size", None, loss.size) + change("description", None, loss.description),
            reason=self.reason,
            character_id=character.id,
            sacrifice_id=loss_id,
            corrected_loss=loss,
        )
        return [added]


class CorrectLoss(Correction):
    """Change the size or the words of a loss that has been narrated, or strike it out.

    The Total and who is in play stay as they are.
    """

    action = "correct-loss"
    label = "Correct a loss"
    verb = "Correct"
    help = "Change a loss, or strike it out. The Total stays as it is."
    edits = True
    rule = "DR-10"
    example = {
        "character_id": "ada",
        "sacrifice_id": "sacrifice-6",
        "size": "small",
        "reason": "The boat can be mended",
    }

    character_id: CharacterId
    sacrifice_id: Annotated[Id, about("The loss's `sacrifice_id`, as on her sheet."), asked("Loss")]
    size: LossSize | None = None
    description: Description | None = None
    strike_out: Annotated[
        bool, about("Take the loss off her sheet."), asked("Strike it out altogether")
    ] = False

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for each in state.characters.values():
            if losses := state.narrated_losses(each):
                yield Offer(
                    f"Correct a loss of {each.name}'s",
                    character_id=only(each),
                    sacrifice_id=one_of((loss.sacrifice_id, _label(loss)) for loss in losses),
                )

    @classmethod
    def offers_on(cls, state: State, actor: Actor, subject_id: str) -> Iterable[Offer]:
        for each in state.characters.values():
            for loss in state.narrated_losses(each):
                if subject_id in (each.id, loss.sacrifice_id):
                    offer = Offer(
                        f"Correct a loss of {each.name}'s",
                        character_id=only(each),
                        sacrifice_id=fixed(loss.sacrifice_id, _label(loss)),
                    )
                    offer.showing(size=loss.size, description=loss.description)
                    yield offer.named(way=_label(loss))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        if self.sacrifice_id in state.owed:
            detail = "That sacrifice must be narrated before its loss is corrected."
            raise Refusal("DR-9", "narration_owed", detail)
        old = look_up(_by_id(state, character), self.sacrifice_id, "sacrifice_id", "loss")
        if self.strike_out:
            new = None
            changed = change("size", old.size, None) + change("description", old.description, None)
            did = f"strikes out {character.name}'s loss ({_label(old)})"
        else:
            description = self.description or old.description
            new = replace(old, size=self.size or old.size, description=description)
            changed = changes(old, size=self.size, description=self.description)
            did = f"corrects {character.name}'s loss ({described(changed)})"
        corrected = LossCorrected(
            summary=f"{ctx.actor.name} {did}: {self.reason}",
            changed=changed,
            reason=self.reason,
            character_id=character.id,
            sacrifice_id=old.sacrifice_id,
            corrected_loss=new,
        )
        return [corrected]


def _by_id(state: State, character: Character) -> dict[str, Loss]:
    return {each.sacrifice_id: each for each in state.narrated_losses(character)}


def _label(loss: Loss) -> str:
    return quoting(loss.size.title(), loss.description or "")
