"""Making a roll-off or a draw again (DR-3, DR-18)."""

from theurgy.core.problems import Refusal
from theurgy.core.records import replace
from theurgy.games.contract import ActionContext, Actor
from theurgy.games.contract.changes import change
from theurgy.games.divine_right.corrections.base import Corrected, Correction
from theurgy.games.divine_right.scenes.under_pressure import draw, drawn_player
from theurgy.games.divine_right.setup.roll_off import require_someone_to_roll, roll_off
from theurgy.games.divine_right.state import Events, State


class RollOffVoided(Corrected):
    """A roll-off no longer counts, nor does what its winners wrote. A new one follows."""

    def apply(self, state: State) -> State:
        return replace(state, authors=None, theme=None, dilemma=None)


class DrawVoided(Corrected):
    """A draw no longer counts. A new one follows."""


class RedoRollOff(Correction):
    """Roll again for who writes the Theme and the Dilemma. What was written is cleared."""

    action = "redo-roll-off"
    label = "Make the roll-off again"
    verb = "Roll again"
    help = "Roll again for who writes the Theme and the Dilemma."
    warning = "Everyone rolls again, and what the winners wrote is cleared."
    rule = "DR-3"
    rolls = True
    example = {"reason": "Lee had not sat down yet"}

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup")
        if state.authors is None:
            raise Refusal(
                "DR-3",
                "no_roll_off",
                "No roll-off stands. Make one with roll-off.",
                message="There is no roll-off to make again.",
            )
        require_someone_to_roll(actor)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        rolled, chosen = roll_off(ctx)
        voided = RollOffVoided(
            summary=f"{ctx.actor.name} has the roll-off made again: {self.reason}",
            changed=change("authors", state.authors, chosen.authors)
            + change("theme", state.theme, None)
            + change("dilemma", state.dilemma, None),
            reason=self.reason,
        )
        return [voided, *rolled, chosen]


class RedoDraw(Correction):
    """Draw again who makes the scene's opening roll, from all who are free to roll."""

    action = "redo-draw"
    label = "Make the draw again"
    verb = "Draw again"
    help = "Draw again who opens the scene, from all who are free to roll."
    rule = "DR-18"
    rolls = True
    example = {"reason": "The die fell off the table"}

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        if drawn_player(state) is None:
            raise Refusal(
                "DR-18",
                "not_drawn",
                "No draw stands. Make one with draw-player.",
                message="There is no draw to make again.",
            )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        drawn = draw(state, ctx)
        voided = DrawVoided(
            summary=f"{ctx.actor.name} has the draw made again: {self.reason}",
            changed=change("drawn_seat_id", drawn_player(state), drawn.drawn_seat_id),
            reason=self.reason,
        )
        return [voided, drawn]
