"""Taking back the latest actions of the game. The log only ever gains an event that says so."""

from collections.abc import Iterable
from typing import Annotated, Any

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Record, about, asked, replace
from theurgy.games.contract.actions import Who
from theurgy.games.contract.events import Event, event_id
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.pins import pin
from theurgy.games.contract.seats import Actor
from theurgy.games.contract.terms import BlockedActions, blocked
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.evolve import DEADLINE_BARRIER, after_steps
from theurgy.tables.model.metadata import restored_by_undo
from theurgy.tables.model.state import Step, TableEvent, TableState, UndoableTableEvent


class Undone(Record):
    """An action that was taken back."""

    version: Annotated[int, about("Every event with this version no longer counts.")]


class ActionUndone(TableEvent):
    """The game is as it was before an action. The dice that it rolled stay spent."""

    undone: Undone

    def apply(self, state: TableState) -> TableState:
        steps = state.history.steps
        if state.has_omissions and not (steps and steps[-1].version >= self.undone.version):
            return state  # It undoes notes that this copy of the table lacks.
        *kept, last = steps
        if last.version != self.undone.version:
            raise ValueError(f"the action to undo is version {last.version}")
        history = replace(state.history, steps=tuple(kept))
        # They stay, since revealing their seed would still give them away.
        secret_rolls = {
            roll_id: replace(secret, summary=f"{secret.summary} (undone)")
            if secret.event_id.startswith(f"{last.version}-")
            else secret
            for roll_id, secret in state.secret_rolls.items()
        }
        for event in last.events:
            if isinstance(event, UndoableTableEvent):
                state = event.revert(state)
        state = replace(state, metadata=restored_by_undo(state, last.version))
        game = after_steps(history.base, kept)
        return replace(state, game=game, history=history, secret_rolls=secret_rolls)


class Undo(TableAction):
    """Take back the last action of the game, and when sent again the one before it.

    It cannot cross a payout, a deadline, a revealed seed or roll, or a change of seats.
    """

    action = "undo"
    label = "Undo"
    verb = "Undo"
    help = "Take back the last move of the game."
    warning = "The log keeps the move, struck out. Any dice that it rolled stay spent."
    irreversible = True
    who = Who.GM
    group = "correction"

    event_id: Annotated[
        Id | None,
        about("An event of the action to take back. Refused unless that is the last."),
        asked("Move"),
    ] = None

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if not state.history.steps:
            raise _nothing_to_undo(state)

    @classmethod
    def outline(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        # A pin here would add to the GM's patch on every action.
        return [Offer()]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        step = state.history.steps[-1]
        summary = _summary(step, actor)
        return [Offer(f"Undo: {summary}", event_id=pin(event_id(step.version, 0), summary))]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        step = table.history.steps[-1]
        if self.event_id and not self.event_id.startswith(f"{step.version}-"):
            detail = "That move is no longer the last one. Look at the table again."
            raise Refusal(None, "no_longer_open", detail)
        summary = f"{ctx.actor.name} undoes: {_summary(step, replace(ctx.actor, seat=None))}"
        return [ActionUndone(undone=Undone(version=step.version), summary=summary)]


def _summary(step: Step[Event[Any]], reader: Actor) -> str:
    seen = (event.summary for event in step.events if reader.sees(event.audience))
    return next(seen, "something secret")


def blocked_undo(table: TableState) -> tuple[BlockedActions, ...]:
    """A deadline is the one barrier that nobody chose, so the view explains it."""
    if table.history.steps or table.history.barrier != DEADLINE_BARRIER:
        return ()
    return (blocked(_nothing_to_undo(table), Undo.action),)


def _nothing_to_undo(table: TableState) -> Refusal:
    detail = f"Undo cannot cross {table.history.barrier}. Play on from here."
    return Refusal(None, "cannot_undo", detail)
