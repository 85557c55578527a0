"""Players' text as Markdown that renders as the same text, escaped only where it has to be."""

import re
from itertools import groupby

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(
    r"""
      [`|]
    | \\(?=[!-/:-@\[-`{-~]|$)           # a backslash that would escape or break the line
    | (?<!\ )\* | \*(?!\ )              # emphasis
    | (?<![^\W_])_ | _(?![^\W_])
    | ~(?=[^~]*~) | (?<=~)~             # GitHub's strikethrough
    | \](?=[(:])                        # a link, an image or a link's definition
    | ^[>\[] | ^[-+](?=\ |$) | ^[-=](?=[-=\ ]*$) | ^\#(?=\#*(?:\ |$))
    | (?<=\ )\#(?=\#*$)                 # the end of a heading
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# Entities, not backslashes: what is pasted into a chat or a lax renderer must stay inert too.
_TAG_ENTITY_OR_MENTION = re.compile(r"<(?=[A-Za-z/!?])|&(?=#?\w+;)|@(?=\w)")
_ENTITIES = {"<": "&lt;", "&": "&amp;", "@": "&#64;"}


def as_line(text: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text).strip())
    line = _LIST_NUMBER.sub(r"\1\\\2", line)
    return _TAG_ENTITY_OR_MENTION.sub(lambda found: _ENTITIES[found[0]], line)


def as_paragraphs(text: str) -> str:
    """Blank lines part the paragraphs, and other line breaks are kept as hard breaks."""
    lines = groupby(map(as_line, text.splitlines()), key=bool)
    return "\n\n".join(["  \n".join(paragraph) for has_text, paragraph in lines if has_text])
