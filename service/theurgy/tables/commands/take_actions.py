"""Taking one action, or a batch of them, for a caller."""

from collections.abc import Sequence
from datetime import UTC, datetime
from time import time

import msgspec

from theurgy.core.problems import BadField, Problem, Stale, Unauthenticated
from theurgy.games.contract.seats import Actor
from theurgy.store import formats
from theurgy.tables.actions.decide import Move, decide
from theurgy.tables.actions.seats import NewJoinCode
from theurgy.tables.commands.caller import Caller, require_game
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import Receipt, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.unit_of_work import Change
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets, hash_token, new_token
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.views import view


class Request(msgspec.Struct, frozen=True):
    moves: Sequence[Move]
    key: str | None = None
    expected_version: int | None = None
    if_match: frozenset[int] | None = None
    with_table: bool = False
    is_batch: bool = False


class Answer(msgspec.Struct, frozen=True):
    entries: Sequence[LogEntry]
    events: Sequence[bytes]
    table: bytes | None
    token: str | None
    join_code: str | None


def now() -> datetime:
    return datetime.fromtimestamp(int(time()), UTC)


def act(repository: TableRepository, caller: Caller, request: Request) -> Answer:
    asked = [(m.action.action, m.action, m.client_ref, m.faces, m.seat_id) for m in request.moves]
    once = idempotency(request.key, caller.key_scope, (asked, request.expected_version))
    visit = repository.visit(
        caller.table_id,
        lambda cached: _plan(repository, caller, request, cached),
        once,
        caller.token_hash,
    )
    cached = visit.cached
    if visit.change:
        receipt, entries, token = visit.change.receipt, visit.change.entries, visit.change.token
    else:
        assert once is not None and visit.replay is not None
        require_game(cached, caller.game)
        if visit.replay.revoked != caller.token_hash:
            caller.admit(cached)
        receipt = once.check(visit.replay)
        entries = list(repository.entries(cached, receipt.first_version, receipt.last_version))
        token = grant_again(repository, caller.table_id, receipt) if receipt.granted else None

    roster = cached.table.roster
    # After a batch the host is told what each seat that it acted for was told.
    events = [
        event
        for entry in entries
        for event in redacted_json(
            Actor(roster.find(entry.seat_id), roster, repository.limits), entry
        )
    ]
    table = None
    if request.with_table:
        # A retry is told only what the first answer held: the caller may have lost rights since.
        if receipt.kept:
            table = formats.unpack(receipt.kept)
        elif visit.change:
            table = _view(repository, caller, cached, cached.table, cached.secrets)
    changed_code = any(entry.action == NewJoinCode.action for entry in entries)
    join_code = (
        cached.secrets.join_code if changed_code and caller.seat_id == roster.host_id else None
    )
    return Answer(entries, events, table, token, join_code)


def grant_again(repository: TableRepository, table_id: str, receipt: Receipt) -> str:
    """A retry's token. Only the first one's hash was kept, so this is another for the same seat."""

    def plan(cached: CachedTable) -> Change:
        seat_id = cached.secrets.tokens.get(receipt.granted)
        if seat_id is None:
            detail = "The token that this request gave has been revoked. Ask the host for another."
            raise Unauthenticated("invalid_token", detail)
        token = new_token(seat_id)
        return Change(cached.table, cached.secrets.with_token(token), token=token)

    change = repository.visit(table_id, plan).change
    assert change is not None and change.token is not None
    return change.token


def _plan(
    repository: TableRepository, caller: Caller, request: Request, cached: CachedTable
) -> Change:
    caller.actor(cached, repository.limits)
    table, secrets, at = cached.table, cached.secrets, now()
    if request.expected_version not in (None, table.version) or (
        request.if_match is not None and table.version not in request.if_match
    ):
        detail = f"The table is at version {table.version}. View it again, then decide."
        raise Stale("stale_version", detail)

    trusted = (table.roster.host_id, table.roster.acting_gm_id)
    may_look_ahead = table.dice_mode != "fair" or caller.seat_id in trusted
    entries, token = [], None
    for index, move in enumerate(request.moves):
        try:
            actor = caller.seated(table, repository.limits, move.seat_id or caller.for_seat_id)
            by_seat_id = None if actor.seat_id == caller.seat_id else caller.seat_id
            moved = decide(cached.rulebook.game, table, secrets, actor, move, at, by_seat_id)
            if index < len(request.moves) - 1 and not may_look_ahead:
                _require_no_roll(moved.entry)
        except Problem as problem:
            if request.is_batch:
                problem.batch_index = index
            raise
        table, secrets, token = moved.table, moved.secrets, moved.token or token
        entries.append(moved.entry)

    shown = (
        _view(repository, caller, cached, table, secrets)
        if request.with_table and request.key
        else None
    )
    receipt = Receipt(
        first_version=entries[0].version,
        last_version=table.version,
        granted=hash_token(token) if token else "",
        revoked="" if caller.token_hash in secrets.tokens else caller.token_hash,
        kept=formats.pack(shown) if shown else b"",
    )
    return Change(table, secrets, entries, receipt, token=token)


def _require_no_roll(entry: LogEntry) -> None:
    """A later action that fails on a bad roll would show the dice, and then take the roll back."""
    if any(getattr(event, "roll", None) for event in entry.events):
        detail = "With fair dice, a player's batch can roll only in its last action. Split it."
        raise BadField("actions", detail, code="roll_before_the_end")


def _view(
    repository: TableRepository,
    caller: Caller,
    cached: CachedTable,
    table: TableState,
    secrets: TableSecrets,
) -> bytes | None:
    roster = table.roster
    seat = roster.find(caller.for_seat_id or caller.seat_id)
    if seat is None:
        return None
    actor = Actor(seat, roster, repository.limits)
    return view(cached.rulebook, cached.table_id, table, secrets, actor)
