"""The part of `write-notes` that games share. A game says where its notes are kept."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

from theurgy.core.problems import NotYours
from theurgy.core.records import Id, Record, Text, about, asked
from theurgy.games.contract.actions import Action, Group
from theurgy.games.contract.changes import Changed, changes
from theurgy.games.contract.events import Event
from theurgy.games.contract.offers import OMIT, Constraint, Offer, suggested
from theurgy.games.contract.seats import Actor

S = TypeVar("S")
E = TypeVar("E", bound="NotesEvent[Any]")

OpenNotes = Annotated[
    Text,
    about("Every seat can read these, spectators too."),
    asked("Notes", "Everyone at the table can read these, spectators too."),
]
GmNotes = Annotated[
    Text, about("Only the GM can read these."), asked("GM's notes", "Only the GM can read these.")
]


class Noted(Record):
    """The table or a thing on it, with its notes as they stand."""

    name: str = "the table"
    owner_seat_id: str | None = None
    notes: str = ""
    gm_notes: str = ""

    def offer(self, actor: Actor, **naming: Constraint) -> Iterable[Offer]:
        """The offer to write these notes, if this seat may. `naming` constrains the id inputs."""
        if actor.may_edit(self.owner_seat_id):
            hidden = suggested(self.gm_notes) if actor.sees_as_gm else OMIT
            inputs = {**naming, "notes": suggested(self.notes), "gm_notes": hidden}
            yield Offer(f"Write notes on {self.name}", awaited=False, **inputs).showing()


class NotesEvent(Event[S]):
    """The base of a game's `NotesWritten`, which adds its id fields and `apply`."""

    changed: Changed

    is_bookkeeping = True
    is_inert = True

    @property
    def written(self) -> dict[str, str]:
        """The new `notes` or `gm_notes`, by that name, to pass to `replace`."""
        return {each.field: each.new or "" for each in self.changed}

    def prose(self) -> str | None:
        return next(iter(self.written.values()), None) or None


class NotesAction(Action[S]):
    """The base of a game's `WriteNotes`, which adds its fields, `offers` and `decide`."""

    action = "write-notes"
    label = "Write notes"
    verb = "Write notes"
    help = "Keep anything that is worth remembering. No rule reads it."
    edits = True
    group: ClassVar[Group] = "setup"
    example = {"notes": "We meet on Fridays.", "gm_notes": "The ferryman is lying."}

    if TYPE_CHECKING:  # A game declares these after its ids: a base's fields would come first.
        notes: OpenNotes | None = None
        gm_notes: GmNotes | None = None

    def events(self, event: type[E], actor: Actor, noted: Noted, **ids: Id | None) -> list[E]:
        """One event for the open notes, and a secret one for the GM's."""
        if self.gm_notes is not None and not actor.acts_as_gm:
            raise NotYours(
                self.rule,
                "Only the GM can write gm_notes. Leave them out.",
                message="Only the GM can write the GM's notes.",
            )
        if not actor.may_edit(noted.owner_seat_id):
            detail = f"The notes on {noted.name} are not yours to write. Ask the GM to."
            raise NotYours(self.rule, detail)
        fields: dict[str, Any] = ids
        events = []
        if self.notes is not None or self.gm_notes is None:
            summary = f"{actor.name} writes notes on {noted.name}"
            changed = changes(noted, notes=self.notes)
            events.append(event(summary=summary, changed=changed, **fields))
        if self.gm_notes is not None:
            summary = f"{actor.name} writes the GM's notes on {noted.name}"
            changed = changes(noted, gm_notes=self.gm_notes)
            events.append(event(summary=summary, changed=changed, audience=(), **fields))
        return events
