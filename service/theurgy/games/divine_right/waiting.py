"""The moves that the game is waiting for."""

from collections.abc import Iterator

from theurgy.games.contract import Actor, Roster, Waiting
from theurgy.games.contract.game import wait_for
from theurgy.games.divine_right.absence import is_deserted, is_present
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Sacrifice
from theurgy.games.divine_right.sacrifices.narration import Narrate, may_see, narrator_now
from theurgy.games.divine_right.sacrifices.offer_and_roll import RollSacrifice, why_awaited
from theurgy.games.divine_right.scenes.final_scene import ResolveDilemma
from theurgy.games.divine_right.scenes.sessions import StartSession
from theurgy.games.divine_right.scenes.threats import CarryOutThreat
from theurgy.games.divine_right.scenes.under_pressure import drawn_player
from theurgy.games.divine_right.setup.characters import AddCharacter, needs_character
from theurgy.games.divine_right.setup.dilemma import SetDilemma, SetTotal
from theurgy.games.divine_right.setup.ready_parts import PickPart, has_yet_to_pick
from theurgy.games.divine_right.setup.roll_off import WriteDilemma, WriteTheme
from theurgy.games.divine_right.state import State
from theurgy.games.divine_right.votes.ballots import BreakTie, CastBallot
from theurgy.games.divine_right.votes.open_vote import yet_to_vote


def waiting(state: State, actor: Actor) -> list[Waiting]:
    roster = actor.roster
    waits = [
        *_to_set_up(state, roster),
        *_to_have_a_character(state, roster),
        *_to_play(state, actor),
        *_to_vote(state, roster),
    ]
    return [each for each in waits if is_present(roster, each.seat_id)]


def _to_set_up(state: State, roster: Roster) -> Iterator[Waiting]:
    if state.phase != "setup":
        return
    if state.dilemma is None:
        if state.authors is None:
            reason = "to set the Theme and Dilemma, or roll for who writes them"
            yield wait_for(roster.acting_gm_id, reason, SetDilemma)
        elif state.theme is None:
            yield wait_for(state.authors.theme_seat_id, "to write the Theme", WriteTheme)
        else:
            yield wait_for(state.authors.dilemma_seat_id, "to write the Dilemma", WriteDilemma)
    elif state.starting_total is None:
        yield wait_for(roster.acting_gm_id, "to set the Dilemma Total", SetTotal)
    elif any(each.seat_id or each.part_id for each in state.in_play()):
        yield wait_for(roster.acting_gm_id, "to start play", StartSession)


def _to_have_a_character(state: State, roster: Roster) -> Iterator[Waiting]:
    playing = {each.seat_id for each in state.in_play()}
    for seat in roster.players:
        if seat.id in playing:
            continue
        if has_yet_to_pick(state, seat.id):
            yield wait_for(seat.id, "to pick a part", PickPart)
        elif needs_character(state, seat.id):
            yield wait_for(seat.id, "to make a character", AddCharacter)
        elif is_deserted(state, roster):
            reason = "to make a new character, " + (
                "whose Mortal result can open the Final Scene"
                if state.needs_mortal_result
                else "or propose From Beyond"
            )
            yield wait_for(seat.id, reason, AddCharacter)


def _to_play(state: State, actor: Actor) -> Iterator[Waiting]:
    roster = actor.roster
    for sacrifice in state.owed.values():
        yield from _to_narrate(state, actor, sacrifice)
    if state.opening or state.threat or state.loans or state.needs_mortal_result:
        for seat in roster.players:
            if drawn_player(state) in (None, seat.id):
                yield from _to_roll(state, seat.id)
    if state.threat_is_unanswered:
        reason = "to carry out or withdraw the threat, if nobody sacrifices"
        yield wait_for(roster.acting_gm_id, reason, CarryOutThreat)
    if state.phase == "final_scene" and not state.owed:
        for seat in roster.participants:
            yield wait_for(seat.id, "to resolve the Dilemma", ResolveDilemma)


def _to_narrate(state: State, actor: Actor, sacrifice: Sacrifice) -> Iterator[Waiting]:
    name = state.characters[sacrifice.character_id].name
    insiders = dict.fromkeys((sacrifice.roller_seat_id, actor.roster.acting_gm_id))
    # With both of those away, the same seat stands in whichever the die picked.
    if may_see(state, actor, sacrifice) or not any(is_present(actor.roster, s) for s in insiders):
        narrator = narrator_now(state, sacrifice, actor.roster)
        yield wait_for(narrator, f"to narrate {name}'s sacrifice", Narrate, sacrifice.id)
        return
    # Who narrates would give the die away, so the others are told of both whom it can pick.
    reason = f"to narrate {name}'s secret sacrifice, whichever the die picked"
    for seat_id in insiders:
        if seat_id != actor.seat_id:
            yield wait_for(seat_id, reason, Narrate, sacrifice.id)


def _to_roll(state: State, seat_id: str) -> Iterator[Waiting]:
    for character in state.free_to_roll(seat_id):
        if reason := why_awaited(state, character):
            yield wait_for(seat_id, reason, RollSacrifice, character.id)


def _to_vote(state: State, roster: Roster) -> Iterator[Waiting]:
    for vote in state.votes.values():
        if vote.status == "tied":
            reason = quoting("to break a tie", vote.question)
            yield wait_for(roster.acting_gm_id, reason, BreakTie, vote.id)
        else:
            reason = quoting("to vote", vote.question)
            for seat in yet_to_vote(vote, roster):
                yield wait_for(seat.id, reason, CastBallot, vote.id, vote.deadline)
