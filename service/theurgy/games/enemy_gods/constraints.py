"""Constraints and groupings that several actions' offers share."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from theurgy.core.records import replace
from theurgy.games.contract.offers import Constraint, Named, among, between, required
from theurgy.games.enemy_gods.gods.divinity import MOST_SPENT
from theurgy.games.enemy_gods.sheets import God, Hero

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def alike(things: Iterable[T], key: Callable[[T], K]) -> Iterable[tuple[K, list[T]]]:
    """Group things that can share one offer, which keeps a large table's view small."""
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups.items()


def any_of(group: Iterable[Named]) -> Constraint:
    """One of a group that shares an offer. The first gives the offer its key."""
    return replace(among(group), required=True, keyed=True)


def by_most_spent(
    things: Iterable[T], spends: Callable[[T], Constraint]
) -> Iterator[tuple[Constraint, list[T], str | None]]:
    """Group by what can be spent, with a key for each group that the pool's limit holds lower."""
    groups = [group for group in alike(things, spends) if not group[0].is_empty]
    most = max((spend.most or 0 for spend, _ in groups), default=0)
    for spend, sharing in groups:
        yield spend, sharing, None if spend.most == most else f"up-to-{spend.most}"


def paired(
    gods: Sequence[God], heroes: Sequence[Hero], can_act: Callable[[God, Hero], bool]
) -> tuple[list[God], list[Hero]]:
    """The Gods who can act on someone, and those whom one can. Each stops at its first match."""
    able = [god for god in gods if any(can_act(god, hero) for hero in heroes)]
    if len(able) == 1:
        return able, [hero for hero in heroes if can_act(able[0], hero)]
    return able, [hero for hero in heroes if any(can_act(god, hero) for god in able)]


def able_to_pay(gods: Iterable[God], price: int, *, fee: int = 0) -> list[God]:
    return [god for god in gods if not spendable(god, price, 1, fee=fee).is_empty]


def units_within(room: int, dice_per_unit: int) -> int:
    """The units that fit in a pool. None can be bought that give no dice (EG-11)."""
    return room // dice_per_unit if dice_per_unit else 0


def spendable(god: God, price: int, most_units: int, *, fee: int = 0) -> Constraint:
    """The whole units that a God can afford, on top of a fee."""
    return _units(price, min(min(god.divinity.total - fee, MOST_SPENT) // price, most_units))


@lru_cache(maxsize=1024)
def _units(price: int, units: int) -> Constraint:
    return required(between(price, units * price, step=price, initial=price))
