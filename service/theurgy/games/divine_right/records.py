"""The records that the state, the events and the view share: characters, loans, votes."""

from datetime import datetime
from typing import Annotated, Literal

from theurgy.core.records import Id, Name, Record, Text, about, asked, within
from theurgy.games.contract.metadata import ShownMetadata
from theurgy.games.contract.notes import GmNotes, OpenNotes
from theurgy.games.contract.parts import PartId
from theurgy.games.contract.pins import InstanceId, OpenId
from theurgy.games.divine_right.sacrifices.chart import D20, Narrator, Result, Size

Phase = Literal["setup", "play", "final_scene", "ended"]
Status = Literal["in_play", "out_of_play", "gone"]
CharacterId = Annotated[Id, asked("Character")]
SacrificeId = Annotated[Id, asked("Sacrifice")]
VoteId = Annotated[Id, asked("Vote")]
Points = Annotated[int, within(1, 5), asked("Points")]
Total = Annotated[int, about("The Dilemma Total after this event. It may be below zero.")]


class Authors(Record):
    """The winners of the roll-off (DR-3)."""

    theme_seat_id: Annotated[Id, about("Who writes the Theme.")]
    dilemma_seat_id: Annotated[Id, about("Who writes the Dilemma.")]


Cause = Literal["sacrifice", "threat", "beyond", "correction"]


class TotalMove(Record):
    """One change to the Dilemma Total."""

    cause: Cause
    change: Annotated[int, about("Negative when points came off.")]
    total: Annotated[int, about("The Total after the change.")]
    scene: int
    character_id: Annotated[Id | None, about("Whose doing it was, if anyone's.")] = None


class Loss(Record):
    """What a character has given up (DR-10)."""

    sacrifice_id: Annotated[Id, about("A loss that the GM wrote in has an id of its own here.")]
    size: Annotated[Size, about("Small lasts a scene, Eventful a game session, Mortal for good.")]
    description: Annotated[str | None, about("Absent until a narration has named it.")] = None


class Character(Record):
    """A player's character, or an NPC (DR-5)."""

    id: Id
    name: Name
    concept: Name
    risks: tuple[Name, ...]
    status: Annotated[
        Status,
        about(
            "While she is `out_of_play`, her player may act From Beyond and borrow characters. "
            "She is `gone` once she is out of play and her player has moved on."
        ),
    ]
    losses: Annotated[tuple[Loss, ...], about("Those that still last, oldest first.")]
    seat_id: Annotated[Id | None, about("Her player. An NPC has none.")] = None
    part_id: PartId = None
    notes: OpenNotes | None = None
    gm_notes: GmNotes | None = None
    metadata: ShownMetadata = None


class StandingOffer(Record):
    """A sacrifice that has been offered and not yet rolled (DR-6)."""

    character_id: Id
    seat_id: Annotated[Id, about("Who made the offer: her player, or a borrower.")]
    size: Size
    points: Points
    id: OpenId


class Sacrifice(Record):
    """A sacrifice whose die has been rolled (DR-7, DR-8)."""

    id: Id
    character_id: Id
    roller_seat_id: Id
    declared: Size
    points: Annotated[Points, about("What came off the Total. It follows the declaration.")]
    roll_id: Id
    face: Annotated[int, within(1, D20)]
    result: Annotated[Result, about("What is really suffered: `none` on a 20.")]
    narrator: Annotated[Narrator, about("Whom the die picked.")]
    narrator_seat_id: Annotated[Id, about("With no GM, the next player narrates for the GM.")]


class Narration(Record):
    """A narration that has been given, kept so that it can be corrected."""

    character_name: Name
    narrator_seat_id: Id
    text: Text


class Loan(Record):
    """A character who is lent for one sacrifice (DR-15)."""

    character_id: Id
    lender_seat_id: Id
    borrower_seat_id: Id
    sacrifice_id: Annotated[Id | None, about("Set once the borrower has rolled.")] = None
    id: OpenId


class Threat(Record):
    """Points that will be added to the Total if nobody acts (DR-11)."""

    points: Points
    text: Annotated[Text, about("What looms. It may be empty.")]
    id: OpenId


class OpeningRoll(Record):
    """The roll that a scene is waiting for, Under Pressure (DR-18)."""

    scene: int
    drawn_seat_id: Annotated[
        Id | None, about("Who must roll. Until someone is drawn, anyone may volunteer.")
    ] = None


class Ballot(Record):
    """One player's choice in a vote."""

    seat_id: Id
    option: Name


VoteKind = Annotated[
    Literal["dispute", "beyond", "threat"],
    about("A proposal From Beyond, or a threat at a table with no GM, has the options yes and no."),
]


class Vote(Record):
    """A question before the players (DR-12)."""

    id: Id
    kind: VoteKind
    question: str
    options: tuple[Name, ...]
    opener_seat_id: Id
    ballots: tuple[Ballot, ...]
    status: Annotated[Literal["open", "tied"], about("A tied vote waits for the GM.")]
    leaders: Annotated[tuple[Name, ...], about("In a tie: the options that the GM picks among.")]
    points: Annotated[Points | None, about("How far the Total moves on a yes.")] = None
    text: Annotated[Text | None, about("The justification, or the complication.")] = None
    deadline: Annotated[datetime | None, about("When it closes by itself.")] = None
    instance_id: InstanceId


class OptionTally(Record):
    """How many ballots an option had."""

    option: Name
    ballots: int


class Verdict(Record):
    """How a vote came out."""

    vote_id: Id
    kind: VoteKind
    question: str
    tally: tuple[OptionTally, ...]
    tied: Annotated[bool, about("Whether the ballots alone left it undecided.")]
    winner: Annotated[Name | None, about("Absent when a tie failed for want of a GM.")] = None
