"""Finding, adding and dropping the things of a state by their ids."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Protocol, TypeVar

from theurgy.core.problems import UnknownId
from theurgy.core.records import Id, asked, without

ChosenId = Annotated[
    Id | None,
    asked("Short name", "For commands and scripts.", blank="One is made up", rare=True),
]


class HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=HasId)


def look_up(things: Mapping[str, T], wanted: str, field: str, what: str) -> T:
    """What an input names, or the problem that says that it is not here."""
    try:
        return things[wanted]
    except KeyError:
        raise UnknownId(field, what, wanted, things) from None


def by_id(things: Iterable[N]) -> dict[str, N]:
    return {thing.id: thing for thing in things}


def dropping(things: Iterable[N], *gone_ids: str) -> tuple[N, ...]:
    return tuple(without(by_id(things), *gone_ids).values())


def adding(things: dict[str, T], new_id: str, thing: T) -> dict[str, T]:
    if new_id in things:
        raise ValueError(f"The id '{new_id}' is used twice.")
    return {**things, new_id: thing}
