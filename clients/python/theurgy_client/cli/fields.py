"""`name=value` words as a JSON body. The typed methods say which values are not text."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from theurgy_client.errors import TheurgyError
from theurgy_client.seat import AnySeat

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def action_body(seat: AnySeat, action: str, words: Iterable[str]) -> dict[str, object]:
    method = getattr(type(seat), action.replace("-", "_"), None)
    kinds = get_type_hints(method) if callable(method) else {}
    return body_of(words, {**kinds, "client_ref": str})


def body_of(words: Iterable[str], kinds: dict[str, Any] | None = None) -> dict[str, object]:
    """A name alone is `true`. A value that does not fit goes as text, for the service to refuse."""
    body: dict[str, object] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not re.fullmatch(r"\w[\w-]*", name := name.strip()):
            raise TheurgyError(f"'{word}' is not NAME=VALUE. For a JSON body, use --body.")
        if (name := name.replace("-", "_")) in body:
            raise TheurgyError(f"{name} is given twice. Write a list as {name}=a,b.")
        body[name] = _value(text, (kinds or {}).get(name)) if equals else True
    return body


def _value(text: str, kind: Any) -> object:
    if get_origin(kind) in (Union, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    if kind is str or get_origin(kind) is Literal:
        return text
    if get_origin(kind) is Sequence and not text.lstrip().startswith("["):
        (item,) = get_args(kind)
        if item not in (int, str):
            return _value(f"[{text}]", None)
        parts = text.replace(",", " ").split() if item is int else text.split(",")
        return [_value(part.strip(), item) for part in parts if part.strip()]
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return _SWITCHES.get(text.strip().lower(), text)


def numbers(text: str) -> object:
    """`2,3,4`, `2 3 4` or `[2, 3, 4]`."""
    return _value(text, Sequence[int])
