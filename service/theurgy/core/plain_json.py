"""JSON as untyped dicts and lists."""

from typing import Any


def normalized(value: Any) -> Any:
    """A copy without the ways in which libraries respell JSON: null fields, and `3.0` for 3."""
    if type(value) is dict:
        return {name: normalized(each) for name, each in value.items() if each is not None}
    if type(value) is list:
        return [normalized(each) for each in value]
    return int(value) if type(value) is float and value.is_integer() else value
