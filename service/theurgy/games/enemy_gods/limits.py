"""Size limits, which keep one table's state small and so each of its actions fast."""

from collections.abc import Iterable, Sized
from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import Invalid, RepeatedId
from theurgy.core.records import Id, within
from theurgy.games.enemy_gods.sheets import Hero

MOST_PLACES = 1_000
SHEET_LINES = 200
"""A sheet with this many Wounds, fires, poisons or Advantages takes no more of that kind."""

Rank = Annotated[int, within(0, 1_000)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=1_000)]


def has_room(lines: Sized) -> bool:
    return len(lines) < SHEET_LINES


def require_room(hero: Hero, lines: Sized, what: str) -> None:
    if not has_room(lines):
        detail = f"{hero.name}'s sheet is full at {SHEET_LINES} {what}. Remove some first."
        raise Invalid("over_limit", detail)


def require_distinct(ids: Iterable[str], field: str) -> None:
    seen: set[str] = set()
    for each in ids:
        if each in seen:
            raise RepeatedId(field, each)
        seen.add(each)
