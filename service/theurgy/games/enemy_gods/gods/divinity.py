"""How Divinity Dice enter and leave a pool (EG-10). No pool changes but by a `Transfer`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import about, asked, replace, within
from theurgy.games.contract import counted
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.terms import Price, Terms, offered
from theurgy.games.enemy_gods.inputs import listed
from theurgy.games.enemy_gods.pool_parts import dice
from theurgy.games.enemy_gods.sheets import (
    Divinity,
    God,
    Hero,
    LedgerLine,
    Purpose,
    ShrineDice,
    Transfer,
)
from theurgy.games.enemy_gods.state import World

_MOST_RATES_LISTED = 4
MOST_SPENT = 1_000_000
Spend = Annotated[
    int,
    within(1, MOST_SPENT),
    about("The Divinity Dice to spend."),
    asked("Divinity Dice to spend"),
]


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
    return (changing(god, purpose, session=-session, earned=session - cost),)


def changing(god: God, purpose: Purpose, *, session: int, earned: int) -> Transfer:
    """Of the session dice that a God loses, its Shrines' go first (EG-15)."""
    shrines, owed = [], -session
    for held in god.divinity.shrines or ():
        if (taken := min(owed, held.dice)) > 0:
            shrines.append(ShrineDice(shrine_id=held.shrine_id, dice=-taken))
            owed -= taken
    return Transfer(
        god_id=god.id,
        purpose=purpose,
        session=session,
        earned=earned,
        shrines=tuple(shrines) or None,
    )


def refund(paid: Transfer) -> Transfer:
    """Each die goes back as what it was: a Shrine's, a session die or an earned one."""
    return Transfer(
        god_id=paid.god_id,
        purpose="refund",
        session=-paid.session,
        earned=-paid.earned,
        shrines=paid.shrines and tuple(replace(each, dice=-each.dice) for each in paid.shrines),
    )


def price_for(god: God | None, fee: int, *, plus_spend: bool = False) -> Price:
    """What `spending` will take."""
    cost = divinity_dice(fee)
    if plus_spend:
        cost = f"{cost} on top of those" if fee else "the Divinity Dice"
        cost += " that you spend"
    return Price(
        text=f"Costs {cost}." + (f" {god.name} has {god.divinity.total}." if god else ""),
        unit="Divinity Dice",
        amount=fee,
        plus_input="spend" if plus_spend else None,
        payer_id=god.id if god else None,
        available=god.divinity.total if god else None,
    )


def paying(
    world: World,
    offer: Offer,
    fee: int = 0,
    warning: str | None = None,
    *,
    effect: str | None = None,
) -> Terms:
    """The terms of an offer whose God pays a fee, and its `spend` if it has one."""
    god_ids = offered(offer, "god_id")
    god = world.gods[god_ids[0]] if len(god_ids) == 1 else None
    price = price_for(god, fee, plus_spend="spend" in offer.constraints)
    return Terms(price=price, effect=effect, warning=warning)


def buying(
    world: World,
    offer: Offer,
    price: int,
    rate: Callable[[God, Hero], int],
    heroes: Iterable[Hero] = (),
) -> str:
    """What a unit buys for these Heroes, or else for those of the offer."""
    gods = [world.gods[each] for each in offered(offer, "god_id")]
    by_rate: dict[int, dict[str, Hero]] = {}
    for hero in list(heroes) or [world.heroes[each] for each in offered(offer, "hero_id")]:
        for god in gods:
            by_rate.setdefault(rate(god, hero), {})[hero.id] = hero
    if len(by_rate) > 1 and (len(gods) > 1 or len(by_rate) > _MOST_RATES_LISTED):
        return unit_buys(price, f"{min(by_rate)} to {max(by_rate)} dice, by Devotion")
    rates = (f"{dice(count)} for {listed(each.values())}" for count, each in by_rate.items())
    return unit_buys(price, "; ".join(rates))


def unit_buys(price: int, bought: str) -> str:
    unit = "Each Divinity Die buys" if price == 1 else f"Every {price} Divinity Dice buy"
    return f"{unit} {bought}."


def earning(god_id: str, gain: int, purpose: Purpose) -> tuple[Transfer]:
    return (Transfer(god_id=god_id, purpose=purpose, session=0, earned=gain),)


def units_bought(spend: int, price: int, rule: str) -> int:
    if spend % price:
        detail = (
            f"Dice are bought {price} Divinity Dice at a time here. Spend a multiple of {price}."
        )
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
            divinity=Divinity(
                session=session,
                earned=earned,
                total=session + earned,
                shrines=_shrine_dice(god, transfer),
            ),
            ledger=tuple(LedgerLine(purpose=each, dice=total) for each, total in totals.items()),
        )
    return world


def _shrine_dice(god: God, transfer: Transfer) -> tuple[ShrineDice, ...] | None:
    if not transfer.shrines:
        return god.divinity.shrines
    held = Counter[str]()
    for each in (*(god.divinity.shrines or ()), *transfer.shrines):
        held[each.shrine_id] += each.dice
    return tuple(ShrineDice(shrine_id=key, dice=left) for key, left in held.items() if left) or None
