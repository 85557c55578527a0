"""Rolls for the GM's and the roller's eyes only, and revealing them."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import UnknownId
from theurgy.core.records import Id, asked, replace, without
from theurgy.dice.roll import Roll
from theurgy.games.contract.offers import Offer, one_of
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import SecretRoll, TableState

REVEALABLE = 100
"""The snapshot must not grow with the log, so only the latest secret rolls can be revealed."""


class RevealRoll(TableAction):
    """Show a secret roll to the whole table. Whoever has seen it can."""

    action = "reveal-roll"
    label = "Reveal a secret roll"
    verb = "Reveal"
    help = "Show the table a roll that was kept secret."
    warning = "Everyone will see the dice."
    irreversible = True
    group = "play"
    example = {"roll_id": "roll-7"}

    roll_id: Annotated[Id, asked("Roll")]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        seen = secrets_seen(state, actor)
        return [Offer(roll_id=one_of((secret.roll.id, secret.summary) for secret in seen))]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        secret = table.secret_rolls.get(self.roll_id)
        if secret is None or not ctx.actor.sees(secret.audience):
            raise UnknownId("roll_id", "secret roll of yours called", self.roll_id)
        return ctx.reveal(self.roll_id)


def secrets_seen(table: TableState, actor: Actor) -> list[SecretRoll]:
    return [secret for secret in table.secret_rolls.values() if actor.sees(secret.audience)]


def with_secret(table: TableState, secret: SecretRoll) -> TableState:
    latest = [*table.secret_rolls.items(), (secret.roll.id, secret)][-REVEALABLE:]
    return _count_hidden(replace(table, secret_rolls=dict(latest)), secret.roll, +1)


def without_secret(table: TableState, roll: Roll) -> TableState:
    if table.has_omissions and roll.id not in table.secret_rolls:
        return _counted_past(table, roll)
    left = without(table.secret_rolls, roll.id)
    return _count_hidden(replace(table, secret_rolls=left), roll, -1)


def _counted_past(table: TableState, roll: Roll) -> TableState:
    """A copy that lacked this roll now shows it, and must not use its counters again."""
    if roll.proof is None:
        return table
    in_use = table.seeds[roll.proof.stream]
    in_use = replace(in_use, counter=max(in_use.counter, roll.proof.next_counter))
    return replace(table, seeds={**table.seeds, roll.proof.stream: in_use})


def _count_hidden(table: TableState, roll: Roll, change: int) -> TableState:
    if roll.proof is None or not roll.dice:
        return table
    in_use = table.seeds[roll.proof.stream]
    if roll.proof.counter < in_use.seed.counter:
        return table
    in_use = replace(in_use, hidden_rolls=in_use.hidden_rolls + change)
    return replace(table, seeds={**table.seeds, roll.proof.stream: in_use})
