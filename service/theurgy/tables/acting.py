"""Taking one action, or a batch of them, for a caller."""

from collections.abc import Sequence
from datetime import UTC, datetime
from time import time

import msgspec

from theurgy.games.seats import Actor
from theurgy.problems import BadField, Problem, Stale, Unauthenticated
from theurgy.store import formats
from theurgy.tables.callers import Caller, require_game
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import Change
from theurgy.tables.held import Held
from theurgy.tables.moves import Move, take
from theurgy.tables.receipts import Receipt, idempotency
from theurgy.tables.seating import NewJoinCode
from theurgy.tables.state import LogEntry, Table
from theurgy.tables.telling import told
from theurgy.tables.vault import Vault, hash_token, new_token
from theurgy.tables.views import view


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


def act(clerk: Clerk, caller: Caller, request: Request) -> Answer:
    asked = [(m.action.action, m.action, m.client_ref, m.faces, m.seat_id) for m in request.moves]
    once = idempotency(request.key, caller.key_scope, (asked, request.expected_version))
    visit = clerk.visit(
        caller.table_id, lambda held: _plan(clerk, caller, request, held), once, caller.token_hash
    )
    held = visit.held
    if visit.change:
        receipt, entries, token = visit.change.receipt, visit.change.entries, visit.change.token
    else:
        assert once is not None and visit.replay is not None
        require_game(held, caller.game)
        if visit.replay.revoked != caller.token_hash:
            caller.admit(held)
        receipt = once.check(visit.replay)
        entries = list(clerk.entries(held, receipt.first_version, receipt.last_version))
        token = grant_again(clerk, caller.table_id, receipt) if receipt.granted else None

    roster = held.table.roster
    # After a batch the host is told what each seat that it acted for was told.
    events = [
        event
        for entry in entries
        for event in told(Actor(roster.find(entry.seat_id), roster, clerk.limits), entry)
    ]
    table = None
    if request.with_table:
        # A retry is told only what the first answer held: the caller may have lost rights since.
        if receipt.kept:
            table = formats.unpack(receipt.kept)
        elif visit.change:
            table = _view(clerk, caller, held, held.table, held.vault)
    changed_code = any(entry.action == NewJoinCode.action for entry in entries)
    join_code = held.vault.join_code if changed_code and caller.seat_id == roster.host_id else None
    return Answer(entries, events, table, token, join_code)


def grant_again(clerk: Clerk, table_id: str, receipt: Receipt) -> str:
    """A retry's token. Only the first one's hash was kept, so this is another for the same seat."""

    def plan(held: Held) -> Change:
        seat_id = held.vault.tokens.get(receipt.granted)
        if seat_id is None:
            detail = "The token that this request gave has been revoked. Ask the host for another."
            raise Unauthenticated("invalid_token", detail)
        token = new_token(seat_id)
        return Change(held.table, held.vault.with_token(token), token=token)

    change = clerk.visit(table_id, plan).change
    assert change is not None and change.token is not None
    return change.token


def _plan(clerk: Clerk, caller: Caller, request: Request, held: Held) -> Change:
    caller.actor(held, clerk.limits)
    table, vault, at = held.table, held.vault, now()
    if request.expected_version not in (None, table.version) or (
        request.if_match is not None and table.version not in request.if_match
    ):
        detail = f"The table is at version {table.version}. View it again, then decide."
        raise Stale("stale_version", detail)

    trusted = (table.roster.host_id, table.roster.keeper_id)
    may_look_ahead = table.dice_mode != "fair" or caller.seat_id in trusted
    entries, token = [], None
    for index, move in enumerate(request.moves):
        try:
            actor = caller.seated(table, clerk.limits, move.seat_id or caller.for_seat_id)
            by_seat_id = None if actor.seat_id == caller.seat_id else caller.seat_id
            moved = take(held.rulebook.game, table, vault, actor, move, at, by_seat_id)
            if index < len(request.moves) - 1 and not may_look_ahead:
                _require_no_roll(moved.entry)
        except Problem as problem:
            if request.is_batch:
                problem.batch_index = index
            raise
        table, vault, token = moved.table, moved.vault, moved.token or token
        entries.append(moved.entry)

    shown = _view(clerk, caller, held, table, vault) if request.with_table and request.key else None
    receipt = Receipt(
        first_version=entries[0].version,
        last_version=table.version,
        granted=hash_token(token) if token else "",
        revoked="" if caller.token_hash in vault.tokens else caller.token_hash,
        kept=formats.pack(shown) if shown else b"",
    )
    return Change(table, vault, entries, receipt, token=token)


def _require_no_roll(entry: LogEntry) -> None:
    """A later action that fails on a bad roll would show the dice, and then take the roll back."""
    if any(getattr(event, "roll", None) for event in entry.events):
        detail = "With fair dice, a player's batch can roll only in its last action. Split it."
        raise BadField("actions", detail, code="roll_before_the_end")


def _view(clerk: Clerk, caller: Caller, held: Held, table: Table, vault: Vault) -> bytes | None:
    roster = table.roster
    seat = roster.find(caller.for_seat_id or caller.seat_id)
    if seat is None:
        return None
    actor = Actor(seat, roster, clerk.limits)
    return view(held.rulebook, held.table_id, table, vault, actor)
