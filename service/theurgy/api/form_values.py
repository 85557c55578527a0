"""Gives the strings of a form or a query the types that their fields declare.

Nothing is refused here. What does not fit stays as it came, and validation says what is wrong.
"""

import json
import re
from collections.abc import Mapping

from theurgy.api.bodies import whole_number
from theurgy.api.schemas import body_fields
from theurgy.core.records import Record
from theurgy.core.shapes import Shape
from theurgy.core.text_matching import is_blank, match_key

_TRUE, _FALSE = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_BOOLEANS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
# "1.000" is not read as 1, since many people write a thousand so.
_INTEGER = re.compile(r"([-+]?\d+)(?:\.00?)?")
_LONGEST_WORD = 200


def typed_values(record: type[Record], values: Mapping[str, object]) -> dict[str, object]:
    shapes = {field.name: field.shape for field in body_fields(record)}
    return {
        name: _unless_blank(shapes[name], value) if name in shapes else value
        for name, value in values.items()
    }


def _unless_blank(shape: Shape, value: object) -> object:
    """A blank leaves its input out, unless that is a text which may be empty."""
    may_be_empty = shape.kind == "string" and shape.limit == "text_chars" and not shape.least
    if isinstance(value, str) and is_blank(value) and not may_be_empty:
        return None
    return typed(shape, value)


def typed(shape: Shape, value: object) -> object:
    """The members of a list or a group may be strings too, or have their types already."""
    if isinstance(value, str):
        value = _parsed(shape, value)
    if shape.item and isinstance(value, list):
        # One item too many is enough for validation to refuse the list.
        kept = value if shape.most is None else value[: shape.most + 1]
        return [typed(shape.item, each) for each in kept]
    if shape.record and isinstance(value, dict):
        return typed_values(shape.record, value)
    return value


def _parsed(shape: Shape, text: str) -> object:
    if shape.item:
        return _list(shape.item, text)
    if shape.kind in ("record", "map"):
        return _json(text, or_else=text)
    if shape.kind in ("integer", "boolean") and len(text) <= _LONGEST_WORD:
        word = match_key(text)
        if shape.kind == "boolean":
            return _BOOLEANS.get(word, text)
        return whole_number(found[1]) if (found := _INTEGER.fullmatch(word)) else text
    return text.strip() if shape.pattern else text


def _list(item: Shape, text: str) -> object:
    """JSON, or `2 5 6`, or `a, b`. Texts that hold commas go one to a line."""
    trimmed = text.strip()
    if trimmed.startswith("["):
        return _json(trimmed, or_else=text)
    if item.record:
        return _json(f"[{trimmed}]", or_else=text)
    if item.kind == "string" and not item.pattern:
        parts = trimmed.split("\n" if "\n" in trimmed else ",")
    else:
        parts = re.split(r"[\s,;\u3001\uff0c]+", trimmed)
    return [part.strip() for part in parts if part.strip()]


def _json(text: str, *, or_else: object) -> object:
    try:
        return json.loads(text, parse_int=whole_number)
    except (ValueError, RecursionError):
        return or_else
