"""Answers and problems as a client would have them, had they come in a response."""

from collections.abc import Callable
from typing import Any

import msgspec

from theurgy.api.responses import problem_json, status_of
from theurgy.core.problems import Problem

MakeError = Callable[[int, dict[str, Any]], Exception]
"""The caller's exception for a problem, from the status and JSON that its response would have."""

encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder().decode


def plain(value: object) -> Any:
    """Through JSON, which makes tuples lists as a response does, and `to_builtins` does not."""
    return decode(encode(value))


def error_for(problem: Problem, make_error: MakeError) -> Exception:
    status = status_of(problem)
    return make_error(status, decode(problem_json(problem, status)))
