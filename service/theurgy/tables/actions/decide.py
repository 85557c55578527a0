"""Deciding one action at one table. It stores nothing."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import msgspec

from theurgy.core.problems import BadField, FacesWanted, Problem, WrongFaces
from theurgy.core.records import replace
from theurgy.dice.sources import DiceSource, EnteredDice, ScriptedDice, SeededDice
from theurgy.games.contract.actions import Action
from theurgy.games.contract.changes import as_sentences
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import Game
from theurgy.games.contract.pins import require_pinned
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.away import SetAway, come_back
from theurgy.tables.actions.base import Events, Rewrite, TableAction, TableActionContext
from theurgy.tables.actions.seeds import reveal_seeds
from theurgy.tables.actions.table_clock import AdvanceClock
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.headline import derived_edits
from theurgy.tables.model.namesakes import names_by_id, told_apart
from theurgy.tables.model.state import Entry, LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets

_WORDED = ("summary", "pool")
"""The fields of an event that put names into words. The parts of a `pool` have labels."""
_LONGEST_SUMMARY = 500
_NOT_ONE_LINE = re.compile(r"\s*[\x00-\x1f\x7f-\x9f\u2028\u2029]+\s*")


class Move(msgspec.Struct, frozen=True):
    action: Action[Any]
    client_ref: str | None = None
    faces: Sequence[int] | None = None
    seat_id: str | None = None
    """In a batch: the seat that the host takes this action for."""
    faces_wanted: Sequence[FacesWanted] | None = None
    """The rolls that the caller believes `faces` to be for."""
    session_number: int | None = None


class Change(msgspec.Struct, frozen=True):
    """What one request does to a table."""

    table: TableState
    secrets: TableSecrets
    entries: Sequence[LogEntry] = ()
    token: str | None = None
    """A new token, for the answer."""
    finished_jobs: Sequence[str] = ()
    """The keys of outbox entries that turn out to have nothing to do."""
    rewritten: Sequence[Rewrite] = ()
    revoked: str = ""
    kept: bytes = b""
    """`revoked` and `kept` are stored in the request's `Receipt`, which describes them."""


def decide(
    game: Game[Any],
    table: TableState,
    secrets: TableSecrets,
    actor: Actor,
    move: Move,
    now: datetime,
    by_seat_id: str | None = None,
    table_id: str = "",
) -> Change:
    """The table after a move, or a `Problem`. `now` is real time, and the table adds its offset.

    A move makes one entry. That of `advance-clock` is followed by one for each deadline passed.
    """
    if move.session_number is not None:
        require_pinned(None, "game session", move.session_number, game.session(table.game))
    numbered, numbered_actor, shared_names = told_apart(game, table, actor)
    rest = now, by_seat_id, table_id
    if shared_names:
        change, worded = _with_namesakes(
            partial(_decide, game, table, secrets, actor, replace(move, faces_wanted=None), *rest),
            partial(_decide, game, numbered, secrets, numbered_actor, move, *rest),
        )
    else:
        change = worded = _decide(game, table, secrets, actor, move, *rest)
    entry = change.entries[0]
    events = _with_words(game, numbered, entry.events, worded.entries[0].events)
    if events == entry.events:
        return change
    entry = replace(entry, events=events)
    if len(change.entries) == 1:
        change = replace(change, table=evolve(game, table, entry))
    return replace(change, entries=(entry, *change.entries[1:]))


def _with_namesakes(
    real: Callable[[], Change], numbered: Callable[[], Change]
) -> tuple[Change, Change]:
    """A move's outcome, and the same from a table whose namesakes are numbered, for its words.

    Deciding stores nothing, and the dice fall the same way twice. Real dice are asked for by the
    numbered names, so it is the second that checks `faces_wanted`.
    """
    try:
        change = real()
    except Problem as problem:
        try:
            numbered()
        except Problem as worded:
            if worded.code == problem.code or isinstance(worded, WrongFaces):
                raise
        raise
    try:
        return change, numbered()
    except WrongFaces:
        raise
    except Problem:
        return change, change


def _with_words(
    game: Game[Any], table: TableState, events: Events, numbered: Events
) -> tuple[Event[Any], ...]:
    """The events with the summaries that tell namesakes apart, and edits that name things."""
    is_alike = numbered is events or [*map(type, numbered)] == [*map(type, events)]
    worded = []
    for event, twin in zip(events, numbered if is_alike else events, strict=True):
        changed = getattr(event, "changed", None) or ()
        if twin is not event and len(getattr(twin, "changed", None) or ()) == len(changed):
            event = replace(event, **{n: getattr(twin, n) for n in _WORDED if hasattr(twin, n)})
        if changed:
            edits = as_sentences(changed, names_by_id(game, table), event.field_labels)
            event = event if edits == derived_edits(event) else replace(event, edits=edits)
        worded.append(event)
    return tuple(worded)


def _decide(
    game: Game[Any],
    table: TableState,
    secrets: TableSecrets,
    actor: Actor,
    move: Move,
    now: datetime,
    by_seat_id: str | None,
    table_id: str,
) -> Change:
    action, real_now = move.action, now
    if table.clock_offset:
        now += timedelta(seconds=table.clock_offset)
    state = state_for(type(action), table)
    action.check_allowed(state, actor)
    dice = _dice(table, secrets, actor, move)
    ctx = TableActionContext(game, table, secrets, actor, dice, now, table_id)
    if actor.seat and actor.seat.away:
        decided = _decide_and_come_back(table, action, ctx)
    else:
        decided = action.decide(state, ctx)
    events = tuple(map(on_one_line, decided))
    entry = Entry(
        version=ctx.version,
        at=now,
        action=action.action,
        seat_id=actor.seat_id or None,
        by_seat_id=by_seat_id,
        client_ref=move.client_ref,
        events=events,
    )
    after = evolve(game, table, entry)
    if followed := game.follow_up(after.game, events, ctx):
        events = (*events, *map(on_one_line, followed))
        entry = replace(entry, events=events)
        after = evolve(game, table, entry)
    if isinstance(dice, EnteredDice):
        dice.require_all_used()
    if table.seeds and any(event.ends_session for event in events):
        entry = replace(entry, events=(*events, *reveal_seeds(after, ctx)))
        after = evolve(game, table, entry)
    if type(action) is AdvanceClock:
        entry = replace(entry, at=now + timedelta(seconds=action.seconds))
        return _enforce_deadlines(game, Change(after, ctx.secrets, (entry,)), actor, real_now)
    return Change(after, ctx.secrets, (entry,), ctx.token, rewritten=ctx.rewritten)


def _enforce_deadlines(game: Game[Any], change: Change, actor: Actor, real_now: datetime) -> Change:
    """As the worker would, earliest first. One that is refused is left for it to try again."""
    now, tried = change.entries[0].at, set()
    while due := {
        (job.due, job.key): job.action
        for job in game.scheduled_jobs(change.table.game)
        if job.due and job.due <= now and job.key not in tried
    }:
        _, key = earliest = min(due)
        tried.add(key)
        service = Actor(None, change.table.roster, actor.limits)
        with suppress(Problem):
            done = decide(
                game, change.table, change.secrets, service, Move(due[earliest]), real_now
            )
            change = Change(done.table, done.secrets, (*change.entries, *done.entries))
    return change


def _decide_and_come_back(
    table: TableState, action: Action[Any], ctx: TableActionContext
) -> Sequence[Event[Any]]:
    """Decide an action of a seat that is away, which also brings it back.

    A game's action is decided after the return, so that the rules see the seat. A table action is
    decided before it, since it may undo a move or remove the seat.
    """

    def after(events: Sequence[Event[Any]]) -> TableState:
        entry = Entry(version=ctx.version, at=ctx.now, action=action.action, events=tuple(events))
        return evolve(ctx.game, table, entry)

    if isinstance(action, TableAction):
        events = action.decide(table, ctx)
        is_own_mark = isinstance(action, SetAway) and action.seat_id in (None, ctx.actor.seat_id)
        if is_own_mark or not action.ends_absence:
            return events
        return [*events, *come_back(after(events), ctx)]
    events = come_back(table, ctx)
    state = after(events).game
    action.check_allowed(state, ctx.actor)
    return [*events, *action.decide(state, ctx)]


def state_for(action: type[Action[Any]], table: TableState) -> Any:
    return table if issubclass(action, TableAction) else table.game


def _dice(table: TableState, secrets: TableSecrets, actor: Actor, move: Move) -> DiceSource:
    # No one brings faces for a scheduled job, so the seed rolls those even at an `entered` table.
    if table.dice_mode == "entered" and move.action.rolls and actor.seat:
        return EnteredDice(move.faces or (), move.faces_wanted or ())
    if move.faces:
        raise BadField(
            "faces",
            f"This table's dice are {table.dice_mode}. Leave faces out.",
            message="This table rolls the dice for you.",
        )
    if table.dice_mode == "scripted":
        return ScriptedDice(secrets.script, table.faces_given - secrets.script_start)
    return SeededDice(secrets.seeds, table.seeds)


def on_one_line(event: Event[Any]) -> Event[Any]:
    """Summaries quote players, whose text may hold line breaks and terminal escapes."""
    if event.summary.isprintable() and len(event.summary) <= _LONGEST_SUMMARY:
        return event
    line = _NOT_ONE_LINE.sub(" ", event.summary[: 2 * _LONGEST_SUMMARY]).strip()
    if len(line) > _LONGEST_SUMMARY:
        line = line[: _LONGEST_SUMMARY - 1] + "…"
    return replace(event, summary=line)
