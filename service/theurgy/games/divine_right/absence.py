"""Who is not away. No vote, roll-off, draw, opening roll or narration waits for anyone else."""

from theurgy.core.records import replace
from theurgy.games.contract import Actor, Roster, Seat
from theurgy.games.divine_right.state import State


def is_present(roster: Roster, seat_id: str) -> bool:
    seat = roster.find(seat_id)
    return seat is not None and seat.plays and not seat.away


def present_players(roster: Roster) -> list[Seat]:
    return [seat for seat in roster.players if not seat.away]


def present_gm(roster: Roster) -> Seat | None:
    gm = roster.gm
    return None if gm is None or gm.away else gm


def is_deserted(state: State, roster: Roster) -> bool:
    """No player has a character in play, and nothing is left to narrate or decide (DR-13).

    Once only a Mortal result can open the Final Scene, a player who is away does not count.
    """
    if state.phase != "play" or state.owed or state.votes:
        return False
    players = present_players(roster) if state.needs_mortal_result else roster.players
    return not any(state.handled_by(seat.id) for seat in players)


def once_back(actor: Actor) -> Roster:
    """The roster that this seat's next action will meet, since a seat comes back by acting."""
    if not (actor.seat and actor.seat.away):
        return actor.roster
    back = replace(actor.seat, away=None)
    seats = tuple(back if seat.id == back.id else seat for seat in actor.roster.seats)
    return replace(actor.roster, seats=seats)
