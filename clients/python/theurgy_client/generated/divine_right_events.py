"""Generated from openapi.yaml by `make openapi`. Do not edit."""

from typing import Literal, NotRequired, TypedDict

from theurgy_client.generated import shapes


class _Envelope(TypedDict):
    headline: NotRequired[str]
    silent: NotRequired[bool]
    edits: NotRequired[list[str]]
    id: str
    version: int
    at: str
    action: NotRequired[str]
    seat_id: NotRequired[str]
    by_seat_id: NotRequired[str]
    client_ref: NotRequired[str]
    prose: NotRequired[str]
    summary: str
    audience: NotRequired[list[str]]


class ThemeSet(_Envelope):
    type: Literal["theme_set"]
    theme: str


class DilemmaSet(_Envelope):
    type: Literal["dilemma_set"]
    dilemma: str


class TotalSet(_Envelope):
    type: Literal["total_set"]
    dilemma_total: int


class RollOffSetAside(_Envelope):
    type: Literal["roll_off_set_aside"]


class RollOffRolled(_Envelope):
    type: Literal["roll_off_rolled"]
    roll: shapes.Roll
    roller_seat_id: str
    round: int


class AuthorsChosen(_Envelope):
    type: Literal["authors_chosen"]
    authors: shapes.DivineRightAuthors


class CharacterAdded(_Envelope):
    type: Literal["character_added"]
    character: shapes.DivineRightCharacter


class NpcTakenOver(_Envelope):
    type: Literal["npc_taken_over"]
    character_id: str
    player_seat_id: str


class CharacterEdited(_Envelope):
    type: Literal["character_edited"]
    character_id: str
    name: str
    concept: str
    risks: list[str]
    changed: list[shapes.FieldChange]


class NpcRemoved(_Envelope):
    type: Literal["npc_removed"]
    character_id: str
    changed: list[shapes.FieldChange]


class PartReadied(_Envelope):
    type: Literal["part_readied"]
    character_id: str


class PartPicked(_Envelope):
    type: Literal["part_picked"]
    character_id: str
    player_seat_id: str


class CastCopied(_Envelope):
    type: Literal["cast_copied"]
    characters: list[shapes.DivineRightCharacter]


class VariantsChosen(_Envelope):
    type: Literal["variants_chosen"]
    options: shapes.DivineRightVariants


class SessionStarted(_Envelope):
    type: Literal["session_started"]
    session: int
    text: str


class SceneStarted(_Envelope):
    type: Literal["scene_started"]
    scene: int
    text: str
    name: NotRequired[str]


class SetupReopened(_Envelope):
    type: Literal["setup_reopened"]
    session: int


class SacrificeOffered(_Envelope):
    type: Literal["sacrifice_offered"]
    offer: shapes.DivineRightStandingOffer


class OfferWithdrawn(_Envelope):
    type: Literal["offer_withdrawn"]
    character_id: str


class SacrificeRolled(_Envelope):
    type: Literal["sacrifice_rolled"]
    roll: shapes.Roll
    sacrifice: shapes.DivineRightSacrifice
    dilemma_total: int


class SecretSacrificeDeclared(_Envelope):
    type: Literal["secret_sacrifice_declared"]
    sacrifice_id: str
    character_id: str
    size: str
    points: int
    dilemma_total: int


class SacrificeNarrated(_Envelope):
    type: Literal["sacrifice_narrated"]
    sacrifice: shapes.DivineRightSacrifice
    text: str
    loss: NotRequired[str]


class NarrationDropped(_Envelope):
    type: Literal["narration_dropped"]
    sacrifice_id: str


class CharacterLeftPlay(_Envelope):
    type: Literal["character_left_play"]
    character_id: str


class PlayerDrawn(_Envelope):
    type: Literal["player_drawn"]
    drawn_seat_id: str
    candidate_seat_ids: list[str]
    roll: NotRequired[shapes.Roll]


class ThreatAnnounced(_Envelope):
    type: Literal["threat_announced"]
    threat: shapes.DivineRightThreat


class ThreatWithdrawn(_Envelope):
    type: Literal["threat_withdrawn"]


class ThreatCarriedOut(_Envelope):
    type: Literal["threat_carried_out"]
    points: int
    text: str
    dilemma_total: int


class VoteOpened(_Envelope):
    type: Literal["vote_opened"]
    vote: shapes.DivineRightVote


class VoteTied(_Envelope):
    type: Literal["vote_tied"]
    vote_id: str
    leaders: list[str]


class BallotCast(_Envelope):
    type: Literal["ballot_cast"]
    vote_id: str
    ballot: shapes.DivineRightBallot


class VoteDecided(_Envelope):
    type: Literal["vote_decided"]
    verdict: shapes.DivineRightVerdict


class ProposalGranted(_Envelope):
    type: Literal["proposal_granted"]
    vote_id: str
    character_id: str
    points: int
    dilemma_total: int


class CharacterLent(_Envelope):
    type: Literal["character_lent"]
    loan: shapes.DivineRightLoan


class LoanEnded(_Envelope):
    type: Literal["loan_ended"]
    character_id: str


class FinalSceneOpened(_Envelope):
    type: Literal["final_scene_opened"]


class DilemmaResolved(_Envelope):
    type: Literal["dilemma_resolved"]
    text: str
    sacrifice_id: NotRequired[str]


class NotesWritten(_Envelope):
    type: Literal["notes_written"]
    changed: list[shapes.FieldChange]
    character_id: NotRequired[str]


class TotalCorrected(_Envelope):
    type: Literal["total_corrected"]
    dilemma_total: int
    changed: list[shapes.FieldChange]
    reason: str


class FinalSceneClosed(_Envelope):
    type: Literal["final_scene_closed"]


class DilemmaCorrected(_Envelope):
    type: Literal["dilemma_corrected"]
    changed: list[shapes.FieldChange]
    reason: str
    theme: NotRequired[str]
    dilemma: NotRequired[str]
    resolution: NotRequired[str]


class DilemmaAbandoned(_Envelope):
    type: Literal["dilemma_abandoned"]
    changed: list[shapes.FieldChange]
    reason: str


class CharacterCorrected(_Envelope):
    type: Literal["character_corrected"]
    character_id: str
    character_status: str
    changed: list[shapes.FieldChange]
    reason: str
    player_seat_id: NotRequired[str]


class CharacterRetired(_Envelope):
    type: Literal["character_retired"]
    character_id: str
    changed: list[shapes.FieldChange]


class CharacterRemoved(_Envelope):
    type: Literal["character_removed"]
    character_id: str
    changed: list[shapes.FieldChange]
    reason: str


class LossCorrected(_Envelope):
    type: Literal["loss_corrected"]
    character_id: str
    sacrifice_id: str
    changed: list[shapes.FieldChange]
    reason: str
    corrected_loss: NotRequired[shapes.DivineRightLoss]


class NarrationCorrected(_Envelope):
    type: Literal["narration_corrected"]
    sacrifice_id: str
    text: str
    changed: list[shapes.FieldChange]
    reason: str
    resolution: NotRequired[str]
    character_id: NotRequired[str]
    corrected_loss: NotRequired[shapes.DivineRightLoss]


class NarrationReassigned(_Envelope):
    type: Literal["narration_reassigned"]
    sacrifice_id: str
    narrator_seat_id: str
    changed: list[shapes.FieldChange]
    reason: str


class RollOffVoided(_Envelope):
    type: Literal["roll_off_voided"]
    changed: list[shapes.FieldChange]
    reason: str


class DrawVoided(_Envelope):
    type: Literal["draw_voided"]
    changed: list[shapes.FieldChange]
    reason: str


class OptionsChanged(_Envelope):
    type: Literal["options_changed"]
    changed: list[shapes.FieldChange]


class LoanLapsed(_Envelope):
    type: Literal["loan_lapsed"]
    character_id: str


class OfferLapsed(_Envelope):
    type: Literal["offer_lapsed"]
    character_id: str


class ThreatLapsed(_Envelope):
    type: Literal["threat_lapsed"]


class VoteLapsed(_Envelope):
    type: Literal["vote_lapsed"]
    vote_id: str


class DrawLapsed(_Envelope):
    type: Literal["draw_lapsed"]


class OpeningRollWaived(_Envelope):
    type: Literal["opening_roll_waived"]


class CharacterReleased(_Envelope):
    type: Literal["character_released"]
    character_id: str


class BallotStruck(_Envelope):
    type: Literal["ballot_struck"]
    vote_id: str
    voter_seat_id: str


class Said(_Envelope):
    type: Literal["said"]
    speaker: str
    speaker_seat_id: str
    text: str
    speech_id: str
    as_id: NotRequired[str]
    to_seat_ids: NotRequired[list[str]]


class SpeechCorrected(_Envelope):
    type: Literal["speech_corrected"]
    text: str
    speech_id: str


class SpeechWithdrawn(_Envelope):
    type: Literal["speech_withdrawn"]
    speech_id: str


class DiceRolled(_Envelope):
    type: Literal["dice_rolled"]
    roll: shapes.Roll
    sides: int
    text: NotRequired[str]


class ActionUndone(_Envelope):
    type: Literal["action_undone"]
    undone: shapes.Undone


class SeedCommitted(_Envelope):
    type: Literal["seed_committed"]
    seed: shapes.Seed


class SeedRevealed(_Envelope):
    type: Literal["seed_revealed"]
    seed: shapes.Seed


class EntropyAdded(_Envelope):
    type: Literal["entropy_added"]
    entropy: str


class TableRestored(_Envelope):
    type: Literal["table_restored"]


class FacesAdded(_Envelope):
    type: Literal["faces_added"]


class SeatJoined(_Envelope):
    type: Literal["seat_joined"]
    seat: shapes.Seat


class SeatRenamed(_Envelope):
    type: Literal["seat_renamed"]
    seat: shapes.Seat
    changed: NotRequired[list[shapes.FieldChange]]


class SeatLeft(_Envelope):
    type: Literal["seat_left"]
    seat: shapes.Seat


class HostChanged(_Envelope):
    type: Literal["host_changed"]
    seat: shapes.Seat


class GmChanged(_Envelope):
    type: Literal["gm_changed"]
    seat: shapes.Seat


class TokenReplaced(_Envelope):
    type: Literal["token_replaced"]
    seat: shapes.Seat


class JoinCodeChanged(_Envelope):
    type: Literal["join_code_changed"]


class TokenAdded(_Envelope):
    type: Literal["token_added"]
    token_id: str


class AwaySet(_Envelope):
    type: Literal["away_set"]
    seat: shapes.Seat
    changed: list[shapes.FieldChange]


class SeatReturned(_Envelope):
    type: Literal["seat_returned"]
    seat: shapes.Seat


class TableRenamed(_Envelope):
    type: Literal["table_renamed"]
    name: str
    changed: list[shapes.FieldChange]


class MetadataSet(_Envelope):
    type: Literal["metadata_set"]
    metadata_kind: str
    metadata: dict[str, str]
    metadata_id: NotRequired[str]


class ClockAdvanced(_Envelope):
    type: Literal["clock_advanced"]
    seconds: int


class ClockSetBack(_Envelope):
    type: Literal["clock_set_back"]
    seconds: int


class TableCreated(_Envelope):
    type: Literal["table_created"]
    name: str
    dice_mode: str


class TableImported(_Envelope):
    type: Literal["table_imported"]


class TableForked(_Envelope):
    type: Literal["table_forked"]
    dice_mode: str


class RollRevealed(_Envelope):
    type: Literal["roll_revealed"]
    roll: shapes.Roll
    secret_event_id: str
    is_free_roll: NotRequired[bool]


class Secret(_Envelope):
    type: Literal["secret"]


class YourMove(_Envelope):
    type: Literal["your_move"]
    table_name: str
    moves: list[shapes.Waiting]


KnownDivineRightEvent = (
    ThemeSet
    | DilemmaSet
    | TotalSet
    | RollOffSetAside
    | RollOffRolled
    | AuthorsChosen
    | CharacterAdded
    | NpcTakenOver
    | CharacterEdited
    | NpcRemoved
    | PartReadied
    | PartPicked
    | CastCopied
    | VariantsChosen
    | SessionStarted
    | SceneStarted
    | SetupReopened
    | SacrificeOffered
    | OfferWithdrawn
    | SacrificeRolled
    | SecretSacrificeDeclared
    | SacrificeNarrated
    | NarrationDropped
    | CharacterLeftPlay
    | PlayerDrawn
    | ThreatAnnounced
    | ThreatWithdrawn
    | ThreatCarriedOut
    | VoteOpened
    | VoteTied
    | BallotCast
    | VoteDecided
    | ProposalGranted
    | CharacterLent
    | LoanEnded
    | FinalSceneOpened
    | DilemmaResolved
    | NotesWritten
    | TotalCorrected
    | FinalSceneClosed
    | DilemmaCorrected
    | DilemmaAbandoned
    | CharacterCorrected
    | CharacterRetired
    | CharacterRemoved
    | LossCorrected
    | NarrationCorrected
    | NarrationReassigned
    | RollOffVoided
    | DrawVoided
    | OptionsChanged
    | LoanLapsed
    | OfferLapsed
    | ThreatLapsed
    | VoteLapsed
    | DrawLapsed
    | OpeningRollWaived
    | CharacterReleased
    | BallotStruck
    | Said
    | SpeechCorrected
    | SpeechWithdrawn
    | DiceRolled
    | ActionUndone
    | SeedCommitted
    | SeedRevealed
    | EntropyAdded
    | TableRestored
    | FacesAdded
    | SeatJoined
    | SeatRenamed
    | SeatLeft
    | HostChanged
    | GmChanged
    | TokenReplaced
    | JoinCodeChanged
    | TokenAdded
    | AwaySet
    | SeatReturned
    | TableRenamed
    | MetadataSet
    | ClockAdvanced
    | ClockSetBack
    | TableCreated
    | TableImported
    | TableForked
    | RollRevealed
    | Secret
    | YourMove
)
