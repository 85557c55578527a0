"""How an action says what this seat could do with it now. These become `legal_actions`.

An offer promises that any choice of its required inputs, within their constraints, is accepted.
Where one input limits another, the action makes several offers: one for each God, say.
"""

from collections.abc import Iterable
from typing import Protocol, Self

from theurgy.core.records import Record, replace
from theurgy.games.contract.ids import HasId


class Choice(Record):
    """One value that an input may take."""

    value: str
    label: str
    help: str | None = None


class Named(HasId, Protocol):
    @property
    def name(self) -> str: ...


class Constraint(Record):
    """What one input may be at present. For a list, it applies to the items."""

    choices: tuple[Choice, ...] | None = None
    least: int | None = None
    most: int | None = None
    step: int | None = None
    initial: object = None
    """A scalar, or for a list or a group, whatever has the input's shape."""
    required: bool = False
    pinned: bool = False
    fixed: bool = False
    """Whether its one choice is what the offer is about, and so is part of the offer's key."""
    keyed: bool = False
    """Whether its first choice is part of the offer's key, as other offers have other choices."""
    label: str | None = None
    help: str | None = None
    blank: str | None = None

    @property
    def is_empty(self) -> bool:
        if self.least is not None and self.most is not None and self.most < self.least:
            return True
        return self.choices == ()


OMIT = Constraint(choices=())
"""An optional input that has no use now."""


def among(things: Iterable[Named]) -> Constraint:
    return Constraint(choices=tuple([Choice(value=each.id, label=each.name) for each in things]))


def one_of(choices: Iterable[tuple[str, str] | tuple[str, str, str | None]]) -> Constraint:
    """Each is a value and a label, and may have a help."""
    listed = [Choice(value=v, label=label, help=next(iter(h), None)) for v, label, *h in choices]
    return Constraint(choices=tuple(listed))


def only(thing: Named) -> Constraint:
    return fixed(thing.id, thing.name)


def fixed(value: str | bool, label: str) -> Constraint:
    text = value if isinstance(value, str) else str(value).lower()
    return Constraint(choices=(Choice(value=text, label=label),), required=True, fixed=True)


def between(least: int, most: int, *, step: int = 1, initial: int | None = None) -> Constraint:
    return Constraint(least=least, most=most, step=step, initial=initial)


def suggested(initial: str | int | bool) -> Constraint:
    return Constraint(initial=initial)


def worded(
    constraint: Constraint | None,
    *,
    label: str | None = None,
    help: str | None = None,
    blank: str | None = None,
) -> Constraint:
    """Other words than those that the input declares, for this offer."""
    return replace(constraint or Constraint(), label=label, help=help, blank=blank)


def required(constraint: Constraint | None = None) -> Constraint:
    """An input that the schema leaves optional, and this offer needs."""
    return replace(constraint or Constraint(), required=True)


class Offer:
    """One way to take an action now.

    Keywords constrain inputs by name, and `devotion__god_id` names a nested one. An offer with
    nothing to choose for a required input is dropped. An optional `…_id` or `…_ids` input is shown
    only if it is constrained. `awaited` marks a move that the table is waiting for.
    """

    __slots__ = ("awaited", "constraints", "is_filled_in", "key", "label", "verb", "way")

    def __init__(
        self, label: str | None = None, /, *, awaited: bool = False, **constraints: Constraint
    ) -> None:
        self.label = label
        self.awaited = awaited
        self.constraints = constraints
        self.is_filled_in = False
        self.key: str | None = None
        self.way: str | None = None
        self.verb: str | None = None

    def showing(self, **present: object) -> Self:
        """Start these inputs at their present values. `None` is no value."""
        self.is_filled_in = True
        for name, value in present.items():
            if value is not None:
                constraint = self.constraints.get(name) or Constraint()
                self.constraints[name] = replace(constraint, initial=value)
        return self

    def constrained(self, name: str, constraint: Constraint) -> "Offer":
        """A copy, with another constraint on one input."""
        copy = Offer(self.label, awaited=self.awaited, **self.constraints | {name: constraint})
        copy.is_filled_in = self.is_filled_in
        return copy.named(self.key, way=self.way, verb=self.verb)

    def named(
        self, key: str | None = None, *, way: str | None = None, verb: str | None = None
    ) -> Self:
        """Set it apart from the action's other offers: in its entry's key, and for a player."""
        self.key, self.way, self.verb = key, way, verb
        return self
