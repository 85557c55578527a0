"""What can never be true of a game of Divine Right. An imported log must end clear of all of it."""

from collections import Counter
from collections.abc import Iterator

from theurgy.games.contract.seats import Roster
from theurgy.games.divine_right.chart import POINTS, narrator_of, result_of
from theurgy.games.divine_right.dilemma import HIGHEST_TOTAL
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.table import Table
from theurgy.games.divine_right.votes import NO, YES, voters


def audit(table: Table, roster: Roster) -> list[str]:
    if absent := _absent_characters(table):
        return [f"There is no character '{each}'." for each in absent]
    return [
        *_phase(table, roster),
        *_characters(table, roster),
        *_sacrifices(table),
        *_votes(table, roster),
        *(f"Overdue: {event.summary}." for event in with_lapses(table, roster, [])),
    ]


def _absent_characters(table: Table) -> list[str]:
    named = {*table.offers, *table.loans, *(each.character_id for each in table.owed.values())}
    return sorted(named - table.characters.keys())


def _phase(table: Table, roster: Roster) -> Iterator[str]:
    if table.starting_total is not None and not 1 <= table.starting_total <= HIGHEST_TOTAL:
        yield f"The Dilemma Total cannot start at {table.starting_total}."
    if table.phase != "setup" and None in (table.theme, table.dilemma, table.starting_total):
        yield "Play began without a Theme, a Dilemma and a Total."
    if table.phase == "setup" and table.moves:
        yield "The Total moved before play began."
    if table.phase == "play" and table.total <= 0 and not table.variants.mortal_dilemma:
        yield "The Total has reached zero, and the Final Scene has not opened."
    if table.phase in ("final_scene", "ended") and table.total > 0:
        yield "The Final Scene opened with the Total above zero."
    if table.owed and table.phase in ("setup", "ended"):
        yield "A narration is owed outside a game session."
    if table.opening and not (table.phase == "play" and table.variants.under_pressure):
        yield "An opening roll is due where there can be none."
    if table.authors and table.phase == "setup":
        authors = {table.authors.theme_seat_id, table.authors.dilemma_seat_id}
        if not authors <= {seat.id for seat in roster.participants} | {roster.acting_gm_id}:
            yield "The Theme or the Dilemma is to be written by someone who is not playing."


def _characters(table: Table, roster: Roster) -> Iterator[str]:
    players = {seat.id for seat in roster.players}
    held = [each for each in table.characters.values() if each.status != "gone"]
    for each in held:
        if each.seat_id not in players and (each.seat_id or each.status == "out_of_play"):
            yield f"'{each.id}' belongs to a seat that is not a player's."
    for seat_id, characters in Counter(each.seat_id for each in held).items():
        if seat_id and characters > 1:
            yield f"The seat '{seat_id}' has {characters} characters at once."


def _sacrifices(table: Table) -> Iterator[str]:
    for offer in table.offers.values():
        if offer.points != POINTS[offer.size]:
            yield f"The offer of '{offer.character_id}' has the wrong points for its size."
    for each in table.owed.values():
        read = (result_of(each.declared, each.face, table.variants), narrator_of(each.face))
        if (each.result, each.narrator) != read or each.points != POINTS[each.declared]:
            yield f"The sacrifice '{each.id}' does not follow from its size and its die."
        if table.characters[each.character_id].status != "in_play":
            yield f"The sacrifice '{each.id}' is by a character who is out of play."
    if len({each.character_id for each in table.owed.values()}) < len(table.owed):
        yield "A character rolled again before her narration."
    for loan in table.loans.values():
        if loan.sacrifice_id and loan.sacrifice_id not in table.owed:
            yield f"The loan of '{loan.character_id}' outlasted its narration."


def _votes(table: Table, roster: Roster) -> Iterator[str]:
    for vote in table.votes.values():
        options = set(vote.options)
        if len(options) < 2:
            yield f"The vote '{vote.id}' has fewer than two options."
        if not {*vote.leaders, *(ballot.option for ballot in vote.ballots)} <= options:
            yield f"The vote '{vote.id}' counts an option that it does not have."
        if vote.kind != "dispute" and (vote.points is None or options != {YES, NO}):
            yield f"The vote '{vote.id}' is not a yes or no on some points."
        if vote.deadline and vote.deadline.tzinfo is None:
            yield f"The deadline of the vote '{vote.id}' has no time zone."
        if vote.status == "tied" and (vote.deadline or not (vote.leaders and roster.gm)):
            yield f"The vote '{vote.id}' waits for a tie-break that cannot come."
        eligible = {seat.id for seat in voters(vote, roster)}
        if vote.status == "open" and not {each.seat_id for each in vote.ballots} <= eligible:
            yield f"The vote '{vote.id}' has a ballot from a seat that cannot vote."
