"""Under Pressure: every scene opens with a sacrifice roll (DR-18)."""

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Actor, Roster, Seat
from theurgy.games.divine_right.table import Events, Table, present


class PlayerDrawn(Event[Table]):
    """A player must make the scene's opening roll. With one to draw from, no die is rolled."""

    drawn_seat_id: Id
    candidate_seat_ids: tuple[Id, ...]
    roll: Roll | None = None

    def apply(self, state: Table) -> Table:
        opening = present(state.opening, "opening roll")
        return replace(state, opening=replace(opening, drawn_seat_id=self.drawn_seat_id))


class DrawPlayer(Action[Table]):
    """Draw who makes the scene's opening roll, when nobody volunteers.

    The die has a face for each player who is free to roll, in seat order.
    """

    action = "draw-player"
    label = "Draw a player to open the scene"
    rule = "DR-18"
    who = Who.GM
    rolls = True

    @classmethod
    def guard(cls, state: Table, actor: Actor) -> None:
        state.require_phase("play")
        if state.opening is None:
            raise Refusal(
                "DR-18",
                "no_opening_roll",
                "No opening roll is due. Draw at the start of a scene, Under Pressure.",
            )
        if drawn := drawn_player(state):
            name = actor.roster.seat(drawn).name
            raise Refusal("DR-18", "already_drawn", f"{name} was drawn. Wait for their roll.")

    def decide(self, state: Table, ctx: ActionContext) -> Events:
        free = free_players(state, ctx.actor.roster)
        roll = ctx.roll(1, len(free)) if len(free) > 1 else None
        drawn = free[roll.faces[0] - 1] if roll else free[0]
        event = PlayerDrawn(
            summary=f"{drawn.name} is drawn to open the scene with a sacrifice",
            drawn_seat_id=drawn.id,
            candidate_seat_ids=tuple(seat.id for seat in free),
            roll=roll,
        )
        return [event]


def free_players(table: Table, roster: Roster) -> list[Seat]:
    return [seat for seat in roster.players if table.free_to_roll(seat.id)]


def drawn_player(table: Table) -> str | None:
    return table.opening.drawn_seat_id if table.opening else None


def require_scene_opened(table: Table) -> None:
    if table.opening:
        raise Refusal(
            "DR-18",
            "opening_roll_due",
            "This scene must open with a sacrifice. "
            "Have a player roll-sacrifice first, or the GM draw-player.",
        )


def require_not_drawn(table: Table, actor: Actor) -> None:
    if drawn_player(table) == actor.seat_id:
        raise Refusal(
            "DR-18",
            "cannot_back_out",
            "You were drawn to open this scene. Pick a size and roll-sacrifice first.",
        )
