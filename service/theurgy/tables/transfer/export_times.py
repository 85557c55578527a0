"""An export's times as the service writes them, however another program has respelt them."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from theurgy.core.records import Record, replace
from theurgy.core.shapes import Shape, fields_of, records_in


def in_utc(value: Any) -> Any:
    """A time, or a record with every time in it, in UTC and whole seconds. Text is left alone."""
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(microsecond=0)
    if isinstance(value, tuple):
        return tuple(map(in_utc, value))
    if isinstance(value, Record) and (names := _fields_with_times(type(value))):
        return replace(value, **{name: in_utc(getattr(value, name)) for name in names})
    return value


@cache
def _fields_with_times(record: type[Record]) -> tuple[str, ...]:
    return tuple(field.name for field in fields_of(record) if _holds_a_time(field.shape))


def _holds_a_time(shape: Shape) -> bool:
    shape = shape.item or shape
    nested = records_in([shape.record]) if shape.record else ()
    shapes = (shape, *(field.shape for record in nested for field in fields_of(record)))
    return any((each.item or each).kind == "time" for each in shapes)
