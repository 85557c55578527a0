"""Taking one action, or a batch of them, for a caller."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import msgspec

from theurgy.core.clock import now
from theurgy.core.cooperative import yielding_if_many
from theurgy.core.problems import (
    BadField,
    OverLimit,
    Problem,
    Refusal,
    Stale,
    TooLarge,
    Unauthenticated,
)
from theurgy.core.records import replace
from theurgy.games.contract.actions import Action
from theurgy.tables.actions.add_token import AddToken
from theurgy.tables.actions.base import Rewrite
from theurgy.tables.actions.decide import Change, Move, decide
from theurgy.tables.actions.seats import JoinCodeChanged
from theurgy.tables.commands.caller import Caller, require_game
from theurgy.tables.commands.seat_tokens import with_givers_noted
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Committed, Outcome, Replayed
from theurgy.tables.commit.receipts import SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import new_token
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.past_versions import PastVersions
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.views import view


class ActionRequest(msgspec.Struct, frozen=True):
    moves: Sequence[Move]
    key: SentKey | None = None
    expected_version: int | None = None
    if_match: frozenset[int] | None = None
    with_table: Literal["full", "brief"] | None = None
    is_batch: bool = False


def take_actions(
    repository: TableRepository,
    log: LogReader,
    past: PastVersions,
    caller: Caller,
    request: ActionRequest,
) -> dict[str, object]:
    """Gives the fields of the answer."""
    once = idempotency(request.key, caller.key_scope)
    plan = partial(_decide_all, caller, request)
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    cached = outcome.cached
    if isinstance(outcome, Committed):
        entries, token = outcome.change.entries, outcome.change.token
    else:
        require_game(cached, caller.game)
        if outcome.receipt.revoked != caller.token_hash:
            caller.authenticate(cached)
        receipt = outcome.receipt
        versions = receipt.first_version, receipt.last_version
        entries = list(log.entries(cached, *versions)) if receipt.first_version else []
        taken = [entry.action for entry in entries if entry.seat_id]
        outcome.matching_receipt(resembles=taken == [move.action.action for move in request.moves])
        is_added = entries[0].action == AddToken.action and not receipt.revoked
        token = reissue_token(repository, outcome, is_added=is_added) if receipt.granted else None

    events = [
        msgspec.Raw(event)
        for entry in yielding_if_many(entries)
        for event in redacted_json(caller.seeing_as(entry.seat_id, cached), entry)
    ]
    answer: dict[str, object] = {"version": entries[-1].version, "events": events}
    # An entry with no seat is a deadline that `advance-clock` passed.
    for move, entry in zip(request.moves, [e for e in entries if e.seat_id], strict=True):
        if name := move.action.queued:
            answer[name] = next(getattr(e, name) for e in entry.events if hasattr(e, name))
    if request.with_table:
        # The actions have landed, so a view that is too large is left out, and refuses nothing.
        with suppress(TooLarge):
            if table := _view_after(past, caller, request, outcome):
                answer["table"] = msgspec.Raw(table)
    if token:
        answer["token"] = token
    if cached.secrets.tokens.get(caller.token_hash) == cached.table.roster.host_id and any(
        isinstance(event, JoinCodeChanged) for entry in entries for event in entry.events
    ):
        answer["join_code"] = cached.secrets.join_code
    return answer


def decide_as_service(cached: CachedTable, action: Action[Any]) -> Change:
    game = cached.rulebook.game
    return decide(game, cached.table, cached.secrets, cached.actor(), Move(action), now())


def reissue_token(repository: TableRepository, retry: Replayed, *, is_added: bool = False) -> str:
    """Only the hash of the first answer's token was kept, so a retry gets another for that seat."""

    def holder(cached: CachedTable) -> str:
        if seat_id := cached.secrets.tokens.get(retry.receipt.granted):
            return seat_id
        if is_added:
            # A 401 would make a client forget its own token, which still works.
            detail = "The token that this request gave has been revoked. Add another."
            raise Refusal(None, "token_revoked", detail)
        detail = "The token that this request gave has been revoked. Ask the host for another."
        raise Unauthenticated("invalid_token", detail)

    def plan(cached: CachedTable) -> Change:
        holder(cached)
        return Change(cached.table, cached.secrets.with_copy(token, retry.receipt.granted))

    token = new_token(holder(retry.cached))
    repository.commit(retry.cached.table_id, plan)
    return token


def _decide_all(caller: Caller, request: ActionRequest, cached: CachedTable) -> Change:
    caller.actor(cached)
    game, table, secrets, at = cached.rulebook.game, cached.table, cached.secrets, now()
    if request.expected_version not in (None, table.version) or (
        request.if_match is not None and table.version not in request.if_match
    ):
        detail = f"The table is at version {table.version}. View it again, then decide."
        raise Stale("stale_version", detail)

    entries: list[LogEntry] = []
    rewritten: list[Rewrite] = []
    token, size = None, 0
    for index, move in enumerate(yielding_if_many(request.moves)):
        try:
            seat_id = move.seat_id or caller.for_seat_id
            actor = caller.acting_for(seat_id, table, cached.limits)
            by_seat_id = None if actor.seat_id == caller.seat_id else caller.seat_id
            change = decide(game, table, secrets, actor, move, at, by_seat_id, cached.table_id)
            # The last action is not counted, since refusing it could take back a fair roll.
            if index < len(request.moves) - 1:
                if table.dice_mode == "fair":
                    _require_no_roll(change.entries[0])
                caller.require_no_peek(cached, actor, table, change.table)
                size += len(msgspec.json.encode(change.entries))
                if size > (most := cached.limits.batch_bytes):
                    raise OverLimit("batch_bytes", most, "bytes of events from a batch")
        except Problem as problem:
            if request.is_batch:
                problem.batch_index = index
            raise
        table, secrets, token = change.table, change.secrets, change.token or token
        entries += change.entries
        rewritten += change.rewritten

    revoked = "" if caller.token_hash in secrets.tokens else caller.token_hash
    change = Change(table, secrets, entries, token, rewritten=rewritten, revoked=revoked)
    return with_givers_noted(caller, cached.secrets, change)


def _require_no_roll(entry: LogEntry) -> None:
    """A later action that fails on a bad roll would show the dice, and then take the roll back."""
    if any(getattr(event, "roll", None) for event in entry.events):
        detail = "With fair dice, a batch can roll only in its last action. Split it."
        raise BadField("actions", detail, code="roll_before_the_end")


def _view_after(
    past: PastVersions, caller: Caller, request: ActionRequest, outcome: Outcome
) -> bytes | None:
    if isinstance(outcome, Replayed):
        return _view_again(past, caller, request, outcome)
    actor = caller.seeing_as(caller.for_seat_id or caller.seat_id, outcome.cached)
    return view(outcome.cached, actor, brief=request.with_table == "brief") if actor.seat else None


def _view_again(
    past: PastVersions, caller: Caller, request: ActionRequest, retry: Replayed
) -> bytes | None:
    cached, version = retry.cached, retry.receipt.last_version
    seat = cached.table.roster.find(caller.for_seat_id or caller.seat_id)
    if seat is None or (
        seat.id != caller.seat_id and caller.seat_id != cached.table.roster.host_id
    ):
        return None
    if caller.token_hash not in cached.secrets.tokens and version < cached.table.version:
        # A revoked token must not learn a join code that may be newer than its request.
        cached = replace(cached, secrets=replace(cached.secrets, join_code=""))
    return past.view_at(
        cached, caller.seeing_as(seat.id, cached), version, brief=request.with_table == "brief"
    )
