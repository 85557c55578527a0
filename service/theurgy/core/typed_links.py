"""The web addresses in what a player wrote, which Markdown must not escape."""

import re

_ADDRESS = re.compile(
    r"(?<![a-z0-9])(?:https?://|www\.)\w[^\s<>\"\u201c\u201d\u3001-\u3011\uff01-\uff1f]*",
    re.IGNORECASE,
)
_SENTENCE_MARKS = ".,:;!?'*`|\u2019\u2026\u00bb"
_OPENERS = {")": "(", "]": "["}


def split_at_links(line: str) -> list[str]:
    """Words and links in turn, starting and ending with words, which may be empty."""
    parts, done = [], 0
    for found in _ADDRESS.finditer(line):
        link = _without_the_sentence(found[0])
        parts += [line[done : found.start()], link]
        done = found.start() + len(link)
    return [*parts, line[done:]]


def _without_the_sentence(link: str) -> str:
    """Closing punctuation is the sentence's, and so is a bracket that the link did not open."""
    unopened = {end: link.count(end) - link.count(start) for end, start in _OPENERS.items()}
    length = len(link)
    while (last := link[length - 1]) in _SENTENCE_MARKS or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        length -= 1
    return link[:length]
