"""marshmallow fields that take input as people send it, and refuse what only looks right."""

import math
import re
from typing import Any

from marshmallow import ValidationError, fields

from theurgy.core.limits import Limits
from theurgy.core.problems import did_you_mean, over_limit
from theurgy.core.shapes import Shape

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def described(value: object) -> str:
    """A wrong value, in words that are safe to echo."""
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


class ShapedField(fields.Field[Any]):
    def __init__(self, shape: Shape, limits: Limits, **options: Any) -> None:
        super().__init__(**options)
        self.shape = shape
        self.limits = limits

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return self.read(value)

    def read(self, value: object) -> object:
        raise NotImplementedError


class Boolean(ShapedField):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(f"Must be true or false, not {described(value)}.")
        return value


class Whole(ShapedField):
    def read(self, value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise ValidationError(f"Must be a whole number, not {described(value)}.")
        least, most = self.shape.least, self.shape.most
        if least is not None and value < least:
            raise ValidationError(f"Must be at least {least:,}.")
        if most is not None and value > most:
            raise ValidationError(f"Must be at most {most:,}.")
        return value


class String(ShapedField):
    def read(self, value: object) -> str:
        shape = self.shape
        if not isinstance(value, str):
            raise ValidationError(f"Must be text, not {described(value)}.")
        if shape.pattern and not re.fullmatch(shape.pattern, value):
            raise ValidationError("An id is 1 to 64 letters, digits, '_' or '-'.")
        if shape.limit and len(value) > (most := getattr(self.limits, shape.limit)):
            raise ValidationError(over_limit(shape.limit, most, "characters"))
        if shape.most is not None and len(value) > shape.most:
            raise ValidationError(f"Must be at most {shape.most:,} characters.")
        if (shape.limit == "name_chars" or shape.least) and not value.strip():
            raise ValidationError("Must not be blank.")
        if bad := _UNSTORABLE.search(value):
            what = "a NUL" if bad[0] == "\x00" else "a lone surrogate, half of a character"
            raise ValidationError(f"Holds {what}, at position {bad.start()}. Remove it.")
        return value


class Word(ShapedField):
    def read(self, value: object) -> str:
        words = self.shape.words
        hint = ""
        if isinstance(value, str):
            word = value.strip().lower()
            word = self.shape.aliases.get(word, word)
            if word in words:
                return word
            hint = did_you_mean(word, words)
        raise ValidationError(f"Must be one of {', '.join(words)}; not {described(value)}.{hint}")


class Items(fields.Field[tuple[Any, ...]]):
    """A list. It stops at its first bad item, so that an error is never larger than its cause."""

    def __init__(self, shape: Shape, item: fields.Field[Any], **options: Any) -> None:
        super().__init__(**options)
        self.shape = shape
        self.item = item

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise ValidationError(f"Must be a list, not {described(value)}.")
        if self.shape.least is not None and len(value) < self.shape.least:
            raise ValidationError(f"Must have at least {self.shape.least:,} items.")
        if self.shape.most is not None and len(value) > self.shape.most:
            raise ValidationError(f"Must have at most {self.shape.most:,} items.")
        items = []
        for index, each in enumerate(value):
            try:
                items.append(self.item.deserialize(each))
            except ValidationError as error:
                raise ValidationError({str(index): error.messages}) from None
        return tuple(items)
