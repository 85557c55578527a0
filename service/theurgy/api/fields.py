"""Deserializers for marshmallow's fields: lenient about spelling, strict about type."""

import math
import re
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from theurgy.core.limits import Limits
from theurgy.core.problems import did_you_mean, over_limit
from theurgy.core.shapes import Shape
from theurgy.core.text_matching import is_blank, match_key

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LONGEST_WORD = 200
_MAP_KEY = Shape("string", limit="name_chars")


def described(value: object) -> str:
    """Describes an invalid value in words that are safe to echo."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case str():
            return f"the text {value[:40]!a}"
        case list():
            return "a list"
        case dict():
            return "an object"
        case float() if not math.isfinite(value):
            return "NaN" if math.isnan(value) else "an infinite or enormous number"
    return str(value)


def boolean(shape: Shape, limits: Limits, value: object) -> bool:
    if not isinstance(value, bool):
        raise ValidationError(f"Must be true or false, not {described(value)}.")
    return value


def integer(shape: Shape, limits: Limits, value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise ValidationError(f"Must be a whole number, not {described(value)}.")
    least, most = shape.least, shape.most
    if least is not None and value < least:
        raise ValidationError(f"Must be at least {least:,}.")
    if most is not None and value > most:
        raise ValidationError(f"Must be at most {most:,}.")
    return value


def string(shape: Shape, limits: Limits, value: object) -> str:
    if not isinstance(value, str):
        raise ValidationError(f"Must be text, not {described(value)}.")
    if shape.pattern and not re.fullmatch(shape.pattern, value):
        raise ValidationError("An id is 1 to 64 letters, digits, '_' or '-'.")
    if shape.limit and len(value) > (most := getattr(limits, shape.limit)):
        raise ValidationError(over_limit(shape.limit, most, "characters"))
    if shape.most is not None and len(value) > shape.most:
        raise ValidationError(f"Must be at most {shape.most:,} characters.")
    if bad := _UNSTORABLE.search(value):
        what = "a NUL" if bad[0] == "\x00" else "a lone surrogate, half of a character"
        raise ValidationError(f"Holds {what}, at position {bad.start()}. Remove it.")
    if (shape.limit == "name_chars" or shape.least) and is_blank(value):
        raise ValidationError("Must not be blank.")
    return value


def word(shape: Shape, limits: Limits, value: object) -> str:
    words = shape.words
    hint = ""
    if isinstance(value, str):
        cleaned = value if value in words else match_key(value.strip()[:_LONGEST_WORD])
        cleaned = shape.aliases.get(cleaned, cleaned)
        if cleaned in words:
            return cleaned
        hint = did_you_mean(cleaned, words)
    raise ValidationError(f"Must be one of {', '.join(words)}; not {described(value)}.{hint}")


def string_map(shape: Shape, limits: Limits, value: object) -> dict[str, str]:
    """A null value is the empty string. It stops at the first bad entry."""
    if not isinstance(value, dict):
        raise ValidationError(f"Must be a JSON object of strings, not {described(value)}.")
    loaded = {}
    for key, each in value.items():
        try:
            string(_MAP_KEY, limits, key)
        except ValidationError as error:
            raise ValidationError(f"The key {key[:40]!a} is refused. {error}") from None
        try:
            loaded[key] = "" if each is None else string(shape, limits, each)
        except ValidationError as error:
            raise ValidationError({key: error.messages}) from None
    return loaded


def items(shape: Shape, item: Field[Any], value: object) -> tuple[Any, ...]:
    """Stops at the first bad item, so that an error is never larger than its cause."""
    if not isinstance(value, list):
        raise ValidationError(f"Must be a list, not {described(value)}.")
    if shape.least is not None and len(value) < shape.least:
        raise ValidationError(f"Must have at least {_items(shape.least)}.")
    if shape.most is not None and len(value) > shape.most:
        raise ValidationError(f"Must have at most {_items(shape.most)}.")
    loaded = []
    for index, each in enumerate(value):
        try:
            loaded.append(item.deserialize(each))
        except ValidationError as error:
            raise ValidationError({str(index): error.messages}) from None
    return tuple(loaded)


def _items(count: int) -> str:
    return "1 item" if count == 1 else f"{count:,} items"
