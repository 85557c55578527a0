"""Players' text as Markdown that renders as the same text, in CommonMark and on GitHub."""

import re
from itertools import groupby

from theurgy.core.typed_links import split_at_links

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LINK = "\0"
"""Stands for a link while the words round it are escaped."""
_MARKUP = re.compile(
    r"""
      [`|]
    | \\(?=[!-/:-@\[-`{-~\0]|$)         # a backslash that would escape or break the line
    | (?<!\ )\* | \*(?!\ )              # emphasis
    | (?<![^\W_])_ | _(?![^\W_])
    | (?<=\S)~                          # the end of GitHub's strikethrough
    | :(?=//) | (?<=www)\.              # GitHub would link it, with any backslash that follows
    | !(?=\0)                           # would make the link an image
    | ^:(?=-+:?$) | ^-(?=-*:$)          # the rule under the head of GitHub's table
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
_DECODED_IN_AUTOLINK = re.compile(r"&#?\w+;|%")
_MARKUP_IN_LINK = re.compile(r"[\\`*_~|\[\]()]")


def as_line(text: str) -> str:
    parts = split_at_links(_CONTROL.sub(" ", text).strip())
    parts[::2] = _escaped(_LINK.join(parts[::2])).split(_LINK)
    parts[1::2] = map(_as_link, parts[1::2])
    return "".join(parts)


def _as_link(link: str) -> str:
    """GitHub takes a bare address as it stands, and CommonMark reads markup in it."""
    scheme = "http://" * (link[0] in "wW")
    if not scheme and not _DECODED_IN_AUTOLINK.search(link):
        return f"<{link}>"
    exact = _MARKUP_IN_LINK.sub(r"\\\g<0>", link).replace("&", "&amp;")
    return f"[{exact}]({scheme}{exact})"


def _escaped(words: str) -> str:
    line = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))
    return _TAG_ENTITY_OR_MENTION.sub(lambda found: _ENTITIES[found[0]], line)


def as_paragraphs(text: str) -> str:
    """Blank lines part the paragraphs, and other line breaks are kept as hard breaks."""
    lines = groupby(map(as_line, text.splitlines()), key=bool)
    return "\n\n".join(["  \n".join(paragraph) for has_text, paragraph in lines if has_text])
