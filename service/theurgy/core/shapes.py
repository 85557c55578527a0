"""Reads a record's annotations into plain descriptions of its fields."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import structs

from theurgy.core.records import Record

Kind = Literal["boolean", "integer", "number", "string", "word", "time", "list", "record", "map"]


@dataclass(frozen=True)
class Shape:
    """A field's type. A `word` is a string from a fixed set, and a `map` has strings by name."""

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
    declared_order: tuple[str, ...] = ()
    """The `words`, as a form lists them. From here on, see `asked` and `labelled`."""
    labels: dict[str, str] = field(default_factory=dict)
    label: str | None = None
    help: str | None = None
    blank: str | None = None
    item_label: str | None = None
    rare: bool | None = None
    is_asked: bool = True

    @property
    def wire_type(self) -> str:
        """The type as a generated client sees it, with no bounds, words or description."""
        if self.item:
            return f"list of {self.item.wire_type}"
        if self.record:
            return self.record.__name__
        return "string" if self.kind == "word" else self.kind


_SCALARS = {
    bool: Shape("boolean"),
    int: Shape("integer"),
    float: Shape("number"),
    str: Shape("string"),
    datetime: Shape("time"),
    dict[str, str]: Shape("map"),
}


@dataclass(frozen=True)
class Field:
    name: str
    shape: Shape
    required: bool
    default: Any = None


@cache
def fields_of(record: type[Record]) -> tuple[Field, ...]:
    """A record's own fields, then those that it inherits."""
    own = inspect.get_annotations(record)
    fields = []
    for each in sorted(structs.fields(record), key=lambda each: each.name not in own):
        try:
            shape = _shape(each.type)
        except TypeError as error:
            raise TypeError(f"{record.__name__}.{each.name}: {error}") from None
        fields.append(Field(each.encode_name, shape, each.required, _default(each)))
    return tuple(fields)


def records_in(roots: Iterable[type[Record]]) -> set[type[Record]]:
    """These records, and every record that is nested in one of them."""
    found, pending = set(), list(roots)
    while pending:
        if (record := pending.pop()) not in found:
            found.add(record)
            pending += filter(None, ((f.shape.item or f.shape).record for f in fields_of(record)))
    return found


def require_no_defaults(record: type[Record]) -> None:
    """For a response, which leaves out a field at its default: clients could not know its value."""
    for each in fields_of(record):
        if each.default is not None and record.__struct_config__.omit_defaults:
            raise TypeError(
                f"{record.__name__}.{each.name} is in a response, so its only default can be None."
            )


def description_of(record: type[Record]) -> str:
    """A record's own docstring, with each paragraph on one line."""
    paragraphs = inspect.cleandoc(record.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _default(info: structs.FieldInfo) -> Any:
    if info.default_factory is not msgspec.NODEFAULT:
        return info.default_factory()
    return None if info.default is msgspec.NODEFAULT else info.default


@cache
def _shape(annotation: Any) -> Shape:
    # msgspec.inspect would read every nested record again for each field that holds it. That is
    # much slower, and each game's records are read at start-up.
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        metas = (each for each in arguments if isinstance(each, msgspec.Meta))
        return reduce(_with_meta, metas, _shape(arguments[0]))
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return _shape(next(each for each in arguments if each is not NoneType))
    if origin is Literal and all(isinstance(each, str) for each in arguments):
        return Shape("word", words=tuple(sorted(arguments)), declared_order=arguments)
    if (origin is list and arguments) or (origin is tuple and arguments[1:] == (...,)):
        return Shape("list", item=_shape(arguments[0]))
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return Shape("record", record=annotation)
    raise TypeError(
        f"{annotation} cannot cross the API. Use a bool, int, float, str, datetime, Literal of "
        "strings, dict[str, str] or Record, a tuple[X, ...] of one of those, or X | None."
    )


def _with_meta(shape: Shape, meta: msgspec.Meta) -> Shape:
    stated: dict[str, Any] = {
        "description": meta.description,
        "least": meta.min_length,
        "most": meta.max_length,
        "pattern": meta.pattern,
        **(meta.extra or {}),
    }
    return replace(shape, **{name: value for name, value in stated.items() if value is not None})
