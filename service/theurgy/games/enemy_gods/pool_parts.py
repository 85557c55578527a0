"""A pool of dice as events and views show it: a list of parts, each with its source."""

from collections.abc import Iterable
from typing import Annotated, Literal

from theurgy.core.records import Id, Record, about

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
