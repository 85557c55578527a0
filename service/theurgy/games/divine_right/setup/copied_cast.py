"""A new table takes another's characters, as they stand between game sessions (DR-2, DR-5)."""

from collections.abc import Iterator

from theurgy.core.records import replace
from theurgy.games.contract import ActionContext, Actor, Event, counted
from theurgy.games.contract.changes import change
from theurgy.games.contract.ids import by_id
from theurgy.games.divine_right.records import Character
from theurgy.games.divine_right.setup.notes import NotesWritten
from theurgy.games.divine_right.state import Events, State


class CastCopied(Event[State]):
    """A new table takes another's characters and NPCs."""

    characters: tuple[Character, ...]

    def apply(self, state: State) -> State:
        if state.characters:
            raise ValueError("Only a new table takes a cast.")
        return replace(state, characters=by_id(self.characters))


def copy_cast(source: State, reader: Actor, ctx: ActionContext) -> Events:
    # The new table would show these losses to all, so not even the GM's copy has them.
    secret = {each.id for each in source.owed.values() if each.roll_id in source.secrets}
    characters = tuple(_copied(each, secret, ctx) for each in source.in_play())
    summary = f"The cast comes from another table: {counted(len(characters), 'character')}"
    return [CastCopied(summary=summary, characters=characters), *_notes(source, reader)]


def _notes(source: State, reader: Actor) -> Iterator[NotesWritten]:
    if source.notes:
        changed = change("notes", None, source.notes)
        yield NotesWritten(summary="The notes on the table are copied", changed=changed)
    hidden = [(each.id, each.name, each.gm_notes) for each in source.in_play()]
    for character_id, name, text in [(None, "the table", source.gm_notes), *hidden]:
        if text and reader.acts_as_gm:
            yield NotesWritten(
                summary=f"The GM's notes on {name} are copied",
                audience=(),
                changed=change("gm_notes", None, text),
                character_id=character_id,
            )


def _copied(character: Character, secret: set[str], ctx: ActionContext) -> Character:
    """A loss takes a new id, since a sacrifice at the new table could be given its old one."""
    losses = tuple(
        replace(loss, sacrifice_id=ctx.new_id("sacrifice"))
        for loss in character.losses
        if loss.size == "mortal" and loss.sacrifice_id not in secret
    )
    part_id = character.id if character.seat_id else character.part_id
    return replace(character, seat_id=None, part_id=part_id, losses=losses, gm_notes=None)
