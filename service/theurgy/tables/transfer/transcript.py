"""A table's story as Markdown: what stands, with each text once and in its corrected form."""

from collections.abc import Iterator
from typing import Any

from theurgy.core.cooperative import yielding
from theurgy.games.contract.events import Event
from theurgy.games.contract.notes import NotesEvent
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.talk import Said
from theurgy.tables.actions.undo import ActionUndone
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.model.headline import headline
from theurgy.tables.model.sight import is_hidden
from theurgy.tables.model.state import LogEntry, TableEvent
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import is_silent
from theurgy.tables.transfer.markdown import as_line, as_paragraphs
from theurgy.tables.transfer.players import players

_PIECE = 64 * 1024

_Place = tuple[int, int]
"""A version, and an index among its events."""


class _Revisions:
    """A first pass over the log, backward, for what later entries take back or correct.

    It holds a byte for each version, and the place of each correction but not its text.
    """

    def __init__(self, log: LogReader, cached: CachedTable, actor: Actor) -> None:
        self._log, self._cached, self._actor = log, cached, actor
        self._undone = bytearray(cached.table.version + 1)
        self._amended_at: dict[_Place, _Place] = {}
        self._replaced: set[_Place] = set()
        unmatched: dict[str | None, _Place] = {}
        later_in_section: set[type] = set()
        for entry in yielding(log.entries_backward(cached)):
            for place, event in reversed(self.standing(entry)):
                if isinstance(event, ActionUndone):
                    self._undone[event.undone.version] = True
                if later := unmatched.pop(event.prose_key(), None):
                    self._amended_at[place] = later
                for key in event.amended_prose():
                    unmatched.setdefault(key, place)
                if event.chapter:
                    later_in_section.clear()
                elif event.is_replaceable:
                    if type(event) in later_in_section:
                        self._replaced.add(place)
                    later_in_section.add(type(event))

    def is_undone(self, version: int) -> bool:
        return bool(self._undone[version])

    def standing(self, entry: LogEntry) -> list[tuple[_Place, Event[Any]]]:
        """The entry's events that the seat may see, and that were not undone or replaced."""
        undone = self._undone[entry.version]
        return [
            ((entry.version, index), event)
            for index, event in enumerate(entry.events)
            if not is_hidden(self._actor, event)
            and (not undone or isinstance(event, TableEvent))
            and (entry.version, index) not in self._replaced
        ]

    def prose(self, place: _Place, event: Event[Any]) -> str:
        if place not in self._amended_at:
            return event.prose() or ""
        version, index = self._amended_at[place]
        (entry,) = self._log.entries(self._cached, version, version)
        return entry.events[index].amended_prose()[event.prose_key() or ""]


def transcript(log: LogReader, cached: CachedTable, actor: Actor) -> Iterator[bytes]:
    yield f"# {as_line(cached.table.name)}\n".encode()
    revisions = _Revisions(log, cached, actor)
    piece, size, in_list = [_opening(log, cached, revisions)], 0, False
    for entry in yielding(log.entries(cached, 1)):
        for place, event in revisions.standing(entry):
            if is_silent(event):
                continue
            if event.is_bookkeeping:
                block = _aside(event)
            else:
                block = _story(event, as_paragraphs(revisions.prose(place, event)))
            if block:
                is_item = block.startswith("- ")
                piece.append(f"{block}\n" if is_item and in_list else f"\n{block}\n")
                size, in_list = size + len(block), is_item
        if size > _PIECE:
            yield "".join(piece).encode()
            piece, size = [], 0
    yield "".join(piece).encode()


def _opening(log: LogReader, cached: CachedTable, revisions: _Revisions) -> str:
    """The players, and the notes that the table began with, which are a starter's premise."""
    game = cached.rulebook.game
    names = players(game, yielding(log.entries(cached, 1)), revisions.is_undone)
    opening = f"\nA game of *{game.title}*{as_line(f', with {names}.' if names else '.')}\n"
    (first,) = log.entries(cached, 1, 1)
    for _, event in revisions.standing(first):
        if isinstance(event, NotesEvent) and event.audience is None and (notes := event.prose()):
            opening += f"\n{_quoted(as_paragraphs(notes))}\n"
    return opening


def _quoted(prose: str) -> str:
    return "\n".join([f"> {each}" if each else ">" for each in prose.split("\n")])


def _aside(event: Event[Any]) -> str:
    """An edit is noted, as it explains why a name or a number differs from here on.

    One that only rewords a text is not: the story has the new words.
    """
    if isinstance(event, TableEvent | NotesEvent):
        return ""
    edits = len(getattr(event, "changed", None) or ()) or int(bool(getattr(event, "reason", None)))
    return f"*{as_line(f'({event.summary})')}*" if edits > len(event.amended_prose()) else ""


def _story(event: Event[Any], prose: str) -> str:
    if isinstance(event, Said):
        label = event.summary if event.audience else event.speaker
        return prose and f"**{as_line(f'{label}:')}** {prose}"
    line = as_line(headline(event))
    line = f"## {line}" if event.chapter else f"- {line}"
    if event.audience is not None:
        line += " *(secret)*"
    if not prose:
        return line
    quoted = _quoted(prose)
    return f"{line}\n\n{quoted}" if event.chapter else f"{line}\n{quoted}".replace("\n", "\n  ")
