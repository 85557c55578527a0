"""Reads a record's annotations into plain descriptions of its fields."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import inspect as types

from theurgy.core.records import Record

Kind = Literal["boolean", "integer", "number", "string", "word", "time", "list", "record"]


@dataclass(frozen=True)
class Shape:
    """A field's type. A `word` is a string from a fixed set."""

    kind: Kind
    description: str | None = None
    least: int | None = None
    """The bounds of a number, or of the length of a list or string."""
    most: int | None = None
    pattern: str | None = None
    limit: str | None = None
    """The name of the one of `Limits` that bounds a string's length."""
    words: tuple[str, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    item: "Shape | None" = None
    record: type[Record] | None = None


@dataclass(frozen=True)
class Field:
    name: str
    shape: Shape
    required: bool
    default: Any = None


@cache
def fields_of(record: type[Record]) -> tuple[Field, ...]:
    """A record's own fields, then those that it inherits."""
    info = types.type_info(record)
    assert isinstance(info, types.StructType)
    own = inspect.get_annotations(record)
    return tuple(
        Field(each.encode_name, _shape(each.type), each.required, _default(each))
        for each in sorted(info.fields, key=lambda each: each.name not in own)
    )


def records_in(roots: Iterable[type[Record]]) -> set[type[Record]]:
    """These records, and every record that is nested in one of them."""
    found, pending = set(), list(roots)
    while pending:
        if (record := pending.pop()) not in found:
            found.add(record)
            pending += filter(None, ((f.shape.item or f.shape).record for f in fields_of(record)))
    return found


def description_of(record: type[Record]) -> str:
    """A record's own docstring, with each paragraph on one line."""
    paragraphs = inspect.cleandoc(record.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _default(info: types.Field) -> Any:
    if info.default_factory is not msgspec.NODEFAULT:
        return info.default_factory()
    return None if info.default is msgspec.NODEFAULT else info.default


def _shape(info: types.Type) -> Shape:
    match info:
        case types.Metadata():
            inner = _shape(info.type)
            described = (info.extra_json_schema or {}).get("description", inner.description)
            return replace(inner, description=described, **(info.extra or {}))
        case types.UnionType():
            (present,) = (each for each in info.types if not isinstance(each, types.NoneType))
            return _shape(present)
        case types.BoolType():
            return Shape("boolean")
        case types.IntType():
            return Shape("integer")
        case types.FloatType():
            return Shape("number")
        case types.StrType():
            return Shape(
                "string", least=info.min_length, most=info.max_length, pattern=info.pattern
            )
        case types.LiteralType():
            return Shape("word", words=tuple(map(str, info.values)))
        case types.DateTimeType():
            return Shape("time")
        case types.VarTupleType() | types.ListType():
            item = _shape(info.item_type)
            return Shape("list", least=info.min_length, most=info.max_length, item=item)
        case types.StructType() if issubclass(info.cls, Record):
            return Shape("record", record=info.cls)
    raise TypeError(f"{info} cannot cross the API: generated clients would not understand it.")
