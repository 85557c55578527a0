"""The state of a game of Divine Right, and the look-ups that its rules share."""

from typing import TypeVar

from theurgy.core.problems import Refusal
from theurgy.core.records import Record, replace, without
from theurgy.games.contract import Action, Actor, Event
from theurgy.games.contract.ids import look_up
from theurgy.games.divine_right import records
from theurgy.games.divine_right.records import Character, Phase, Vote
from theurgy.games.divine_right.variants import Variants

V = TypeVar("V")

MOVES_KEPT = 50

_WHAT_NEXT: dict[Phase, str] = {
    "setup": "Play has not started. Finish setting up, and have the GM start play.",
    "play": "The game session is under way. Play on until the Dilemma is resolved.",
    "final_scene": "The Final Scene is open. Give any owed narration, then resolve the Dilemma.",
    "ended": "The Dilemma is resolved. To play on, have the GM set up another game session.",
}


class State(Record):
    """All that the rules remember. Offers and loans are keyed by character."""

    variants: Variants = Variants()
    phase: Phase = "setup"
    session: int = 1
    scene: int = 0
    scene_name: str | None = None
    authors: records.Authors | None = None
    theme: str | None = None
    dilemma: str | None = None
    resolution: str | None = None
    resolved_by: str | None = None
    """The sacrifice whose narration is the resolution, if one is."""
    starting_total: int | None = None
    total: int = 0
    moves: tuple[records.TotalMove, ...] = ()
    characters: dict[str, Character] = {}
    offers: dict[str, records.StandingOffer] = {}
    loans: dict[str, records.Loan] = {}
    owed: dict[str, records.Sacrifice] = {}
    """The sacrifices that have yet to be narrated."""
    secrets: dict[str, tuple[str, ...]] = {}
    """Who is in on each secret roll, by roll id."""
    threat: records.Threat | None = None
    opening: records.OpeningRoll | None = None
    votes: dict[str, Vote] = {}
    last_verdict: records.Verdict | None = None
    narrators: dict[str, str] = {}
    """The seats that the GM has handed owed narrations to, by sacrifice id."""
    narrations: dict[str, records.Narration] = {}
    """The latest that were given, by sacrifice id."""
    notes: str = ""
    gm_notes: str = ""

    def require_phase(self, *phases: Phase) -> None:
        if self.phase not in phases:
            rule = "DR-16" if self.phase == "final_scene" else "DR-2"
            raise Refusal(rule, "wrong_phase", _WHAT_NEXT[self.phase])

    def character(self, character_id: str) -> Character:
        return look_up(self.characters, character_id, "character_id", "character")

    def in_play(self) -> list[Character]:
        return [each for each in self.characters.values() if each.status == "in_play"]

    def npcs(self) -> list[Character]:
        return [each for each in self.in_play() if each.seat_id is None]

    def unpicked(self) -> list[Character]:
        """The ready characters who have no player."""
        return [each for each in self.npcs() if each.part_id]

    def character_of(self, seat_id: str) -> Character | None:
        """A player's own character in play."""
        return next((each for each in self.in_play() if each.seat_id == seat_id), None)

    def beyond(self, seat_id: str) -> Character | None:
        """The character of a player who has stayed out of play."""
        out = (each for each in self.characters.values() if each.status == "out_of_play")
        return next((each for each in out if each.seat_id == seat_id), None)

    def handler(self, character: Character) -> str | None:
        """The seat that may sacrifice with a character: a borrower yet to roll, or her player."""
        if character.status != "in_play":
            return None
        loan = self.loans.get(character.id)
        return loan.borrower_seat_id if loan and not loan.sacrifice_id else character.seat_id

    def handled_by(self, seat_id: str) -> list[Character]:
        return [each for each in self.characters.values() if self.handler(each) == seat_id]

    @property
    def threat_is_unanswered(self) -> bool:
        """A threat stands, and no offer, opening roll or vote holds it off (DR-11)."""
        if self.threat is None or self.offers or self.opening:
            return False
        return all(vote.kind != "threat" for vote in self.votes.values())

    @property
    def needs_mortal_result(self) -> bool:
        """The Total is at zero or below, and only a Mortal result opens the Final Scene (DR-17)."""
        return self.variants.mortal_dilemma and self.phase == "play" and self.total <= 0

    def awaits_narration(self, character_id: str) -> bool:
        return any(each.character_id == character_id for each in self.owed.values())

    def require_narrated(self, character: Character) -> None:
        if self.awaits_narration(character.id):
            detail = f"{character.name}'s sacrifice must be narrated first."
            raise Refusal("DR-9", "narration_owed", detail)

    def narrated_losses(self, character: Character) -> tuple[records.Loss, ...]:
        """Those that everyone may know of. One that awaits its narration may be a secret."""
        return tuple(each for each in character.losses if each.sacrifice_id not in self.owed)

    def without_owed(self, sacrifice_id: str) -> "State":
        narrators = {key: seat for key, seat in self.narrators.items() if key != sacrifice_id}
        return replace(self, owed=without(self.owed, sacrifice_id), narrators=narrators)

    def free_to_roll(self, seat_id: str) -> list[Character]:
        return [each for each in self.handled_by(seat_id) if not self.awaits_narration(each.id)]

    def with_character(self, character: Character) -> "State":
        return replace(self, characters={**self.characters, character.id: character})

    def with_vote(self, vote: Vote) -> "State":
        return replace(self, votes={**self.votes, vote.id: vote})

    def moved(
        self,
        cause: records.Cause,
        change: int,
        total: int,
        character_id: str | None = None,
    ) -> "State":
        """Move the Total. An imported log in which it does not add up stops here."""
        if self.total + change != total:
            raise ValueError(f"A Total of {self.total} moved by {change} is not {total}.")
        move = records.TotalMove(
            cause=cause, change=change, total=total, scene=self.scene, character_id=character_id
        )
        return replace(self, total=total, moves=(*self.moves, move)[-MOVES_KEPT:])


Events = list[Event[State]]


class PlayAction(Action[State]):
    """An action that is legal only in the phase `play`."""

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")


def present(thing: V | None, what: str) -> V:
    """The thing, which must be there: an imported log in which it is not stops here."""
    if thing is None:
        raise KeyError(what)
    return thing
