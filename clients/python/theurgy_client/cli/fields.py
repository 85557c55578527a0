"""`name=value` words."""

import json
import re
from collections.abc import Iterable

from theurgy_client.errors import TheurgyError

_BOOLEANS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


def form_values(arguments: Iterable[str]) -> dict[str, str | bool]:
    """As typed, for the service to read. A name alone is `True`, which only a boolean takes."""
    values: dict[str, str | bool] = {}
    for argument in arguments:
        name, equals, text = argument.partition("=")
        if not re.fullmatch(r"\w[\w-]*", name := name.strip()):
            raise TheurgyError(f"'{argument}' is not NAME=VALUE. For a JSON body, use --body.")
        if (name := name.replace("-", "_")) in values:
            raise TheurgyError(f"{name} is given twice. Write a list as {name}=a,b.")
        values[name] = text if equals else True
    return values


def parse_fields(arguments: Iterable[str]) -> dict[str, object]:
    """A new table's house rules. A create is not a move, so the service takes them only typed."""
    values = form_values(arguments)
    return {
        name: _as_json(each) if isinstance(each, str) else each for name, each in values.items()
    }


def parse_numbers(text: str) -> list[object]:
    """A new table's faces: `2,3,4`, `2 3 4` or `[2, 3, 4]`."""
    return [_as_json(word) for word in re.findall(r"[^\s,\[\]]+", text)]


def _as_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _BOOLEANS.get(text.strip().lower(), text)
