"""A pool of dice as events and views show it: a list of parts, each with its source."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated, Literal

from theurgy.core.limits import Limits
from theurgy.core.problems import OverLimit
from theurgy.core.records import Id, Record, about
from theurgy.games.contract.events import counted
from theurgy.games.enemy_gods.sheets import Modifier

Source = Literal[
    "devotion",
    "hubris",
    "number",
    "advantage",
    "bonus",
    "repartee",
    "inspiration",
    "wounds",
    "poison",
    "curse",
    "kept",
    "divinity",
    "help",
    "hinder",
    "fall",
    "fire",
    "moment",
    "modifier",
]


class PoolPart(Record):
    """Where some of a roll's dice came from, or what took some away."""

    source: Source
    label: str
    dice: Annotated[int, about("Negative for a penalty.")]
    god_id: Id | None = None
    paid: Annotated[int | None, about("The Divinity Dice that the God spent on this part.")] = None


Pool = Annotated[
    tuple[PoolPart, ...], about("The dice, part by part. A sum below 0 rolls no dice.")
]


def size_of(pool: Iterable[PoolPart]) -> int:
    return max(0, sum([part.dice for part in pool]))


def modified(pool: Pool, modifier: Modifier | None, limits: Limits) -> Pool:
    """A pool with the GM's modifier, cut to the limit on a pool so that it never blocks a roll."""
    if modifier is None:
        return pool
    room = max(0, limits.pool_dice - sum([part.dice for part in pool]))
    return (
        *pool,
        PoolPart(source="modifier", label=modifier.reason, dice=min(modifier.dice, room)),
    )


_source = attrgetter("source")


def has_modifier(pool: Iterable[PoolPart]) -> bool:
    return "modifier" in map(_source, pool)


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def require_rollable(count: int, limits: Limits, field: str | None = None) -> None:
    if count > limits.pool_dice:
        raise OverLimit("pool_dice", limits.pool_dice, "dice in one pool", field=field)
