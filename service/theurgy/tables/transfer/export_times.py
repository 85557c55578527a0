"""An export's times as the service writes them, however another program has respelt them."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec

from theurgy.core.records import Record
from theurgy.core.shapes import fields_of
from theurgy.tables.read.redaction import Envelope
from theurgy.tables.rulebook import Rulebook

Path = tuple[str, ...]


@cache
def time_paths(rulebook: Rulebook) -> frozenset[Path]:
    """Where an event can have a time. Anywhere else, what looks like one is a player's text."""
    records: list[type[Record]] = [Envelope, *rulebook.events]
    return frozenset(path for each in records for path in _times_in(each))


def put_in_utc(holder: Any, path: Path) -> None:
    """Raises `ValueError` if what is there is no time with a zone."""
    name, below = path[0], path[1:]
    if isinstance(holder, list):
        for each in holder:
            put_in_utc(each, path)
    elif isinstance(holder, dict) and name in holder:
        if below:
            put_in_utc(holder[name], below)
            return
        time = msgspec.convert(holder[name], datetime)
        if time.tzinfo is None or not 2000 <= time.year < 9999:
            raise ValueError("This time has no zone, or is out of range")
        holder[name] = msgspec.to_builtins(time.astimezone(UTC).replace(microsecond=0))


def _times_in(record: type[Record]) -> Iterator[Path]:
    for field in fields_of(record):
        shape = field.shape.item or field.shape
        if shape.kind == "time":
            yield (field.name,)
        elif shape.record:
            yield from ((field.name, *below) for below in _times_in(shape.record))
