"""The game as one seat may see it."""

from typing import Annotated

from msgspec.structs import asdict

from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract import Actor, Roster
from theurgy.games.contract.notes import GmNotes, OpenNotes
from theurgy.games.contract.parts import FreeParts
from theurgy.games.contract.terms import BlockedActions
from theurgy.games.divine_right import records
from theurgy.games.divine_right.blocked import blocked_actions
from theurgy.games.divine_right.records import Character, Sacrifice, Vote
from theurgy.games.divine_right.sacrifices.chart import Narrator, Result, Size
from theurgy.games.divine_right.sacrifices.narration import may_see, narrator_now
from theurgy.games.divine_right.setup.ready_parts import free_parts
from theurgy.games.divine_right.state import MOVES_KEPT, State
from theurgy.games.divine_right.variants import Variants
from theurgy.games.divine_right.votes.ballots import tally_of
from theurgy.games.divine_right.votes.open_vote import voters


class OwedNarration(Record):
    """A sacrifice that has yet to be narrated.

    A secret one has no face, result or narrator for the seats that are not in on it.
    """

    sacrifice_id: Id
    character_id: Id
    roller_seat_id: Id
    declared: Size
    points: int
    roll_id: Id
    secret: bool
    face: int | None = None
    result: Result | None = None
    narrator: Annotated[Narrator | None, about("Whom the die picked.")] = None
    narrator_seat_id: Annotated[Id | None, about("The seat that owes the narration now.")] = None


class UndecidedVote(Vote):
    """A vote that is open, or tied and waiting for the GM."""

    voter_seat_ids: Annotated[tuple[Id, ...], about("Who is eligible to cast a ballot.")]
    tally: Annotated[tuple[records.OptionTally, ...], about("The ballots so far.")]


class View(Record):
    """A game of Divine Right."""

    options: Variants
    phase: records.Phase
    session: Annotated[int, about("Which game session this is, from 1.")]
    scene: Annotated[int, about("Which scene of the game session this is. 0 during setup.")]
    scene_name: str | None = None
    authors: Annotated[records.Authors | None, about("Present after a roll-off.")] = None
    theme: str | None = None
    dilemma: str | None = None
    starting_total: int | None = None
    dilemma_total: Annotated[int | None, about("Absent until agreed. It may be below zero.")] = None
    total_history: Annotated[
        tuple[records.TotalMove, ...],
        about(f"The Total's last {MOVES_KEPT} moves in this game session, oldest first."),
    ]
    characters: Annotated[tuple[Character, ...], about("The players' characters, and the NPCs.")]
    free_parts: FreeParts
    offers: tuple[records.StandingOffer, ...]
    owed_narrations: tuple[OwedNarration, ...]
    loans: tuple[records.Loan, ...]
    threat: records.Threat | None = None
    opening_roll: Annotated[records.OpeningRoll | None, about("Present while one is due.")] = None
    votes: tuple[UndecidedVote, ...]
    last_verdict: Annotated[records.Verdict | None, about("How the latest vote came out.")] = None
    resolution: Annotated[str | None, about("How the Dilemma ended.")] = None
    notes: OpenNotes | None = None
    gm_notes: GmNotes | None = None
    blocked_actions: tuple[BlockedActions, ...] | None = None


def view(state: State, actor: Actor) -> View:
    hidden = {each.id for each in state.owed.values() if not may_see(state, actor, each)}
    return View(
        options=state.variants,
        phase=state.phase,
        session=state.session,
        scene=state.scene,
        scene_name=state.scene_name,
        authors=state.authors,
        theme=state.theme,
        dilemma=state.dilemma,
        starting_total=state.starting_total,
        dilemma_total=None if state.starting_total is None else state.total,
        total_history=state.moves,
        free_parts=free_parts(state),
        characters=tuple(_as_seen(each, actor, hidden) for each in state.characters.values()),
        offers=tuple(state.offers.values()),
        owed_narrations=tuple(_owed(state, actor, each) for each in state.owed.values()),
        loans=tuple(state.loans.values()),
        threat=state.threat,
        opening_roll=state.opening,
        votes=tuple(_undecided(each, actor.roster) for each in state.votes.values()),
        last_verdict=state.last_verdict,
        resolution=state.resolution,
        notes=state.notes or None,
        gm_notes=state.gm_notes if state.gm_notes and actor.sees_as_gm else None,
        blocked_actions=tuple(blocked_actions(state, actor)) or None,
    )


def _as_seen(character: Character, actor: Actor, hidden: set[str]) -> Character:
    if character.gm_notes and not actor.sees_as_gm:
        character = replace(character, gm_notes=None)
    if not hidden:
        return character
    losses = tuple(loss for loss in character.losses if loss.sacrifice_id not in hidden)
    return replace(character, losses=losses)


def _owed(state: State, actor: Actor, sacrifice: Sacrifice) -> OwedNarration:
    public = OwedNarration(
        sacrifice_id=sacrifice.id,
        character_id=sacrifice.character_id,
        roller_seat_id=sacrifice.roller_seat_id,
        declared=sacrifice.declared,
        points=sacrifice.points,
        roll_id=sacrifice.roll_id,
        secret=sacrifice.roll_id in state.secrets,
    )
    if not may_see(state, actor, sacrifice):
        return public
    return replace(
        public,
        face=sacrifice.face,
        result=sacrifice.result,
        narrator=sacrifice.narrator,
        narrator_seat_id=narrator_now(state, sacrifice, actor.roster),
    )


def _undecided(vote: Vote, roster: Roster) -> UndecidedVote:
    eligible = tuple(seat.id for seat in voters(vote, roster))
    return UndecidedVote(**asdict(vote), voter_seat_ids=eligible, tally=tally_of(vote))
