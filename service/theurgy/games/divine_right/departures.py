"""What follows when a seat leaves the table, changes its role, goes away or comes back.

Owed narrations need nothing here: `narration.narrator_now` reads them against the roster.
"""

from collections.abc import Collection

from theurgy.core.records import Id, replace
from theurgy.games.contract import ActionContext, Event, Roster, Seat, after
from theurgy.games.contract.terms import sentences
from theurgy.games.divine_right.absence import present_gm
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Character
from theurgy.games.divine_right.setup.roll_off import authors_chosen
from theurgy.games.divine_right.state import Events, State
from theurgy.games.divine_right.votes.ballots import count, decided
from theurgy.games.divine_right.votes.open_vote import voters, yet_to_vote


class CharacterReleased(Event[State]):
    """A character has lost her player. In play she becomes an NPC, and out of it she is gone."""

    character_id: Id

    def apply(self, state: State) -> State:
        old = state.characters[self.character_id]
        return state.with_character(
            replace(old, seat_id=None, status="in_play" if old.status == "in_play" else "gone")
        )


class BallotStruck(Event[State]):
    """A ballot no longer counts, because the seat that cast it is no longer a player's."""

    vote_id: Id
    voter_seat_id: Id

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        vote = state.votes[self.vote_id]
        ballots = {each.seat_id: each for each in vote.ballots}
        del ballots[self.voter_seat_id]
        return state.with_vote(replace(vote, ballots=tuple(ballots.values())))


def reseat(state: State, ctx: ActionContext) -> Events:
    roster = ctx.actor.roster
    events = with_lapses(state, roster, _released(state, roster) + _new_authors(state, roster))
    state = after(state, events)
    # One count can open the Final Scene, and so end the votes after it.
    for vote_id in list(state.votes):
        if vote_id in state.votes:
            recounted = _recount(state, roster, vote_id)
            state = after(state, recounted)
            events += recounted
    return events


def new_gm_warning(state: State, seat_ids: Collection[str]) -> str | None:
    return sentences(
        f"{_fate(each)} if their player becomes the GM."
        for each in state.characters.values()
        if each.seat_id in seat_ids and each.status != "gone"
    )


def _fate(character: Character) -> str:
    return f"{character.name} {'becomes an NPC' if character.status == 'in_play' else 'is gone'}"


def _released(state: State, roster: Roster) -> Events:
    players = {seat.id for seat in roster.players}
    return [
        CharacterReleased(summary=_fate(each), character_id=each.id)
        for each in state.characters.values()
        if each.seat_id and each.seat_id not in players and each.status != "gone"
    ]


def _new_authors(state: State, roster: Roster) -> Events:
    if state.authors is None or state.phase != "setup":
        return []
    chosen = authors_chosen(
        _author(roster, state.authors.theme_seat_id, has_written=state.theme is not None),
        _author(roster, state.authors.dilemma_seat_id, has_written=state.dilemma is not None),
    )
    return [] if chosen.authors == state.authors else [chosen]


def _author(roster: Roster, seat_id: str, *, has_written: bool) -> Seat:
    seat = roster.find(seat_id)
    if seat and seat.plays and (has_written or not seat.away or not roster.present):
        return seat
    acting_gm = roster.seat(roster.acting_gm_id)
    able = roster.present or roster.participants
    return able[0] if able and acting_gm not in able else acting_gm


def _recount(state: State, roster: Roster, vote_id: str) -> Events:
    vote = state.votes[vote_id]
    if vote.status == "tied":
        return [] if present_gm(roster) else decided(state, roster, vote, None, tied=True)
    eligible = {seat.id for seat in voters(vote, roster)}
    summary = quoting("A former player's ballot is struck", vote.question)
    struck: Events = [
        BallotStruck(summary=summary, vote_id=vote_id, voter_seat_id=ballot.seat_id)
        for ballot in vote.ballots
        if ballot.seat_id not in eligible
    ]
    state = after(state, struck)
    vote = state.votes[vote_id]
    return struck if yet_to_vote(vote, roster) else struck + count(state, roster, vote)
