"""Generated from openapi.yaml by `make openapi`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict


class ActionInput(TypedDict):
    """One field of an action's body."""

    name: str
    label: str
    help: NotRequired[str]
    blank: NotRequired[str]
    """What leaving it out means, for a player."""
    rare: NotRequired[bool]
    """True if it belongs under 'More options'."""
    item_label: NotRequired[str]
    """For a list of groups: the name of one."""
    kind: str
    """`choice`, `id`, `line` and `text` are strings. A `group` is an object of `fields`. One of
    `boolean`, `choice`, `group`, `id`, `integer`, `line`, `text`; more may be added.
    """
    required: bool
    many: bool
    """Whether to send a list of such values."""
    min_items: NotRequired[int]
    max_items: NotRequired[int]
    choices: NotRequired[list["Choice"]]
    min: NotRequired[int]
    max: NotRequired[int]
    step: NotRequired[int]
    """Values go up from `min` in steps of this."""
    max_length: NotRequired[int]
    initial: NotRequired[str]
    """A value to start from: `mortal`, `2`, `true`. A list or a group is JSON text."""
    fields: NotRequired[list["ActionInput"]]
    pinned: NotRequired[bool]
    """It names what the move answers. Do not ask for it: send `initial` as you saw it."""
    fixed: NotRequired[bool]
    """Its one choice is what the entry is about. Send it, and do not ask."""
    refers_to: NotRequired[str]
    """The kind of subject that it names, such as `god`."""
    reload: NotRequired[bool]
    """Once it is chosen, ask `legal-actions` for it as `subject_id`, for present values."""


class AddEntropyRequest(TypedDict):
    """Stir text of your own into the dice, so that whoever chose the seed cannot have known
    them.

    It holds until the seed is revealed.
    """

    entropy: str
    """Any text that the service could not have guessed."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class AddFacesRequest(TypedDict):
    """Top up a scripted table's faces. A payout that ran out of them then goes ahead."""

    faces: Sequence[int]
    replace: NotRequired[bool]
    """Drop the faces that are left first."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class AdvanceClockRequest(TypedDict):
    """Move a seeded or scripted table's time ahead. It runs on from there.

    Each deadline that this passes is enforced before the answer, earliest first, in a version
    of its own.
    """

    seconds: int
    """How far ahead."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class CastSourceInput(TypedDict):
    """Another table of this game, whose cast and options the new one starts from."""

    table_id: str
    token: str
    """A seat's token at that table. Only what that seat may see is copied."""


class Choice(TypedDict):
    """One value that an input may take."""

    value: str
    label: str
    help: NotRequired[str]


class CommonEvent(TypedDict):
    """What the events of every game have. The table's `events` has the other parts."""

    type: str
    summary: str
    audience: NotRequired[list[str]]
    """On a secret event."""
    id: str
    """Unique at this table, and the cursor for what follows it."""
    version: int
    """The events of one action share the version that it made."""
    at: str
    action: NotRequired[str]
    """The action that caused it."""
    seat_id: NotRequired[str]
    """The seat that acted. None did for a payout."""
    by_seat_id: NotRequired[str]
    """The host, when it acted for `seat_id`."""
    client_ref: NotRequired[str]
    """Echoed from the action."""
    prose: NotRequired[str]
    """What a player wrote, in full. A summary may end by quoting its start."""
    headline: NotRequired[str]
    """Its line without the prose. Show it, then `prose`. Only an old export lacks it."""
    silent: NotRequired[bool]
    """True: it is not part of the story, so show no line."""
    edits: NotRequired[list[str]]


class CorrectSpeechRequest(TypedDict):
    """Replace the text of something that you said. The GM can correct any that she heard.

    The correction of a whisper reaches the same seats. The old words are erased from the log.
    """

    text: str
    speech_id: str
    """From the `said` event: one of the latest 100."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class Delivery(TypedDict):
    """One attempt to send one message."""

    id: str
    """The `webhook-id` header, which all attempts at an event share."""
    event_id: str
    attempt: int
    """From 1, for each event."""
    at: str
    outcome: str
    """Only `failed` is tried again. One of `delivered`, `disabled`, `failed`, `skipped`; more
    may be added.
    """
    http_status: NotRequired[int]
    """The receiver's, if it answered."""
    error: NotRequired[str]
    """Why it was not delivered."""


class DeliveryList(TypedDict):
    """A webhook's latest attempts, newest first."""

    deliveries: list["Delivery"]


class DiceChoiceInput(TypedDict):
    """Where a table's faces come from. It is fixed at creation, and shown to all."""

    mode: Literal["entered", "fair", "scripted", "seeded"]
    seed: NotRequired[str]
    """For `seeded` dice: any text."""
    faces: NotRequired[Sequence[int]]
    """For `scripted` dice: the faces, in order."""


class DiceView(TypedDict):
    """Where this table's faces come from."""

    mode: str
    """One of `entered`, `fair`, `scripted`, `seeded`; more may be added."""
    commitment: NotRequired[str]
    """The hash of the seed in use."""
    seeds: list["Seed"]
    """Each stream's seed, as it was committed."""


class Die(TypedDict):
    """One die of a roll."""

    sides: int
    value: int
    kept: bool
    """Whether the die counts. Where dice succeed or fail: a success."""


class DivineRightAbandonDilemmaRequest(TypedDict):
    """Give up the Theme, the Dilemma and the Total, and go back to setup.

    Owed narrations are dropped, and characters keep only the Mortal losses that were
    narrated.
    """

    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightActionAnswer(TypedDict):
    """What an accepted action, or batch, did."""

    version: int
    events: list["DivineRightEvent"]
    table: NotRequired["DivineRightTable"]
    token: NotRequired[str]
    """From `new-token` and `add-token`."""
    join_code: NotRequired[str]
    """From `new-join-code` or `remove-seat`."""


class DivineRightAddCharacterRequest(TypedDict):
    """Make your character, or a new one after yours has left play.

    Before the Dilemma is known, this brings one who already exists. New ones are made after
    it. A new character ends your right to act From Beyond.
    """

    id: NotRequired[str]
    name: str
    concept: str
    """Who she is, in one phrase."""
    risks: NotRequired[Sequence[str]]
    """Hazards that she is likely to meet."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightAddLossRequest(TypedDict):
    """Write in a loss that has no roll here. The Total and who is in play stay as they are."""

    character_id: str
    size: Literal["eventful", "mortal", "small"]
    """Small lasts a scene, Eventful a game session, Mortal for good."""
    description: str
    """What was lost, in a few words."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightAddNpcRequest(TypedDict):
    """Write down an NPC, so that a player can take her over. An NPC makes no sacrifices."""

    id: NotRequired[str]
    name: str
    concept: str
    """Who she is, in one phrase."""
    risks: NotRequired[Sequence[str]]
    """Hazards that she is likely to meet."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightAnnounceThreatRequest(TypedDict):
    """Warn that points will be added to the Total unless someone rolls a sacrifice."""

    points: int
    text: NotRequired[str]
    """What looms. It may be empty."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightAuthors(TypedDict):
    """The winners of the roll-off (DR-3)."""

    theme_seat_id: str
    """Who writes the Theme."""
    dilemma_seat_id: str
    """Who writes the Dilemma."""


class DivineRightBallot(TypedDict):
    """One player's choice in a vote."""

    seat_id: str
    option: str


DivineRightBatchItemInput = TypedDict(
    "DivineRightBatchItemInput",
    {
        "seat_id": "str",
        "set-dilemma": "DivineRightSetDilemmaRequest",
        "set-total": "DivineRightSetTotalRequest",
        "roll-off": "DivineRightRollOffRequest",
        "write-theme": "DivineRightWriteThemeRequest",
        "write-dilemma": "DivineRightWriteDilemmaRequest",
        "add-character": "DivineRightAddCharacterRequest",
        "add-npc": "DivineRightAddNpcRequest",
        "take-over-npc": "DivineRightTakeOverNpcRequest",
        "edit-character": "DivineRightEditCharacterRequest",
        "remove-npc": "DivineRightRemoveNpcRequest",
        "pick-part": "DivineRightPickPartRequest",
        "start-session": "DivineRightStartSessionRequest",
        "start-scene": "DivineRightStartSceneRequest",
        "set-up-again": "DivineRightSetUpAgainRequest",
        "offer-sacrifice": "DivineRightOfferSacrificeRequest",
        "withdraw-offer": "DivineRightWithdrawOfferRequest",
        "roll-sacrifice": "DivineRightRollSacrificeRequest",
        "narrate": "DivineRightNarrateRequest",
        "draw-player": "DivineRightDrawPlayerRequest",
        "announce-threat": "DivineRightAnnounceThreatRequest",
        "carry-out-threat": "DivineRightCarryOutThreatRequest",
        "withdraw-threat": "DivineRightWithdrawThreatRequest",
        "open-vote": "DivineRightOpenVoteRequest",
        "cast-ballot": "DivineRightCastBallotRequest",
        "close-vote": "DivineRightCloseVoteRequest",
        "break-tie": "DivineRightBreakTieRequest",
        "propose-from-beyond": "DivineRightProposeFromBeyondRequest",
        "lend-character": "DivineRightLendCharacterRequest",
        "end-loan": "DivineRightEndLoanRequest",
        "resolve-dilemma": "DivineRightResolveDilemmaRequest",
        "write-notes": "DivineRightWriteNotesRequest",
        "correct-total": "DivineRightCorrectTotalRequest",
        "correct-dilemma": "DivineRightCorrectDilemmaRequest",
        "abandon-dilemma": "DivineRightAbandonDilemmaRequest",
        "correct-character": "DivineRightCorrectCharacterRequest",
        "retire-character": "DivineRightRetireCharacterRequest",
        "remove-character": "DivineRightRemoveCharacterRequest",
        "add-loss": "DivineRightAddLossRequest",
        "correct-loss": "DivineRightCorrectLossRequest",
        "correct-narration": "DivineRightCorrectNarrationRequest",
        "reassign-narration": "DivineRightReassignNarrationRequest",
        "redo-roll-off": "DivineRightRedoRollOffRequest",
        "redo-draw": "DivineRightRedoDrawRequest",
        "set-options": "DivineRightSetOptionsRequest",
        "say": "SayRequest",
        "correct-speech": "CorrectSpeechRequest",
        "withdraw-speech": "WithdrawSpeechRequest",
        "roll-dice": "RollDiceRequest",
        "undo": "UndoRequest",
        "reveal-roll": "RevealRollRequest",
        "add-entropy": "AddEntropyRequest",
        "reveal-seed": "RevealSeedRequest",
        "add-faces": "AddFacesRequest",
        "rename-seat": "RenameSeatRequest",
        "leave": "LeaveRequest",
        "remove-seat": "RemoveSeatRequest",
        "hand-over": "HandOverRequest",
        "new-join-code": "NewJoinCodeRequest",
        "set-away": "SetAwayRequest",
        "rename-table": "RenameTableRequest",
        "set-metadata": "SetMetadataRequest",
        "advance-clock": "AdvanceClockRequest",
    },
    total=False,
)


class DivineRightBlockedActions(TypedDict):
    """Moves that players would expect now, and that a rule forbids. Every seat has the same."""

    actions: list[str]
    input: NotRequired[str]
    """Such as `hero_id`: they are blocked where it is one of `ids`."""
    ids: NotRequired[list[str]]
    code: str
    """That of the refusal which they would get."""
    rule: NotRequired[str]
    reason: str
    """In words, for a player."""


class DivineRightBreakTieRequest(TypedDict):
    """Pick among the leaders of a vote that tied, had no ballots or had nobody to cast one."""

    vote_id: str
    option: str
    """One of the vote's leaders."""
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightCarryOutThreatRequest(TypedDict):
    """Add the threatened points to the Total, and describe the complication.

    At a table with no GM this opens a vote, and the points are added only if it carries.
    """

    text: NotRequired[str]
    """The complication. It may be empty."""
    deadline_seconds: NotRequired[int]
    """With no GM: close the vote this many seconds from now."""
    threat_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightCastBallotRequest(TypedDict):
    """Vote, or change your vote while it is open. The last ballot to come in closes it."""

    vote_id: str
    option: str
    """One of the vote's options."""
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightCharacter(TypedDict):
    """A player's character, or an NPC (DR-5)."""

    id: str
    name: str
    concept: str
    risks: list[str]
    status: str
    """While she is `out_of_play`, her player may act From Beyond and borrow characters. She is
    `gone` once she is out of play and her player has moved on. One of `gone`, `in_play`,
    `out_of_play`; more may be added.
    """
    losses: list["DivineRightLoss"]
    """Those that still last, oldest first."""
    seat_id: NotRequired[str]
    """Her player. An NPC has none."""
    part_id: NotRequired[str]
    """The ready part that this belongs to, whether or not it has been picked."""
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only the GM can read these."""
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""


class DivineRightCloseVoteRequest(TypedDict):
    """Close a vote on the ballots cast so far."""

    vote_id: str
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightCorrectCharacterRequest(TypedDict):
    """Put a character in or out of play, give her to another player, or make her an NPC.

    Her losses and the Total stay as they are.
    """

    character_id: str
    status: Literal["in_play", "npc", "out_of_play"]
    """`in_play` gives her back to her player, or makes her an NPC if that seat is taken."""
    seat_id: NotRequired[str]
    """With `in_play`: her new player, who has no other character in play."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightCorrectDilemmaRequest(TypedDict):
    """Reword the Theme, the Dilemma or the resolution, once written. What is left out stays."""

    theme: NotRequired[str]
    """One broad question about what is worth giving up."""
    dilemma: NotRequired[str]
    """The situation that poses the Theme's question."""
    resolution: NotRequired[str]
    """How the Dilemma ended."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightCorrectLossRequest(TypedDict):
    """Change the size or the words of a loss that has been narrated, or strike it out.

    The Total and who is in play stay as they are.
    """

    character_id: str
    sacrifice_id: str
    """The loss's `sacrifice_id`, as on her sheet."""
    size: NotRequired[Literal["eventful", "mortal", "small"]]
    """Small lasts a scene, Eventful a game session, Mortal for good."""
    description: NotRequired[str]
    """What was lost, in a few words."""
    strike_out: NotRequired[bool]
    """Take the loss off her sheet."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightCorrectNarrationRequest(TypedDict):
    """Reword one of the latest 10 narrations, as its narrator or the GM.

    The resolution follows, if the narration is that, and so does a loss that has its words.
    """

    sacrifice_id: str
    text: str
    """The whole narration, in place of the old one."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightCorrectTotalRequest(TypedDict):
    """Set the Dilemma Total. Zero or below opens the Final Scene, and above zero closes it
    again.

    Under Mortal Dilemma, the Final Scene still waits for a Mortal result.
    """

    total: int
    """The new Dilemma Total. Before play, it is at least 1."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightDrawPlayerRequest(TypedDict):
    """Draw who makes the scene's opening roll, when nobody volunteers.

    The die has a face for each player who is free to roll and not away, in seat order.
    """

    scene: NotRequired[int]
    """If given, the action is refused unless this is the present scene."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class DivineRightEditCharacterRequest(TypedDict):
    """Rewrite a character, as her player or the GM: after a Mortal loss has changed her, say.

    What is left out stays as it is.
    """

    character_id: str
    name: NotRequired[str]
    concept: NotRequired[str]
    """Who she is, in one phrase."""
    risks: NotRequired[Sequence[str]]
    """Hazards that she is likely to meet."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightEndLoanRequest(TypedDict):
    """Take back a character that you lent, or hand back one that you borrowed, before the roll."""

    character_id: str
    loan_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightEvent(TypedDict):
    """Something that happened. Which of the parts it has depends on its `type`."""

    headline: NotRequired[str]
    """Its line without the prose. Show it, then `prose`. Only an old export lacks it."""
    silent: NotRequired[bool]
    """True: it is not part of the story, so show no line."""
    edits: NotRequired[list[str]]
    """A sentence for each of `changed`, to show a player."""
    id: str
    """Unique at this table, and the cursor for what follows it."""
    version: int
    """The events of one action share the version that it made."""
    at: str
    action: NotRequired[str]
    """The action that caused it."""
    seat_id: NotRequired[str]
    """The seat that acted. None did for a payout."""
    by_seat_id: NotRequired[str]
    """The host, when it acted for `seat_id`."""
    client_ref: NotRequired[str]
    """Echoed from the action."""
    prose: NotRequired[str]
    """What a player wrote, in full. A summary may end by quoting its start."""
    type: str
    """Ignore a type that you do not know.

    - `theme_set`: The game session has its Theme. Has `theme`.
    - `dilemma_set`: The game session has its Dilemma. Has `dilemma`.
    - `total_set`: The group has agreed where the Dilemma Total starts. Has `dilemma_total`.
    - `roll_off_set_aside`: The group agreed on a Theme and a Dilemma after all, so the roll-
      off no longer counts.
    - `roll_off_rolled`: One seat's d20 in the roll-off. Has `roll`, `roller_seat_id`,
      `round`.
    - `authors_chosen`: It is settled who writes the Theme and who writes the Dilemma. Has
      `authors`.
    - `character_added`: A player's new character, or an NPC, enters play. Has `character`.
    - `npc_taken_over`: An NPC becomes a player's character. Has `character_id`,
      `player_seat_id`.
    - `character_edited`: A character's name, Concept or Risks are rewritten. Has
      `character_id`, `name`, `concept`, `risks`, `changed`.
    - `npc_removed`: An NPC leaves the story. Has `character_id`, `changed`.
    - `part_readied`: A character becomes a ready part. Has `character_id`.
    - `part_picked`: A player takes a ready character. Has `character_id`, `player_seat_id`.
    - `cast_copied`: A new table takes another's characters and NPCs. Has `characters`.
    - `variants_chosen`: A new table's variants. Has `options`.
    - `session_started`: Play begins, with the first scene. Has `session`, `text`.
    - `scene_started`: A new scene begins, and Small losses end. Has `scene`, `text`, `name`.
    - `setup_reopened`: The table is cleared for another game session. Characters keep only
      their Mortal losses. Has `session`.
    - `sacrifice_offered`: A sacrifice is offered. Nothing comes off the Total until it is
      rolled. Has `offer`.
    - `offer_withdrawn`: An offer is taken back. Has `character_id`.
    - `sacrifice_rolled`: The declared points come off the Total, the d20 is read, and a
      narration is owed. Has `roll`, `sacrifice`, `dilemma_total`.
    - `secret_sacrifice_declared`: All that everyone may know of a secret roll: what was
      declared, and the new Total. Has `sacrifice_id`, `character_id`, `size`, `points`,
      `dilemma_total`.
    - `sacrifice_narrated`: A sacrifice is played out. Has `sacrifice`, `text`, `loss`.
    - `narration_dropped`: A sacrifice will never be narrated, and leaves no loss. A secret
      roll stays a secret. Has `sacrifice_id`.
    - `character_left_play`: A Mortal loss ends a character's part in the story. Has
      `character_id`.
    - `player_drawn`: A player must make the scene's opening roll. With one to draw from, no
      die is rolled. Has `drawn_seat_id`, `candidate_seat_ids`, `roll`.
    - `threat_announced`: The players are warned that the Total will rise. Has `threat`.
    - `threat_withdrawn`: The GM drops a threat.
    - `threat_carried_out`: The threatened points are added to the Total, with a complication.
      Has `points`, `text`, `dilemma_total`.
    - `vote_opened`: A dispute, a proposal From Beyond or a threat is put to the players. Has
      `vote`.
    - `vote_tied`: A vote has closed with no single leader, and waits for the GM. Has
      `vote_id`, `leaders`.
    - `ballot_cast`: A player votes, or changes her vote. Has `vote_id`, `ballot`.
    - `vote_decided`: A vote is over. Has `verdict`.
    - `proposal_granted`: Points come off the Total From Beyond, with no die. Has `vote_id`,
      `character_id`, `points`, `dilemma_total`.
    - `character_lent`: A character is in another player's hands for one sacrifice. Has
      `loan`.
    - `loan_ended`: A lent character is back with her player: after the narration, or before
      any roll. Has `character_id`.
    - `final_scene_opened`: The Dilemma can now be resolved. Offers, loans, threats and
      proposals lapse.
    - `dilemma_resolved`: The game session ends. Has `text`, `sacrifice_id`.
    - `notes_written`: The notes on the table or on a character are rewritten. The GM's notes
      are a secret event. Has `character_id`, `changed`.
    - `total_corrected`: The GM sets the Dilemma Total. Before play, that is where it starts.
      Has `dilemma_total`, `changed`, `reason`.
    - `final_scene_closed`: The Total is above zero again, so play goes on.
    - `dilemma_corrected`: The GM rewords the Theme, the Dilemma or its resolution. Has
      `theme`, `dilemma`, `resolution`, `changed`, `reason`.
    - `dilemma_abandoned`: The group gives up on its Dilemma, with no resolution. Has
      `changed`, `reason`.
    - `character_corrected`: The GM puts a character in or out of play, or changes who plays
      her. Has `character_id`, `character_status`, `player_seat_id`, `changed`, `reason`.
    - `character_retired`: A player is done with her character, who is gone. Has
      `character_id`, `changed`.
    - `character_removed`: A character is struck from the table, and her id is free again. Has
      `character_id`, `changed`, `reason`.
    - `loss_corrected`: The GM writes in a loss, corrects one or strikes one out. Has
      `character_id`, `sacrifice_id`, `corrected_loss`, `changed`, `reason`.
    - `narration_corrected`: A narration has new words, and so has whatever took its words
      from it. Has `sacrifice_id`, `text`, `resolution`, `character_id`, `corrected_loss`,
      `changed`, `reason`.
    - `narration_reassigned`: An owed narration goes to another seat. On a secret roll, this
      is as secret as the roll. Has `sacrifice_id`, `narrator_seat_id`, `changed`, `reason`.
    - `roll_off_voided`: A roll-off no longer counts, nor does what its winners wrote. A new
      one follows. Has `changed`, `reason`.
    - `draw_voided`: A draw no longer counts. A new one follows. Has `changed`, `reason`.
    - `options_changed`: The table plays other variants from here on. Has `changed`.
    - `loan_lapsed`: A loan can no longer be used, and the character is back with her player.
      Has `character_id`.
    - `offer_lapsed`: An offer can no longer be rolled. Has `character_id`.
    - `threat_lapsed`: A threat ends unfulfilled: a sacrifice or a vote stopped it, or the
      Final Scene opened.
    - `vote_lapsed`: A vote on a proposal or a threat ends undecided, because its yes could
      not take effect. Has `vote_id`.
    - `draw_lapsed`: The player who was drawn cannot roll any more. The scene needs a
      volunteer or a new draw.
    - `opening_roll_waived`: A scene goes ahead without its opening roll, since nobody is free
      to make it or the variant is no longer played.
    - `character_released`: A character has lost her player. In play she becomes an NPC, and
      out of it she is gone. Has `character_id`.
    - `ballot_struck`: A ballot no longer counts, because the seat that cast it is no longer a
      player's. Has `vote_id`, `voter_seat_id`.
    - `said`: Someone speaks, to all or in a whisper. Has `speaker`, `speaker_seat_id`,
      `as_id`, `to_seat_ids`, `text`, `speech_id`.
    - `speech_corrected`: What was said is replaced by this text. Has `text`, `speech_id`.
    - `speech_withdrawn`: What was said is taken back. Has `speech_id`.
    - `dice_rolled`: A roll that no rule reads. Has `roll`, `sides`, `text`.
    - `action_undone`: The game is as it was before an action. The dice that it rolled stay
      spent. Has `undone`.
    - `seed_committed`: The table publishes the hash of the seed that it will roll with. Has
      `seed`.
    - `seed_revealed`: A seed is retired and shown, so that anyone can recompute its rolls.
      Has `seed`.
    - `entropy_added`: A seat's text goes into every later roll of the seeds in use. Has
      `entropy`.
    - `table_restored`: The table came back from a backup. Its seeds may have been revealed
      since, so it drops them.
    - `faces_added`: The script is topped up. The faces themselves stay out of the log.
    - `seat_joined`: Someone takes a seat. Has `seat`.
    - `seat_renamed`: A seat has a new name. Has `changed`, `seat`.
    - `seat_left`: A seat leaves, or is removed. Has `seat`.
    - `host_changed`: This seat is now the host. An app that was the host is now a spectator.
      Has `seat`.
    - `gm_changed`: This seat is now the GM, and the one who was is a player. Has `seat`.
    - `token_replaced`: A seat's tokens are revoked, and it has a new one. Has `seat`.
    - `join_code_changed`: The old join code no longer works.
    - `token_added`: The acting seat has another token. Has `token_id`.
    - `away_set`: A seat is marked as away, or as back. Has `seat`, `changed`.
    - `seat_returned`: A seat that was away has acted, and so is back. Has `seat`.
    - `table_renamed`: The table has a new name. Has `name`, `changed`.
    - `metadata_set`: Something has new metadata. Undo passes over it. Has `metadata_kind`,
      `metadata_id`, `metadata`.
    - `clock_advanced`: The table's time jumps ahead. Has `seconds`.
    - `clock_set_back`: A fork goes back to the time of its version, so that its deadlines are
      still open. Has `seconds`.
    - `table_created`: A new table. Has `name`, `dice_mode`.
    - `table_imported`: The log above came from an export. Seeds that it never revealed stay
      unknown.
    - `table_forked`: The log above is another table's, and the dice from here on are not from
      its seeds. Has `dice_mode`.
    - `roll_revealed`: A secret roll is shown to all. Has `roll`, `secret_event_id`,
      `is_free_roll`.
    - `secret`: Something happened that this seat may not see.
    - `your_move`: The table has started to wait for a seat. Only that seat's own webhooks are
      sent this. Has `table_name`, `moves`.
    """
    summary: str
    """What happened, in one line of plain text."""
    audience: NotRequired[list[str]]
    """On a secret event: the seats that see it. So does the GM, unless it is a whisper."""
    theme: NotRequired[str]
    dilemma: NotRequired[str]
    dilemma_total: NotRequired[int]
    roll: NotRequired["Roll"]
    roller_seat_id: NotRequired[str]
    round: NotRequired[int]
    """1 for everyone's roll, and one more each time a tie is rerolled."""
    authors: NotRequired["DivineRightAuthors"]
    character: NotRequired["DivineRightCharacter"]
    character_id: NotRequired[str]
    player_seat_id: NotRequired[str]
    name: NotRequired[str]
    concept: NotRequired[str]
    risks: NotRequired[list[str]]
    changed: NotRequired[list["FieldChange"]]
    """What changed, old and new."""
    characters: NotRequired[list["DivineRightCharacter"]]
    options: NotRequired["DivineRightVariants"]
    session: NotRequired[int]
    text: NotRequired[str]
    scene: NotRequired[int]
    offer: NotRequired["DivineRightStandingOffer"]
    sacrifice: NotRequired["DivineRightSacrifice"]
    sacrifice_id: NotRequired[str]
    size: NotRequired[str]
    """One of `eventful`, `mortal`, `small`; more may be added."""
    points: NotRequired[int]
    loss: NotRequired[str]
    """What was lost, in a few words."""
    drawn_seat_id: NotRequired[str]
    candidate_seat_ids: NotRequired[list[str]]
    threat: NotRequired["DivineRightThreat"]
    vote: NotRequired["DivineRightVote"]
    vote_id: NotRequired[str]
    leaders: NotRequired[list[str]]
    """The options that the GM picks among."""
    ballot: NotRequired["DivineRightBallot"]
    verdict: NotRequired["DivineRightVerdict"]
    loan: NotRequired["DivineRightLoan"]
    reason: NotRequired[str]
    resolution: NotRequired[str]
    character_status: NotRequired[str]
    """One of `gone`, `in_play`, `out_of_play`; more may be added."""
    corrected_loss: NotRequired["DivineRightLoss"]
    narrator_seat_id: NotRequired[str]
    voter_seat_id: NotRequired[str]
    speaker: NotRequired[str]
    """The name of the seat, or of whoever it speaks as."""
    speaker_seat_id: NotRequired[str]
    as_id: NotRequired[str]
    to_seat_ids: NotRequired[list[str]]
    speech_id: NotRequired[str]
    sides: NotRequired[int]
    undone: NotRequired["Undone"]
    seed: NotRequired["Seed"]
    entropy: NotRequired[str]
    seat: NotRequired["Seat"]
    token_id: NotRequired[str]
    metadata_kind: NotRequired[str]
    """`table`, `seat`, or a kind of the game's, as `hero`."""
    metadata_id: NotRequired[str]
    """Absent for the table."""
    metadata: NotRequired[dict[str, str]]
    """All that it has now."""
    seconds: NotRequired[int]
    dice_mode: NotRequired[str]
    """One of `entered`, `fair`, `scripted`, `seeded`; more may be added."""
    secret_event_id: NotRequired[str]
    """The event in which the roll was made."""
    is_free_roll: NotRequired[bool]
    """True for a roll of `roll-dice`, and else absent."""
    table_name: NotRequired[str]
    moves: NotRequired[list["Waiting"]]
    """The seat's new entries in `waiting_on`."""


class DivineRightExport(TypedDict):
    """A whole table."""

    format: str
    """Always `theurgy-export`."""
    format_version: int
    """Every later release imports every earlier format."""
    game: str
    table_id: str
    name: str
    version: int
    seat_id: NotRequired[str]
    """The seat that exported it."""
    external_ids: NotRequired[dict[str, str]]
    """Only in an app's export: its names for its users, by seat id."""
    events: list["DivineRightEvent"]
    event_count: int
    checksum: str
    """Of the events. It catches damage, and is not a signature."""
    is_partial: NotRequired[bool]
    """True if it lacks a secret move, so that it imports only with an earlier `at`."""


class DivineRightFreePart(TypedDict):
    """A ready part that no seat holds. Its sheets are those that have its id as `part_id`."""

    id: str
    name: str


class DivineRightLendCharacterRequest(TypedDict):
    """Hand your character to a player who is out of play, for one sacrifice and its narration.

    The loss falls on your character. An offer that you had made with her lapses.
    """

    character_id: str
    borrower_seat_id: str
    """A player whose own character is out of play."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightLoan(TypedDict):
    """A character who is lent for one sacrifice (DR-15)."""

    character_id: str
    lender_seat_id: str
    borrower_seat_id: str
    sacrifice_id: NotRequired[str]
    """Set once the borrower has rolled."""
    id: str
    """By which an answer names it."""


class DivineRightLoss(TypedDict):
    """What a character has given up (DR-10)."""

    sacrifice_id: str
    """A loss that the GM wrote in has an id of its own here."""
    size: str
    """Small lasts a scene, Eventful a game session, Mortal for good. One of `eventful`,
    `mortal`, `small`; more may be added.
    """
    description: NotRequired[str]
    """Absent until a narration has named it."""


class DivineRightNarrateRequest(TypedDict):
    """Play out a sacrifice, as the seat that its die picked. This reveals a secret roll."""

    sacrifice_id: str
    text: NotRequired[str]
    """The narration. It may be empty, for groups that talk."""
    loss: NotRequired[str]
    """What was lost, in a few words. Left out, it is how the text starts."""
    out_of_play: NotRequired[bool]
    """On a Mortal result: whether she leaves play (the default), or stays, changed."""
    resolves: NotRequired[bool]
    """In the Final Scene: let the last owed narration resolve the Dilemma."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightNarratorChance(TypedDict):
    """How likely the die is to pick a narrator."""

    narrator: str
    """One of `gm`, `player`; more may be added."""
    faces: int
    """How many of the d20's faces give this."""
    probability: float
    """The faces, divided by 20."""


class DivineRightOfferSacrificeRequest(TypedDict):
    """Offer a sacrifice without rolling yet. While it stands, no threat can be carried out."""

    character_id: str
    size: Literal["eventful", "mortal", "small", "deadly"]
    """Small is 1 point, Eventful 3 and Mortal 5. `deadly` is another word for `mortal`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightOpenVoteRequest(TypedDict):
    """Put a dispute to a vote of the players, in any phase. The GM votes only to break a tie."""

    id: NotRequired[str]
    question: str
    options: NotRequired[Sequence[str]]
    """The answers, all different. Left out, they are yes and no."""
    deadline_seconds: NotRequired[int]
    """Close by itself this many seconds from now."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightOpeningRoll(TypedDict):
    """The roll that a scene is waiting for, Under Pressure (DR-18)."""

    scene: int
    drawn_seat_id: NotRequired[str]
    """Who must roll. Until someone is drawn, anyone may volunteer."""


class DivineRightOptionTally(TypedDict):
    """How many ballots an option had."""

    option: str
    ballots: int


class DivineRightOwedNarration(TypedDict):
    """A sacrifice that has yet to be narrated.

    A secret one has no face, result or narrator for the seats that are not in on it.
    """

    sacrifice_id: str
    character_id: str
    roller_seat_id: str
    declared: str
    """One of `eventful`, `mortal`, `small`; more may be added."""
    points: int
    roll_id: str
    secret: bool
    face: NotRequired[int]
    result: NotRequired[str]
    """One of `eventful`, `mortal`, `none`, `small`; more may be added."""
    narrator: NotRequired[str]
    """Whom the die picked. One of `gm`, `player`; more may be added."""
    narrator_seat_id: NotRequired[str]
    """The seat that owes the narration now."""


class DivineRightPickPartRequest(TypedDict):
    """Take a ready character as your own, before or during play, if you have none in play."""

    part_id: str
    """One of the view's `free_parts`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightProposeFromBeyondRequest(TypedDict):
    """With your character out of play, ask the other players to take points off the Total."""

    points: int
    text: NotRequired[str]
    """A justification that follows the Theme. Groups that talk may leave it empty."""
    deadline_seconds: NotRequired[int]
    """Close by itself this many seconds from now."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightReassignNarrationRequest(TypedDict):
    """Hand an owed narration to a seat that is not away, yours included.

    That of a secret roll goes only to a seat that is in on it.
    """

    sacrifice_id: str
    narrator_seat_id: str
    """Who is to narrate."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightRedoDrawRequest(TypedDict):
    """Draw again who makes the scene's opening roll, from all who are free to roll."""

    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class DivineRightRedoRollOffRequest(TypedDict):
    """Roll again for who writes the Theme and the Dilemma. What was written is cleared."""

    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class DivineRightRemoveCharacterRequest(TypedDict):
    """Strike any character or NPC from the table, with her offer, loan and owed narration.

    The points that she took off the Total stay off, and her player may make another.
    """

    character_id: str
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightRemoveNpcRequest(TypedDict):
    """Strike an NPC from the table."""

    character_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightResolveDilemmaRequest(TypedDict):
    """Narrate how the Dilemma ends, once the Final Scene is open and no narration is owed."""

    text: NotRequired[str]
    """The resolution. It may be empty, for groups that talk."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightResultChance(TypedDict):
    """How likely a result is."""

    result: str
    """One of `eventful`, `mortal`, `none`, `small`; more may be added."""
    faces: int
    """How many of the d20's faces give this."""
    probability: float
    """The faces, divided by 20."""


class DivineRightRetireCharacterRequest(TypedDict):
    """Be done with your character. You may make another, but cannot act From Beyond for her."""

    character_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightRollOffRequest(TypedDict):
    """Roll a d20 for the GM and each player who is not away, in seat order.

    The highest writes the Theme and the second highest the Dilemma. Those tied for either
    place roll again among themselves. Someone who is alone at the table writes both, with no
    roll.
    """

    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class DivineRightRollSacrificeRequest(TypedDict):
    """Take the declared points off the Total and roll the d20, with or without an earlier offer.

    The die says what is really suffered and who narrates it. Any standing threat is
    cancelled. The GM can roll for a ready character whom nobody has picked.
    """

    character_id: str
    size: NotRequired[Literal["eventful", "mortal", "small", "deadly"]]
    """Small (1), Eventful (3) or Mortal (5). Left out, it is the standing offer's."""
    secret: NotRequired[bool]
    """Until it is narrated, show the die only to the GM, the roller and the narrator. It needs a
    GM.
    """
    offer_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class DivineRightSacrifice(TypedDict):
    """A sacrifice whose die has been rolled (DR-7, DR-8)."""

    id: str
    character_id: str
    roller_seat_id: str
    declared: str
    """One of `eventful`, `mortal`, `small`; more may be added."""
    points: int
    """What came off the Total. It follows the declaration."""
    roll_id: str
    face: int
    result: str
    """What is really suffered: `none` on a 20. One of `eventful`, `mortal`, `none`, `small`;
    more may be added.
    """
    narrator: str
    """Whom the die picked. One of `gm`, `player`; more may be added."""
    narrator_seat_id: str
    """With no GM, the next player narrates for the GM."""


class DivineRightSacrificeOdds(TypedDict):
    """The odds of each size that this table allows, under its variants."""

    sizes: list["DivineRightSizeOdds"]


class DivineRightSetDilemmaRequest(TypedDict):
    """Enter the Theme and the Dilemma that the group has agreed on, and the Total if it is
    known.

    This replaces whatever was entered or written before, and sets a roll-off aside.
    """

    theme: str
    """One broad question about what is worth giving up."""
    dilemma: str
    """The situation that poses the Theme's question."""
    total: NotRequired[int]
    """The Dilemma Total: 25 to 30 is a short game, 40 to 50 typical and 70 to 80 long."""
    length: NotRequired[Literal["long", "short", "typical"]]
    """In place of `total`: 25, 45 or 75."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightSetOptionsRequest(TypedDict):
    """Turn variants on or off. Nothing Comes Easy cannot change while a narration is owed.

    Under Pressure starts with the next scene. Without Mortal Dilemma, a Total at zero or
    below opens the Final Scene at once.
    """

    options: "DivineRightVariantsChangesInput"
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightSetTotalRequest(TypedDict):
    """Enter the Dilemma Total that the group has agreed on, as a number or as a length of game."""

    total: NotRequired[int]
    """The Dilemma Total: 25 to 30 is a short game, 40 to 50 typical and 70 to 80 long."""
    length: NotRequired[Literal["long", "short", "typical"]]
    """In place of `total`: 25, 45 or 75."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightSetUpAgainRequest(TypedDict):
    """Go back to setup for another game session, with a Theme and a Dilemma of its own."""

    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightSizeOdds(TypedDict):
    """What may come of declaring one size."""

    size: str
    """One of `eventful`, `mortal`, `small`; more may be added."""
    points: int
    results: list["DivineRightResultChance"]
    narrators: list["DivineRightNarratorChance"]
    total_after: NotRequired[int]
    """In play: the Total that the roll leaves."""
    final_scene_probability: NotRequired[float]
    """In play: the chance that the roll opens the Final Scene."""


class DivineRightStandingOffer(TypedDict):
    """A sacrifice that has been offered and not yet rolled (DR-6)."""

    character_id: str
    seat_id: str
    """Who made the offer: her player, or a borrower."""
    size: str
    """One of `eventful`, `mortal`, `small`; more may be added."""
    points: int
    id: str
    """By which an answer names it."""


class DivineRightStartSceneRequest(TypedDict):
    """Mark a new scene, which clears Small losses. Under Pressure, it opens with a roll."""

    name: NotRequired[str]
    text: NotRequired[str]
    """How the scene opens. It may be empty."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightStartSessionRequest(TypedDict):
    """Start play. It takes a Theme, a Dilemma, a Total and a player's character or a ready one."""

    text: NotRequired[str]
    """How the scene opens. It may be empty."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightTable(TypedDict):
    """A table, as one seat may see it."""

    table_id: str
    game: str
    name: str
    version: int
    cursor: str
    """The events after this are newer than the view."""
    you: "Seat"
    seats: list["Seat"]
    namesakes: NotRequired[list["Namesake"]]
    """Those who share a name, each with a label to show."""
    host_seat_id: str
    host_sees_all: bool
    """Whether the host can see as any seat, whispers included: it is an app, or the dice are
    seeded or scripted. Tell the player.
    """
    has_gm: bool
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""
    join_code: NotRequired[str]
    """Shown to the host only."""
    dice: "DiceView"
    clock_offset_seconds: NotRequired[int]
    """On a test clock: the table's time less real time. Times are by it."""
    fullness: NotRequired["Fullness"]
    secret_rolls: list["SecretRoll"]
    """Those that this seat could reveal."""
    waiting_on: list["Waiting"]
    """Whose move it is. Empty in free play."""
    legal_actions: list["LegalAction"]
    options: "DivineRightVariants"
    phase: str
    """One of `ended`, `final_scene`, `play`, `setup`; more may be added."""
    session: int
    """Which game session this is, from 1."""
    scene: int
    """Which scene of the game session this is. 0 during setup."""
    scene_name: NotRequired[str]
    authors: NotRequired["DivineRightAuthors"]
    theme: NotRequired[str]
    dilemma: NotRequired[str]
    starting_total: NotRequired[int]
    dilemma_total: NotRequired[int]
    """Absent until agreed. It may be below zero."""
    total_history: list["DivineRightTotalMove"]
    """The Total's last 50 moves in this game session, oldest first."""
    characters: list["DivineRightCharacter"]
    """The players' characters, and the NPCs."""
    free_parts: list["DivineRightFreePart"]
    """What a player can take with `pick-part`."""
    offers: list["DivineRightStandingOffer"]
    owed_narrations: list["DivineRightOwedNarration"]
    loans: list["DivineRightLoan"]
    threat: NotRequired["DivineRightThreat"]
    opening_roll: NotRequired["DivineRightOpeningRoll"]
    votes: list["DivineRightUndecidedVote"]
    last_verdict: NotRequired["DivineRightVerdict"]
    resolution: NotRequired[str]
    """How the Dilemma ended."""
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only the GM can read these."""
    blocked_actions: NotRequired[list["DivineRightBlockedActions"]]


class DivineRightTakeOverNpcRequest(TypedDict):
    """Make an NPC your character, if you have none in play. It ends your right From Beyond."""

    character_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightThreat(TypedDict):
    """Points that will be added to the Total if nobody acts (DR-11)."""

    points: int
    text: str
    """What looms. It may be empty."""
    id: str
    """By which an answer names it."""


class DivineRightTotalMove(TypedDict):
    """One change to the Dilemma Total."""

    cause: str
    """One of `beyond`, `correction`, `sacrifice`, `threat`; more may be added."""
    change: int
    """Negative when points came off."""
    total: int
    """The Total after the change."""
    scene: int
    character_id: NotRequired[str]
    """Whose doing it was, if anyone's."""


class DivineRightUndecidedVote(TypedDict):
    """A vote that is open, or tied and waiting for the GM."""

    voter_seat_ids: list[str]
    """Who is eligible to cast a ballot."""
    tally: list["DivineRightOptionTally"]
    """The ballots so far."""
    id: str
    kind: str
    """A proposal From Beyond, or a threat at a table with no GM, has the options yes and no. One
    of `beyond`, `dispute`, `threat`; more may be added.
    """
    question: str
    options: list[str]
    opener_seat_id: str
    ballots: list["DivineRightBallot"]
    status: str
    """A tied vote waits for the GM. One of `open`, `tied`; more may be added."""
    leaders: list[str]
    """In a tie: the options that the GM picks among."""
    points: NotRequired[int]
    """How far the Total moves on a yes."""
    text: NotRequired[str]
    """The justification, or the complication."""
    deadline: NotRequired[str]
    """When it closes by itself."""
    instance_id: str
    """By which an answer names it. Its `id` can be chosen again later, and this cannot."""


class DivineRightVariants(TypedDict):
    """The variants that this table plays."""

    mortal_dilemma: bool
    """The Final Scene waits for a Mortal result at zero or below (DR-17)."""
    under_pressure: bool
    """Every scene opens with a sacrifice roll (DR-18)."""
    nothing_comes_easy: bool
    """Small cannot be declared, and a Small result is Eventful (DR-19)."""


class DivineRightVariantsChangesInput(TypedDict):
    """The options to change. Those left out stay as they are."""

    mortal_dilemma: NotRequired[bool]
    """The Final Scene waits for a Mortal result at zero or below (DR-17)."""
    under_pressure: NotRequired[bool]
    """Every scene opens with a sacrifice roll (DR-18)."""
    nothing_comes_easy: NotRequired[bool]
    """Small cannot be declared, and a Small result is Eventful (DR-19)."""


class DivineRightVariantsInput(TypedDict):
    """The variants that this table plays."""

    mortal_dilemma: NotRequired[bool]
    """The Final Scene waits for a Mortal result at zero or below (DR-17)."""
    under_pressure: NotRequired[bool]
    """Every scene opens with a sacrifice roll (DR-18)."""
    nothing_comes_easy: NotRequired[bool]
    """Small cannot be declared, and a Small result is Eventful (DR-19)."""


class DivineRightVerdict(TypedDict):
    """How a vote came out."""

    vote_id: str
    kind: str
    """A proposal From Beyond, or a threat at a table with no GM, has the options yes and no. One
    of `beyond`, `dispute`, `threat`; more may be added.
    """
    question: str
    tally: list["DivineRightOptionTally"]
    tied: bool
    """Whether the ballots alone left it undecided."""
    winner: NotRequired[str]
    """Absent when a tie failed for want of a GM."""


class DivineRightVote(TypedDict):
    """A question before the players (DR-12)."""

    id: str
    kind: str
    """A proposal From Beyond, or a threat at a table with no GM, has the options yes and no. One
    of `beyond`, `dispute`, `threat`; more may be added.
    """
    question: str
    options: list[str]
    opener_seat_id: str
    ballots: list["DivineRightBallot"]
    status: str
    """A tied vote waits for the GM. One of `open`, `tied`; more may be added."""
    leaders: list[str]
    """In a tie: the options that the GM picks among."""
    points: NotRequired[int]
    """How far the Total moves on a yes."""
    text: NotRequired[str]
    """The justification, or the complication."""
    deadline: NotRequired[str]
    """When it closes by itself."""
    instance_id: str
    """By which an answer names it. Its `id` can be chosen again later, and this cannot."""


class DivineRightWithdrawOfferRequest(TypedDict):
    """Take back an offer whose die has not been rolled. The GM can take back anyone's (DR-11)."""

    character_id: str
    offer_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightWithdrawThreatRequest(TypedDict):
    """Drop the standing threat."""

    threat_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class DivineRightWriteDilemmaRequest(TypedDict):
    """Write the Dilemma, as second in the roll-off. It can be reworded until play starts."""

    dilemma: str
    """The situation that poses the Theme's question."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightWriteNotesRequest(TypedDict):
    """Replace the notes on the table, as the GM, or on a character, as her player or the GM.

    Every seat can read `notes`, and only the GM `gm_notes`. What is left out stays.
    """

    character_id: NotRequired[str]
    """Left out, the notes are the table's."""
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only the GM can read these."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class DivineRightWriteThemeRequest(TypedDict):
    """Write the Theme, as the winner of the roll-off. It can be reworded until play starts."""

    theme: str
    """One broad question about what is worth giving up."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsActionAnswer(TypedDict):
    """What an accepted action, or batch, did."""

    version: int
    events: list["EnemyGodsEvent"]
    table: NotRequired["EnemyGodsTable"]
    token: NotRequired[str]
    """From `new-token` and `add-token`."""
    join_code: NotRequired[str]
    """From `new-join-code` or `remove-seat`."""
    payout_id: NotRequired[str]
    """From `end-story`."""


class EnemyGodsAddGodRequest(TypedDict):
    """Add a God to the pantheon. Its dice come with `start-session` or `give-session-dice`."""

    id: NotRequired[str]
    name: str
    sphere: str
    seat_id: NotRequired[str]
    """Who holds it. By default, whoever adds it. Only the GM names another seat."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsAddHeroRequest(TypedDict):
    """Add a Hero, at the start of a campaign or to replace one who has died or ascended."""

    patron_id: str
    id: NotRequired[str]
    """Heroes and NPCs share one set of ids."""
    name: str
    hubris: NotRequired[int]
    """By default, the option `starting_hubris`."""
    flaw: NotRequired[str]
    devotion: NotRequired[Sequence["EnemyGodsNewDevotionInput"]]
    advantages: NotRequired[Sequence["EnemyGodsNewAdvantageInput"]]
    place_id: NotRequired[str]
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    counters: NotRequired[Sequence["EnemyGodsNewCounterInput"]]
    seat_id: NotRequired[str]
    """Who holds it. By default, whoever adds it. Only the GM names another seat."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsAddMomentRequest(TypedDict):
    """Write in a Defining Moment that has no roll here, such as one from a campaign on paper.

    It counts toward Apotheosis, allows a Shrine, and pays when the story ends. Give one that
    has paid already a value of 0.
    """

    hero_id: str
    value: int
    """The dice that it rolls in its payout."""
    note: NotRequired[str]
    place_id: NotRequired[str]
    """Where it happened, if that is on the map."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsAddNpcRequest(TypedDict):
    """Add an NPC, whom other actions name by `hero_id`. It has no patron, and feeds no pool."""

    id: NotRequired[str]
    """Heroes and NPCs share one set of ids."""
    name: str
    hubris: NotRequired[int]
    """By default, the option `starting_hubris`."""
    flaw: NotRequired[str]
    devotion: NotRequired[Sequence["EnemyGodsNewDevotionInput"]]
    advantages: NotRequired[Sequence["EnemyGodsNewAdvantageInput"]]
    place_id: NotRequired[str]
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    counters: NotRequired[Sequence["EnemyGodsNewCounterInput"]]
    seat_id: NotRequired[str]
    """Who holds it. By default, whoever adds it. Only the GM names another seat."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsAddPlaceRequest(TypedDict):
    """Name a place, so that Heroes can go there and Gods can build there."""

    id: NotRequired[str]
    name: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsAdvanceTimeRequest(TypedDict):
    """Move story time on. Poisons worsen, and one that reaches its deadline kills an NPC."""

    amount: int
    """How many of the unit."""
    unit: Literal[
        "days",
        "hours",
        "minutes",
        "months",
        "seconds",
        "weeks",
        "second",
        "minute",
        "hour",
        "day",
        "week",
        "month",
    ]
    """A month is 30 days."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsAdvantage(TypedDict):
    """An Advantage or a magic item."""

    id: str
    name: str
    effect: str
    """Description only."""
    magic_item: bool
    bonuses: list["EnemyGodsBonus"]


class EnemyGodsAnswerInterventionRequest(TypedDict):
    """Add a die to the open Intervention or killing, or remove one. Each God answers once.

    The option `answer_dice` can allow more. The view's `intervention.can_answer` has the
    prices. The last answer rolls the dice.
    """

    god_id: str
    stance: Literal["help", "hinder"]
    spend: int
    """The Divinity Dice to spend."""
    intervention_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsAnswerer(TypedDict):
    """A God that can still answer, and its prices for one die."""

    god_id: str
    help_cost: NotRequired[int]
    """Absent when it cannot help."""
    hinder_cost: NotRequired[int]
    """Absent when it cannot hinder."""


class EnemyGodsAtoneRequest(TypedDict):
    """Give up Hubris equal to half a curse's strength, rounded up, and the curse must go."""

    curse_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


EnemyGodsBatchItemInput = TypedDict(
    "EnemyGodsBatchItemInput",
    {
        "seat_id": "str",
        "set-options": "EnemyGodsSetOptionsRequest",
        "set-laws": "EnemyGodsSetLawsRequest",
        "add-god": "EnemyGodsAddGodRequest",
        "add-hero": "EnemyGodsAddHeroRequest",
        "add-npc": "EnemyGodsAddNpcRequest",
        "write-notes": "EnemyGodsWriteNotesRequest",
        "rename-god": "EnemyGodsRenameGodRequest",
        "rename-hero": "EnemyGodsRenameHeroRequest",
        "rename-place": "EnemyGodsRenamePlaceRequest",
        "reassign": "EnemyGodsReassignRequest",
        "add-place": "EnemyGodsAddPlaceRequest",
        "move-hero": "EnemyGodsMoveHeroRequest",
        "pick-part": "EnemyGodsPickPartRequest",
        "remove-hero": "EnemyGodsRemoveHeroRequest",
        "remove-god": "EnemyGodsRemoveGodRequest",
        "remove-place": "EnemyGodsRemovePlaceRequest",
        "start-session": "EnemyGodsStartSessionRequest",
        "give-session-dice": "EnemyGodsGiveSessionDiceRequest",
        "end-session": "EnemyGodsEndSessionRequest",
        "roll": "EnemyGodsMakeRollRequest",
        "start-contest": "EnemyGodsStartContestRequest",
        "commit-pool": "EnemyGodsCommitPoolRequest",
        "roll-contest-round": "EnemyGodsRollContestRoundRequest",
        "call-off-contest": "EnemyGodsCallOffContestRequest",
        "wake": "EnemyGodsWakeRequest",
        "inspire": "EnemyGodsInspireRequest",
        "intervene": "EnemyGodsInterveneRequest",
        "answer-intervention": "EnemyGodsAnswerInterventionRequest",
        "pass-intervention": "EnemyGodsPassInterventionRequest",
        "close-intervention": "EnemyGodsCloseInterventionRequest",
        "mark-moment": "EnemyGodsMarkMomentRequest",
        "end-story": "EnemyGodsEndStoryRequest",
        "build-shrine": "EnemyGodsBuildShrineRequest",
        "build-temple": "EnemyGodsBuildTempleRequest",
        "smite": "EnemyGodsSmiteRequest",
        "lift-curse": "EnemyGodsLiftCurseRequest",
        "atone": "EnemyGodsAtoneRequest",
        "forgive": "EnemyGodsForgiveRequest",
        "kill": "EnemyGodsKillRequest",
        "record-death": "EnemyGodsRecordDeathRequest",
        "remove-npc": "EnemyGodsRemoveNpcRequest",
        "call-flaw": "EnemyGodsCallFlawRequest",
        "spring-flaw": "EnemyGodsSpringFlawRequest",
        "end-ordeal": "EnemyGodsEndOrdealRequest",
        "give-devotion": "EnemyGodsGiveDevotionRequest",
        "name-sphere": "EnemyGodsNameSphereRequest",
        "wound": "EnemyGodsGiveWoundsRequest",
        "heal": "EnemyGodsHealRequest",
        "fall": "EnemyGodsFallRequest",
        "ignite": "EnemyGodsIgniteRequest",
        "burn": "EnemyGodsBurnRequest",
        "put-out-fire": "EnemyGodsPutOutFireRequest",
        "poison": "EnemyGodsGivePoisonRequest",
        "advance-time": "EnemyGodsAdvanceTimeRequest",
        "cure-poison": "EnemyGodsCurePoisonRequest",
        "give-advantage": "EnemyGodsGiveAdvantageRequest",
        "correct-advantage": "EnemyGodsCorrectAdvantageRequest",
        "remove-advantage": "EnemyGodsRemoveAdvantageRequest",
        "correct-hero": "EnemyGodsCorrectHeroRequest",
        "correct-god": "EnemyGodsCorrectGodRequest",
        "lay-curse": "EnemyGodsLayCurseRequest",
        "correct-curse": "EnemyGodsCorrectCurseRequest",
        "add-moment": "EnemyGodsAddMomentRequest",
        "correct-moment": "EnemyGodsCorrectMomentRequest",
        "correct-shrine": "EnemyGodsCorrectShrineRequest",
        "remove-shrine": "EnemyGodsRemoveShrineRequest",
        "set-modifier": "EnemyGodsSetModifierRequest",
        "say": "SayRequest",
        "correct-speech": "CorrectSpeechRequest",
        "withdraw-speech": "WithdrawSpeechRequest",
        "roll-dice": "RollDiceRequest",
        "undo": "UndoRequest",
        "reveal-roll": "RevealRollRequest",
        "add-entropy": "AddEntropyRequest",
        "reveal-seed": "RevealSeedRequest",
        "add-faces": "AddFacesRequest",
        "rename-seat": "RenameSeatRequest",
        "leave": "LeaveRequest",
        "remove-seat": "RemoveSeatRequest",
        "hand-over": "HandOverRequest",
        "new-join-code": "NewJoinCodeRequest",
        "set-away": "SetAwayRequest",
        "rename-table": "RenameTableRequest",
        "set-metadata": "SetMetadataRequest",
        "advance-clock": "AdvanceClockRequest",
    },
    total=False,
)


class EnemyGodsBlockedActions(TypedDict):
    """Moves that players would expect now, and that a rule forbids. Every seat has the same."""

    actions: list[str]
    input: NotRequired[str]
    """Such as `hero_id`: they are blocked where it is one of `ids`."""
    ids: NotRequired[list[str]]
    code: str
    """That of the refusal which they would get."""
    rule: NotRequired[str]
    reason: str
    """In words, for a player."""


class EnemyGodsBonus(TypedDict):
    """The dice that an Advantage adds to one kind of action."""

    id: str
    name: str
    """The kind of action."""
    dice: int


class EnemyGodsBuildShrineRequest(TypedDict):
    """Build a Shrine where your Hero had a Defining Moment. Each Moment allows one."""

    id: NotRequired[str]
    god_id: str
    place_id: str
    moment_id: NotRequired[str]
    """By default, the oldest there with no Shrine."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsBuildTempleRequest(TypedDict):
    """Replace one of your Shrines with a Temple, at a table that has the option `temples`."""

    shrine_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsBurnRequest(TypedDict):
    """Call a round of fire: one roll for each of a Hero's burning items."""

    hero_id: str
    modifier: NotRequired["EnemyGodsModifierInput"]
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsCallFlawRequest(TypedDict):
    """Call the Flaw of another God's Hero, to spring when you like.

    Only at the very start of a game session: before a roll, other spending, a hazard, travel
    or passing time.
    """

    id: NotRequired[str]
    """Everyone sees it, so let it not name a secret target."""
    god_id: str
    hero_id: str
    secret: NotRequired[bool]
    """Only you and the GM know the target, until it springs."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsCallOffContestRequest(TypedDict):
    """End a contest with no winner. The challenger can until it is rolled, and the GM always."""

    contest_id: str
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsCast(TypedDict):
    """What a table takes from another."""

    gods: list["EnemyGodsGod"]
    heroes: list["EnemyGodsHero"]
    """With the NPCs."""
    places: list["EnemyGodsPlace"]
    shrines: list["EnemyGodsShrine"]
    moments: list["EnemyGodsMoment"]
    laws: str
    notes: str
    story_seconds: int
    """Poisons are timed by it."""


class EnemyGodsChance(TypedDict):
    """How likely something is."""

    probability: float
    """From 0 to 1: the nearest float to the exact value."""
    fraction: NotRequired[str]
    """In lowest terms, such as `11/32`. Absent past 2,000 dice."""


class EnemyGodsCloseInterventionRequest(TypedDict):
    """Stop waiting for answers, and roll the open Intervention or killing."""

    intervention_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsCommitPoolRequest(TypedDict):
    """Commit your side's pool to its contest. The second commitment rolls the dice.

    The GM can commit for a seat that is away.
    """

    hero_id: str
    contest_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    base: NotRequired[Literal["devotion", "hubris", "number"]]
    """Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others."""
    devotion_god_id: NotRequired[str]
    """The base is the Devotion to this God."""
    base_dice: NotRequired[int]
    """The base is this number, which the GM named."""
    bonus_ids: NotRequired[Sequence[str]]
    """The bonuses of Advantages and magic items that apply."""
    bonus_dice: NotRequired[int]
    """What the GM gave for a verbal exchange."""
    repartee_points: NotRequired[int]
    """Reserve points to spend on a verbal exchange."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsContest(TypedDict):
    """A contest that is not yet won."""

    id: str
    kind: str
    """One of `knockout`, `physical`, `verbal`; more may be added."""
    round_by_round: bool
    rounds: int
    """How many have been rolled."""
    sides: list["EnemyGodsContestSide"]
    """The challenger, then the opponent."""
    instance_id: str
    """By which an answer names it. Its `id` can be chosen again later, and this cannot."""


class EnemyGodsContestOdds(TypedDict):
    """Who is likely to win a contest."""

    hero: "EnemyGodsSideOdds"
    opponent: "EnemyGodsSideOdds"


class EnemyGodsContestSide(TypedDict):
    """One side of a contest."""

    hero_id: str
    committed: NotRequired[list["EnemyGodsPoolPart"]]
    """What its seat put in, before penalties and Inspiration. Absent until it has."""
    dice: NotRequired[int]
    """What it kept from the latest round."""


class EnemyGodsCorrectAdvantageRequest(TypedDict):
    """Rename or rewrite an Advantage or a magic item. What is left out stays."""

    hero_id: str
    advantage_id: str
    name: NotRequired[str]
    effect: NotRequired[str]
    """Description only."""
    magic_item: NotRequired[bool]
    bonuses: NotRequired[Sequence["EnemyGodsNewBonusInput"]]
    """All of them, in place of those it has."""
    reason: NotRequired[str]
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsCorrectCurseRequest(TypedDict):
    """Give a curse a penalty in dice or another strength, rewrite its Doom, or strike it out."""

    curse_id: str
    penalty: NotRequired[int]
    """The dice that it takes from every roll."""
    strength: NotRequired[int]
    """The price of atoning follows it."""
    doom: NotRequired[str]
    """What the curse means."""
    strike_out: NotRequired[bool]
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsCorrectGodRequest(TypedDict):
    """Set a God's name, sphere or dice. What is left out stays."""

    god_id: str
    name: NotRequired[str]
    sphere: NotRequired[str]
    session_dice: NotRequired[int]
    earned_dice: NotRequired[int]
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsCorrectHeroRequest(TypedDict):
    """Set values on the sheet of a Hero or an NPC. What is left out stays.

    This is how Hubris rises. Wounds, Advantages, curses and Moments have actions of their
    own.
    """

    hero_id: str
    name: NotRequired[str]
    patron_id: NotRequired[str]
    """An NPC who gains a patron becomes a Hero."""
    hubris: NotRequired[int]
    flaw: NotRequired[str]
    devotion: NotRequired[Sequence["EnemyGodsNewDevotionInput"]]
    """Ranks to set. Those toward other Gods stay."""
    devotion_points: NotRequired[int]
    repartee: NotRequired[int]
    knocked_out: NotRequired[bool]
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    counters: NotRequired[Sequence["EnemyGodsNewCounterInput"]]
    inspiration: NotRequired[Sequence["EnemyGodsNewInspirationInput"]]
    """All that is to wait for the next roll, in place of what does. No pool changes."""
    revive: NotRequired[bool]
    """Bring someone who is dead back into play."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsCorrectMomentRequest(TypedDict):
    """Correct a Defining Moment's note, place or value, or strike it out.

    Its value is fixed once its story has ended, and its place once it has a Shrine. After
    either, it cannot be struck out. Any Moment can be named, though only the latest are
    offered.
    """

    moment_id: str
    note: NotRequired[str]
    place_id: NotRequired[str]
    value: NotRequired[int]
    strike_out: NotRequired[bool]
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsCorrectShrineRequest(TypedDict):
    """Name a Shrine, move it, give it to another God, or make it a Temple or a Shrine again.

    No dice are paid or refunded. What is left out stays.
    """

    shrine_id: str
    name: NotRequired[str]
    god_id: NotRequired[str]
    """Its new God."""
    place_id: NotRequired[str]
    """Its new place."""
    temple: NotRequired[bool]
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsCounter(TypedDict):
    """A number that the group keeps on a sheet, and that no rule reads."""

    name: str
    value: int


class EnemyGodsCurePoisonRequest(TypedDict):
    """Cure one poison."""

    hero_id: str
    poison_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsCurse(TypedDict):
    """What a Smiting left."""

    id: str
    god_id: str
    """The God who laid it."""
    doom: str
    strength: int
    """The successes that another God needs to lift it."""
    atonement: int
    """The Hubris that buys it off."""
    penalty: int
    """The dice that it takes from every roll."""


class EnemyGodsDevotion(TypedDict):
    """A rank of Devotion toward one God."""

    god_id: str
    rank: int


class EnemyGodsDivinity(TypedDict):
    """A God's pool of Divinity Dice."""

    session: int
    """Reset when a game session starts, and spent first."""
    earned: int
    """From payouts, Apotheosis and failed killings."""
    total: int
    shrines: NotRequired[list["EnemyGodsShrineDice"]]
    """Those of the session dice that are Shrines'. They go before the others."""


class EnemyGodsEffects(TypedDict):
    """What an Intervention does to its target, if it succeeds."""

    heal_wound_ids: list[str]
    cure_poison_ids: list[str]
    put_out_fire_ids: list[str]
    move_to_place_id: NotRequired[str]


class EnemyGodsEndOrdealRequest(TypedDict):
    """Say that a Hero has survived the Flaw, which is a Defining Moment.

    If the Hero rolled in the ordeal, and each such roll is a Moment already, it adds no
    other.
    """

    hero_id: str
    roll_id: NotRequired[str]
    """The unmarked roll from the ordeal that gives the value. By default, the last."""
    note: NotRequired[str]
    ordeal_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsEndSessionRequest(TypedDict):
    """End the game session. Each living Hero gains Devotion points to give."""

    repartee_hero_ids: NotRequired[Sequence[str]]
    """The Heroes who gain a Reserve point (EG-5)."""
    session_number: NotRequired[int]
    """If given, the action is refused unless this game session is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsEndStoryRequest(TypedDict):
    """End the story, during a game session or between two.

    A worker then rolls each Moment's value in dice, and its patron earns one Divinity Die per
    success. Follow it at `payouts/{payout_id}`. A payout with no Moments is `paid` at once.
    """

    story_number: NotRequired[int]
    """If given, the action is refused unless it is `stories_ended` plus 1."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsEvent(TypedDict):
    """Something that happened. Which of the parts it has depends on its `type`."""

    headline: NotRequired[str]
    """Its line without the prose. Show it, then `prose`. Only an old export lacks it."""
    silent: NotRequired[bool]
    """True: it is not part of the story, so show no line."""
    edits: NotRequired[list[str]]
    """A sentence for each of `changed`, to show a player."""
    id: str
    """Unique at this table, and the cursor for what follows it."""
    version: int
    """The events of one action share the version that it made."""
    at: str
    action: NotRequired[str]
    """The action that caused it."""
    seat_id: NotRequired[str]
    """The seat that acted. None did for a payout."""
    by_seat_id: NotRequired[str]
    """The host, when it acted for `seat_id`."""
    client_ref: NotRequired[str]
    """Echoed from the action."""
    prose: NotRequired[str]
    """What a player wrote, in full. A summary may end by quoting its start."""
    type: str
    """Ignore a type that you do not know.

    - `house_rules_set`: A new table takes its options. Has `options`.
    - `options_changed`: The house rules change. What was bought, built or laid under the old
      ones stays. Has `changed`.
    - `laws_set`: The group writes down the laws of its pantheon. Has `text`, `changed`.
    - `god_added`: A God joins the pantheon. Has `god`.
    - `hero_added`: A Hero or an NPC enters play. Has `hero`.
    - `notes_written`: Notes or counters are rewritten. With no id, they are the table's. Has
      `hero_id`, `god_id`, `place_id`, `text`, `counters`, `changed`.
    - `renamed`: A God, a Hero, an NPC or a place has a new name. Has `god_id`, `hero_id`,
      `place_id`, `name`, `changed`.
    - `reassigned`: Gods and Heroes pass to another seat, or to the GM. Has `god_ids`,
      `hero_ids`, `to_seat_id`, `changed`.
    - `place_added`: A place is put on the map. Has `place`.
    - `hero_moved`: A Hero or NPC goes to a place, or off the map. Has `hero_id`, `place_id`.
    - `part_readied`: Gods and Heroes become one ready part. Has `part_id`, `god_ids`,
      `hero_ids`.
    - `part_picked`: A player takes a ready part. Has `part_id`, `god_ids`, `hero_ids`,
      `to_seat_id`, `changed`.
    - `cast_copied`: A new table takes another's cast. Has `copied_cast`.
    - `hero_removed`: A sheet is put away, with its Moments. Shrines that honour them stand.
      Has `hero_id`, `changed`, `reason`.
    - `god_removed`: A God leaves the pantheon, with its dice, Shrines, curses, Inspiration
      and Flaw calls. Has `god_id`, `heir_id`, `changed`, `reason`.
    - `place_removed`: A place leaves the map, with its Shrines. Whoever was there is off the
      map. Has `place_id`, `changed`, `reason`.
    - `session_started`: A game session starts: session dice are reset, and each ledger opens
      anew. Has `session_number`, `transfers`.
    - `session_dice_given`: A God who came late gets this game session's dice. Has `god_id`,
      `transfers`.
    - `repartee_awarded`: The GM adds to a Hero's Repartee Reserve. Has `hero_id`, `points`.
    - `session_ended`: A game session ends. What waited in it lapses, and Heroes gain Devotion
      points. Has `session_number`, `hero_ids`, `points`.
    - `very_start_ended`: Something happens in the story with no roll and no Divinity Dice,
      and so ends Flaw calls.
    - `hero_rolled`: A Hero or an NPC rolls. Has `hero_id`, `pool`, `roll`, `tn`, `succeeded`,
      `moment_value`, `repartee_points`, `text`.
    - `contest_started`: One Hero or NPC challenges another. Has `contest`, `text`.
    - `pool_committed`: One side of a contest commits its pool. Has `contest_id`, `hero_id`,
      `pool`, `repartee_points`.
    - `contest_called_off`: A contest ends with no winner. Has `contest_id`.
    - `repartee_returned`: Reserve points come back from a contest that was never rolled. Has
      `hero_id`, `points`.
    - `contest_rolled`: One side rolls in a round of a contest. Has `contest_id`, `round`,
      `hero_id`, `pool`, `roll`, `moment_value`.
    - `contest_round_ended`: Both sides have rolled. If neither kept a die, both keep what
      they had and roll again. Has `contest_id`, `round`, `dice_left`, `rolled_again`.
    - `contest_won`: One side has no dice left. The GM records any Wounds. Has `contest_id`,
      `winner_id`, `loser_id`.
    - `knocked_out`: A Hero or NPC is knocked out. Has `hero_id`.
    - `woke`: A Hero or NPC who was knocked out can roll again. Has `hero_id`.
    - `hero_inspired`: A God gives dice, which wait for the Hero's next roll or contest round.
      Has `god_id`, `hero_id`, `in_sphere`, `inspiration`, `transfers`.
    - `intervention_declared`: A God pays for an Intervention or a killing, and the window for
      answers opens. Has `intervention`, `transfers`.
    - `intervention_answered`: A God helps or hinders the open Intervention or killing. Has
      `intervention_id`, `god_id`, `answer`, `transfers`.
    - `intervention_passed`: A God lets the open Intervention or killing go unanswered. Has
      `intervention_id`, `god_id`.
    - `intervention_rolled`: The window closes, and an Intervention or a killing is rolled.
      Its effects follow. Has `intervention_id`, `god_id`, `hero_id`, `place_id`, `pool`,
      `roll`, `tn`, `succeeded`, `moment_value`.
    - `killing_failed`: The victim's patron earns what the killer and any helpers spent on the
      roll. Has `hero_id`, `god_id`, `transfers`.
    - `intervention_called_off`: An Intervention or a killing is not rolled, and every die
      that was paid for it goes back. Has `intervention_id`, `god_id`, `hero_id`, `reason`,
      `transfers`.
    - `moment_marked`: A Hero has a Defining Moment. Has `moment`, `reason`.
    - `story_ended`: A story ends, and its Moments go on the queue. Has `payout_id`,
      `moment_ids`.
    - `moment_paid`: A Defining Moment is rolled, and its patron earns the successes. Has
      `payout_id`, `moment_id`, `hero_id`, `god_id`, `pool`, `roll`, `transfers`.
    - `payout_paid`: Every Moment of a story has paid. Has `payout_id`, `paid_version`.
    - `shrine_built`: A God builds a Shrine. Has `shrine`, `transfers`.
    - `temple_built`: A Temple replaces a Shrine. Has `shrine_id`, `god_id`, `transfers`.
    - `shrine_yielded`: A Hero is at a Shrine or a Temple, and this game session's dice join
      its God's pool. Has `shrine_id`, `god_id`, `transfers`.
    - `shrine_dice_returned`: A Hero comes to a Shrine, and the dice that left with the last
      one are back. Has `shrine_id`, `god_id`, `transfers`.
    - `shrine_dice_left`: A Shrine's unspent dice leave the pool: no Hero is there, or it is
      no longer that God's. Has `shrine_id`, `god_id`, `transfers`.
    - `hero_smitten`: A God smites a Hero. On a success, `curse` is what it lays. Has
      `god_id`, `hero_id`, `pool`, `roll`, `tn`, `succeeded`, `curse`, `transfers`.
    - `lifting_rolled`: A God tries to lift another's curse. On a success it is gone. Has
      `god_id`, `hero_id`, `curse_id`, `pool`, `roll`, `tn`, `succeeded`, `transfers`.
    - `atoned`: A Hero buys off a curse with Hubris. Has `hero_id`, `curse_id`, `hubris_paid`.
    - `curse_forgiven`: A God takes back its own curse. Has `god_id`, `hero_id`, `curse_id`.
    - `hero_died`: A Hero or an NPC dies. Their Moments still pay, and their seat can add a
      new Hero. Has `hero_id`, `reason`.
    - `npc_removed`: An NPC's sheet is put away. Has `hero_id`, `changed`.
    - `flaw_called`: A God pays to call a Flaw. If the call is secret, the next event has its
      target. Has `call`, `transfers`.
    - `flaw_target_chosen`: The target of a secret Flaw call. Has `call_id`, `hero_id`.
    - `flaw_sprung`: A Flaw becomes active. The Hero is unprotected, and the patron can spend
      nothing. Has `call_id`, `god_id`, `hero_id`, `text`, `ordeal_id`.
    - `ordeal_survived`: A Flaw is no longer active. A Defining Moment follows, unless the
      ordeal has made one. Has `hero_id`.
    - `devotion_given`: A Hero's Devotion to a God rises. Has `hero_id`, `god_id`, `points`.
    - `hero_ascended`: A Hero leaves play and joins the pantheon, and her patron is rewarded.
      Has `hero_id`, `god`, `transfers`.
    - `curse_ended`: A curse ends, because its Hero becomes a God. Has `hero_id`, `curse_id`.
    - `sphere_named`: A new God takes a sphere. Has `god_id`, `sphere`.
    - `wounded`: The GM records Wounds. Has `hero_id`, `wounds`, `reason`.
    - `healed`: Wounds are healed, by the GM or by a miracle. Has `hero_id`, `wound_ids`,
      `reason`.
    - `hero_fell`: A Hero or an NPC falls, and takes a Wound for each success. Has `hero_id`,
      `feet`, `pool`, `roll`, `wounds`.
    - `fire_started`: An item catches fire. Has `hero_id`, `fire`.
    - `hero_burned`: One item burns for a round, and gives a Wound for each success. Has
      `hero_id`, `fire_id`, `pool`, `roll`, `wounds`.
    - `fire_put_out`: Items stop burning. Has `hero_id`, `fire_ids`.
    - `poisoned`: A Hero or an NPC is poisoned. Has `hero_id`, `poison`.
    - `time_advanced`: Story time passes. Has `seconds`.
    - `poison_worsened`: One or more of a poison's segments have passed. Has `hero_id`,
      `poison_id`, `penalty`.
    - `poison_cured`: A poison is gone, and its penalty with it. Has `hero_id`, `poison_id`.
    - `advantage_gained`: A Hero gains an Advantage or a magic item. Has `hero_id`, `god_id`,
      `advantage`, `reason`.
    - `advantage_corrected`: The GM corrects an Advantage or a magic item. Has `hero_id`,
      `advantage`, `changed`, `reason`.
    - `advantage_lost`: A Hero loses an Advantage or a magic item. Has `hero_id`,
      `advantage_id`, `changed`, `reason`.
    - `hero_corrected`: The GM corrects the sheet of a Hero or an NPC. Has `hero_id`,
      `changes`, `changed`, `reason`.
    - `god_corrected`: The GM corrects a God's name, sphere or pool. Has `god_id`, `name`,
      `sphere`, `transfers`, `changed`, `reason`.
    - `curse_laid`: The GM lays a curse, with no roll. Has `hero_id`, `god_id`, `curse`,
      `reason`.
    - `curse_corrected`: The GM sets a curse's penalty or strength, rewrites its Doom or
      strikes it out. Has `hero_id`, `curse_id`, `penalty`, `strength`, `atonement`, `text`,
      `struck_out`, `changed`, `reason`.
    - `moment_corrected`: The GM corrects a Defining Moment, or strikes it out. Has
      `moment_id`, `moment_value`, `place_id`, `text`, `struck_out`, `changed`, `reason`.
    - `shrine_corrected`: The GM corrects a Shrine. Has `shrine`, `changed`, `reason`.
    - `shrine_removed`: A Shrine or a Temple is gone. Has `shrine_id`, `changed`, `reason`.
    - `modifier_set`: The GM sets the modifier for a Hero's or a God's next roll, or takes it
      back. Has `hero_id`, `god_id`, `modifier`, `changed`.
    - `intervention_modified`: The GM sets the modifier of the open Intervention or killing,
      or takes it back. Has `intervention_id`, `pool`, `changed`.
    - `said`: Someone speaks, to all or in a whisper. Has `speaker`, `speaker_seat_id`,
      `as_id`, `to_seat_ids`, `text`, `speech_id`.
    - `speech_corrected`: What was said is replaced by this text. Has `text`, `speech_id`.
    - `speech_withdrawn`: What was said is taken back. Has `speech_id`.
    - `dice_rolled`: A roll that no rule reads. Has `roll`, `sides`, `text`.
    - `action_undone`: The game is as it was before an action. The dice that it rolled stay
      spent. Has `undone`.
    - `seed_committed`: The table publishes the hash of the seed that it will roll with. Has
      `seed`.
    - `seed_revealed`: A seed is retired and shown, so that anyone can recompute its rolls.
      Has `seed`.
    - `entropy_added`: A seat's text goes into every later roll of the seeds in use. Has
      `entropy`.
    - `table_restored`: The table came back from a backup. Its seeds may have been revealed
      since, so it drops them.
    - `faces_added`: The script is topped up. The faces themselves stay out of the log.
    - `seat_joined`: Someone takes a seat. Has `seat`.
    - `seat_renamed`: A seat has a new name. Has `changed`, `seat`.
    - `seat_left`: A seat leaves, or is removed. Has `seat`.
    - `host_changed`: This seat is now the host. An app that was the host is now a spectator.
      Has `seat`.
    - `gm_changed`: This seat is now the GM, and the one who was is a player. Has `seat`.
    - `token_replaced`: A seat's tokens are revoked, and it has a new one. Has `seat`.
    - `join_code_changed`: The old join code no longer works.
    - `token_added`: The acting seat has another token. Has `token_id`.
    - `away_set`: A seat is marked as away, or as back. Has `seat`, `changed`.
    - `seat_returned`: A seat that was away has acted, and so is back. Has `seat`.
    - `table_renamed`: The table has a new name. Has `name`, `changed`.
    - `metadata_set`: Something has new metadata. Undo passes over it. Has `metadata_kind`,
      `metadata_id`, `metadata`.
    - `clock_advanced`: The table's time jumps ahead. Has `seconds`.
    - `clock_set_back`: A fork goes back to the time of its version, so that its deadlines are
      still open. Has `seconds`.
    - `table_created`: A new table. Has `name`, `dice_mode`.
    - `table_imported`: The log above came from an export. Seeds that it never revealed stay
      unknown.
    - `table_forked`: The log above is another table's, and the dice from here on are not from
      its seeds. Has `dice_mode`.
    - `roll_revealed`: A secret roll is shown to all. Has `roll`, `secret_event_id`,
      `is_free_roll`.
    - `secret`: Something happened that this seat may not see.
    - `your_move`: The table has started to wait for a seat. Only that seat's own webhooks are
      sent this. Has `table_name`, `moves`.
    """
    summary: str
    """What happened, in one line of plain text."""
    audience: NotRequired[list[str]]
    """On a secret event: the seats that see it. So does the GM, unless it is a whisper."""
    options: NotRequired["EnemyGodsHouseRules"]
    changed: NotRequired[list["FieldChange"]]
    """What changed, old and new."""
    text: NotRequired[str]
    god: NotRequired["EnemyGodsGod"]
    hero: NotRequired["EnemyGodsHero"]
    hero_id: NotRequired[str]
    god_id: NotRequired[str]
    place_id: NotRequired[str]
    counters: NotRequired[list["EnemyGodsCounter"]]
    name: NotRequired[str]
    god_ids: NotRequired[list[str]]
    hero_ids: NotRequired[list[str]]
    to_seat_id: NotRequired[str]
    """Absent when they go to the GM."""
    place: NotRequired["EnemyGodsPlace"]
    part_id: NotRequired[str]
    copied_cast: NotRequired["EnemyGodsCast"]
    reason: NotRequired[str]
    heir_id: NotRequired[str]
    """The new patron of its Heroes."""
    session_number: NotRequired[int]
    transfers: NotRequired[list["EnemyGodsTransfer"]]
    """Every change that this made to a God's pool."""
    points: NotRequired[int]
    pool: NotRequired[list["EnemyGodsPoolPart"]]
    """The dice, part by part. A sum below 0 rolls no dice."""
    roll: NotRequired["Roll"]
    tn: NotRequired[int]
    succeeded: NotRequired[bool]
    moment_value: NotRequired[int]
    repartee_points: NotRequired[int]
    contest: NotRequired["EnemyGodsContest"]
    contest_id: NotRequired[str]
    round: NotRequired[int]
    dice_left: NotRequired[list[int]]
    """The challenger's, then the opponent's."""
    rolled_again: NotRequired[bool]
    winner_id: NotRequired[str]
    loser_id: NotRequired[str]
    in_sphere: NotRequired[bool]
    """The God's own word on whether this is within its sphere."""
    inspiration: NotRequired["EnemyGodsInspiration"]
    intervention: NotRequired["EnemyGodsMiracle"]
    intervention_id: NotRequired[str]
    answer: NotRequired["EnemyGodsPoolPart"]
    moment: NotRequired["EnemyGodsMoment"]
    payout_id: NotRequired[str]
    moment_ids: NotRequired[list[str]]
    """In the order in which they will pay."""
    moment_id: NotRequired[str]
    paid_version: NotRequired[int]
    """The version whose events hold the payout's rolls."""
    shrine: NotRequired["EnemyGodsShrine"]
    shrine_id: NotRequired[str]
    curse: NotRequired["EnemyGodsCurse"]
    curse_id: NotRequired[str]
    hubris_paid: NotRequired[int]
    call: NotRequired["EnemyGodsFlawCall"]
    call_id: NotRequired[str]
    ordeal_id: NotRequired[str]
    """By which an answer names it."""
    sphere: NotRequired[str]
    wounds: NotRequired[list["EnemyGodsWound"]]
    wound_ids: NotRequired[list[str]]
    feet: NotRequired[int]
    fire: NotRequired["EnemyGodsFire"]
    fire_id: NotRequired[str]
    fire_ids: NotRequired[list[str]]
    poison: NotRequired["EnemyGodsPoison"]
    seconds: NotRequired[int]
    poison_id: NotRequired[str]
    penalty: NotRequired[int]
    advantage: NotRequired["EnemyGodsAdvantage"]
    advantage_id: NotRequired[str]
    changes: NotRequired["EnemyGodsSheetChanges"]
    strength: NotRequired[int]
    atonement: NotRequired[int]
    struck_out: NotRequired[bool]
    modifier: NotRequired["EnemyGodsModifier"]
    speaker: NotRequired[str]
    """The name of the seat, or of whoever it speaks as."""
    speaker_seat_id: NotRequired[str]
    as_id: NotRequired[str]
    to_seat_ids: NotRequired[list[str]]
    speech_id: NotRequired[str]
    sides: NotRequired[int]
    undone: NotRequired["Undone"]
    seed: NotRequired["Seed"]
    entropy: NotRequired[str]
    seat: NotRequired["Seat"]
    token_id: NotRequired[str]
    metadata_kind: NotRequired[str]
    """`table`, `seat`, or a kind of the game's, as `hero`."""
    metadata_id: NotRequired[str]
    """Absent for the table."""
    metadata: NotRequired[dict[str, str]]
    """All that it has now."""
    dice_mode: NotRequired[str]
    """One of `entered`, `fair`, `scripted`, `seeded`; more may be added."""
    secret_event_id: NotRequired[str]
    """The event in which the roll was made."""
    is_free_roll: NotRequired[bool]
    """True for a roll of `roll-dice`, and else absent."""
    table_name: NotRequired[str]
    moves: NotRequired[list["Waiting"]]
    """The seat's new entries in `waiting_on`."""


class EnemyGodsExport(TypedDict):
    """A whole table."""

    format: str
    """Always `theurgy-export`."""
    format_version: int
    """Every later release imports every earlier format."""
    game: str
    table_id: str
    name: str
    version: int
    seat_id: NotRequired[str]
    """The seat that exported it."""
    external_ids: NotRequired[dict[str, str]]
    """Only in an app's export: its names for its users, by seat id."""
    events: list["EnemyGodsEvent"]
    event_count: int
    checksum: str
    """Of the events. It catches damage, and is not a signature."""
    is_partial: NotRequired[bool]
    """True if it lacks a secret move, so that it imports only with an earlier `at`."""


class EnemyGodsFallRequest(TypedDict):
    """Roll a fall: one die for each full ten feet, and a Wound for each success."""

    hero_id: str
    feet: int
    modifier: NotRequired["EnemyGodsModifierInput"]
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsFire(TypedDict):
    """One burning item."""

    id: str
    name: str
    dice: int
    """Rolled in each round of burning."""


class EnemyGodsFlawCall(TypedDict):
    """A Flaw that was called and is not yet sprung."""

    id: str
    god_id: str
    hero_id: NotRequired[str]
    """Absent when it is a secret from this seat, or has been removed."""
    secret: bool
    instance_id: str
    """By which an answer names it. Its `id` can be chosen again later, and this cannot."""


class EnemyGodsForgiveRequest(TypedDict):
    """Take back a curse that your God laid. It costs nothing."""

    curse_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsFreePart(TypedDict):
    """A ready part that no seat holds. Its sheets are those that have its id as `part_id`."""

    id: str
    name: str


class EnemyGodsGiveAdvantageRequest(TypedDict):
    """Give a Hero or NPC an Advantage or a magic item. The GM can, and so can a God's seat.

    A roll names the bonuses that apply.
    """

    hero_id: str
    god_id: NotRequired[str]
    """The God whose gift it is. For a player, by default their first that may."""
    reason: NotRequired[str]
    """Why. The log shows it."""
    id: NotRequired[str]
    name: str
    effect: NotRequired[str]
    """Description only."""
    magic_item: NotRequired[bool]
    bonuses: NotRequired[Sequence["EnemyGodsNewBonusInput"]]
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsGiveDevotionRequest(TypedDict):
    """Give Devotion points to a God. Its pool shows them from the next game session on."""

    hero_id: str
    god_id: str
    points: int
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsGivePoisonRequest(TypedDict):
    """Poison a Hero or an NPC. Each segment of the time to its deadline costs a die."""

    hero_id: str
    id: NotRequired[str]
    name: NotRequired[str]
    amount: int
    """The time to its deadline, in the unit."""
    unit: Literal[
        "days",
        "hours",
        "minutes",
        "months",
        "seconds",
        "weeks",
        "second",
        "minute",
        "hour",
        "day",
        "week",
        "month",
    ]
    """A month is 30 days."""
    segments: NotRequired[int]
    """At most one a second. By default, one a day for weeks or months, and else 4."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsGiveSessionDiceRequest(TypedDict):
    """Give a God who joined in mid-session the Heroes' total Devotion to it, as session dice.

    Add its Heroes first. It is for any God that Devotion has given no dice in this game
    session.
    """

    god_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsGiveWoundsRequest(TypedDict):
    """Record Wounds, from a contest or from a fall that the GM simply judges."""

    hero_id: str
    reason: str
    """It becomes the name of each Wound."""
    count: NotRequired[int]
    penalty: NotRequired[int]
    """Dice for each. By default, `wound_penalty`."""
    id: NotRequired[str]
    """For the first of the Wounds. Unique on its sheet."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsGod(TypedDict):
    """A member of the pantheon."""

    id: str
    name: str
    sphere: NotRequired[str]
    """Absent until an ascended Hero's seat names it."""
    seat_id: NotRequired[str]
    """The seat that holds it. Absent when it is the GM's."""
    part_id: NotRequired[str]
    """The ready part that this belongs to, whether or not it has been picked."""
    divinity: "EnemyGodsDivinity"
    ledger: list["EnemyGodsLedgerLine"]
    """Since the latest game session started. The lines add up to the pool."""
    modifier: NotRequired["EnemyGodsModifier"]
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only in the GM's view."""
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""


class EnemyGodsGodOdds(TypedDict):
    """What one God's unpaid Moments are likely to pay."""

    god_id: str
    odds: "EnemyGodsRollOdds"
    expected_earnings: float
    """In Divinity Dice."""


class EnemyGodsHealRequest(TypedDict):
    """Heal the named Wounds."""

    hero_id: str
    wound_ids: Sequence[str]
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsHero(TypedDict):
    """The sheet of a Hero, or of an NPC."""

    id: str
    name: str
    seat_id: NotRequired[str]
    """The seat that holds it. Absent when it is the GM's."""
    part_id: NotRequired[str]
    """The ready part that this belongs to, whether or not it has been picked."""
    patron_id: NotRequired[str]
    """Absent for an NPC."""
    status: str
    """One of `alive`, `ascended`, `dead`; more may be added."""
    place_id: NotRequired[str]
    hubris: int
    flaw: str
    devotion: list["EnemyGodsDevotion"]
    """A God who is not listed has rank 0."""
    devotion_points: int
    """Yet to be given to Gods."""
    repartee: int
    """Points in the Repartee Reserve."""
    advantages: list["EnemyGodsAdvantage"]
    wounds: list["EnemyGodsWound"]
    fires: list["EnemyGodsFire"]
    poisons: list["EnemyGodsPoison"]
    curses: list["EnemyGodsCurse"]
    inspiration: list["EnemyGodsInspiration"]
    knocked_out: bool
    flaw_active: bool
    """From when a Flaw is sprung until the GM ends the ordeal."""
    notes: str
    counters: list["EnemyGodsCounter"]
    modifier: NotRequired["EnemyGodsModifier"]
    ordeal_id: NotRequired[str]
    """By which `end-ordeal` names the open ordeal."""


class EnemyGodsHeroView(TypedDict):
    """The sheet of a Hero or an NPC, with what the rules make of it."""

    gm_notes: NotRequired[str]
    """Only in the GM's view."""
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""
    moments: list["EnemyGodsMoment"]
    penalty: int
    """The dice that Wounds, poisons and curses take from a roll."""
    is_protected: bool
    """Whether the patron's dice keep this Hero from death."""
    moments_to_apotheosis: NotRequired[int]
    """How many more Defining Moments make this living Hero a God."""
    id: str
    name: str
    seat_id: NotRequired[str]
    """The seat that holds it. Absent when it is the GM's."""
    part_id: NotRequired[str]
    """The ready part that this belongs to, whether or not it has been picked."""
    patron_id: NotRequired[str]
    """Absent for an NPC."""
    status: str
    """One of `alive`, `ascended`, `dead`; more may be added."""
    place_id: NotRequired[str]
    hubris: int
    flaw: str
    devotion: list["EnemyGodsDevotion"]
    """A God who is not listed has rank 0."""
    devotion_points: int
    """Yet to be given to Gods."""
    repartee: int
    """Points in the Repartee Reserve."""
    advantages: list["EnemyGodsAdvantage"]
    wounds: list["EnemyGodsWound"]
    fires: list["EnemyGodsFire"]
    poisons: list["EnemyGodsPoison"]
    curses: list["EnemyGodsCurse"]
    inspiration: list["EnemyGodsInspiration"]
    knocked_out: bool
    flaw_active: bool
    """From when a Flaw is sprung until the GM ends the ordeal."""
    notes: str
    counters: list["EnemyGodsCounter"]
    modifier: NotRequired["EnemyGodsModifier"]
    ordeal_id: NotRequired[str]
    """By which `end-ordeal` names the open ordeal."""


class EnemyGodsHouseRules(TypedDict):
    """The table's costs, targets and thresholds. Costs are in Divinity Dice."""

    starting_hubris: int
    """EG-2: Hubris, where a sheet gives none."""
    wound_penalty: int
    """EG-3: the dice that a Wound costs."""
    repartee: bool
    """EG-5: play with bonus dice and the Repartee Reserve."""
    most_bonus_dice: int
    """EG-5: the most for one verbal exchange."""
    repartee_award: int
    """EG-5: Reserve points in one award."""
    dice_per_repartee_point: int
    """EG-5: what a Reserve point buys."""
    feet_per_falling_die: int
    """EG-6: the height that adds a die."""
    small_fire_dice: int
    """EG-7: dice for an item in a small fire."""
    large_fire_dice: int
    """EG-7: dice for an item in a large fire."""
    wounds_per_success: int
    """EG-6, EG-7: Wounds for each success of a fall or a fire."""
    poison_segments: int
    """EG-8: segments, where the GM names none."""
    poison_segments_per_day: int
    """EG-8: the same for weeks or months, by the day. 0 is `poison_segments`."""
    poison_penalty: int
    """EG-8: the dice that each segment costs."""
    dice_per_devotion: int
    """EG-10: session dice for a rank of Devotion."""
    keep_earned_dice: bool
    """EG-10: earned dice carry over when a game session starts."""
    any_god_inspires: bool
    """EG-11: Gods besides the patron may inspire."""
    inspiration_cost: int
    """EG-11: a unit of Inspiration."""
    least_devotion_multiplier: int
    """EG-11: wherever Devotion multiplies, a lower rank counts as this."""
    out_of_sphere_inspiration: int
    """EG-11: dice of Inspiration for each unit outside the sphere."""
    small_tn: int
    """EG-12: the TN of a Small miracle."""
    major_tn: int
    """EG-12: the TN of a Major miracle."""
    vast_tn: int
    """EG-12: the TN of a Vast miracle."""
    in_sphere_cost: int
    """EG-12: a unit inside the God's sphere."""
    out_of_sphere_cost: int
    """EG-12: a unit outside it."""
    untargeted_dice: int
    """EG-12: dice for a unit with no target."""
    stronger_help_cost: int
    """EG-12: a larger pool adds a die."""
    stronger_hinder_cost: int
    """EG-12: a larger pool removes a die."""
    weaker_help_cost: int
    """EG-12: any other pool adds a die."""
    weaker_hinder_cost: int
    """EG-12: any other pool removes a die."""
    answer_dice: int
    """EG-12: the most dice that one answer adds or removes. 0 is no cap."""
    dice_per_payout_success: int
    """EG-14: the Divinity Dice that each success of a payout earns."""
    shrine_cost: int
    """EG-15: building a Shrine."""
    shrine_yield: int
    """EG-15: a Shrine's dice in a game session."""
    temples: bool
    """EG-16: Shrines may be raised to Temples."""
    temple_cost: int
    """EG-16: raising a Shrine to a Temple."""
    temple_yield: int
    """EG-16: a Temple's dice in a game session."""
    smiting_cost: int
    """EG-17: a unit of Smiting, or of lifting."""
    smiting_margin: int
    """EG-17: the successes above Hubris that a curse needs. It always needs one."""
    atonement_percent: int
    """EG-17: the Hubris that buys off a curse, as a share of its strength."""
    protecting_dice: int
    """EG-18: the least pool with which a patron protects its Hero."""
    killing_cost: int
    """EG-18: a killing, on top of its roll."""
    killing_tn: int
    """EG-18: the TN of a killing."""
    failed_killing_percent: int
    """EG-18: the patron's share of a failed killing's spend, rounded down."""
    flaw_cost: int
    """EG-19: calling a Flaw."""
    devotion_points: int
    """EG-20: points after each game session."""
    apotheosis_moments: int
    """EG-21: the Moments that make a God."""
    apotheosis_dice: int
    """EG-21: what the patron then gains."""


class EnemyGodsHouseRulesChangesInput(TypedDict):
    """The options to change. Those left out stay as they are."""

    starting_hubris: NotRequired[int]
    """EG-2: Hubris, where a sheet gives none."""
    wound_penalty: NotRequired[int]
    """EG-3: the dice that a Wound costs."""
    repartee: NotRequired[bool]
    """EG-5: play with bonus dice and the Repartee Reserve."""
    most_bonus_dice: NotRequired[int]
    """EG-5: the most for one verbal exchange."""
    repartee_award: NotRequired[int]
    """EG-5: Reserve points in one award."""
    dice_per_repartee_point: NotRequired[int]
    """EG-5: what a Reserve point buys."""
    feet_per_falling_die: NotRequired[int]
    """EG-6: the height that adds a die."""
    small_fire_dice: NotRequired[int]
    """EG-7: dice for an item in a small fire."""
    large_fire_dice: NotRequired[int]
    """EG-7: dice for an item in a large fire."""
    wounds_per_success: NotRequired[int]
    """EG-6, EG-7: Wounds for each success of a fall or a fire."""
    poison_segments: NotRequired[int]
    """EG-8: segments, where the GM names none."""
    poison_segments_per_day: NotRequired[int]
    """EG-8: the same for weeks or months, by the day. 0 is `poison_segments`."""
    poison_penalty: NotRequired[int]
    """EG-8: the dice that each segment costs."""
    dice_per_devotion: NotRequired[int]
    """EG-10: session dice for a rank of Devotion."""
    keep_earned_dice: NotRequired[bool]
    """EG-10: earned dice carry over when a game session starts."""
    any_god_inspires: NotRequired[bool]
    """EG-11: Gods besides the patron may inspire."""
    inspiration_cost: NotRequired[int]
    """EG-11: a unit of Inspiration."""
    least_devotion_multiplier: NotRequired[int]
    """EG-11: wherever Devotion multiplies, a lower rank counts as this."""
    out_of_sphere_inspiration: NotRequired[int]
    """EG-11: dice of Inspiration for each unit outside the sphere."""
    small_tn: NotRequired[int]
    """EG-12: the TN of a Small miracle."""
    major_tn: NotRequired[int]
    """EG-12: the TN of a Major miracle."""
    vast_tn: NotRequired[int]
    """EG-12: the TN of a Vast miracle."""
    in_sphere_cost: NotRequired[int]
    """EG-12: a unit inside the God's sphere."""
    out_of_sphere_cost: NotRequired[int]
    """EG-12: a unit outside it."""
    untargeted_dice: NotRequired[int]
    """EG-12: dice for a unit with no target."""
    stronger_help_cost: NotRequired[int]
    """EG-12: a larger pool adds a die."""
    stronger_hinder_cost: NotRequired[int]
    """EG-12: a larger pool removes a die."""
    weaker_help_cost: NotRequired[int]
    """EG-12: any other pool adds a die."""
    weaker_hinder_cost: NotRequired[int]
    """EG-12: any other pool removes a die."""
    answer_dice: NotRequired[int]
    """EG-12: the most dice that one answer adds or removes. 0 is no cap."""
    dice_per_payout_success: NotRequired[int]
    """EG-14: the Divinity Dice that each success of a payout earns."""
    shrine_cost: NotRequired[int]
    """EG-15: building a Shrine."""
    shrine_yield: NotRequired[int]
    """EG-15: a Shrine's dice in a game session."""
    temples: NotRequired[bool]
    """EG-16: Shrines may be raised to Temples."""
    temple_cost: NotRequired[int]
    """EG-16: raising a Shrine to a Temple."""
    temple_yield: NotRequired[int]
    """EG-16: a Temple's dice in a game session."""
    smiting_cost: NotRequired[int]
    """EG-17: a unit of Smiting, or of lifting."""
    smiting_margin: NotRequired[int]
    """EG-17: the successes above Hubris that a curse needs. It always needs one."""
    atonement_percent: NotRequired[int]
    """EG-17: the Hubris that buys off a curse, as a share of its strength."""
    protecting_dice: NotRequired[int]
    """EG-18: the least pool with which a patron protects its Hero."""
    killing_cost: NotRequired[int]
    """EG-18: a killing, on top of its roll."""
    killing_tn: NotRequired[int]
    """EG-18: the TN of a killing."""
    failed_killing_percent: NotRequired[int]
    """EG-18: the patron's share of a failed killing's spend, rounded down."""
    flaw_cost: NotRequired[int]
    """EG-19: calling a Flaw."""
    devotion_points: NotRequired[int]
    """EG-20: points after each game session."""
    apotheosis_moments: NotRequired[int]
    """EG-21: the Moments that make a God."""
    apotheosis_dice: NotRequired[int]
    """EG-21: what the patron then gains."""


class EnemyGodsHouseRulesInput(TypedDict):
    """The table's costs, targets and thresholds. Costs are in Divinity Dice."""

    starting_hubris: NotRequired[int]
    """EG-2: Hubris, where a sheet gives none."""
    wound_penalty: NotRequired[int]
    """EG-3: the dice that a Wound costs."""
    repartee: NotRequired[bool]
    """EG-5: play with bonus dice and the Repartee Reserve."""
    most_bonus_dice: NotRequired[int]
    """EG-5: the most for one verbal exchange."""
    repartee_award: NotRequired[int]
    """EG-5: Reserve points in one award."""
    dice_per_repartee_point: NotRequired[int]
    """EG-5: what a Reserve point buys."""
    feet_per_falling_die: NotRequired[int]
    """EG-6: the height that adds a die."""
    small_fire_dice: NotRequired[int]
    """EG-7: dice for an item in a small fire."""
    large_fire_dice: NotRequired[int]
    """EG-7: dice for an item in a large fire."""
    wounds_per_success: NotRequired[int]
    """EG-6, EG-7: Wounds for each success of a fall or a fire."""
    poison_segments: NotRequired[int]
    """EG-8: segments, where the GM names none."""
    poison_segments_per_day: NotRequired[int]
    """EG-8: the same for weeks or months, by the day. 0 is `poison_segments`."""
    poison_penalty: NotRequired[int]
    """EG-8: the dice that each segment costs."""
    dice_per_devotion: NotRequired[int]
    """EG-10: session dice for a rank of Devotion."""
    keep_earned_dice: NotRequired[bool]
    """EG-10: earned dice carry over when a game session starts."""
    any_god_inspires: NotRequired[bool]
    """EG-11: Gods besides the patron may inspire."""
    inspiration_cost: NotRequired[int]
    """EG-11: a unit of Inspiration."""
    least_devotion_multiplier: NotRequired[int]
    """EG-11: wherever Devotion multiplies, a lower rank counts as this."""
    out_of_sphere_inspiration: NotRequired[int]
    """EG-11: dice of Inspiration for each unit outside the sphere."""
    small_tn: NotRequired[int]
    """EG-12: the TN of a Small miracle."""
    major_tn: NotRequired[int]
    """EG-12: the TN of a Major miracle."""
    vast_tn: NotRequired[int]
    """EG-12: the TN of a Vast miracle."""
    in_sphere_cost: NotRequired[int]
    """EG-12: a unit inside the God's sphere."""
    out_of_sphere_cost: NotRequired[int]
    """EG-12: a unit outside it."""
    untargeted_dice: NotRequired[int]
    """EG-12: dice for a unit with no target."""
    stronger_help_cost: NotRequired[int]
    """EG-12: a larger pool adds a die."""
    stronger_hinder_cost: NotRequired[int]
    """EG-12: a larger pool removes a die."""
    weaker_help_cost: NotRequired[int]
    """EG-12: any other pool adds a die."""
    weaker_hinder_cost: NotRequired[int]
    """EG-12: any other pool removes a die."""
    answer_dice: NotRequired[int]
    """EG-12: the most dice that one answer adds or removes. 0 is no cap."""
    dice_per_payout_success: NotRequired[int]
    """EG-14: the Divinity Dice that each success of a payout earns."""
    shrine_cost: NotRequired[int]
    """EG-15: building a Shrine."""
    shrine_yield: NotRequired[int]
    """EG-15: a Shrine's dice in a game session."""
    temples: NotRequired[bool]
    """EG-16: Shrines may be raised to Temples."""
    temple_cost: NotRequired[int]
    """EG-16: raising a Shrine to a Temple."""
    temple_yield: NotRequired[int]
    """EG-16: a Temple's dice in a game session."""
    smiting_cost: NotRequired[int]
    """EG-17: a unit of Smiting, or of lifting."""
    smiting_margin: NotRequired[int]
    """EG-17: the successes above Hubris that a curse needs. It always needs one."""
    atonement_percent: NotRequired[int]
    """EG-17: the Hubris that buys off a curse, as a share of its strength."""
    protecting_dice: NotRequired[int]
    """EG-18: the least pool with which a patron protects its Hero."""
    killing_cost: NotRequired[int]
    """EG-18: a killing, on top of its roll."""
    killing_tn: NotRequired[int]
    """EG-18: the TN of a killing."""
    failed_killing_percent: NotRequired[int]
    """EG-18: the patron's share of a failed killing's spend, rounded down."""
    flaw_cost: NotRequired[int]
    """EG-19: calling a Flaw."""
    devotion_points: NotRequired[int]
    """EG-20: points after each game session."""
    apotheosis_moments: NotRequired[int]
    """EG-21: the Moments that make a God."""
    apotheosis_dice: NotRequired[int]
    """EG-21: what the patron then gains."""


class EnemyGodsIgniteRequest(TypedDict):
    """Set one item on fire. Nothing is rolled until the GM calls a round with `burn`."""

    hero_id: str
    id: NotRequired[str]
    item: str
    size: NotRequired[Literal["large", "small"]]
    """Small, unless given."""
    dice: NotRequired[int]
    """For a fire of another size."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsInspiration(TypedDict):
    """One God's dice, waiting for a Hero's next roll."""

    god_id: str
    dice: int
    paid: int
    """The Divinity Dice that they cost."""


class EnemyGodsInspireRequest(TypedDict):
    """Add dice to your Hero's next roll.

    A unit costs the option `inspiration_cost`. It gives the Hero's Devotion in dice inside
    your sphere, and one die outside it.
    """

    god_id: str
    hero_id: str
    spend: int
    """The Divinity Dice to spend."""
    in_sphere: bool
    """The God's own word on whether this is within its sphere."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsInterveneRequest(TypedDict):
    """Work a miracle. Other Gods may then answer; if none can, it is rolled at once.

    On a success it can heal Wounds, cure poisons, put out fires and move its target. Anything
    else is text. It never kills a Hero: see `kill`.
    """

    size: Literal["major", "small", "vast"]
    hero_id: NotRequired[str]
    """Its target, whose Devotion multiplies the dice."""
    place_id: NotRequired[str]
    """Where it is worked, if it has no target or its target is off the map."""
    heal_wound_ids: NotRequired[Sequence[str]]
    cure_poison_ids: NotRequired[Sequence[str]]
    put_out_fire_ids: NotRequired[Sequence[str]]
    move_to_place_id: NotRequired[str]
    god_id: str
    spend: int
    """The Divinity Dice to spend."""
    in_sphere: bool
    """The God's own word on whether this is within its sphere."""
    text: NotRequired[str]
    """What the God does."""
    deadline_seconds: NotRequired[int]
    """Close by itself this many seconds from now."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsKillRequest(TypedDict):
    """Try to kill another God's Hero, while that Hero is unprotected.

    It costs the option `killing_cost` on top of `spend`, and is answered and rolled like an
    Intervention. If it fails, the victim's patron earns `spend`, and what helpers spent. If
    the victim is protected by the time of the roll, it is called off and repaid.
    """

    hero_id: str
    god_id: str
    spend: int
    """The Divinity Dice to spend."""
    in_sphere: bool
    """The God's own word on whether this is within its sphere."""
    text: NotRequired[str]
    """What the God does."""
    deadline_seconds: NotRequired[int]
    """Close by itself this many seconds from now."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsLayCurseRequest(TypedDict):
    """Lay a curse in any God's name, with no roll and at no cost. It ends as any other does."""

    id: NotRequired[str]
    hero_id: str
    god_id: str
    """The God whose curse it is, who can forgive it."""
    strength: int
    """The successes needed to lift it."""
    doom: str
    """What the curse means."""
    penalty: NotRequired[int]
    """The dice that it takes from every roll."""
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsLedgerLine(TypedDict):
    """All that a God has gained or spent for one purpose."""

    purpose: str
    """One of `answer`, `apotheosis`, `carried_over`, `correction`, `devotion`, `failed_killing`,
    `flaw`, `inspiration`, `intervention`, `killing`, `lifting`, `payout`, `refund`, `reset`,
    `shrine`, `shrine_income`, `smiting`, `temple`; more may be added.
    """
    dice: int
    """Negative for spending."""


class EnemyGodsLiftCurseRequest(TypedDict):
    """Try to lift another God's curse, by rolling as many successes as its strength."""

    god_id: str
    curse_id: str
    spend: int
    """The Divinity Dice to spend."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsMakeRollRequest(TypedDict):
    """Roll for a Hero or an NPC that you hold.

    Name one base. Waiting Inspiration is added, and Wounds, poisons and curses are taken off.
    """

    hero_id: str
    tn: NotRequired[int]
    """The successes needed."""
    verbal: NotRequired[bool]
    """A verbal exchange, which allows bonus and Reserve dice."""
    secret: NotRequired[bool]
    """Only you and the GM see it, until it is revealed."""
    text: NotRequired[str]
    """What is being tried."""
    base: NotRequired[Literal["devotion", "hubris", "number"]]
    """Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others."""
    devotion_god_id: NotRequired[str]
    """The base is the Devotion to this God."""
    base_dice: NotRequired[int]
    """The base is this number, which the GM named."""
    bonus_ids: NotRequired[Sequence[str]]
    """The bonuses of Advantages and magic items that apply."""
    bonus_dice: NotRequired[int]
    """What the GM gave for a verbal exchange."""
    repartee_points: NotRequired[int]
    """Reserve points to spend on a verbal exchange."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsMarkMomentRequest(TypedDict):
    """Mark a Hero's roll as a Defining Moment, worth the pips on its even dice.

    Any of a Hero's latest 50 unmarked rolls will do, though only the last few are offered:
    `markable-rolls` lists them all. Marking a secret roll reveals it.
    """

    roll_id: str
    note: NotRequired[str]
    place_id: NotRequired[str]
    """By default, where the roll was made."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsMarkableRolls(TypedDict):
    """The rolls that this seat could mark now."""

    roll_ids: list[str]


class EnemyGodsMiracle(TypedDict):
    """An Intervention or a killing, declared and not yet rolled."""

    id: str
    kind: str
    """One of `killing`, `major`, `small`, `vast`; more may be added."""
    god_id: str
    hero_id: NotRequired[str]
    """Its target."""
    place_id: NotRequired[str]
    in_sphere: bool
    tn: int
    text: str
    effects: NotRequired["EnemyGodsEffects"]
    pool: list["EnemyGodsPoolPart"]
    """The dice, part by part. A sum below 0 rolls no dice."""
    stronger_god_ids: list[str]
    """The Gods whose pools were larger than the caster's before it paid."""
    answered_god_ids: list[str]
    """Those that have answered or passed."""
    deadline: NotRequired[str]


class EnemyGodsModifier(TypedDict):
    """Dice that the GM adds to one roll, or takes from it."""

    dice: int
    """Negative to take dice away."""
    reason: str
    """Why. The roll's pool shows it."""


class EnemyGodsModifierInput(TypedDict):
    """Dice that the GM adds to one roll, or takes from it."""

    dice: int
    """Negative to take dice away."""
    reason: str
    """Why. The roll's pool shows it."""


class EnemyGodsMoment(TypedDict):
    """A Defining Moment."""

    id: str
    hero_id: str
    god_id: str
    """The patron whom it pays."""
    place_id: NotRequired[str]
    roll_id: NotRequired[str]
    """Absent for one written in, or an ordeal with no roll."""
    value: int
    """The sum of the pips on the roll's even dice."""
    note: str
    payout_id: NotRequired[str]
    """Set once its story has ended."""
    paid: bool


class EnemyGodsMoveHeroRequest(TypedDict):
    """Move a Hero or NPC. Its seat can, and so can the GM. With no place, it leaves the map."""

    hero_id: str
    place_id: NotRequired[str]
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsNameSphereRequest(TypedDict):
    """Name the sphere of a Hero who has become a God. Play goes on in the meantime."""

    god_id: str
    sphere: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsNewAdvantageInput(TypedDict):
    """An Advantage or a magic item to write on a sheet."""

    id: NotRequired[str]
    name: str
    effect: NotRequired[str]
    """Description only."""
    magic_item: NotRequired[bool]
    bonuses: NotRequired[Sequence["EnemyGodsNewBonusInput"]]


class EnemyGodsNewBonusInput(TypedDict):
    """Dice for one kind of action."""

    id: NotRequired[str]
    """What a roll names in `bonus_ids`. Unique on its sheet."""
    name: str
    """The kind of action, such as 'forging'."""
    dice: int


class EnemyGodsNewCounterInput(TypedDict):
    """A named number to write on a sheet, such as Fate Points."""

    name: str
    value: int


class EnemyGodsNewDevotionInput(TypedDict):
    """A rank of Devotion to write on a sheet."""

    god_id: str
    rank: int


class EnemyGodsNewInspirationInput(TypedDict):
    """One God's dice, to wait for a Hero's next roll."""

    god_id: str
    dice: int


class EnemyGodsPassInterventionRequest(TypedDict):
    """Give no answer to the open Intervention or killing. The last pass rolls the dice."""

    god_id: str
    intervention_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsPayout(TypedDict):
    """What the end of one story pays."""

    id: str
    status: str
    """One of `paid`, `pending`; more may be added."""
    moments: list["EnemyGodsPayoutLine"]


class EnemyGodsPayoutLine(TypedDict):
    """One Moment's share of a payout."""

    moment_id: str
    hero_id: str
    god_id: str
    value: int
    """The dice that it rolls."""
    roll: NotRequired["Roll"]
    earned: NotRequired[int]
    """Once paid: the Divinity Dice that the God gained."""


class EnemyGodsPayoutOdds(TypedDict):
    """What the unpaid Moments are likely to pay."""

    gods: list["EnemyGodsGodOdds"]


class EnemyGodsPendingPayout(TypedDict):
    """A payout that the worker has yet to roll."""

    id: str
    moment_ids: list[str]
    """In the order in which they were marked."""
    dice: int
    """How many it will roll."""


class EnemyGodsPickPartRequest(TypedDict):
    """Take a ready God and its Hero as your own, before or during play. A player has one part."""

    part_id: str
    """One of the view's `free_parts`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsPlace(TypedDict):
    """Somewhere that a Hero can be."""

    id: str
    name: str
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only in the GM's view."""
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""


class EnemyGodsPoison(TypedDict):
    """A poison at work."""

    id: str
    name: str
    taken_at: int
    """In seconds of story time."""
    seconds: int
    """From then to its deadline."""
    segments: int
    penalty: int
    """The dice that it now takes from every roll."""
    seconds_left: NotRequired[int]
    """In a view: the story time until its deadline, or 0 after it."""


class EnemyGodsPoolChoiceInput(TypedDict):
    """What a seat puts into a pool: one base, and whatever adds to it."""

    base: NotRequired[Literal["devotion", "hubris", "number"]]
    """Needed only for `hubris`: `devotion_god_id` and `base_dice` imply the others."""
    devotion_god_id: NotRequired[str]
    """The base is the Devotion to this God."""
    base_dice: NotRequired[int]
    """The base is this number, which the GM named."""
    bonus_ids: NotRequired[Sequence[str]]
    """The bonuses of Advantages and magic items that apply."""
    bonus_dice: NotRequired[int]
    """What the GM gave for a verbal exchange."""
    repartee_points: NotRequired[int]
    """Reserve points to spend on a verbal exchange."""


class EnemyGodsPoolPart(TypedDict):
    """Where some of a roll's dice came from, or what took some away."""

    source: str
    """One of `advantage`, `bonus`, `curse`, `devotion`, `divinity`, `fall`, `fire`, `help`,
    `hinder`, `hubris`, `inspiration`, `kept`, `modifier`, `moment`, `number`, `poison`,
    `repartee`, `wounds`; more may be added.
    """
    label: str
    dice: int
    """Negative for a penalty."""
    god_id: NotRequired[str]
    paid: NotRequired[int]
    """The Divinity Dice that the God spent on this part."""


class EnemyGodsPutOutFireRequest(TypedDict):
    """Put out some of a Hero's burning items, or all at once."""

    hero_id: str
    fire_ids: NotRequired[Sequence[str]]
    """With none named, all are put out."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsReassignRequest(TypedDict):
    """Give a God, a Hero or one of each to another seat, or back to the GM."""

    god_id: NotRequired[str]
    hero_id: NotRequired[str]
    seat_id: NotRequired[str]
    """Leave it out to give them to the GM."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRecordDeathRequest(TypedDict):
    """Record the death of an NPC, or of a Hero who is unprotected."""

    hero_id: str
    reason: str
    """A fall, a poison, a fight."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsRemoveAdvantageRequest(TypedDict):
    """Take an Advantage or a magic item off a sheet."""

    hero_id: str
    advantage_id: str
    reason: NotRequired[str]
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRemoveGodRequest(TypedDict):
    """Remove a God, with its dice, Shrines, curses, Inspiration, Flaw calls and all Devotion to
    it.

    Its Heroes pass to an heir, and each Moment that was its own passes to that Hero's patron.
    """

    god_id: str
    heir_id: NotRequired[str]
    """The new patron of its Heroes, if it has any."""
    reason: NotRequired[str]
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRemoveHeroRequest(TypedDict):
    """Remove a Hero or an NPC, living or not. A player can retire their own, and the GM anyone.

    The Hero's Moments go too, so end the story first if they are to pay. A contest is called
    off, an ordeal ends with no Moment, and Shrines and the Gods' dice stay.
    """

    hero_id: str
    reason: NotRequired[str]
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsRemoveNpcRequest(TypedDict):
    """Put away the sheet of an NPC, living or dead, whom the story no longer needs."""

    hero_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRemovePlaceRequest(TypedDict):
    """Remove a place and its Shrines, unrefunded. Heroes and Moments there are then off the map."""

    place_id: str
    reason: NotRequired[str]
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsRemoveShrineRequest(TypedDict):
    """Remove a Shrine or a Temple. No dice are refunded, and its Moment allows another."""

    shrine_id: str
    reason: str
    """Why. The log shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsRenameGodRequest(TypedDict):
    """Change a God's name. Its seat can, and so can the GM."""

    god_id: str
    name: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRenameHeroRequest(TypedDict):
    """Change the name of a Hero or an NPC. Its seat can, and so can the GM."""

    hero_id: str
    name: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRenamePlaceRequest(TypedDict):
    """Change a place's name."""

    place_id: str
    name: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsRollContestRoundRequest(TypedDict):
    """Roll the next round of a contest, with any new Inspiration. Either side can, or the GM."""

    contest_id: str
    to_the_end: NotRequired[bool]
    """Roll every round that is left."""
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    round: NotRequired[int]
    """If given, the action is refused unless this is the next round."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsRollOdds(TypedDict):
    """What a pool is likely to roll."""

    pool: list["EnemyGodsPoolPart"]
    """The dice, part by part. A sum below 0 rolls no dice."""
    dice: int
    expected_successes: float
    tn: NotRequired[int]
    chance: NotRequired["EnemyGodsChance"]
    at_least: NotRequired[list[float]]
    """The chance of at least 0, 1, 2... successes. Absent past 2,000 dice."""


class EnemyGodsSetLawsRequest(TypedDict):
    """Replace the group's own laws for its pantheon. They are text, which no rule reads."""

    text: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsSetModifierRequest(TypedDict):
    """Add dice to a Hero's or a God's next roll, or take some away. `dice` of 0 takes it back.

    For a Hero or an NPC, that is a roll or a contest round. For a God, it is its open
    Intervention or killing, or else its next one, Smiting or lifting. It replaces any earlier
    modifier, and lapses with the game session. `fall` and `burn` take a `modifier` of their
    own.
    """

    hero_id: NotRequired[str]
    """Give this or `god_id`."""
    god_id: NotRequired[str]
    dice: int
    """Negative to take dice away."""
    reason: str
    """Why. The roll's pool shows it."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsSetOptionsRequest(TypedDict):
    """Change house rules, from now on. The view's `options` has those in force.

    An option that an open Intervention, a pending payout or an unrolled contest depends on
    waits until that is over.
    """

    options: "EnemyGodsHouseRulesChangesInput"
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsSheetChanges(TypedDict):
    """The new values on a sheet. What is absent did not change."""

    name: NotRequired[str]
    patron_id: NotRequired[str]
    status: NotRequired[str]
    """One of `alive`; more may be added."""
    hubris: NotRequired[int]
    flaw: NotRequired[str]
    devotion: NotRequired[list["EnemyGodsDevotion"]]
    devotion_points: NotRequired[int]
    repartee: NotRequired[int]
    knocked_out: NotRequired[bool]
    notes: NotRequired[str]
    counters: NotRequired[list["EnemyGodsCounter"]]
    inspiration: NotRequired[list["EnemyGodsInspiration"]]


class EnemyGodsShrine(TypedDict):
    """A Shrine, or the Temple that replaced it."""

    id: str
    god_id: str
    place_id: str
    moment_id: str
    """The Defining Moment that it honours, unless its Hero was removed."""
    temple: bool
    yielded: bool
    """Whether it has given its dice in the latest game session."""
    name: NotRequired[str]
    unspent_dice: NotRequired[int]
    """Its dice that left with the last Hero, and return with the next."""


class EnemyGodsShrineDice(TypedDict):
    """Session dice that are one Shrine's, and in the pool only while a Hero is there."""

    shrine_id: str
    dice: int


class EnemyGodsSideOdds(TypedDict):
    """One side's prospects in a contest."""

    hero_id: str
    pool: list["EnemyGodsPoolPart"]
    """The dice, part by part. A sum below 0 rolls no dice."""
    dice: int
    chance: "EnemyGodsChance"


class EnemyGodsSmiteRequest(TypedDict):
    """Smite any Hero or NPC. More successes than their Hubris lay a curse of that strength."""

    id: NotRequired[str]
    """For the curse, if one is laid."""
    god_id: str
    hero_id: str
    spend: int
    """The Divinity Dice to spend."""
    doom: str
    """What the curse means."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsSpringFlawRequest(TypedDict):
    """Spring a Flaw that your God called. It is active until the GM ends the ordeal."""

    call_id: str
    text: NotRequired[str]
    instance_id: NotRequired[str]
    """If given, the action is refused unless this is the one that is open."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsStartContestRequest(TypedDict):
    """Challenge a Hero or an NPC. The challenger's seat can, and so can the GM.

    Each side's own seat commits its pool, here or with `commit-pool`. The dice are rolled as
    soon as both have.
    """

    id: NotRequired[str]
    hero_id: str
    """The challenger."""
    opponent_id: str
    kind: NotRequired[Literal["knockout", "physical", "verbal"]]
    """In a `knockout` the challenger sneaks up, and a win knocks the opponent out. The default
    is `physical`.
    """
    round_by_round: NotRequired[bool]
    """Stop after each round, so that Gods can inspire."""
    pool: NotRequired["EnemyGodsPoolChoiceInput"]
    opponent_pool: NotRequired["EnemyGodsPoolChoiceInput"]
    text: NotRequired[str]
    """What is at stake."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class EnemyGodsStartSessionRequest(TypedDict):
    """Start a game session. Each God's session dice become the Heroes' total Devotion to it."""

    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class EnemyGodsTable(TypedDict):
    """A table, as one seat may see it."""

    table_id: str
    game: str
    name: str
    version: int
    cursor: str
    """The events after this are newer than the view."""
    you: "Seat"
    seats: list["Seat"]
    namesakes: NotRequired[list["Namesake"]]
    """Those who share a name, each with a label to show."""
    host_seat_id: str
    host_sees_all: bool
    """Whether the host can see as any seat, whispers included: it is an app, or the dice are
    seeded or scripted. Tell the player.
    """
    has_gm: bool
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""
    join_code: NotRequired[str]
    """Shown to the host only."""
    dice: "DiceView"
    clock_offset_seconds: NotRequired[int]
    """On a test clock: the table's time less real time. Times are by it."""
    fullness: NotRequired["Fullness"]
    secret_rolls: list["SecretRoll"]
    """Those that this seat could reveal."""
    waiting_on: list["Waiting"]
    """Whose move it is. Empty in free play."""
    legal_actions: list["LegalAction"]
    phase: str
    """One of `between_sessions`, `in_session`; more may be added."""
    options: "EnemyGodsHouseRules"
    laws: str
    """The group's own laws for its pantheon."""
    notes: str
    """On the table. Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only in the GM's view."""
    session_number: int
    """Of the latest game session, or 0 before the first."""
    flaws_can_be_called: bool
    """Whether it is the very start of a game session."""
    stories_ended: int
    story_seconds: int
    """Story time, which only the GM advances."""
    gods: list["EnemyGodsGod"]
    heroes: list["EnemyGodsHeroView"]
    """With those who have died or ascended."""
    npcs: list["EnemyGodsHeroView"]
    free_parts: list["EnemyGodsFreePart"]
    """What a player can take with `pick-part`."""
    places: list["EnemyGodsPlace"]
    shrines: list["EnemyGodsShrine"]
    contests: list["EnemyGodsContest"]
    intervention: NotRequired["EnemyGodsWindow"]
    flaw_calls: list["EnemyGodsFlawCall"]
    pending_payouts: list["EnemyGodsPendingPayout"]
    blocked_actions: NotRequired[list["EnemyGodsBlockedActions"]]


class EnemyGodsTransfer(TypedDict):
    """A change to one God's pool. Negative numbers are dice that it lost or spent."""

    god_id: str
    purpose: str
    """One of `answer`, `apotheosis`, `carried_over`, `correction`, `devotion`, `failed_killing`,
    `flaw`, `inspiration`, `intervention`, `killing`, `lifting`, `payout`, `refund`, `reset`,
    `shrine`, `shrine_income`, `smiting`, `temple`; more may be added.
    """
    session: int
    earned: int
    shrines: NotRequired[list["EnemyGodsShrineDice"]]
    """The part of `session` that is Shrines' dice."""


class EnemyGodsWakeRequest(TypedDict):
    """Wake a Hero or an NPC who was knocked out."""

    hero_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class EnemyGodsWindow(TypedDict):
    """An Intervention or a killing that is waiting for answers."""

    dice: int
    """How many would be rolled now."""
    can_answer: list["EnemyGodsAnswerer"]
    warning: NotRequired[str]
    """Present if closing it now would call it off."""
    id: str
    kind: str
    """One of `killing`, `major`, `small`, `vast`; more may be added."""
    god_id: str
    hero_id: NotRequired[str]
    """Its target."""
    place_id: NotRequired[str]
    in_sphere: bool
    tn: int
    text: str
    effects: NotRequired["EnemyGodsEffects"]
    pool: list["EnemyGodsPoolPart"]
    """The dice, part by part. A sum below 0 rolls no dice."""
    stronger_god_ids: list[str]
    """The Gods whose pools were larger than the caster's before it paid."""
    answered_god_ids: list[str]
    """Those that have answered or passed."""
    deadline: NotRequired[str]


class EnemyGodsWound(TypedDict):
    """One Wound."""

    id: str
    name: str
    penalty: int
    """The dice that it takes from every roll."""


class EnemyGodsWriteNotesRequest(TypedDict):
    """Replace the notes on a Hero, an NPC, a God or a place, or with no id those on the table.

    A seat writes on what it holds, and the GM on anything. What is left out stays.
    """

    hero_id: NotRequired[str]
    god_id: NotRequired[str]
    place_id: NotRequired[str]
    notes: NotRequired[str]
    """Every seat can read these, spectators too."""
    gm_notes: NotRequired[str]
    """Only the GM can read these."""
    counters: NotRequired[Sequence["EnemyGodsNewCounterInput"]]
    """Only with `hero_id`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class FacesWanted(TypedDict):
    """One roll to make with real dice."""

    label: str
    """Whose roll it is, and what for. Plain text."""
    count: int
    sides: int


class FacesWantedInput(TypedDict):
    """One roll to make with real dice."""

    label: str
    """Whose roll it is, and what for. Plain text."""
    count: int
    sides: int


class FieldChange(TypedDict):
    """One value that an edit changed. A text is given as it is, and any other value as JSON."""

    field: str
    old: NotRequired[str]
    """Absent if there was none."""
    new: NotRequired[str]
    """Absent if there is none now."""


class FieldProblem(TypedDict):
    """What is wrong with one field."""

    field: str
    detail: str
    message: str
    """For a player: the input's label, and what is wrong."""


class Fullness(TypedDict):
    """A table that is full, or nearly."""

    percent: int
    """How much of the limit is used. It is 100 once that is reached."""
    limit: str
    """The setting whose limit it is."""
    detail: str
    """What that means and what to do, in a player's words."""


class HandOverRequest(TypedDict):
    """Make another seat the host or the GM. The host can pass on either, the GM only their own.

    An app names its table's first GM this way. If it names a new host, it becomes a
    spectator.
    """

    role: Literal["gm", "host"]
    seat_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class LeaveRequest(TypedDict):
    """Give up your seat for good. What it held goes to the GM."""

    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class LegalAction(TypedDict):
    """One way to act now. Any choice of its required inputs, within their ranges, is accepted.

    An action may be listed several times, each with its own label and choices. The brief view
    lists it once, with no inputs, and `legal-actions` gives those.
    """

    action: str
    key: NotRequired[str]
    """Not in the brief view. The same for the same offer, and unique in its answer."""
    label: str
    verb: NotRequired[str]
    """For its button. If absent, use `label`."""
    help: NotRequired[str]
    """Not in the brief view. What it does, for a player."""
    way: NotRequired[str]
    """What sets it apart from the move's other entries."""
    edit: NotRequired[bool]
    """Not in the brief view. True if each `initial` is a present value."""
    upkeep: NotRequired[bool]
    """True if it does not play the game. Nor do the groups `correction` and `table`."""
    group: str
    """What kind of move it is, for laying out buttons. One of `correction`, `flow`, `play`,
    `setup`, `table`; more may be added.
    """
    awaited: bool
    """Whether the table is waiting for this move."""
    rule: NotRequired[str]
    inputs: list["ActionInput"]
    subject_ids: NotRequired[list[str]]
    """In the brief view: the Gods, Heroes, characters, votes or places that it can act with or
    on.
    """
    subject_kinds: NotRequired[dict[str, str]]
    """For those of `subject_ids` that two things share: the one kind that is meant."""
    other_ids: NotRequired[list[str]]
    """In the brief view: what else it can act on, such as a curse, a roll or a seat."""
    pins: NotRequired[list["Pin"]]
    """In the brief view: the pinned inputs of all its entries. `undo` lists none."""
    terms: NotRequired[list["Term"]]
    """Not in the brief view. All that is to be shown first, `price` and `warning` too."""
    price: NotRequired["Price"]
    warning: NotRequired[str]
    """Not in the brief view. A consequence to tell the player of first."""
    irreversible: NotRequired[bool]
    """Not in the brief view. True if `undo` may be unable to take it back."""


class LegalActionList(TypedDict):
    """The ways in which this seat can take one action now. There are none if it is refused."""

    version: int
    legal_actions: list["LegalAction"]


class Mention(TypedDict):
    """Whom the table's Discord messages mention when it starts to wait for this seat."""

    discord_user_id: NotRequired[str]
    """From Copy User ID in Discord. With none, nobody is mentioned."""


class Namesake(TypedDict):
    """A thing whose name another has too."""

    kind: str
    """Such as `seat` or `hero`."""
    id: str
    label: str
    """Its name with a number, as forms and new summaries give it."""


class NewJoinCodeRequest(TypedDict):
    """Replace the join code. Seats already taken are not affected."""

    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class OtherSeat(TypedDict):
    """Another seat at a fork, and a token for it."""

    seat_id: str
    token: str


class Pin(TypedDict):
    """A `pinned` input, and its value as text."""

    name: str
    value: str


class Price(TypedDict):
    """What a move costs: `amount`, plus the value of the input that `plus_input` names."""

    text: str
    """In words, for a player."""
    unit: str
    """What it is paid in, such as `Divinity Dice` or `Hubris`."""
    amount: int
    plus_input: NotRequired[str]
    payer_id: NotRequired[str]
    """Absent if the move leaves a choice of who pays."""
    available: NotRequired[int]
    """How much the payer has."""


class ProblemDetails(TypedDict):
    """Why a request was turned down (RFC 9457). A 4xx has changed nothing and used no dice."""

    type: str
    title: str
    status: int
    code: str
    """Stable, for programs. More may be added: treat one that is new by its status.

    Any table:

    - `incomplete_body` (400): The body did not arrive whole.
    - `malformed_encoding` (400): The body is not what its `Content-Encoding` says.
    - `malformed_json` (400): The body is not JSON.
    - `malformed_request` (400): The URL or a header cannot be read. It is 414 or 431 if too
      long.
    - `api_key_required` (401): The API key or create key is missing, wrong or revoked.
    - `invalid_ticket` (401): The stream ticket is unknown, or has expired.
    - `invalid_token` (401): The token is not this table's, or was revoked.
    - `missing_token` (401): No bearer token was sent.
    - `join_code_replaced` (403): That was the table's join code, and has been replaced.
    - `not_an_app` (403): Only an app that hosts the table may do this for another seat.
    - `not_the_host` (403): Only the host may do this.
    - `not_your_move` (403): This is another seat's to do.
    - `operator_only` (403): With no key, only the server's own computer may do this.
    - `wrong_join_code` (403): That is not the table's join code.
    - `needs_a_server` (404): A table in the caller's own process has no such route.
    - `not_found` (404): There is no such route.
    - `table_not_found` (404): This game has no table with that id.
    - `token_not_found` (404): The seat has no token with that id.
    - `unknown_action` (404): The game has no such action.
    - `webhook_not_found` (404): There is no webhook with that id.
    - `method_not_allowed` (405): The route does not take this method.
    - `cannot_undo` (409): There is no action that undo can reach.
    - `host_must_stay` (409): The host must hand over before leaving.
    - `last_token` (409): It would revoke a seat's only token, or end the host's last.
    - `no_gm` (409): The table plays without a GM.
    - `no_longer_open` (409): What the answer names, such as a contest, is no longer the open
      one.
    - `no_seed` (409): A scripted table has no seed.
    - `no_test_clock` (409): Only a seeded or scripted table's clock can be advanced.
    - `not_scripted` (409): Only a scripted table takes more faces.
    - `part_taken` (409): That ready part is not free.
    - `script_exhausted` (409): The script of faces has run out.
    - `script_face_too_high` (409): The script's next face is not on the die.
    - `secret_from_host` (409): The fork would hold a move that is a secret from the host.
    - `token_revoked` (409): The token that this request first gave has been revoked.
    - `stale_version` (412): The table is not at the version that was expected.
    - `state_full` (413): The table holds all the sheets and notes that it can.
    - `table_full` (413): The table's log is full.
    - `too_large` (413): The body is past its size limit.
    - `view_too_large` (413): The legal actions are too many for one answer.
    - `unsupported_encoding` (415): The body's `Content-Encoding` is not gzip or deflate.
    - `ambiguous_id` (422): Two things have that id, so `kind` is needed.
    - `damaged_export` (422): The export is not whole, or does not add up.
    - `faces_needed` (422): The table's dice are entered, and more faces are needed.
    - `idempotency_key_reused` (422): The key was first sent with another request.
    - `invalid_field` (422): A field is wrong. `errors` says which.
    - `invalid_token` (422): The token in the body is not valid at the table that it names.
    - `newer_format` (422): A newer release wrote the export.
    - `over_limit` (422): A limit would be passed.
    - `partial_export` (422): The export lacks a secret move. Import it at an earlier version.
    - `repeated_id` (422): The id is taken, or is named twice.
    - `roll_before_the_end` (422): With fair dice, a batch can roll only in its last action.
    - `secret_before_the_end` (422): A playing host's batch goes on after acting for another
      seat.
    - `target_not_allowed` (422): Webhooks cannot be sent to that address.
    - `too_many_faces` (422): More faces came than the action rolls dice.
    - `unknown_action` (422): A field names an action that the game does not have.
    - `unknown_cursor` (422): That is not a cursor of this table.
    - `unknown_id` (422): A field names something that is not there.
    - `unknown_version` (422): The table never had that version.
    - `wrong_game` (422): The export is of another game.
    - `rate_limited` (429): A rate limit was reached.
    - `too_many_guesses` (429): The join code was missed too often.
    - `too_many_streams` (429): The seat has too many streams and waiting requests open.
    - `wrote_too_much` (429): The seat has written its share of the table's log for now.
    - `internal_error` (500): A fault of the service.
    - `busy_forking` (503): Other forks are under way.
    - `busy_importing` (503): Other imports are under way.
    - `newer_format` (503): A newer release wrote the table.
    - `shutting_down` (503): This process is stopping.
    - `store_unavailable` (503): The store is not answering.
    - `table_busy` (503): The table has too many requests waiting.
    - `too_many_waiting` (503): This process holds too many waiting requests.

    Enemy Gods:

    - `unknown_payout` (404): There is no payout with that id.
    - `already_a_moment` (409): The roll is a Defining Moment.
    - `already_a_temple` (409): The Shrine is a Temple.
    - `already_answered` (409): The God has answered or passed.
    - `already_called` (409): The God has called that Hero's Flaw.
    - `already_committed` (409): The Hero's pool is committed.
    - `cannot_answer` (409): The God has no answer to give.
    - `contest_open` (409): A contest must end first.
    - `dice_already_given` (409): The God has had this game session's dice.
    - `empty_pools` (409): Neither side of the contest has a die.
    - `flaw_active` (409): The patron can give no help while its Hero's Flaw is active.
    - `has_a_part` (409): The seat already plays a part.
    - `hero_ascended` (409): The Hero is a God now.
    - `hero_dead` (409): The Hero is dead.
    - `hero_protected` (409): The patron's dice keep the Hero from death.
    - `hero_removed` (409): The Hero whom the Flaw call named was removed.
    - `intervention_open` (409): An Intervention or a killing must close first.
    - `knocked_out` (409): The Hero is knocked out.
    - `no_contest` (409): The Hero is in no contest.
    - `no_devotion` (409): There is no Devotion to the God, so it would get no dice.
    - `no_intervention` (409): No Intervention or killing is open.
    - `no_moment_there` (409): The place has no Defining Moment for this God's Shrine.
    - `no_ordeal` (409): The Hero's Flaw is not active.
    - `no_session` (409): No game session is under way.
    - `not_a_hero` (409): That is an NPC.
    - `not_a_rival_hero` (409): That is not another God's Hero.
    - `not_an_npc` (409): That is a Hero.
    - `not_burning` (409): Nothing of the Hero's is on fire.
    - `not_dead` (409): The Hero is not dead.
    - `not_knocked_out` (409): The Hero is awake.
    - `not_the_patron` (409): Only the Hero's patron inspires.
    - `not_verbal` (409): Bonus dice and Reserve points need a verbal exchange.
    - `ordeal_open` (409): The Hero's Flaw is active.
    - `own_curse` (409): The God laid this curse, and can forgive it for free.
    - `own_hero` (409): A God cannot kill its own Hero.
    - `own_intervention` (409): A God cannot answer its own miracle.
    - `payout_not_due` (409): That payout is not the next to be paid.
    - `payout_pending` (409): A payout must be paid first.
    - `pool_not_committed` (409): Both sides must commit their pools first.
    - `repartee_off` (409): The table plays without bonus dice and the Repartee Reserve.
    - `rival_shrine` (409): Another God's Shrine bars miracles there.
    - `roll_not_in_ordeal` (409): The Hero did not make that roll in this ordeal.
    - `session_open` (409): A game session is under way.
    - `shrine_built` (409): A Shrine stands on that Defining Moment.
    - `sphere_named` (409): The God has a sphere.
    - `story_ended` (409): The Defining Moment's story has ended.
    - `temples_off` (409): The table plays without Temples.
    - `too_few_dice` (409): The God has too few Divinity Dice.
    - `too_few_points` (409): The Hero has too few Devotion points to give.
    - `too_late_to_call` (409): A Flaw is called before anything happens in the story.
    - `too_little_hubris` (409): The Hero has too little Hubris.
    - `too_little_repartee` (409): The Hero has too few points in the Reserve.
    - `answer_too_large` (422): The answer moves more dice than the table allows.
    - `heir_needed` (422): The God's Heroes need another patron.
    - `not_whole_units` (422): The spend is not a multiple of the price.

    Divine Right:

    - `already_agreed` (409): The group has a Theme and a Dilemma.
    - `already_borrowing` (409): That player has borrowed a character.
    - `already_drawn` (409): A player has been drawn.
    - `already_gone` (409): The character is gone.
    - `already_rolled` (409): The lent character's sacrifice is rolled.
    - `already_rolled_off` (409): A roll-off stands.
    - `another_was_drawn` (409): Another player was drawn to open the scene.
    - `borrower_away` (409): The borrower is away.
    - `borrower_not_out_of_play` (409): Only a player who is out of play borrows.
    - `cannot_back_out` (409): The player who was drawn must roll first.
    - `cannot_be_secret` (409): There is no GM, or the Final Scene's opening would give it
      away.
    - `character_in_play` (409): The player has a character in play.
    - `character_lent` (409): The character is lent.
    - `mortal_result_needed` (409): Mortal Dilemma needs a Mortal result first.
    - `narration_owed` (409): A sacrifice must be narrated first.
    - `narrator_away` (409): That narrator is away.
    - `no_characters` (409): Play needs a character.
    - `no_dilemma` (409): Play needs a Theme and a Dilemma.
    - `no_offer` (409): The character has no offer standing.
    - `no_opening_roll` (409): No opening roll is due.
    - `no_roll_off` (409): No roll-off stands.
    - `no_small_sacrifices` (409): Nothing Comes Easy allows no small sacrifice.
    - `no_theme` (409): The Theme or the Dilemma is not written yet.
    - `no_threat` (409): No threat stands.
    - `no_total` (409): The Dilemma Total is not set.
    - `no_vote` (409): No vote is undecided.
    - `nobody_to_decide` (409): Everyone who could decide is away.
    - `not_a_leader` (409): That option is not among the tied leaders.
    - `not_an_npc` (409): The character is not an NPC in play.
    - `not_drawn` (409): No draw stands.
    - `not_lent` (409): The character is not lent.
    - `not_mortal` (409): Only a Mortal result takes a character out of play.
    - `not_out_of_play` (409): From Beyond is for a player who is out of play.
    - `nothing_to_narrate` (409): No narration is owed.
    - `offer_stands` (409): The character has an offer standing.
    - `opening_roll_due` (409): The scene must open with a sacrifice.
    - `out_of_play` (409): The character is out of play.
    - `proposal_stands` (409): The player's last proposal is undecided.
    - `roll_is_secret` (409): That seat has not seen the secret roll.
    - `threat_before_vote` (409): The players are voting on the threat.
    - `threat_stands` (409): A threat stands.
    - `too_many_votes` (409): Too many disputes are undecided.
    - `total_above_zero` (409): The Dilemma Total is still above zero.
    - `vote_closed` (409): The vote is over.
    - `vote_not_tied` (409): The vote is not tied.
    - `wrong_phase` (409): The game is not in the phase for this.
    """
    detail: str
    """For the programmer: what is wrong, and what to do."""
    message: str
    """What to show a player."""
    rule: NotRequired[str]
    """The rule that refused it, such as `EG-11`."""
    errors: NotRequired[list["FieldProblem"]]
    """For a 422: each bad field."""
    batch_index: NotRequired[int]
    """Which action of a batch failed, from 0."""
    faces_wanted: NotRequired[list["FacesWanted"]]
    """At an `entered` table: the action's rolls so far, in the order of `faces`."""
    seat_gone: NotRequired[bool]
    """For a 401: true if the token's seat has left or was removed."""


class Proof(TypedDict):
    """Where a roll's faces stand in the sequence that a seed gives."""

    stream: str
    """Secret rolls have a seed and a counter of their own. One of `open`, `secret`; more may be
    added.
    """
    counter: int
    """The first counter that the roll used."""
    next_counter: int
    """The first counter that it left unused."""


class RemoveSeatRequest(TypedDict):
    """Remove a seat, and replace the join code. What it held goes to the GM.

    Its tokens and webhooks end, as do those that it made for the table or for other seats. If
    it was the GM's, the host becomes the GM. Under an app, the table has none again.
    """

    seat_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class RenameSeatRequest(TypedDict):
    """Change the name that a seat goes by."""

    name: str
    seat_id: NotRequired[str]
    """Your own by default. Only the host names another."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class RenameTableRequest(TypedDict):
    """Change what the table is called."""

    name: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class RevealRollRequest(TypedDict):
    """Show a secret roll to the whole table. Whoever has seen it can."""

    roll_id: str
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class RevealSeedRequest(TypedDict):
    """Reveal the seed in use and commit to a new one. Ending a game session does this too.

    The seed for secret rolls is revealed with it only if none of its rolls is still a secret.
    """

    include_secrets: NotRequired[bool]
    """GM only: also give away every secret roll."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class Roll(TypedDict):
    """Dice thrown together."""

    id: str
    dice: list["Die"]
    successes: NotRequired[int]
    """In games that count successes."""
    proof: NotRequired["Proof"]


class RollDiceRequest(TypedDict):
    """Roll any dice, in any phase. It touches no sheet, and undo passes over it."""

    count: int
    """How many dice."""
    sides: int
    """How many sides each has."""
    text: NotRequired[str]
    """What it is for."""
    secret: NotRequired[bool]
    """Only you and any GM see it, until `reveal-roll`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""
    faces: NotRequired[Sequence[int]]
    """At an `entered` table: the faces rolled."""
    faces_wanted: NotRequired[Sequence["FacesWantedInput"]]
    """As a refusal gave it. If the rolls have changed since, they are asked for again."""


class SayRequest(TypedDict):
    """Say something, in any phase. No rule reads it, and undo passes over it."""

    text: str
    as_id: NotRequired[str]
    """A God, Hero or character of yours to speak as. The GM can name any."""
    to_seat_ids: NotRequired[Sequence[str]]
    """Whisper to these seats. The GM reads it only if named."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
    session_number: NotRequired[int]
    """Refuse with 409 unless this game session is the one in play."""


class Seat(TypedDict):
    """One person's place at the table."""

    id: str
    name: str
    role: str
    """A spectator watches, and an app is a program that hosts. Neither holds anything. One of
    `app`, `gm`, `player`, `spectator`; more may be added.
    """
    away: NotRequired[bool]
    """True while nothing waits for it, and else absent."""
    metadata: NotRequired[dict[str, str]]
    """From `set-metadata`. Only in a view, and absent when empty."""
    external_id: NotRequired[str]
    """An app's name for this user. Only in its view."""


class Seated(TypedDict):
    """A seat at a table, and the token that holds it."""

    table_id: str
    seat_id: str
    token: str
    """Send it as `Authorization: Bearer …`. It is not shown again."""
    join_code: NotRequired[str]
    """For the host to share with the players."""
    version: int
    seat_tokens: NotRequired[list["OtherSeat"]]
    """If a fork or an import asked for them."""


class SecretRoll(TypedDict):
    """A roll that only the GM and its audience have seen."""

    event_id: str
    audience: list[str]
    summary: str
    roll: "Roll"
    is_free_roll: NotRequired[bool]
    """True for a roll of `roll-dice`, and else absent."""


class Seed(TypedDict):
    """A seed that the table has committed to."""

    stream: str
    """Secret rolls have a seed and a counter of their own. One of `open`, `secret`; more may be
    added.
    """
    number: int
    """Seeds are numbered from 1, across both streams."""
    commitment: str
    """The SHA-256 of the seed's 32 bytes, in hex."""
    counter: int
    """The stream's next unused counter."""
    value: NotRequired[str]
    """The seed in hex, once it is revealed."""


class SetAwayRequest(TypedDict):
    """Mark a seat as away, or as back. No vote, window, roll-off or draw waits for one that is
    away. It keeps what it holds, and comes back as soon as it takes any other action.
    """

    away: bool
    seat_id: NotRequired[str]
    """Your own by default. Only the host or the GM names another."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class SetMetadataRequest(TypedDict):
    """Keep your program's own data, such as a portrait's address, on the table, a seat, a God, a
    Hero, a character or a place. Every seat sees it, as `metadata` on that thing in the view.

    A seat writes on itself and on what it holds, and the host and the GM on anything. It is
    not part of the story, and undo passes over it.
    """

    id: NotRequired[str]
    """What to write on. The table's id, or none, is the table."""
    metadata: Mapping[str, str]
    """Strings, under keys of your choice. An empty string is no value."""
    merge: NotRequired[bool]
    """True changes only the keys given. Otherwise they replace all that it has."""
    kind: NotRequired[str]
    """Where two things share the id: `seat`, `god`, `hero`, `place` or `character`."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class Starter(TypedDict):
    """A ready set-up, from which a new table can start play at once."""

    id: str
    """What a create takes as `starter`."""
    name: str
    description: str
    """The premise, in a few sentences."""
    parts: list["StarterPart"]


class StarterPart(TypedDict):
    """A part that a starter has ready for one player."""

    id: str
    """What `pick-part` takes as `part_id`."""
    name: str
    description: str


class StreamTicket(TypedDict):
    """Opens this table's stream, and nothing else."""

    ticket: str
    expires_in: int
    """Seconds. An open stream keeps its ticket from expiring."""


class SummaryFailure(TypedDict):
    """Why one seat has no summary."""

    code: str
    """As a problem's. `invalid_token` and `table_not_found` will not pass with time."""
    detail: str
    message: str
    """What to show a player."""
    retry_after: NotRequired[int]
    """The seconds to wait, for `rate_limited`."""


class TableSummary(TypedDict):
    """One table as one seat sees it. With an `error`, it has only `table_id` and `your_move`."""

    table_id: str
    your_move: bool
    """Whether the table waits for this seat. In free play it waits for nobody."""
    game: NotRequired[str]
    name: NotRequired[str]
    phase: NotRequired[str]
    """As in the game's view."""
    version: NotRequired[int]
    you: NotRequired["Seat"]
    moved_at: NotRequired[str]
    """The time of the latest action."""
    last_line: NotRequired[str]
    """What that action did, as this seat may know."""
    last_event: NotRequired["CommonEvent"]
    moves: NotRequired[list["Waiting"]]
    """This seat's entries in the view's `waiting_on`."""
    deadline: NotRequired[str]
    """The soonest of those moves' deadlines."""
    error: NotRequired["SummaryFailure"]


class Term(TypedDict):
    """Something to tell the player before the move is sent."""

    key: str
    """The same under any wording, and unique in its entry."""
    kind: str
    """`effect` is what the move buys, and `audience` is who will see it. One of `audience`,
    `effect`, `price`, `warning`; more may be added.
    """
    text: str


class TokenInfo(TypedDict):
    """One of a seat's tokens, without the token itself."""

    id: str
    name: NotRequired[str]
    """As given to `add-token`."""
    created_at: str
    current: bool
    """Whether it is the one that sent this request."""


class TokenList(TypedDict):
    """A seat's tokens, oldest first."""

    tokens: list["TokenInfo"]


class UndoRequest(TypedDict):
    """Take back the last action of the game, and when sent again the one before it.

    It cannot cross a payout, a deadline, a revealed seed or roll, or a change of seats.
    """

    event_id: NotRequired[str]
    """An event of the action to take back. Refused unless that is the last."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""


class Undone(TypedDict):
    """An action that was taken back."""

    version: int
    """Every event with this version no longer counts."""


class Waiting(TypedDict):
    """A move that the table is waiting for. A seat may have several."""

    seat_id: str
    reason: str
    """In words, such as 'to narrate the sacrifice'."""
    action: str
    """The action that makes the move. The reason may name another that also does."""
    subject_id: NotRequired[str]
    """What the move is with or on. `legal-actions` takes it with the action."""
    deadline: NotRequired[str]
    """When the table stops waiting by itself."""


class WebhookInfo(TypedDict):
    """A receiver of this table's events, or of one seat's moves."""

    id: str
    url: str
    """It ends in `/…` after the domain, if an earlier host added it."""
    format: str
    """`standard`, `discord` or `text`; more may be added."""
    created_at: str
    status: str
    """It is `refused` while its latest message was skipped for that reason. One of `active`,
    `disabled`, `refused`, `retrying`; more may be added.
    """
    cursor: str
    """The events up to here are dealt with. It works as `after`."""
    error: NotRequired[str]
    """Why it is not active."""
    secret: NotRequired[str]
    """Verifies signatures. It is shown only at creation."""
    only: NotRequired[str]
    """On a seat's own. One of `my_move`; more may be added."""


class WebhookList(TypedDict):
    """The webhooks that this seat manages: the table's if it is the host, and then its own."""

    webhooks: list["WebhookInfo"]
    discord_user_id: NotRequired[str]
    """Whom Discord mentions on this seat's move."""


class WithdrawSpeechRequest(TypedDict):
    """Take back something that you said. The GM can withdraw any that she heard.

    Its words are erased from the log.
    """

    speech_id: str
    """From the `said` event: one of the latest 100."""
    client_ref: NotRequired[str]
    """Your own reference, echoed on the events."""
    expected_version: NotRequired[int]
    """Refuse with 412 unless the table is at this version."""
