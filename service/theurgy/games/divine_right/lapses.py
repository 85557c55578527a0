"""What falls away by itself, once the thing that it rested on is gone.

Rules that can take a character out of play, move her to another seat or end the phase pass their
events through `with_lapses`, so that nothing is left waiting on what can no longer happen.
"""

from collections.abc import Iterator

from theurgy.core.records import Id, replace, without
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Roster
from theurgy.games.divine_right.pieces import Loan, OpeningRoll, Vote
from theurgy.games.divine_right.table import Events, Table, present
from theurgy.games.divine_right.writing import quoting


class LoanLapsed(Event[Table]):
    """A loan can no longer be used, and the character is back with her player."""

    character_id: Id

    def apply(self, state: Table) -> Table:
        return replace(state, loans=without(state.loans, self.character_id))


class OfferLapsed(Event[Table]):
    """An offer can no longer be rolled."""

    character_id: Id

    def apply(self, state: Table) -> Table:
        return replace(state, offers=without(state.offers, self.character_id))


class ThreatLapsed(Event[Table]):
    """A threat ends unfulfilled: a sacrifice or a vote stopped it, or the Final Scene opened."""

    def apply(self, state: Table) -> Table:
        present(state.threat, "threat")
        return replace(state, threat=None)


class VoteLapsed(Event[Table]):
    """A vote on a proposal or a threat ends undecided, because its yes could not take effect."""

    vote_id: Id

    def apply(self, state: Table) -> Table:
        return replace(state, votes=without(state.votes, self.vote_id))


class DrawLapsed(Event[Table]):
    """The player who was drawn cannot roll any more. The scene needs a volunteer or a new draw."""

    def apply(self, state: Table) -> Table:
        opening = present(state.opening, "opening roll")
        return replace(state, opening=OpeningRoll(scene=opening.scene))


class OpeningRollWaived(Event[Table]):
    """A scene goes ahead without its opening roll, since nobody is free to make it."""

    def apply(self, state: Table) -> Table:
        present(state.opening, "opening roll")
        return replace(state, opening=None)


def with_lapses(table: Table, roster: Roster, events: Events) -> Events:
    """The events, and then whatever lapses because of them."""
    table, events = table.after(events), list(events)
    # In this order: an offer rests on its loan, and a vote on its threat.
    for lapsing in (_loans, _offers, _threat, _votes, _opening_roll):
        lapsed = list(lapsing(table, roster))
        table = table.after(lapsed)
        events += lapsed
    return events


def _loans(table: Table, roster: Roster) -> Iterator[Event[Table]]:
    for loan in table.loans.values():
        if table.phase != "play" or not _loan_stands(table, roster, loan):
            name = table.characters[loan.character_id].name
            yield LoanLapsed(summary=f"The loan of {name} lapses", character_id=loan.character_id)


def _loan_stands(table: Table, roster: Roster, loan: Loan) -> bool:
    character = table.characters[loan.character_id]
    if character.status != "in_play" or character.seat_id != loan.lender_seat_id:
        return False
    if loan.sacrifice_id:
        return any(seat.id == loan.borrower_seat_id for seat in roster.players)
    return table.beyond(loan.borrower_seat_id) is not None


def _offers(table: Table, roster: Roster) -> Iterator[Event[Table]]:
    for offer in table.offers.values():
        character = table.characters[offer.character_id]
        if table.phase != "play" or table.handler(character) != offer.seat_id:
            yield OfferLapsed(summary=f"{character.name}'s offer lapses", character_id=character.id)


def _threat(table: Table, roster: Roster) -> Iterator[Event[Table]]:
    if table.threat and table.phase != "play":
        yield ThreatLapsed(summary="The threat lapses")


def _votes(table: Table, roster: Roster) -> Iterator[Event[Table]]:
    for vote in table.votes.values():
        if not _vote_stands(table, roster, vote):
            yield VoteLapsed(summary=quoting("A vote lapses", vote.question), vote_id=vote.id)


def _vote_stands(table: Table, roster: Roster, vote: Vote) -> bool:
    if vote.kind == "beyond":
        is_beyond = table.beyond(vote.opener_seat_id) is not None
        return table.phase == "play" and is_beyond and not table.opening
    if vote.kind == "threat":
        return bool(table.threat) and not (table.offers or table.opening or roster.gm)
    return True


def _opening_roll(table: Table, roster: Roster) -> Iterator[Event[Table]]:
    if table.opening is None:
        return
    drawn = table.opening.drawn_seat_id
    if not any(table.free_to_roll(seat.id) for seat in roster.players):
        yield OpeningRollWaived(summary="Nobody is free to roll, so the opening roll is waived")
    elif drawn and not table.free_to_roll(drawn):
        yield DrawLapsed(summary="The player who was drawn can no longer make the opening roll")
