"""A table takes its options, and can change them in mid-campaign."""

from collections.abc import Sequence
from typing import Annotated, Any

from theurgy.core.problems import Refusal
from theurgy.core.records import asked, replace
from theurgy.games.contract import Event
from theurgy.games.contract.options import OptionsAction, OptionsEvent, changes_to, labels_of
from theurgy.games.enemy_gods.options import HouseRules
from theurgy.games.enemy_gods.state import Events, World


class HouseRulesSet(Event[World]):
    """A new table takes its options."""

    options: HouseRules

    is_bookkeeping = True
    is_silent = True

    def apply(self, state: World) -> World:
        return replace(state, options=self.options)


def begin(options: HouseRules) -> Events:
    kind = "the standard rules" if options == HouseRules() else "house rules"
    summary = f"The table plays Enemy Gods with {kind}"
    return [HouseRulesSet(summary=summary, options=options)]


class OptionsChanged(OptionsEvent[World]):
    """The house rules change. What was bought, built or laid under the old ones stays."""

    field_labels = labels_of(HouseRules)

    def apply(self, state: World) -> World:
        return replace(state, options=self.applied_to(state.options))


HouseRulesChanges: Any = changes_to(HouseRules)

_TERMS_OF_A_MIRACLE = {
    "answer_dice",
    "stronger_help_cost",
    "stronger_hinder_cost",
    "weaker_help_cost",
    "weaker_hinder_cost",
    "failed_killing_percent",
}
_TERMS_OF_A_PAYOUT = {"dice_per_payout_success", "keep_earned_dice"}


class SetOptions(OptionsAction[World]):
    """Change house rules, from now on. The view's `options` has those in force.

    An option that an open Intervention, a pending payout or an unrolled contest depends on waits
    until that is over.
    """

    help = "Change any cost, target or threshold, and turn optional rules on or off."
    event = OptionsChanged
    example = {"options": {"temples": True, "answer_dice": 2}}

    options: Annotated[HouseRulesChanges, asked("House rules", "Costs are in Divinity Dice.")]

    @classmethod
    def in_force(cls, state: World) -> HouseRules:
        return state.options

    def require_safe(self, state: World, new: Any, names: Sequence[str]) -> None:
        def fixed(terms: set[str]) -> str:
            return ", ".join(name for name in names if name in terms)

        if state.miracle and (unsafe := fixed(_TERMS_OF_A_MIRACLE)):
            wait = "cannot change while an Intervention is open. Try again after it."
            raise Refusal(
                "EG-12",
                "intervention_open",
                f"{unsafe} {wait}",
                message=f"One of those house rules {wait}",
            )
        if state.pending_payouts and (unsafe := fixed(_TERMS_OF_A_PAYOUT)):
            wait = "cannot change while a payout is pending. Try again after it."
            raise Refusal(
                "EG-14",
                "payout_pending",
                f"{unsafe} {wait}",
                message=f"One of those house rules {wait}",
            )
        # Calling a contest off turns its Repartee dice back into points at this rate.
        unsafe = fixed({"dice_per_repartee_point"})
        if unsafe and any(not contest.rounds for contest in state.contests.values()):
            wait = "cannot change while a contest is yet to be rolled. Try again after it."
            raise Refusal(
                "EG-4",
                "contest_open",
                f"{unsafe} {wait}",
                message=f"One of those house rules {wait}",
            )
