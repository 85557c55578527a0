"""What a game records. Events carry their rolled faces, so replaying a log needs no dice."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Annotated, ClassVar, Generic, TypeVar

from theurgy.core.records import Id, Record, about
from theurgy.dice.roll import Roll

S = TypeVar("S")


FreeRoll = Annotated[bool | None, about("True for a roll of `roll-dice`, and else absent.")]


def event_type(class_name: str) -> str:
    """`HeroRolled` is `hero_rolled`. The name is stored, so a released class keeps its name."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Event(Record, Generic[S], tag_field="type", tag=event_type):
    """Something that happened to a state of type `S`.

    A game's events share one flat schema, so a field name has one type across all of them. An
    event holds at most one roll, in a field called `roll`, and every roll is in exactly one event.
    """

    summary: Annotated[str, about("What happened, in one line of plain text.")]
    audience: Annotated[
        tuple[Id, ...] | None,
        about("On a secret event: the seats that see it. So does the GM, unless it is a whisper."),
    ] = None
    edits: Annotated[
        tuple[str, ...] | None, about("A sentence for each of `changed`, to show a player.")
    ] = None

    field_labels: ClassVar[Mapping[str, str]] = {}
    """For `edits`: the form's label for each field of `changed` whose name does not read well."""
    barrier: ClassVar[str | None] = None
    """Set if undo cannot go back past this event: its name in the refusal, such as "a payout"."""
    ends_session: ClassVar[bool] = False
    """Whether this ends a game session, which reveals the table's seed."""
    chapter: ClassVar[bool] = False
    """Whether a transcript starts a new section here."""
    is_bookkeeping: ClassVar[bool] = False
    """Whether it is not part of the story, so that a transcript leaves it out."""
    is_silent: ClassVar[bool] = False
    """Whether it is for programs alone: no screen, chat message or summary has a line for it."""
    is_speech: ClassVar[bool] = False
    """Whether it is table talk, which the GM hears only by being in its audience."""
    is_inert: ClassVar[bool] = False
    """Whether no rule reads it, so that a copy of the table can leave it out if it is secret."""
    is_replaceable: ClassVar[bool] = False
    """Whether the next of its type replaces it. A transcript's section has only the last."""

    def apply(self, state: S) -> S:
        """The state after this event. It follows the event and checks no rule."""
        return state

    def prose(self) -> str | None:
        """What a player wrote, in full: the event's `prose`. By default, the field `text`."""
        return getattr(self, "text", None) or None

    def answers_offered(self) -> tuple[str, ...]:
        """If it puts a question to the table: the options, for a reader who has no view."""
        return ()

    def answers_due(self) -> datetime | None:
        """If it opens something that closes by itself: when."""
        return None

    def prose_key(self) -> str | None:
        """For prose that can be corrected: the name by which `amended_prose` finds it."""
        return None

    def amended_prose(self) -> dict[str, str]:
        """New texts, by `prose_key`. A transcript puts each in place of the latest with its key."""
        return {}


class RollRevealed(Event[S]):
    """A secret roll is shown to all."""

    roll: Roll
    secret_event_id: Annotated[str, about("The event in which the roll was made.")]
    is_free_roll: FreeRoll = None

    barrier = "a revealed roll"


def after(state: S, events: Iterable[Event[S]]) -> S:
    """The state that these events lead to."""
    for event in events:
        state = event.apply(state)
    return state


def counted(number: int, one: str, many: str | None = None) -> str:
    """For summaries: "1 die", "6 dice", "2 Wounds"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def event_id(version: int, index: int) -> str:
    return f"{version}-{index}"
