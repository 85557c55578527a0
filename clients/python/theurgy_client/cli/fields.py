"""`name=value` words as a JSON body. The typed methods say which values are not text."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from theurgy_client.errors import TheurgyError
from theurgy_client.seat import AnySeat

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def action_body(seat: AnySeat, action: str, arguments: Iterable[str]) -> dict[str, object]:
    method = getattr(type(seat), action.replace("-", "_"), None)
    annotations = get_type_hints(method) if callable(method) else {}
    return parse_fields(arguments, {**annotations, "client_ref": str})


def parse_fields(
    arguments: Iterable[str], annotations: dict[str, Any] | None = None
) -> dict[str, object]:
    """A name alone is `true`. A value that does not fit goes as text, for the service to refuse."""
    body: dict[str, object] = {}
    for argument in arguments:
        name, equals, text = argument.partition("=")
        if not re.fullmatch(r"\w[\w-]*", name := name.strip()):
            raise TheurgyError(f"'{argument}' is not NAME=VALUE. For a JSON body, use --body.")
        if (name := name.replace("-", "_")) in body:
            raise TheurgyError(f"{name} is given twice. Write a list as {name}=a,b.")
        body[name] = _parse_value(text, (annotations or {}).get(name)) if equals else True
    return body


def _parse_value(text: str, annotation: Any) -> object:
    if get_origin(annotation) in (Union, UnionType):
        annotation = next(each for each in get_args(annotation) if each is not NoneType)
    if annotation is str or get_origin(annotation) is Literal:
        return text
    if get_origin(annotation) is Sequence and not text.lstrip().startswith("["):
        (item,) = get_args(annotation)
        if item not in (int, str):
            return _parse_value(f"[{text}]", None)
        parts = text.replace(",", " ").split() if item is int else text.split(",")
        return [_parse_value(part.strip(), item) for part in parts if part.strip()]
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return _BOOLEANS.get(text.strip().lower(), text)


def parse_numbers(text: str) -> object:
    """`2,3,4`, `2 3 4` or `[2, 3, 4]`."""
    return _parse_value(text, Sequence[int])
