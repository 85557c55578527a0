"""An event's summary, for a reader who is also shown its prose and for one who is not."""

import re
from typing import Any

from theurgy.games.contract.changes import as_sentences
from theurgy.games.contract.events import Event

_SPACING = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LONGEST_QUOTE = 140


def headline(event: Event[Any]) -> str:
    """The summary without the start of the prose, which some summaries end by quoting."""
    # An event with no prose may still quote a text that an earlier event gave in full.
    prose = event.prose() or getattr(event, "text", None) or ""
    if not prose or ": " not in event.summary:
        return event.summary
    if event.summary.endswith(f": {prose}") and not prose.isspace():
        return event.summary[: -len(prose) - 2]
    summary, line = event.summary, _SPACING.sub(" ", prose).strip()
    for colon in re.finditer(": ", summary) if line else ():
        quoted = _SPACING.sub(" ", summary[colon.end() :]).strip()
        if quoted == line or (quoted.endswith("…") and line.startswith(quoted[:-1].rstrip())):
            return summary[: colon.start()]
    return summary


def derived_edits(event: Event[Any]) -> tuple[str, ...] | None:
    """An edit's sentences are stored only where they name something, which takes the state."""
    changed = getattr(event, "changed", None)
    return (
        as_sentences(changed, {}, event.field_labels) if changed and event.edits is None else None
    )


def one_line(event: Event[Any]) -> str:
    """The summary with the start of the prose, which some summaries leave out."""
    line = _SPACING.sub(" ", event.prose() or "").strip()
    if not line or headline(event) != event.summary:
        return event.summary
    return f"{event.summary}: {line[:_LONGEST_QUOTE]}{'…' * (len(line) > _LONGEST_QUOTE)}"
