"""A table's story as Markdown: what stands, with each text once and in its corrected form."""

from collections.abc import Iterator
from typing import Any

from theurgy.core.cooperative import yielding
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.talk import Said
from theurgy.tables.actions.undo import ActionUndone
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.model.state import LogEntry, TableEvent
from theurgy.tables.read.headline import headline
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.transfer.markdown import as_line, as_paragraphs

_PIECE = 64 * 1024


class _Revisions:
    """A first pass over the log, for what later entries take back or correct.

    It holds a byte for each version, and the place of each correction but not its text.
    """

    def __init__(self, log: LogReader, cached: CachedTable, actor: Actor) -> None:
        self._log, self._cached = log, cached
        self._undone = bytearray(cached.table.version + 1)
        self._amendments: dict[str | None, list[tuple[int, int]]] = {}
        for entry in yielding(log.entries(cached, 1)):
            for index, event in enumerate(entry.events):
                if isinstance(event, ActionUndone):
                    self._undone[event.undone.version] = True
                elif event.amends_prose and event.prose_key() and actor.sees(event.audience):
                    places = self._amendments.setdefault(event.prose_key(), [])
                    places.append((entry.version, index))

    def stands(self, version: int, event: Event[Any]) -> bool:
        return isinstance(event, TableEvent) or not self._undone[version]

    def prose(self, version: int, event: Event[Any]) -> str | None:
        for later, index in reversed(self._amendments.get(event.prose_key(), ())):
            if later > version:
                (entry,) = self._log.entries(self._cached, later, later)
                if self.stands(later, entry.events[index]):
                    return entry.events[index].prose()
        return event.prose()


def transcript(log: LogReader, cached: CachedTable, actor: Actor) -> Iterator[bytes]:
    yield _title(cached).encode()
    revisions = _Revisions(log, cached, actor)
    piece, size, in_list = [], 0, False
    for entry in yielding(log.entries(cached, 1)):
        for event in entry.events:
            if not (actor.sees(event.audience) and revisions.stands(entry.version, event)):
                continue
            if block := _block(cached, entry, event, revisions):
                is_item = block.startswith("- ")
                piece.append(f"{block}\n" if is_item and in_list else f"\n{block}\n")
                size, in_list = size + len(block), is_item
        if size > _PIECE:
            yield "".join(piece).encode()
            piece, size = [], 0
    yield "".join(piece).encode()


def _title(cached: CachedTable) -> str:
    seats = cached.table.roster.participants
    names = ", ".join([seat.name + " (GM)" * (seat.role == "gm") for seat in seats])
    game = cached.rulebook.game.title
    return f"# {as_line(cached.table.name)}\n\nA game of *{game}*, {as_line(f'with {names}.')}\n"


def _block(cached: CachedTable, entry: LogEntry, event: Event[Any], revisions: _Revisions) -> str:
    if event.is_bookkeeping or event.amends_prose:
        # The GM's corrections explain why a name or a number differs from here on.
        action = cached.rulebook.actions.get(entry.action)
        is_correction = action and action.group == "correction"
        if is_correction and not event.amends_prose and not isinstance(event, TableEvent):
            return f"*{as_line(f'({event.summary})')}*"
        return ""
    prose = as_paragraphs(revisions.prose(entry.version, event) or "")
    if isinstance(event, Said):
        label = event.summary if event.audience else event.speaker
        return prose and f"**{as_line(f'{label}:')}** {prose}"
    line = as_line(headline(event))
    line = f"## {line}" if event.chapter else f"- {line}"
    if event.audience is not None:
        line += " *(secret)*"
    quoted = "\n".join([f"> {each}" if each else ">" for each in prose.split("\n")])
    if not prose:
        return line
    return f"{line}\n\n{quoted}" if event.chapter else f"{line}\n{quoted}".replace("\n", "\n  ")
