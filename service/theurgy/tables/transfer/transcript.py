"""A table's story as Markdown, in which whatever a player wrote stays text."""

import re
from collections.abc import Iterator

from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.seeds import SeedCommitted
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import redacted

_MARKUP = re.compile(r"[\\`*_\[\]#|~!$]|^[-+=]|(?<=\d)[.)](?= |$)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})
_PIECE = 64 * 1024


def transcript(log: LogReader, cached: CachedTable, actor: Actor) -> Iterator[bytes]:
    piece = [f"# {_as_text(cached.table.name)}\n\nA game of *{cached.rulebook.game.title}*.\n\n"]
    size = 0
    for entry in log.entries(cached, 1):
        for _, event in redacted(actor, entry):
            if isinstance(event, SeedCommitted):
                continue
            summary = _as_text(event.summary)
            text = f"\n## {summary}\n\n" if event.chapter else f"- {summary}\n"
            if prose := (event.prose() or "").strip():
                quoted = "".join(f"  > {_as_text(line)}  \n" for line in prose.splitlines())
                text += f"\n{quoted}\n"
            piece.append(text)
            size += len(text)
        if size > _PIECE:
            yield "".join(piece).encode()
            piece, size = [], 0
    yield "".join(piece).encode()


def _as_text(line: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", line).strip()).translate(_ENTITIES)
