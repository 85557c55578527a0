"""Notes on the table and on characters, open or for the GM alone."""

from collections.abc import Iterable
from typing import Annotated, Any

from theurgy.core.records import Id, about, asked, replace
from theurgy.games.contract import ActionContext, Actor
from theurgy.games.contract.notes import GmNotes, Noted, NotesAction, NotesEvent, OpenNotes
from theurgy.games.contract.offers import Offer, only
from theurgy.games.divine_right.records import Character
from theurgy.games.divine_right.state import Events, State


class NotesWritten(NotesEvent[State]):
    """The notes on the table or on a character are rewritten. The GM's notes are a secret event."""

    character_id: Id | None = None

    def apply(self, state: State) -> State:
        if self.character_id is None:
            return replace(state, **self.written)
        written: dict[str, Any] = {name: text or None for name, text in self.written.items()}
        return state.with_character(replace(state.characters[self.character_id], **written))


class WriteNotes(NotesAction[State]):
    """Replace the notes on the table, as the GM, or on a character, as her player or the GM.

    Every seat can read `notes`, and only the GM `gm_notes`. What is left out stays.
    """

    character_id: Annotated[
        Id | None,
        about("Left out, the notes are the table's."),
        asked("Character", blank="The table"),
    ] = None
    notes: OpenNotes | None = None
    gm_notes: GmNotes | None = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield from _on_table(state).offer(actor)
        for each in state.characters.values():
            yield from _on(each).offer(actor, character_id=only(each))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        noted = _on(state.character(self.character_id)) if self.character_id else _on_table(state)
        return [*self.events(NotesWritten, ctx.actor, noted, character_id=self.character_id)]


def _on_table(state: State) -> Noted:
    return Noted(notes=state.notes, gm_notes=state.gm_notes)


def _on(character: Character) -> Noted:
    return Noted(
        name=character.name,
        owner_seat_id=character.seat_id,
        notes=character.notes or "",
        gm_notes=character.gm_notes or "",
    )
