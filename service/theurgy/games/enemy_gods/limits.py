"""Size limits, which keep one table's state small and so each of its actions fast."""

from collections.abc import Iterable, Sized
from typing import Annotated

from msgspec import Meta

from theurgy.core.limits import Limits
from theurgy.core.problems import Invalid, OverLimit, RepeatedId
from theurgy.core.records import Id, within
from theurgy.games.enemy_gods.sheets import Hero
from theurgy.games.enemy_gods.state import World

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


def require_room_for_curse(world: World, limits: Limits) -> None:
    if sum([len(hero.curses) for hero in world.living]) >= limits.curses:
        raise OverLimit("curses", limits.curses, "curses on the living")


def require_room_for_moment(world: World, limits: Limits) -> None:
    if len(world.moments) >= limits.items:
        raise OverLimit("items", limits.items, "Moments at a table")
    if len(world.unpaid_moments) >= limits.unpaid_moments:
        raise OverLimit("unpaid_moments", limits.unpaid_moments, "Moments that have yet to pay")
    require_room_in_payout(world, limits)


def require_room_in_payout(world: World, limits: Limits) -> None:
    """The Moment that passes the limit is the last, so any roll that is offered can be marked."""
    if sum([moment.value for moment in world.unpaid_moments]) >= limits.payout_dice:
        raise OverLimit("payout_dice", limits.payout_dice, "dice that Moments have yet to pay")


def require_distinct(ids: Iterable[str], field: str) -> None:
    seen: set[str] = set()
    for each in ids:
        if each in seen:
            raise RepeatedId(field, each)
        seen.add(each)
