"""Under Pressure: every scene opens with a sacrifice roll (DR-18)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Count, Id, about, asked, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, Seat, Who
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.pins import pin, require_pinned
from theurgy.games.divine_right.absence import present_players
from theurgy.games.divine_right.state import Events, State, present


class PlayerDrawn(Event[State]):
    """A player must make the scene's opening roll. With one to draw from, no die is rolled."""

    drawn_seat_id: Id
    candidate_seat_ids: tuple[Id, ...]
    roll: Roll | None = None

    def apply(self, state: State) -> State:
        opening = present(state.opening, "opening roll")
        return replace(state, opening=replace(opening, drawn_seat_id=self.drawn_seat_id))


class DrawPlayer(Action[State]):
    """Draw who makes the scene's opening roll, when nobody volunteers.

    The die has a face for each player who is free to roll and not away, in seat order.
    """

    action = "draw-player"
    label = "Draw a player to open the scene"
    verb = "Draw"
    help = "When nobody volunteers, a die picks who makes the opening sacrifice."
    rule = "DR-18"
    who = Who.GM
    rolls = True

    scene: Annotated[
        Count | None,
        about("If given, the action is refused unless this is the present scene."),
        asked("Scene"),
    ] = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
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

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(scene=pin(state.scene))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        require_pinned("DR-18", "scene", self.scene, state.scene)
        return [draw(state, ctx)]


def draw(state: State, ctx: ActionContext) -> PlayerDrawn:
    free = free_players(state, ctx.actor.roster)
    label = f"Who opens the scene ({', '.join(f'{n} {s.name}' for n, s in enumerate(free, 1))})"
    roll = ctx.roll(1, len(free), label=label) if len(free) > 1 else None
    drawn = free[roll.faces[0] - 1] if roll else free[0]
    return PlayerDrawn(
        summary=f"{drawn.name} is drawn to open the scene with a sacrifice",
        drawn_seat_id=drawn.id,
        candidate_seat_ids=tuple(seat.id for seat in free),
        roll=roll,
    )


def free_players(state: State, roster: Roster) -> list[Seat]:
    return [seat for seat in present_players(roster) if state.free_to_roll(seat.id)]


def drawn_player(state: State) -> str | None:
    return state.opening.drawn_seat_id if state.opening else None


def require_scene_opened(state: State) -> None:
    if state.opening:
        raise Refusal(
            "DR-18",
            "opening_roll_due",
            "This scene must open with a sacrifice. "
            "Have a player roll one, or the GM draw a player.",
        )


def require_not_drawn(state: State, actor: Actor) -> None:
    if drawn_player(state) == actor.seat_id:
        raise Refusal(
            "DR-18",
            "cannot_back_out",
            "You were drawn to open this scene. Pick a size and roll first.",
        )
