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


class HouseRulesSet(_Envelope):
    type: Literal["house_rules_set"]
    options: shapes.EnemyGodsHouseRules


class OptionsChanged(_Envelope):
    type: Literal["options_changed"]
    changed: list[shapes.FieldChange]


class LawsSet(_Envelope):
    type: Literal["laws_set"]
    text: str
    changed: list[shapes.FieldChange]


class GodAdded(_Envelope):
    type: Literal["god_added"]
    god: shapes.EnemyGodsGod


class HeroAdded(_Envelope):
    type: Literal["hero_added"]
    hero: shapes.EnemyGodsHero


class NotesWritten(_Envelope):
    type: Literal["notes_written"]
    changed: list[shapes.FieldChange]
    hero_id: NotRequired[str]
    god_id: NotRequired[str]
    place_id: NotRequired[str]
    text: NotRequired[str]
    counters: NotRequired[list[shapes.EnemyGodsCounter]]


class Renamed(_Envelope):
    type: Literal["renamed"]
    name: str
    changed: list[shapes.FieldChange]
    god_id: NotRequired[str]
    hero_id: NotRequired[str]
    place_id: NotRequired[str]


class Reassigned(_Envelope):
    type: Literal["reassigned"]
    god_ids: list[str]
    hero_ids: list[str]
    changed: list[shapes.FieldChange]
    to_seat_id: NotRequired[str]


class PlaceAdded(_Envelope):
    type: Literal["place_added"]
    place: shapes.EnemyGodsPlace


class HeroMoved(_Envelope):
    type: Literal["hero_moved"]
    hero_id: str
    place_id: NotRequired[str]


class PartReadied(_Envelope):
    type: Literal["part_readied"]
    part_id: str
    god_ids: list[str]
    hero_ids: list[str]


class PartPicked(_Envelope):
    type: Literal["part_picked"]
    part_id: str
    god_ids: list[str]
    hero_ids: list[str]
    changed: list[shapes.FieldChange]
    to_seat_id: NotRequired[str]


class CastCopied(_Envelope):
    type: Literal["cast_copied"]
    copied_cast: shapes.EnemyGodsCast


class HeroRemoved(_Envelope):
    type: Literal["hero_removed"]
    hero_id: str
    changed: list[shapes.FieldChange]
    reason: NotRequired[str]


class GodRemoved(_Envelope):
    type: Literal["god_removed"]
    god_id: str
    changed: list[shapes.FieldChange]
    heir_id: NotRequired[str]
    reason: NotRequired[str]


class PlaceRemoved(_Envelope):
    type: Literal["place_removed"]
    place_id: str
    changed: list[shapes.FieldChange]
    reason: NotRequired[str]


class SessionStarted(_Envelope):
    type: Literal["session_started"]
    session_number: int
    transfers: list[shapes.EnemyGodsTransfer]


class SessionDiceGiven(_Envelope):
    type: Literal["session_dice_given"]
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class ReparteeAwarded(_Envelope):
    type: Literal["repartee_awarded"]
    hero_id: str
    points: int


class SessionEnded(_Envelope):
    type: Literal["session_ended"]
    session_number: int
    hero_ids: list[str]
    points: int


class VeryStartEnded(_Envelope):
    type: Literal["very_start_ended"]


class HeroRolled(_Envelope):
    type: Literal["hero_rolled"]
    hero_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    tn: NotRequired[int]
    succeeded: NotRequired[bool]
    moment_value: NotRequired[int]
    repartee_points: NotRequired[int]
    text: NotRequired[str]


class ContestStarted(_Envelope):
    type: Literal["contest_started"]
    contest: shapes.EnemyGodsContest
    text: NotRequired[str]


class PoolCommitted(_Envelope):
    type: Literal["pool_committed"]
    contest_id: str
    hero_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    repartee_points: NotRequired[int]


class ContestCalledOff(_Envelope):
    type: Literal["contest_called_off"]
    contest_id: str


class ReparteeReturned(_Envelope):
    type: Literal["repartee_returned"]
    hero_id: str
    points: int


class ContestRolled(_Envelope):
    type: Literal["contest_rolled"]
    contest_id: str
    round: int
    hero_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    moment_value: NotRequired[int]


class ContestRoundEnded(_Envelope):
    type: Literal["contest_round_ended"]
    contest_id: str
    round: int
    dice_left: list[int]
    rolled_again: bool


class ContestWon(_Envelope):
    type: Literal["contest_won"]
    contest_id: str
    winner_id: str
    loser_id: str


class KnockedOut(_Envelope):
    type: Literal["knocked_out"]
    hero_id: str


class Woke(_Envelope):
    type: Literal["woke"]
    hero_id: str


class HeroInspired(_Envelope):
    type: Literal["hero_inspired"]
    god_id: str
    hero_id: str
    in_sphere: bool
    inspiration: shapes.EnemyGodsInspiration
    transfers: list[shapes.EnemyGodsTransfer]


class InterventionDeclared(_Envelope):
    type: Literal["intervention_declared"]
    intervention: shapes.EnemyGodsMiracle
    transfers: list[shapes.EnemyGodsTransfer]


class InterventionAnswered(_Envelope):
    type: Literal["intervention_answered"]
    intervention_id: str
    god_id: str
    answer: shapes.EnemyGodsPoolPart
    transfers: list[shapes.EnemyGodsTransfer]


class InterventionPassed(_Envelope):
    type: Literal["intervention_passed"]
    intervention_id: str
    god_id: str


class InterventionRolled(_Envelope):
    type: Literal["intervention_rolled"]
    intervention_id: str
    god_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    tn: int
    succeeded: bool
    hero_id: NotRequired[str]
    place_id: NotRequired[str]
    moment_value: NotRequired[int]


class KillingFailed(_Envelope):
    type: Literal["killing_failed"]
    hero_id: str
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class InterventionCalledOff(_Envelope):
    type: Literal["intervention_called_off"]
    intervention_id: str
    god_id: str
    reason: str
    transfers: list[shapes.EnemyGodsTransfer]
    hero_id: NotRequired[str]


class MomentMarked(_Envelope):
    type: Literal["moment_marked"]
    moment: shapes.EnemyGodsMoment
    reason: NotRequired[str]


class StoryEnded(_Envelope):
    type: Literal["story_ended"]
    payout_id: str
    moment_ids: list[str]


class MomentPaid(_Envelope):
    type: Literal["moment_paid"]
    payout_id: str
    moment_id: str
    hero_id: str
    god_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    transfers: list[shapes.EnemyGodsTransfer]


class PayoutPaid(_Envelope):
    type: Literal["payout_paid"]
    payout_id: str
    paid_version: int


class ShrineBuilt(_Envelope):
    type: Literal["shrine_built"]
    shrine: shapes.EnemyGodsShrine
    transfers: list[shapes.EnemyGodsTransfer]


class TempleBuilt(_Envelope):
    type: Literal["temple_built"]
    shrine_id: str
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class ShrineYielded(_Envelope):
    type: Literal["shrine_yielded"]
    shrine_id: str
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class ShrineDiceReturned(_Envelope):
    type: Literal["shrine_dice_returned"]
    shrine_id: str
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class ShrineDiceLeft(_Envelope):
    type: Literal["shrine_dice_left"]
    shrine_id: str
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]


class HeroSmitten(_Envelope):
    type: Literal["hero_smitten"]
    god_id: str
    hero_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    tn: int
    succeeded: bool
    transfers: list[shapes.EnemyGodsTransfer]
    curse: NotRequired[shapes.EnemyGodsCurse]


class LiftingRolled(_Envelope):
    type: Literal["lifting_rolled"]
    god_id: str
    hero_id: str
    curse_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    tn: int
    succeeded: bool
    transfers: list[shapes.EnemyGodsTransfer]


class Atoned(_Envelope):
    type: Literal["atoned"]
    hero_id: str
    curse_id: str
    hubris_paid: int


class CurseForgiven(_Envelope):
    type: Literal["curse_forgiven"]
    god_id: str
    hero_id: str
    curse_id: str


class HeroDied(_Envelope):
    type: Literal["hero_died"]
    hero_id: str
    reason: str


class NpcRemoved(_Envelope):
    type: Literal["npc_removed"]
    hero_id: str
    changed: list[shapes.FieldChange]


class FlawCalled(_Envelope):
    type: Literal["flaw_called"]
    call: shapes.EnemyGodsFlawCall
    transfers: list[shapes.EnemyGodsTransfer]


class FlawTargetChosen(_Envelope):
    type: Literal["flaw_target_chosen"]
    call_id: str
    hero_id: str


class FlawSprung(_Envelope):
    type: Literal["flaw_sprung"]
    call_id: str
    god_id: str
    hero_id: str
    ordeal_id: str
    text: NotRequired[str]


class OrdealSurvived(_Envelope):
    type: Literal["ordeal_survived"]
    hero_id: str


class DevotionGiven(_Envelope):
    type: Literal["devotion_given"]
    hero_id: str
    god_id: str
    points: int


class HeroAscended(_Envelope):
    type: Literal["hero_ascended"]
    hero_id: str
    god: shapes.EnemyGodsGod
    transfers: list[shapes.EnemyGodsTransfer]


class CurseEnded(_Envelope):
    type: Literal["curse_ended"]
    hero_id: str
    curse_id: str


class SphereNamed(_Envelope):
    type: Literal["sphere_named"]
    god_id: str
    sphere: str


class Wounded(_Envelope):
    type: Literal["wounded"]
    hero_id: str
    wounds: list[shapes.EnemyGodsWound]
    reason: str


class Healed(_Envelope):
    type: Literal["healed"]
    hero_id: str
    wound_ids: list[str]
    reason: str


class HeroFell(_Envelope):
    type: Literal["hero_fell"]
    hero_id: str
    feet: int
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    wounds: list[shapes.EnemyGodsWound]


class FireStarted(_Envelope):
    type: Literal["fire_started"]
    hero_id: str
    fire: shapes.EnemyGodsFire


class HeroBurned(_Envelope):
    type: Literal["hero_burned"]
    hero_id: str
    fire_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    roll: shapes.Roll
    wounds: list[shapes.EnemyGodsWound]


class FirePutOut(_Envelope):
    type: Literal["fire_put_out"]
    hero_id: str
    fire_ids: list[str]


class Poisoned(_Envelope):
    type: Literal["poisoned"]
    hero_id: str
    poison: shapes.EnemyGodsPoison


class TimeAdvanced(_Envelope):
    type: Literal["time_advanced"]
    seconds: int


class PoisonWorsened(_Envelope):
    type: Literal["poison_worsened"]
    hero_id: str
    poison_id: str
    penalty: int


class PoisonCured(_Envelope):
    type: Literal["poison_cured"]
    hero_id: str
    poison_id: str


class AdvantageGained(_Envelope):
    type: Literal["advantage_gained"]
    hero_id: str
    advantage: shapes.EnemyGodsAdvantage
    god_id: NotRequired[str]
    reason: NotRequired[str]


class AdvantageCorrected(_Envelope):
    type: Literal["advantage_corrected"]
    hero_id: str
    advantage: shapes.EnemyGodsAdvantage
    changed: list[shapes.FieldChange]
    reason: NotRequired[str]


class AdvantageLost(_Envelope):
    type: Literal["advantage_lost"]
    hero_id: str
    advantage_id: str
    changed: list[shapes.FieldChange]
    reason: NotRequired[str]


class HeroCorrected(_Envelope):
    type: Literal["hero_corrected"]
    hero_id: str
    changes: shapes.EnemyGodsSheetChanges
    changed: list[shapes.FieldChange]
    reason: str


class GodCorrected(_Envelope):
    type: Literal["god_corrected"]
    god_id: str
    transfers: list[shapes.EnemyGodsTransfer]
    changed: list[shapes.FieldChange]
    reason: str
    name: NotRequired[str]
    sphere: NotRequired[str]


class CurseLaid(_Envelope):
    type: Literal["curse_laid"]
    hero_id: str
    god_id: str
    curse: shapes.EnemyGodsCurse
    reason: str


class CurseCorrected(_Envelope):
    type: Literal["curse_corrected"]
    hero_id: str
    curse_id: str
    struck_out: bool
    changed: list[shapes.FieldChange]
    reason: str
    penalty: NotRequired[int]
    strength: NotRequired[int]
    atonement: NotRequired[int]
    text: NotRequired[str]


class MomentCorrected(_Envelope):
    type: Literal["moment_corrected"]
    moment_id: str
    struck_out: bool
    changed: list[shapes.FieldChange]
    reason: str
    moment_value: NotRequired[int]
    place_id: NotRequired[str]
    text: NotRequired[str]


class ShrineCorrected(_Envelope):
    type: Literal["shrine_corrected"]
    shrine: shapes.EnemyGodsShrine
    changed: list[shapes.FieldChange]
    reason: str


class ShrineRemoved(_Envelope):
    type: Literal["shrine_removed"]
    shrine_id: str
    changed: list[shapes.FieldChange]
    reason: str


class ModifierSet(_Envelope):
    type: Literal["modifier_set"]
    changed: list[shapes.FieldChange]
    hero_id: NotRequired[str]
    god_id: NotRequired[str]
    modifier: NotRequired[shapes.EnemyGodsModifier]


class InterventionModified(_Envelope):
    type: Literal["intervention_modified"]
    intervention_id: str
    pool: list[shapes.EnemyGodsPoolPart]
    changed: list[shapes.FieldChange]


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


KnownEnemyGodsEvent = (
    HouseRulesSet
    | OptionsChanged
    | LawsSet
    | GodAdded
    | HeroAdded
    | NotesWritten
    | Renamed
    | Reassigned
    | PlaceAdded
    | HeroMoved
    | PartReadied
    | PartPicked
    | CastCopied
    | HeroRemoved
    | GodRemoved
    | PlaceRemoved
    | SessionStarted
    | SessionDiceGiven
    | ReparteeAwarded
    | SessionEnded
    | VeryStartEnded
    | HeroRolled
    | ContestStarted
    | PoolCommitted
    | ContestCalledOff
    | ReparteeReturned
    | ContestRolled
    | ContestRoundEnded
    | ContestWon
    | KnockedOut
    | Woke
    | HeroInspired
    | InterventionDeclared
    | InterventionAnswered
    | InterventionPassed
    | InterventionRolled
    | KillingFailed
    | InterventionCalledOff
    | MomentMarked
    | StoryEnded
    | MomentPaid
    | PayoutPaid
    | ShrineBuilt
    | TempleBuilt
    | ShrineYielded
    | ShrineDiceReturned
    | ShrineDiceLeft
    | HeroSmitten
    | LiftingRolled
    | Atoned
    | CurseForgiven
    | HeroDied
    | NpcRemoved
    | FlawCalled
    | FlawTargetChosen
    | FlawSprung
    | OrdealSurvived
    | DevotionGiven
    | HeroAscended
    | CurseEnded
    | SphereNamed
    | Wounded
    | Healed
    | HeroFell
    | FireStarted
    | HeroBurned
    | FirePutOut
    | Poisoned
    | TimeAdvanced
    | PoisonWorsened
    | PoisonCured
    | AdvantageGained
    | AdvantageCorrected
    | AdvantageLost
    | HeroCorrected
    | GodCorrected
    | CurseLaid
    | CurseCorrected
    | MomentCorrected
    | ShrineCorrected
    | ShrineRemoved
    | ModifierSet
    | InterventionModified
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
