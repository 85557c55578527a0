"""Loans, offers, threats, votes and draws lapse once what they depend on is gone.

Rules that can take a character out of play, move her to another seat or end the phase pass their
events through `with_lapses`, so that nothing is left waiting on what can no longer happen.
"""

from collections.abc import Iterator

from theurgy.core.records import Id, replace, without
from theurgy.games.contract import Event, Roster, after
from theurgy.games.divine_right.absence import is_present, present_players
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Loan, OpeningRoll, Vote
from theurgy.games.divine_right.sacrifices.chart import sizes_allowed
from theurgy.games.divine_right.state import Events, State, present


class LoanLapsed(Event[State]):
    """A loan can no longer be used, and the character is back with her player."""

    character_id: Id

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(state, loans=without(state.loans, self.character_id))


class OfferLapsed(Event[State]):
    """An offer can no longer be rolled."""

    character_id: Id

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(state, offers=without(state.offers, self.character_id))


class ThreatLapsed(Event[State]):
    """A threat ends unfulfilled: a sacrifice or a vote stopped it, or the Final Scene opened."""

    def apply(self, state: State) -> State:
        present(state.threat, "threat")
        return replace(state, threat=None)


class VoteLapsed(Event[State]):
    """A vote on a proposal or a threat ends undecided, because its yes could not take effect."""

    vote_id: Id

    def apply(self, state: State) -> State:
        return replace(state, votes=without(state.votes, self.vote_id))


class DrawLapsed(Event[State]):
    """The player who was drawn cannot roll any more. The scene needs a volunteer or a new draw."""

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        opening = present(state.opening, "opening roll")
        return replace(state, opening=OpeningRoll(scene=opening.scene))


class OpeningRollWaived(Event[State]):
    """A scene goes ahead without its opening roll, since nobody is free to make it or the variant
    is no longer played."""

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        present(state.opening, "opening roll")
        return replace(state, opening=None)


def with_lapses(state: State, roster: Roster, events: Events) -> Events:
    """The events, and then whatever lapses because of them."""
    state, events = after(state, events), list(events)
    # In this order: an offer depends on its loan, and a vote on its threat.
    for lapsing in (_loans, _offers, _threat, _votes, _opening_roll):
        lapsed = list(lapsing(state, roster))
        state = after(state, lapsed)
        events += lapsed
    return events


def _loans(state: State, roster: Roster) -> Iterator[Event[State]]:
    for loan in state.loans.values():
        if state.phase != "play" or not _loan_stands(state, roster, loan):
            name = state.characters[loan.character_id].name
            yield LoanLapsed(summary=f"The loan of {name} lapses", character_id=loan.character_id)


def _loan_stands(state: State, roster: Roster, loan: Loan) -> bool:
    character = state.characters[loan.character_id]
    if character.status != "in_play" or character.seat_id != loan.lender_seat_id:
        return False
    if loan.sacrifice_id:
        return any(seat.id == loan.borrower_seat_id for seat in roster.players)
    is_beyond = state.beyond(loan.borrower_seat_id) is not None
    return is_beyond and is_present(roster, loan.borrower_seat_id)


def _offers(state: State, roster: Roster) -> Iterator[Event[State]]:
    for offer in state.offers.values():
        character = state.characters[offer.character_id]
        in_hand = state.handler(character) == offer.seat_id and is_present(roster, offer.seat_id)
        if state.phase != "play" or not in_hand or offer.size not in sizes_allowed(state.variants):
            yield OfferLapsed(summary=f"{character.name}'s offer lapses", character_id=character.id)


def _threat(state: State, roster: Roster) -> Iterator[Event[State]]:
    if state.threat and state.phase != "play":
        yield ThreatLapsed(summary="The threat lapses")


def _votes(state: State, roster: Roster) -> Iterator[Event[State]]:
    for vote in state.votes.values():
        if not _vote_stands(state, roster, vote):
            yield VoteLapsed(summary=quoting("A vote lapses", vote.question), vote_id=vote.id)


def _vote_stands(state: State, roster: Roster, vote: Vote) -> bool:
    if vote.kind == "beyond":
        is_beyond = state.beyond(vote.opener_seat_id) is not None
        return state.phase == "play" and is_beyond and not state.opening
    if vote.kind == "threat":
        return bool(state.threat) and not (state.offers or state.opening or roster.gm)
    return True


def _opening_roll(state: State, roster: Roster) -> Iterator[Event[State]]:
    if state.opening is None:
        return
    drawn = state.opening.drawn_seat_id
    if not state.variants.under_pressure:
        yield OpeningRollWaived(summary="Without Under Pressure, the opening roll is waived")
    elif not any(state.free_to_roll(seat.id) for seat in present_players(roster)):
        yield OpeningRollWaived(summary="Nobody is free to roll, so the opening roll is waived")
    elif drawn and not (state.free_to_roll(drawn) and is_present(roster, drawn)):
        yield DrawLapsed(summary="The player who was drawn can no longer make the opening roll")
