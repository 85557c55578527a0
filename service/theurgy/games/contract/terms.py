"""What a player is told before a move: its price, its consequences, and why it is blocked."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated

from theurgy.core.player_messages import message_of
from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Record, about
from theurgy.games.contract.offers import Offer


class Price(Record):
    """What a move costs: `amount`, plus the value of the input that `plus_input` names."""

    text: Annotated[str, about("In words, for a player.")]
    unit: Annotated[str, about("What it is paid in, such as `Divinity Dice` or `Hubris`.")]
    amount: int
    plus_input: str | None = None
    payer_id: Annotated[Id | None, about("Absent if the move leaves a choice of who pays.")] = None
    available: Annotated[int | None, about("How much the payer has.")] = None


class Terms(Record):
    """What one offer's entry in `legal_actions` tells the player."""

    price: Price | None = None
    effect: str | None = None
    """What it buys."""
    audience: str | None = None
    """Who will see it."""
    warning: str | None = None
    """Its key is the action's name."""
    warnings: Mapping[str, str | None] = {}
    """Those that depend on the state, by key. One that is None does not apply."""
    irreversible: bool = False


class BlockedActions(Record):
    """Moves that players would expect now, and that a rule forbids. Every seat has the same."""

    actions: tuple[str, ...]
    input: Annotated[
        str | None, about("Such as `hero_id`: they are blocked where it is one of `ids`.")
    ] = None
    ids: tuple[Id, ...] | None = None
    code: Annotated[str, about("That of the refusal which they would get.")]
    rule: str | None = None
    reason: Annotated[str, about("In words, for a player.")]


def offered(offer: Offer, name: str) -> list[str]:
    """The values that an offer allows for one input."""
    constraint = offer.constraints.get(name)
    return [each.value for each in constraint.choices or ()] if constraint else []


def sentences(parts: Iterable[str | None]) -> str | None:
    return " ".join(dict.fromkeys(filter(None, parts))) or None


def blocked(refusal: Refusal, *actions: str, **named: Iterable[str]) -> BlockedActions:
    """One keyword may name an input, and the ids for which the actions are refused."""
    name = next(iter(named), None)
    return BlockedActions(
        actions=actions,
        input=name,
        ids=tuple(named[name]) if name else None,
        code=refusal.code,
        rule=refusal.rule,
        reason=message_of(refusal),
    )


def blocked_by(
    check: Callable[[], object], *actions: str, **named: Iterable[str]
) -> Iterator[BlockedActions]:
    """The refusal that a rule's own check raises, if any."""
    try:
        check()
    except Refusal as refusal:
        yield blocked(refusal, *actions, **named)
