"""Pins: optional inputs by which an answer names the open thing that it is for, such as a contest.

An offer fills a pin in, and the action is refused once something else is open in its place.
"""

from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, about
from theurgy.games.contract.offers import OMIT, Choice, Constraint

PinnedId = Annotated[
    Id | None, about("If given, the action is refused unless this is the one that is open.")
]
OpenId = Annotated[Id | None, about("By which an answer names it. Absent if 0.1.0 opened it.")]
InstanceId = Annotated[
    Id | None,
    about("Present if its `id` was chosen. That id can be used again later, and this one cannot."),
]


def pin(value: str | int | None, label: str = "") -> Constraint:
    if value is None:
        return OMIT
    if isinstance(value, int):
        return Constraint(least=value, most=value, initial=value, required=True, pinned=True)
    choices = (Choice(value=value, label=label),)
    return Constraint(choices=choices, initial=value, required=True, pinned=True)


def require_pinned(rule: str | None, what: str, named: object, is_open: object) -> None:
    if named not in (None, is_open):
        detail = f"The {what} that this move was for is no longer open. Look at the table again."
        raise Refusal(rule, "no_longer_open", detail)


def instance_id(kind: str, own_id: str, version: int) -> str | None:
    """None for an id that the service made, which never recurs."""
    made = f"{kind}-{version}"
    return None if own_id == made else made
