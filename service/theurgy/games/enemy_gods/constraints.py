"""Constraints and groupings that several actions' offers share."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from theurgy.games.contract.offers import Constraint, between, required
from theurgy.games.enemy_gods.gods.divinity import MOST_SPENT
from theurgy.games.enemy_gods.sheets import God

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def alike(things: Iterable[T], key: Callable[[T], K]) -> Iterable[tuple[K, list[T]]]:
    """Group things that can share one offer, which keeps a large table's view small."""
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups.items()


def spendable(god: God, price: int, most_units: int, *, fee: int = 0) -> Constraint:
    """The whole units that a God can afford, on top of a fee."""
    return _units(price, min(min(god.divinity.total - fee, MOST_SPENT) // price, most_units))


@lru_cache(maxsize=1024)
def _units(price: int, units: int) -> Constraint:
    return required(between(price, units * price, step=price, initial=price))
