"""Taking one action, or a batch of them, for a caller."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from theurgy.core.clock import now
from theurgy.core.problems import BadField, Problem, Stale, Unauthenticated
from theurgy.core.records import replace
from theurgy.games.contract.actions import Action
from theurgy.store import formats
from theurgy.tables.actions.decide import Change, Move, decide
from theurgy.tables.actions.seats import NewJoinCode
from theurgy.tables.commands.caller import Caller, require_game
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Committed, Replayed
from theurgy.tables.commit.receipts import idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import new_token
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.views import view


class ActionRequest(msgspec.Struct, frozen=True):
    moves: Sequence[Move]
    key: str | None = None
    expected_version: int | None = None
    if_match: frozenset[int] | None = None
    with_table: bool = False
    is_batch: bool = False


def take_actions(
    repository: TableRepository, log: LogReader, caller: Caller, request: ActionRequest
) -> dict[str, object]:
    """Gives the fields of the answer."""
    asked = [(m.action.action, m.action, m.client_ref, m.faces, m.seat_id) for m in request.moves]
    once = idempotency(request.key, caller.key_scope, (asked, request.expected_version))
    plan = partial(_plan, caller, request)
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    cached = outcome.cached
    if isinstance(outcome, Committed):
        entries, token, kept = outcome.change.entries, outcome.change.token, outcome.change.kept
    else:
        require_game(cached, caller.game)
        if outcome.receipt.revoked != caller.token_hash:
            caller.authenticate(cached)
        receipt = outcome.matching_receipt()
        entries = list(log.entries(cached, receipt.first_version, receipt.last_version))
        token, kept = reissue_token(repository, outcome) if receipt.granted else None, receipt.kept

    # After a batch the host sees what each seat that it acted for sees.
    events = [
        msgspec.Raw(event)
        for entry in entries
        for event in redacted_json(cached.actor(entry.seat_id), entry)
    ]
    answer: dict[str, object] = {"version": entries[-1].version, "events": events}
    for move, entry in zip(request.moves, entries, strict=True):
        if name := move.action.queued:
            answer[name] = next(getattr(e, name) for e in entry.events if hasattr(e, name))
    if request.with_table:
        # A retry gets only what the first answer held: the caller may have lost rights since.
        is_first = isinstance(outcome, Committed)
        if table := formats.unpack(kept) if kept else is_first and _view(caller, cached):
            answer["table"] = msgspec.Raw(table)
    if token:
        answer["token"] = token
    if caller.seat_id == cached.table.roster.host_id and any(
        entry.action == NewJoinCode.action for entry in entries
    ):
        answer["join_code"] = cached.secrets.join_code
    return answer


def decide_as_service(cached: CachedTable, action: Action[Any]) -> Change:
    game = cached.rulebook.game
    return decide(game, cached.table, cached.secrets, cached.actor(), Move(action), now())


def reissue_token(repository: TableRepository, retry: Replayed) -> str:
    """Only the hash of the first answer's token was kept, so a retry gets another for that seat."""

    def holder(cached: CachedTable) -> str:
        if seat_id := cached.secrets.tokens.get(retry.receipt.granted):
            return seat_id
        detail = "The token that this request gave has been revoked. Ask the host for another."
        raise Unauthenticated("invalid_token", detail)

    def plan(cached: CachedTable) -> Change:
        holder(cached)
        return Change(cached.table, cached.secrets.with_token(token))

    token = new_token(holder(retry.cached))
    repository.commit(retry.cached.table_id, plan)
    return token


def _plan(caller: Caller, request: ActionRequest, cached: CachedTable) -> Change:
    caller.actor(cached)
    table, secrets, at = cached.table, cached.secrets, now()
    if request.expected_version not in (None, table.version) or (
        request.if_match is not None and table.version not in request.if_match
    ):
        detail = f"The table is at version {table.version}. View it again, then decide."
        raise Stale("stale_version", detail)

    entries: list[LogEntry] = []
    token = None
    for index, move in enumerate(request.moves):
        try:
            seat_id = move.seat_id or caller.for_seat_id
            actor = caller.acting_for(seat_id, table.roster, cached.limits)
            by_seat_id = None if actor.seat_id == caller.seat_id else caller.seat_id
            change = decide(cached.rulebook.game, table, secrets, actor, move, at, by_seat_id)
            if index < len(request.moves) - 1 and not _may_roll_early(caller, cached):
                _require_no_roll(change.entries[0])
        except Problem as problem:
            if request.is_batch:
                problem.batch_index = index
            raise
        table, secrets, token = change.table, change.secrets, change.token or token
        entries += change.entries

    kept = b""
    if request.with_table and request.key:
        shown = _view(caller, replace(cached, table=table, secrets=secrets))
        kept = formats.pack(shown) if shown else b""
    revoked = "" if caller.token_hash in secrets.tokens else caller.token_hash
    return Change(table, secrets, entries, token, revoked=revoked, kept=kept)


def _may_roll_early(caller: Caller, cached: CachedTable) -> bool:
    roster = cached.table.roster
    trusted = (roster.host_id, roster.acting_gm_id)
    return cached.table.dice_mode != "fair" or caller.seat_id in trusted


def _require_no_roll(entry: LogEntry) -> None:
    """A later action that fails on a bad roll would show the dice, and then take the roll back."""
    if any(getattr(event, "roll", None) for event in entry.events):
        detail = "With fair dice, a player's batch can roll only in its last action. Split it."
        raise BadField("actions", detail, code="roll_before_the_end")


def _view(caller: Caller, cached: CachedTable) -> bytes | None:
    actor = cached.actor(caller.for_seat_id or caller.seat_id)
    if actor.seat is None:
        return None
    return view(cached.rulebook, cached.table_id, cached.table, cached.secrets, actor)
