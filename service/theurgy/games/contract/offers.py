"""How an action says what this seat could do with it now. These become `legal_actions`.

An offer promises that any choice of its required inputs, within their constraints, is accepted.
Where one input limits another, the action makes several offers: one for each God, say.
"""

from collections.abc import Iterable
from typing import Protocol

from theurgy.core.records import Record, replace
from theurgy.games.contract.ids import HasId


class Choice(Record):
    """One value that an input may take."""

    value: str
    label: str


class Named(HasId, Protocol):
    @property
    def name(self) -> str: ...


class Constraint(Record):
    """What one input may be at present. For a list, it applies to the items."""

    choices: tuple[Choice, ...] | None = None
    least: int | None = None
    most: int | None = None
    step: int | None = None
    initial: str | int | bool | None = None
    required: bool = False
    pinned: bool = False

    @property
    def is_empty(self) -> bool:
        if self.least is not None and self.most is not None and self.most < self.least:
            return True
        return self.choices == ()


OMIT = Constraint(choices=())
"""An optional input that has no use now."""


def among(things: Iterable[Named]) -> Constraint:
    return Constraint(choices=tuple([Choice(value=each.id, label=each.name) for each in things]))


def one_of(values_and_labels: Iterable[tuple[str, str]]) -> Constraint:
    choices = [Choice(value=value, label=label) for value, label in values_and_labels]
    return Constraint(choices=tuple(choices))


def only(thing: Named) -> Constraint:
    return Constraint(choices=(Choice(value=thing.id, label=thing.name),), required=True)


def between(least: int, most: int, *, step: int = 1, initial: int | None = None) -> Constraint:
    return Constraint(least=least, most=most, step=step, initial=initial)


def suggested(initial: str | int | bool) -> Constraint:
    return Constraint(initial=initial)


def required(constraint: Constraint | None = None) -> Constraint:
    """An input that the schema leaves optional, and this offer needs."""
    return replace(constraint or Constraint(), required=True)


class Offer:
    """One way to take an action now.

    Keywords constrain inputs by name, and `devotion__god_id` names a nested one. An offer with
    nothing to choose for a required input is dropped. An optional `…_id` or `…_ids` input is shown
    only if it is constrained. `awaited` marks a move that the table is waiting for.
    """

    __slots__ = ("awaited", "constraints", "label")

    def __init__(
        self, label: str | None = None, /, *, awaited: bool = False, **constraints: Constraint
    ) -> None:
        self.label = label
        self.awaited = awaited
        self.constraints = constraints
