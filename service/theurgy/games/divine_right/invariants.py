"""The invariants of a game of Divine Right. An imported log must end in a state that keeps them."""

from collections import Counter
from collections.abc import Iterator

from theurgy.games.contract import Roster
from theurgy.games.divine_right.absence import present_gm
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.sacrifices.chart import POINTS, narrator_of, result_of
from theurgy.games.divine_right.setup.dilemma import HIGHEST_TOTAL
from theurgy.games.divine_right.state import State
from theurgy.games.divine_right.votes.open_vote import NO, YES, voters


def audit(state: State, roster: Roster) -> list[str]:
    if absent := _absent_characters(state):
        return [f"There is no character '{each}'." for each in absent]
    return [
        *_phase(state, roster),
        *_characters(state, roster),
        *_sacrifices(state),
        *_votes(state, roster),
        *(f"Overdue: {event.summary}." for event in with_lapses(state, roster, [])),
    ]


def _absent_characters(state: State) -> list[str]:
    named = {*state.offers, *state.loans, *(each.character_id for each in state.owed.values())}
    return sorted(named - state.characters.keys())


def _phase(state: State, roster: Roster) -> Iterator[str]:
    if state.starting_total is not None and not 1 <= state.starting_total <= HIGHEST_TOTAL:
        yield f"The Dilemma Total cannot start at {state.starting_total}."
    if state.phase != "setup" and None in (state.theme, state.dilemma, state.starting_total):
        yield "Play began without a Theme, a Dilemma and a Total."
    if state.phase == "setup" and state.moves:
        yield "The Total moved before play began."
    if state.phase == "play" and state.total <= 0 and not state.variants.mortal_dilemma:
        yield "The Total has reached zero, and the Final Scene has not opened."
    if state.phase in ("final_scene", "ended") and state.total > 0:
        yield "The Final Scene opened with the Total above zero."
    if state.owed and state.phase in ("setup", "ended"):
        yield "A narration is owed outside a game session."
    if state.opening and not (state.phase == "play" and state.variants.under_pressure):
        yield "An opening roll is due where there can be none."
    if state.authors and state.phase == "setup":
        authors = {state.authors.theme_seat_id, state.authors.dilemma_seat_id}
        if not authors <= {seat.id for seat in roster.participants} | {roster.acting_gm_id}:
            yield "The Theme or the Dilemma is to be written by someone who is not playing."


def _characters(state: State, roster: Roster) -> Iterator[str]:
    players = {seat.id for seat in roster.players}
    held = [each for each in state.characters.values() if each.status != "gone"]
    for each in held:
        if each.seat_id not in players and (each.seat_id or each.status == "out_of_play"):
            yield f"'{each.id}' belongs to a seat that is not a player's."
    for seat_id, characters in Counter(each.seat_id for each in held).items():
        if seat_id and characters > 1:
            yield f"The seat '{seat_id}' has {characters} characters at once."


def _sacrifices(state: State) -> Iterator[str]:
    for offer in state.offers.values():
        if offer.points != POINTS[offer.size]:
            yield f"The offer of '{offer.character_id}' has the wrong points for its size."
    for each in state.owed.values():
        read = (result_of(each.declared, each.face, state.variants), narrator_of(each.face))
        if (each.result, each.narrator) != read or each.points != POINTS[each.declared]:
            yield f"The sacrifice '{each.id}' does not follow from its size and its die."
        if state.characters[each.character_id].status != "in_play":
            yield f"The sacrifice '{each.id}' is by a character who is out of play."
    if len({each.character_id for each in state.owed.values()}) < len(state.owed):
        yield "A character rolled again before her narration."
    if not state.narrators.keys() <= state.owed.keys():
        yield "A narration that is not owed has been handed to someone."
    for loan in state.loans.values():
        if loan.sacrifice_id and loan.sacrifice_id not in state.owed:
            yield f"The loan of '{loan.character_id}' outlasted its narration."


def _votes(state: State, roster: Roster) -> Iterator[str]:
    for vote in state.votes.values():
        options = set(vote.options)
        if len(options) < 2:
            yield f"The vote '{vote.id}' has fewer than two options."
        if not {*vote.leaders, *(ballot.option for ballot in vote.ballots)} <= options:
            yield f"The vote '{vote.id}' counts an option that it does not have."
        if vote.kind != "dispute" and (vote.points is None or options != {YES, NO}):
            yield f"The vote '{vote.id}' is not a yes or no on some points."
        if vote.deadline and vote.deadline.tzinfo is None:
            yield f"The deadline of the vote '{vote.id}' has no time zone."
        if vote.status == "tied" and (vote.deadline or not (vote.leaders and present_gm(roster))):
            yield f"The vote '{vote.id}' waits for a tie-break that cannot come."
        eligible = {seat.id for seat in voters(vote, roster)}
        if vote.status == "open" and not {each.seat_id for each in vote.ballots} <= eligible:
            yield f"The vote '{vote.id}' has a ballot from a seat that cannot vote."
