"""Rolls that no rule reads."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import OverLimit
from theurgy.core.records import Text, about, asked, within
from theurgy.dice.roll import Roll
from theurgy.games.contract.offers import Offer, between
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import TableEvent, TableState

_MOST_SIDES = 1_000
_FACES_IN_SUMMARY = 10


class DiceRolled(TableEvent):
    """A roll that no rule reads."""

    roll: Roll
    sides: int
    text: str | None = None

    is_bookkeeping = False
    is_inert = True


class RollDice(TableAction):
    """Roll any dice, in any phase. It touches no sheet, and undo passes over it."""

    action = "roll-dice"
    label = "Roll any dice"
    verb = "Roll"
    help = "For anything that the rules do not cover. It changes no sheet."
    group = "play"
    rolls = True
    largest_die = _MOST_SIDES
    example = {"count": 2, "sides": 6, "text": "Who buys the next round?"}

    count: Annotated[int, within(1, 1_000_000), about("How many dice."), asked("How many dice")]
    sides: Annotated[int, within(2, _MOST_SIDES), about("How many sides each has."), asked("Sides")]
    text: Annotated[Text, about("What it is for."), asked("What it is for")] = ""
    secret: Annotated[
        bool,
        about("Only you and any GM see it, until `reveal-roll`."),
        asked("Keep it secret", "Only you and any GM see it, until one of you reveals it."),
    ] = False

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        count = between(1, actor.limits.pool_dice, initial=1)
        return [Offer(count=count, sides=between(2, _MOST_SIDES, initial=6))]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        if self.count > (most := ctx.actor.limits.pool_dice):
            raise OverLimit("pool_dice", most, "dice in one pool", field="count")
        roll = ctx.roll(self.count, self.sides, secret=self.secret)
        result = str(sum(roll.faces))
        if 1 < self.count <= _FACES_IN_SUMMARY:
            result = f"{' + '.join(map(str, roll.faces))} = {result}"
        rolled = DiceRolled(
            summary=f"{ctx.actor.name} rolls {self.count}d{self.sides}: {result}",
            audience=(ctx.actor.seat_id,) if self.secret else None,
            roll=roll,
            sides=self.sides,
            text=self.text or None,
        )
        return [rolled]
