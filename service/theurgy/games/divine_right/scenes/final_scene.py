"""The Final Scene and the resolution of the Dilemma (DR-16, DR-17)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Text, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.offers import Offer
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.sacrifices.chart import Result
from theurgy.games.divine_right.state import Events, State


class FinalSceneOpened(Event[State]):
    """The Dilemma can now be resolved. Offers, loans, threats and proposals lapse."""

    chapter = True

    def apply(self, state: State) -> State:
        return replace(state, phase="final_scene", opening=None)


class DilemmaResolved(Event[State]):
    """The game session ends."""

    text: Text
    sacrifice_id: Annotated[
        Id | None, about("The sacrifice whose narration resolved it, if one did.")
    ] = None

    ends_session = True

    def apply(self, state: State) -> State:
        return replace(state, phase="ended", resolution=self.text, resolved_by=self.sacrifice_id)

    def prose(self) -> str | None:
        # A resolving narration is in the transcript already.
        return None if self.sacrifice_id else self.text or None

    def prose_key(self) -> str:
        return "resolution"


class ResolveDilemma(Action[State]):
    """Narrate how the Dilemma ends, once the Final Scene is open and no narration is owed."""

    action = "resolve-dilemma"
    when_full = True
    label = "Resolve the Dilemma"
    verb = "Resolve"
    help = "Tell the table how the Dilemma ends."
    warning = "This ends the game session."
    irreversible = True
    rule = "DR-16"
    group = "flow"
    example = {"text": "The water gives them back."}

    text: Annotated[
        Text,
        about("The resolution. It may be empty, for groups that talk."),
        asked("How it ends", "Leave it empty if you say it aloud."),
    ] = ""

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        require_resolvable(state, narrations_owed=len(state.owed))

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=True)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        summary = quoting(f"{ctx.actor.name} resolves the Dilemma", self.text)
        return [DilemmaResolved(summary=summary, text=self.text)]


def opens_final_scene(state: State, points: int, result: Result | None) -> bool:
    """Whether taking these points off does it. Points From Beyond come with no result."""
    return state.total <= points and (result == "mortal" or not state.variants.mortal_dilemma)


def hangs_on_the_die(state: State, points: int) -> bool:
    """Whether the result of a roll for these points would decide if the Final Scene opens."""
    return state.variants.mortal_dilemma and state.total <= points


def final_scene_after(state: State, points: int, result: Result | None = None) -> Events:
    if opens_final_scene(state, points, result):
        return [FinalSceneOpened(summary="The Final Scene opens")]
    return []


def require_resolvable(state: State, narrations_owed: int) -> None:
    state.require_phase("play", "final_scene")
    if state.phase == "play" and state.total > 0:
        raise Refusal(
            "DR-16",
            "total_above_zero",
            f"The Dilemma Total is {state.total}. Sacrifice until it is zero or below.",
        )
    if state.phase == "play":
        raise Refusal(
            "DR-17",
            "mortal_result_needed",
            "This table plays Mortal Dilemma. Sacrifice until a result is Mortal.",
        )
    if narrations_owed:
        raise Refusal(
            "DR-9",
            "narration_owed",
            "Every sacrifice must be narrated before the Dilemma is resolved. "
            "The last narration may resolve it.",
        )
