"""An action's events as lines for people to read, cut to fit a receiver's limit."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from theurgy.games.contract.events import Event, counted
from theurgy.tables.model.headline import headline

_SHORTEST_CUT = 200
_ROOM_FOR_OPTIONS = 1200
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Style(NamedTuple):
    """How one kind of receiver counts a message's length, and writes a text and a time."""

    encoding: str
    unit_bytes: int
    as_text: Callable[[str], str]
    as_time: Callable[[datetime], str]
    without_broken_markup: Callable[[str], str] = str

    def length(self, text: str) -> int:
        return len(text.encode(self.encoding)) // self.unit_bytes

    def cut(self, text: str, most: int) -> str:
        if self.length(text) <= most:
            return text
        kept = text.encode(self.encoding)[: (most - self.length("…")) * self.unit_bytes]
        return self.without_broken_markup(kept.decode(self.encoding, "ignore")) + "…"


def on_one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()


def laid_out(events: Sequence[Event[Any]], style: Style, most: int) -> str:
    """If it is too long, the longest texts are cut, and then the events in the middle left out."""
    told: set[str] = set()
    blocks = [_parts(event, style, told) for event in events]
    parts = [part for block in _without_the_middle(blocks, style, most) for part in block]
    # The largest length that all the longer parts can share.
    room, lengths = most - (len(parts) - 1), sorted(map(style.length, parts))
    while lengths and lengths[0] * len(lengths) <= room:
        room -= lengths.pop(0)
    share = room // len(lengths) if lengths else most
    return "\n".join([style.cut(part, share) for part in parts])


def _parts(event: Event[Any], style: Style, told: set[str]) -> list[str]:
    parts = [style.as_text(headline(event))]
    if (roll := getattr(event, "roll", None)) and roll.dice:
        parts[0] += f" 🎲 {' '.join(map(str, roll.faces))}"
    if (prose := (event.prose() or "").strip()) and prose not in told:
        told.add(prose)
        parts.append("\n".join([f"> {style.as_text(line)}" for line in prose.splitlines()]))
    if options := event.answers_offered():
        each = _ROOM_FOR_OPTIONS // len(options)
        parts.append("Options: " + " / ".join([style.cut(style.as_text(o), each) for o in options]))
    if due := event.answers_due():
        parts.append(f"Closes {style.as_time(due)}")
    return parts


def _without_the_middle(blocks: list[list[str]], style: Style, most: int) -> list[list[str]]:
    """An action's first events say what was tried, and its last how that came out."""
    sizes = [sum(min(style.length(part), _SHORTEST_CUT) + 1 for part in each) for each in blocks]
    if sum(sizes) <= most or len(blocks) <= 2:
        return blocks
    first, last = 1, len(blocks) - 1
    room = most - sizes[0] - sizes[-1] - len(f"({len(blocks)} more events)")
    while first < last:
        from_the_end = len(blocks) - last <= first
        if (room := room - sizes[last - 1 if from_the_end else first]) < 0:
            break
        first, last = (first, last - 1) if from_the_end else (first + 1, last)
    return [*blocks[:first], [f"({counted(last - first, 'more event')})"], *blocks[last:]]
