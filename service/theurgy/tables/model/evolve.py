"""How one entry of the log changes a table. Replaying a log is this, and nothing else."""

from collections.abc import Iterable
from typing import Any

from theurgy.core.cooperative import yielding_if_many
from theurgy.core.records import replace
from theurgy.dice.roll import Roll
from theurgy.games.contract.events import Event, RollRevealed, event_id
from theurgy.games.contract.game import Game
from theurgy.tables.actions.secret_rolls import with_secret, without_secret
from theurgy.tables.model.metadata import without_removed_things
from theurgy.tables.model.state import (
    History,
    LogEntry,
    SecretRoll,
    Step,
    TableEvent,
    TableState,
    UndoableTableEvent,
)

UNDO_DEPTH = 20
DEADLINE_BARRIER = "a deadline that has passed"
_TOO_FAR = f"its limit of {UNDO_DEPTH} actions"

GameHistory = History[Any, Event[Any]]


def evolve(game: Game[Any], table: TableState, entry: LogEntry) -> TableState:
    played: list[Event[Any]] = []
    barrier = None
    for index, event in enumerate(yielding_if_many(entry.events)):
        if isinstance(event, RollRevealed):
            table = without_secret(table, event.roll)
            if not event.is_free_roll:
                table = replace(table, game=game.reveal(table.game, event.roll.id))
                barrier = barrier or event.barrier
            continue
        barrier = barrier or event.barrier
        if isinstance(event, TableEvent):
            table = event.apply(table)
            if isinstance(event, UndoableTableEvent):
                played.append(event)
        else:
            played.append(event)
            table = replace(table, game=event.apply(table.game))
        if (roll := getattr(event, "roll", None)) is not None:
            table = _spend(table, roll)
            if event.audience is not None:
                secret = SecretRoll(
                    event_id=event_id(entry.version, index),
                    audience=event.audience,
                    summary=event.summary,
                    roll=roll,
                    is_free_roll=isinstance(event, TableEvent) or None,
                )
                table = with_secret(table, secret)

    history = table.history
    if barrier or (played and entry.seat_id is None):
        # Undoing what the service did on a deadline would only make it due again.
        history = History(base=table.game, barrier=barrier or DEADLINE_BARRIER)
    elif played:
        step = Step(version=entry.version, action=entry.action, events=tuple(played))
        history = _with_step(history, step)
    table = replace(table, version=entry.version, history=history)
    if table.metadata or table.removed_metadata:
        return without_removed_things(game, table)
    return table


def _spend(table: TableState, roll: Roll) -> TableState:
    if roll.proof is None:
        return replace(table, faces_given=table.faces_given + len(roll.dice))
    in_use = replace(table.seeds[roll.proof.stream], counter=roll.proof.next_counter)
    return replace(table, seeds={**table.seeds, roll.proof.stream: in_use})


def _with_step(history: GameHistory, step: Step[Event[Any]]) -> GameHistory:
    steps = (*history.steps, step)
    if len(steps) <= UNDO_DEPTH:
        return History(base=history.base, steps=steps, barrier=history.barrier)
    return History(base=after_steps(history.base, steps[:1]), steps=steps[1:], barrier=_TOO_FAR)


def after_steps(game_state: Any, steps: Iterable[Step[Event[Any]]]) -> Any:
    for step in steps:
        for event in step.events:
            if not isinstance(event, TableEvent):
                game_state = event.apply(game_state)
    return game_state
