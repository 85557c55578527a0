"""How Divinity Dice enter and leave a pool (EG-10). No pool changes but by a `Transfer`."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Record, about, within
from theurgy.games.contract import counted
from theurgy.games.enemy_gods.sheets import Divinity, God, LedgerLine, Purpose
from theurgy.games.enemy_gods.state import World

MOST_SPENT = 1_000_000
Spend = Annotated[int, within(1, MOST_SPENT), about("The Divinity Dice to spend.")]


class Transfer(Record):
    """A change to one God's pool. Negative numbers are dice that it lost or spent."""

    god_id: Id
    purpose: Purpose
    session: int
    earned: int


Transfers = Annotated[tuple[Transfer, ...], about("Every change that this made to a God's pool.")]


def divinity_dice(number: int) -> str:
    return counted(number, "Divinity Die", "Divinity Dice")


def spending(god: God, cost: int, purpose: Purpose, rule: str) -> tuple[Transfer]:
    """Session dice go first, and a pool never goes below zero."""
    if god.divinity.total < cost:
        raise Refusal(
            rule,
            "too_few_dice",
            f"{god.name} needs {divinity_dice(cost)} and has {god.divinity.total}.",
        )
    session = min(cost, god.divinity.session)
    return (Transfer(god_id=god.id, purpose=purpose, session=-session, earned=session - cost),)


def earning(god_id: str, gain: int, purpose: Purpose) -> tuple[Transfer]:
    return (Transfer(god_id=god_id, purpose=purpose, session=0, earned=gain),)


def units_bought(spend: int, price: int, rule: str) -> int:
    if spend % price:
        detail = f"Each unit costs {price} here, so spend a multiple of {price}."
        raise BadField("spend", detail, code="not_whole_units", rule=rule)
    return spend // price


def transferred(world: World, transfers: Iterable[Transfer]) -> World:
    for transfer in transfers:
        god = world.gods[transfer.god_id]
        session = god.divinity.session + transfer.session
        earned = god.divinity.earned + transfer.earned
        if session < 0 or earned < 0:
            raise ValueError(f"{god.name}'s pool goes below zero.")
        totals = {line.purpose: line.dice for line in god.ledger}
        change = transfer.session + transfer.earned
        totals[transfer.purpose] = totals.get(transfer.purpose, 0) + change
        world = world.with_god(
            god.id,
            divinity=Divinity(session=session, earned=earned, total=session + earned),
            ledger=tuple(LedgerLine(purpose=each, dice=total) for each, total in totals.items()),
        )
    return world
