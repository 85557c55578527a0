"""Correcting the Total, the Theme and the Dilemma, and abandoning a Dilemma (DR-3, DR-4)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Text, about, asked, replace, within
from theurgy.games.contract import ActionContext, Actor, Event
from theurgy.games.contract.changes import change, changes, described
from theurgy.games.contract.offers import OMIT, Offer, between
from theurgy.games.divine_right.corrections.base import Corrected, Correction
from theurgy.games.divine_right.corrections.narrations import rewording
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.records import Total
from theurgy.games.divine_right.sacrifices.narration import dropped
from theurgy.games.divine_right.scenes.final_scene import final_scene_after
from theurgy.games.divine_right.scenes.sessions import SetupReopened
from theurgy.games.divine_right.setup.dilemma import HIGHEST_TOTAL, Dilemma, Theme
from theurgy.games.divine_right.state import Events, State

_TEXTS = ("theme", "dilemma", "resolution")


class TotalCorrected(Corrected):
    """The GM sets the Dilemma Total. Before play, that is where it starts."""

    dilemma_total: Total

    def apply(self, state: State) -> State:
        total = self.dilemma_total
        if state.phase == "setup":
            return replace(state, starting_total=total, total=total)
        moved = total - state.total
        return state.moved("correction", moved, total) if moved else state


class FinalSceneClosed(Event[State]):
    """The Total is above zero again, so play goes on."""

    def apply(self, state: State) -> State:
        return replace(state, phase="play")


class DilemmaCorrected(Corrected):
    """The GM rewords the Theme, the Dilemma or its resolution."""

    theme: Text | None = None
    dilemma: Text | None = None
    resolution: Text | None = None

    def apply(self, state: State) -> State:
        return replace(state, **self._texts())

    def prose(self) -> str | None:
        return "\n\n".join(self._texts().values()) or None

    def _texts(self) -> dict[str, str]:
        return {name: text for name in _TEXTS if (text := getattr(self, name)) is not None}

    def amended_prose(self) -> dict[str, str]:
        return self._texts()


class DilemmaAbandoned(Corrected):
    """The group gives up on its Dilemma, with no resolution."""


class CorrectTotal(Correction):
    """Set the Dilemma Total. Zero or below opens the Final Scene, and above zero closes it again.

    Under Mortal Dilemma, the Final Scene still waits for a Mortal result.
    """

    action = "correct-total"
    when_full = True
    label = "Correct the Total"
    verb = "Correct"
    help = "At zero or below the Final Scene opens, and above zero it closes again."
    edits = True
    rule = "DR-4"
    example = {"total": 12, "reason": "We have only an hour left"}

    total: Annotated[
        int,
        within(-HIGHEST_TOTAL, HIGHEST_TOTAL),
        about("The new Dilemma Total. Before play, it is at least 1."),
        asked("Dilemma Total"),
    ]

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup", "play", "final_scene")
        if state.starting_total is None:
            raise Refusal(
                "DR-4",
                "no_total",
                "There is no Total to correct. First set-total.",
                message="There is no Total to correct. Set one first.",
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        least = 1 if state.phase == "setup" else -HIGHEST_TOTAL
        initial = max(least, min(state.total, HIGHEST_TOTAL))
        yield Offer(total=between(least, HIGHEST_TOTAL)).showing(total=initial)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        if state.phase == "setup" and self.total < 1:
            raise BadField("total", "Before play, the Total is at least 1.", rule="DR-4")
        corrected = TotalCorrected(
            summary=f"{ctx.actor.name} corrects the Total from {state.total} to {self.total}: "
            f"{self.reason}",
            changed=change("dilemma_total", state.total, self.total),
            reason=self.reason,
            dilemma_total=self.total,
        )
        events: Events = [corrected]
        if state.phase == "play":
            events += final_scene_after(state, state.total - self.total)
        elif state.phase == "final_scene" and self.total > 0:
            events.append(FinalSceneClosed(summary="The Final Scene closes, and play goes on"))
        return with_lapses(state, ctx.actor.roster, events)


class CorrectDilemma(Correction):
    """Reword the Theme, the Dilemma or the resolution, once written. What is left out stays."""

    action = "correct-dilemma"
    label = "Correct the Theme or Dilemma"
    verb = "Correct"
    help = "Reword the Theme, the Dilemma or how it ended."
    edits = True
    rule = "DR-3"
    example = {"theme": "What do the living owe the dead?", "reason": "It was too narrow"}

    theme: Theme | None = None
    dilemma: Dilemma | None = None
    resolution: Annotated[Text | None, about("How the Dilemma ended."), asked("How it ended")] = (
        None
    )

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_theme(state)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        texts = {name: getattr(state, name) for name in _TEXTS}
        unwritten = {name: OMIT for name, text in texts.items() if text is None}
        yield Offer(awaited=False, **unwritten).showing(**texts)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        given = {name: text for name in _TEXTS if (text := getattr(self, name)) is not None}
        for name in given:
            if getattr(state, name) is None:
                detail = f"There is no {name} to correct yet. Leave it out."
                raise BadField(name, detail, rule="DR-3")
        changed = changes(state, **given)
        what = " and ".join(each.field.title() for each in changed) or described(changed)
        corrected = DilemmaCorrected(
            summary=f"{ctx.actor.name} corrects the wording ({what}): {self.reason}",
            changed=changed,
            reason=self.reason,
            **{each.field: given[each.field] for each in changed},
        )
        narration_id, text = state.resolved_by, corrected.resolution
        if text is None or narration_id is None or narration_id not in state.narrations:
            return [corrected]
        return [corrected, rewording(state, ctx.actor, narration_id, text, self.reason)]


class AbandonDilemma(Correction):
    """Give up the Theme, the Dilemma and the Total, and go back to setup.

    Owed narrations are dropped, and characters keep only the Mortal losses that were narrated.
    """

    action = "abandon-dilemma"
    label = "Abandon the Dilemma"
    verb = "Abandon"
    help = "Give up on this Theme and Dilemma."
    warning = (
        "The table goes back to setup with no resolution. Owed narrations are dropped, and only "
        "Mortal losses last."
    )
    rule = "DR-2"
    example = {"reason": "Nobody cares about the flood"}

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup", "play", "final_scene")
        _require_theme(state)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        total = None if state.starting_total is None else state.total
        abandoned = DilemmaAbandoned(
            summary=f"{ctx.actor.name} abandons the Dilemma: {self.reason}",
            changed=change("theme", state.theme, None)
            + change("dilemma", state.dilemma, None)
            + change("dilemma_total", total, None),
            reason=self.reason,
        )
        session = state.session if state.phase == "setup" else state.session + 1
        events: Events = [
            abandoned,
            *(dropped(state, each) for each in state.owed.values()),
            SetupReopened(summary=f"The table sets up game session {session}", session=session),
        ]
        return with_lapses(state, ctx.actor.roster, events)


def _require_theme(state: State) -> None:
    if state.theme is None:
        raise Refusal(
            "DR-3",
            "no_theme",
            "Nothing is written yet. First set-dilemma or roll-off.",
            message="No Theme or Dilemma has been written yet.",
        )
