"""What follows when a seat leaves the table or changes its role.

Owed narrations need nothing here: `narration.narrator_now` reads them against the roster.
"""

from theurgy.core.records import Id, replace
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Roster
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.roll_off import authors_chosen
from theurgy.games.divine_right.table import Events, Table
from theurgy.games.divine_right.verdicts import count, decided
from theurgy.games.divine_right.votes import voters, yet_to_vote
from theurgy.games.divine_right.writing import quoting


class CharacterReleased(Event[Table]):
    """A character has lost her player. In play she becomes an NPC, and out of it she is gone."""

    character_id: Id

    def apply(self, state: Table) -> Table:
        old = state.characters[self.character_id]
        return state.with_character(
            replace(old, seat_id=None, status="in_play" if old.status == "in_play" else "gone")
        )


class BallotStruck(Event[Table]):
    """A ballot no longer counts, because the seat that cast it is no longer a player's."""

    vote_id: Id
    voter_seat_id: Id

    def apply(self, state: Table) -> Table:
        vote = state.votes[self.vote_id]
        ballots = {each.seat_id: each for each in vote.ballots}
        del ballots[self.voter_seat_id]
        return state.with_vote(replace(vote, ballots=tuple(ballots.values())))


def reseat(table: Table, ctx: ActionContext) -> Events:
    roster = ctx.actor.roster
    events = with_lapses(table, roster, _released(table, roster) + _new_authors(table, roster))
    table = table.after(events)
    # One count can open the Final Scene, and so end the votes after it.
    for vote_id in list(table.votes):
        if vote_id in table.votes:
            recounted = _recount(table, roster, vote_id)
            table = table.after(recounted)
            events += recounted
    return events


def _released(table: Table, roster: Roster) -> Events:
    players = {seat.id for seat in roster.players}
    return [
        CharacterReleased(
            summary=f"{each.name} {'becomes an NPC' if each.status == 'in_play' else 'is gone'}",
            character_id=each.id,
        )
        for each in table.characters.values()
        if each.seat_id and each.seat_id not in players and each.status != "gone"
    ]


def _new_authors(table: Table, roster: Roster) -> Events:
    if table.authors is None or table.phase != "setup":
        return []
    seats = {seat.id: seat for seat in roster.participants}
    theme, dilemma = table.authors.theme_seat_id, table.authors.dilemma_seat_id
    if theme in seats and dilemma in seats:
        return []
    keeper = roster.seat(roster.acting_gm_id)
    return [authors_chosen(seats.get(theme, keeper), seats.get(dilemma, keeper))]


def _recount(table: Table, roster: Roster, vote_id: str) -> Events:
    vote = table.votes[vote_id]
    if vote.status == "tied":
        return [] if roster.gm else decided(table, roster, vote, None, tied=True)
    eligible = {seat.id for seat in voters(vote, roster)}
    summary = quoting("A former player's ballot is struck", vote.question)
    struck: Events = [
        BallotStruck(summary=summary, vote_id=vote_id, voter_seat_id=ballot.seat_id)
        for ballot in vote.ballots
        if ballot.seat_id not in eligible
    ]
    table = table.after(struck)
    vote = table.votes[vote_id]
    return struck if yet_to_vote(vote, roster) else struck + count(table, roster, vote)
