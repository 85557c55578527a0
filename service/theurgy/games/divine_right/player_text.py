"""What players write, and how a summary quotes it."""

from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import BadField
from theurgy.core.records import Text
from theurgy.core.text_matching import is_blank

Statement = Annotated[Text, Meta(min_length=1)]
"""A text that must say something."""

EXCERPT_CHARS = 120


def require_words(field: str, text: str, rule: str) -> None:
    if is_blank(text):
        raise BadField(field, "Write something here: it cannot be blank.", rule=rule)


def excerpt(text: str) -> str:
    """The start of a text, on one line."""
    line = " ".join(text.split())
    return line if len(line) <= EXCERPT_CHARS else line[: EXCERPT_CHARS - 1].rstrip() + "…"


def quoting(summary: str, text: str) -> str:
    return summary if is_blank(text) else f"{summary}: {excerpt(text)}"
