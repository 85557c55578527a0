"""A table's current state, and the entries of the log that lead to it."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from theurgy.core.records import Id, Record, about, replace
from theurgy.dice.roll import Roll, Stream
from theurgy.games.contract.events import Event, FreeRoll
from theurgy.games.contract.seats import Roster

S = TypeVar("S")
E = TypeVar("E")

_SILENT = "True: it is not part of the story, so show no line for it."

DiceMode = Literal["fair", "seeded", "scripted", "entered"]


class Entry(Record, Generic[E]):
    """One accepted action. A table's log has one entry for each version."""

    version: int
    at: datetime
    action: str
    seat_id: str | None = None
    by_seat_id: str | None = None
    client_ref: str | None = None
    events: tuple[E, ...]


class Seed(Record):
    """A seed that the table has committed to."""

    stream: Annotated[Stream, about("Secret rolls have a seed and a counter of their own.")]
    number: Annotated[int, about("Seeds are numbered from 1, across both streams.")]
    commitment: Annotated[str, about("The SHA-256 of the seed's 32 bytes, in hex.")]
    counter: Annotated[int, about("The stream's next unused counter.")]
    value: Annotated[str | None, about("The seed in hex, once it is revealed.")] = None


class SeedInUse(Record):
    seed: Seed
    counter: int
    entropy: str = ""
    hidden_rolls: int = 0
    """How many rolls revealing this seed would give away."""


class SecretRoll(Record):
    """A roll that only the GM and its audience have seen."""

    event_id: str
    audience: tuple[Id, ...]
    summary: str
    roll: Roll
    is_free_roll: FreeRoll = None


class Speech(Record):
    """Something that was said, and can still be corrected or withdrawn."""

    id: str
    version: int = 0
    """The version of the one entry that holds its words."""
    seat_id: str
    speaker: str
    audience: tuple[Id, ...] | None = None
    excerpt: str
    text: str | None = None
    """Kept for the latest few, as the initial value of a correction."""


Metadata = dict[str, str]
MetadataByKind = dict[str, dict[str, Metadata]]
"""By kind, and then by id. The table's own has the id "". No map in it is empty."""


class RemovedMetadata(Record):
    """The metadata of a removed thing. It is kept for as long as the removal can be undone."""

    version: int
    kind: str
    id: str
    metadata: Metadata


class Step(Record, Generic[E]):
    """An action that can still be undone."""

    version: int
    action: str
    events: tuple[E, ...]


class History(Record, Generic[S, E]):
    """The game as it stood a few actions ago, and those actions."""

    base: S
    steps: tuple[Step[E], ...] = ()
    barrier: str
    """Why undo can go no further back, such as "a payout"."""


class TableStateOf(Record, Generic[S, E]):
    """All that replaying the log gives. What must never be in the log is in `TableSecrets`."""

    version: int = 0
    name: str = ""
    roster: Roster = Roster()
    dice_mode: DiceMode = "fair"
    seeds: dict[Stream, SeedInUse] = {}
    seeds_committed: int = 0
    faces_given: int = 0
    """How many scripted or entered faces have been used."""
    secret_rolls: dict[str, SecretRoll] = {}
    speeches: dict[str, Speech] = {}
    metadata: MetadataByKind = {}
    removed_metadata: tuple[RemovedMetadata, ...] = ()
    clock_offset: int = 0
    """How many seconds the table's time is ahead of real time."""
    has_omissions: bool = False
    """Whether it is a copy that lacks secrets, which later events may name."""
    game: S
    history: History[S, E]


TableState = TableStateOf[Any, Event[Any]]
LogEntry = Entry[Event[Any]]


class TableEvent(Event[TableState]):
    """An event of the table itself, in any game. Undo passes over it."""

    is_bookkeeping = True


class SilentEvent(TableEvent):
    """An event for programs alone. No screen, chat message or summary has a line for it."""

    silent: Annotated[bool, about(_SILENT)]


class Secret(TableEvent):
    """Something happened that this seat may not see.

    It is stored only in a fork or an import, in the place of an event that was left out.
    """

    silent: Annotated[bool | None, about(_SILENT)] = None

    is_bookkeeping = False
    is_inert = True

    def apply(self, state: TableState) -> TableState:
        return replace(state, has_omissions=True)


class UndoableTableEvent(TableEvent):
    """An edit of the table itself, which undo takes back in its turn among the game's actions."""

    def revert(self, state: TableState) -> TableState:
        raise NotImplementedError


def blank_table(game_state: object) -> TableState:
    return TableStateOf(game=game_state, history=History(base=game_state, barrier="the start"))
