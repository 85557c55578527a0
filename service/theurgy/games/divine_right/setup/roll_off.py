"""Rolling for who writes the Theme and who writes the Dilemma (DR-3)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from theurgy.core.problems import NotYours, Refusal
from theurgy.core.records import Id, about, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Seat, Who
from theurgy.games.contract.offers import Offer
from theurgy.games.divine_right.records import Authors
from theurgy.games.divine_right.sacrifices.chart import D20
from theurgy.games.divine_right.setup.dilemma import Dilemma, Theme, dilemma_set, theme_set
from theurgy.games.divine_right.state import Events, State


class RollOffRolled(Event[State]):
    """One seat's d20 in the roll-off."""

    roll: Roll
    roller_seat_id: Id
    round: Annotated[int, about("1 for everyone's roll, and one more each time a tie is rerolled.")]

    is_bookkeeping = True


class AuthorsChosen(Event[State]):
    """It is settled who writes the Theme and who writes the Dilemma."""

    authors: Authors

    def apply(self, state: State) -> State:
        return replace(state, authors=self.authors)


class RollOff(Action[State]):
    """Roll a d20 for the GM and each player who is not away, in seat order.

    The highest writes the Theme and the second highest the Dilemma. Those tied for either place
    roll again among themselves. Someone who is alone at the table writes both, with no roll.
    """

    action = "roll-off"
    label = "Roll for the Theme and Dilemma"
    verb = "Roll"
    help = "Everyone rolls. The highest writes the Theme, and the second the Dilemma."
    rule = "DR-3"
    who = Who.GM
    group = "setup"
    rolls = True

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup")
        if state.authors:
            raise Refusal(
                "DR-3",
                "already_rolled_off",
                "The roll-off stands. Have its winners write-theme and write-dilemma.",
                message="The roll-off stands. Its winners write the Theme and the Dilemma.",
            )
        if state.theme is not None:
            raise Refusal(
                "DR-3",
                "already_agreed",
                "The group has agreed on a Theme and a Dilemma. Change them with set-dilemma.",
                message="The group has already agreed on a Theme and a Dilemma.",
            )
        require_someone_to_roll(actor)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        rolled, chosen = roll_off(ctx)
        return [*rolled, chosen]


class WriteTheme(Action[State]):
    """Write the Theme, as the winner of the roll-off. It can be reworded until play starts."""

    action = "write-theme"
    label = "Write the Theme"
    verb = "Write"
    help = "You won the roll-off. You can reword it until play starts."
    rule = "DR-3"
    group = "setup"
    example = {"theme": "What do we owe the dead?"}

    theme: Theme

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_author(actor, _authors(state).theme_seat_id, "Theme")

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=state.theme is None).showing(theme=state.theme)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        return [theme_set(self.theme)]


class WriteDilemma(Action[State]):
    """Write the Dilemma, as second in the roll-off. It can be reworded until play starts."""

    action = "write-dilemma"
    label = "Write the Dilemma"
    verb = "Write"
    help = "You came second in the roll-off. You can reword it until play starts."
    rule = "DR-3"
    group = "setup"
    example = {"dilemma": "The flood has opened the graves, and the living need the high ground."}

    dilemma: Dilemma

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_author(actor, _authors(state).dilemma_seat_id, "Dilemma")
        if state.theme is None:
            raise Refusal(
                "DR-3",
                "no_theme",
                "The Dilemma poses the Theme. Wait for write-theme.",
                message="The Dilemma poses the Theme. Wait until that is written.",
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=state.dilemma is None).showing(dilemma=state.dilemma)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        return [dilemma_set(self.dilemma)]


def require_someone_to_roll(actor: Actor) -> None:
    if actor.is_app and not actor.roster.present:
        raise Refusal("DR-3", "nobody_to_decide", "No player is here to roll. Wait for one.")


def roll_off(ctx: ActionContext) -> tuple[Events, AuthorsChosen]:
    events: Events = []
    placed: list[Seat] = []
    # Groups of seats, best first. The leading group is rolled apart until it is one seat.
    standings = [list(ctx.actor.roster.present)]
    rounds = 0
    while standings and len(placed) < 2:
        leaders = standings.pop(0)
        if len(leaders) == 1:
            placed += leaders
            continue
        rounds += 1
        rolled = _rolled(leaders, rounds, ctx)
        events += rolled
        standings[:0] = _by_face(leaders, [each.roll.faces[0] for each in rolled])
    return events, authors_chosen(placed[0], placed[-1])


def authors_chosen(theme: Seat, dilemma: Seat) -> AuthorsChosen:
    second = "" if theme == dilemma else f"{dilemma.name} "
    return AuthorsChosen(
        summary=f"{theme.name} writes the Theme and {second}the Dilemma",
        authors=Authors(theme_seat_id=theme.id, dilemma_seat_id=dilemma.id),
    )


def _rolled(seats: Sequence[Seat], nth: int, ctx: ActionContext) -> list[RollOffRolled]:
    why = "in the roll-off" if nth == 1 else "to break a tie"
    rolls = ctx.roll_together([(f"{seat.name} {why}", 1) for seat in seats], D20)
    return [
        RollOffRolled(
            summary=f"{seat.name} rolls {roll.faces[0]} {why}",
            roll=roll,
            roller_seat_id=seat.id,
            round=nth,
        )
        for seat, roll in zip(seats, rolls, strict=True)
    ]


def _by_face(seats: Sequence[Seat], faces: Sequence[int]) -> list[list[Seat]]:
    return [
        [seat for seat, rolled in zip(seats, faces, strict=True) if rolled == face]
        for face in sorted(set(faces), reverse=True)
    ]


def _authors(state: State) -> Authors:
    state.require_phase("setup")
    if state.authors is None:
        raise Refusal(
            "DR-3",
            "no_roll_off",
            "Nobody has won a roll-off. Have the GM roll-off, or set-dilemma if the group agrees.",
            message="Nobody has won a roll-off yet.",
        )
    return state.authors


def _require_author(actor: Actor, seat_id: str, what: str) -> None:
    if actor.seat_id != seat_id:
        name = actor.roster.seat(seat_id).name
        raise NotYours("DR-3", f"The roll-off gave the {what} to {name}. Ask them to write it.")
