"""Turning the variants on and off in mid-campaign (DR-17 to DR-19)."""

from collections.abc import Sequence
from typing import Annotated, Any

from theurgy.core.problems import Refusal
from theurgy.core.records import asked, replace
from theurgy.games.contract import ActionContext, after
from theurgy.games.contract.options import OptionsAction, OptionsEvent, changes_to, labels_of
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.scenes.final_scene import final_scene_after
from theurgy.games.divine_right.state import Events, State
from theurgy.games.divine_right.variants import Variants

VariantChanges: Any = changes_to(Variants)


class OptionsChanged(OptionsEvent[State]):
    """The table plays other variants from here on."""

    field_labels = labels_of(Variants)

    def apply(self, state: State) -> State:
        return replace(state, variants=self.applied_to(state.variants))


class SetOptions(OptionsAction[State]):
    """Turn variants on or off. Nothing Comes Easy cannot change while a narration is owed.

    Under Pressure starts with the next scene. Without Mortal Dilemma, a Total at zero or below
    opens the Final Scene at once.
    """

    event = OptionsChanged
    when_full = True  # Else Mortal Dilemma would keep a full table from its Final Scene.
    example = {"options": {"mortal_dilemma": True}}

    options: Annotated[VariantChanges, asked("Variants in force")]

    @classmethod
    def in_force(cls, state: State) -> Variants:
        return state.variants

    def require_safe(self, state: State, new: Variants, names: Sequence[str]) -> None:
        if "nothing_comes_easy" in names and state.owed:
            detail = "Nothing Comes Easy changes how a die is read. Give the owed narrations first."
            raise Refusal("DR-19", "narration_owed", detail)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        events = list(super().decide(state, ctx))
        if state.phase == "play":
            events += final_scene_after(after(state, events), 0)
        return with_lapses(state, ctx.actor.roster, events)
