"""Pins: optional inputs by which an answer names the open thing that it is for, such as a contest.

An offer fills a pin in, and the action is refused once something else is open in its place.
"""

from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, about, asked
from theurgy.games.contract.offers import Choice, Constraint

PinnedId = Annotated[
    Id | None,
    about("If given, the action is refused unless this is the one that is open."),
    asked("What this answers"),
]
OpenId = Annotated[Id, about("By which an answer names it.")]
InstanceId = Annotated[
    Id, about("By which an answer names it. Its `id` can be chosen again later, and this cannot.")
]


def pin(value: str | int, label: str = "") -> Constraint:
    if isinstance(value, int):
        return Constraint(least=value, most=value, initial=value, required=True, pinned=True)
    choices = (Choice(value=value, label=label),)
    return Constraint(choices=choices, initial=value, required=True, pinned=True)


def require_pinned(rule: str | None, what: str, named: object, is_open: object) -> None:
    if named not in (None, is_open):
        detail = f"The {what} that this move was for is no longer open. Look at the table again."
        raise Refusal(rule, "no_longer_open", detail)


def instance_id(kind: str, version: int) -> str:
    return f"{kind}-{version}"
