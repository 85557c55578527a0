"""An app seats its own users, and signs them in again."""

from theurgy.core.clock import now
from theurgy.core.problems import Forbidden
from theurgy.core.records import replace
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.caller import Caller
from theurgy.tables.commands.create_table import Seated, seated_by
from theurgy.tables.commands.take_actions import decide_as_service
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Replayed
from theurgy.tables.commit.receipts import SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import new_token, seat_of


def seat_app_user(
    repository: TableRepository, caller: Caller, joining: Join, key: SentKey | None
) -> Seated:
    def plan(cached: CachedTable) -> Change:
        _require_app(caller, cached)
        known = (
            s for s, each in cached.secrets.external_ids.items() if each == joining.external_id
        )
        seat_id = next(known, None)
        change = _signed_in_again(cached, seat_id) if seat_id else _joined(caller, cached, joining)
        assert change.token
        return replace(change, secrets=change.secrets.noting_givers(change.token, caller.seat_id))

    once = idempotency(key, caller.key_scope)
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    if isinstance(outcome, Replayed):
        _require_app(caller, outcome.cached)
    return seated_by(repository, outcome, is_added=True)


def _require_app(caller: Caller, cached: CachedTable) -> None:
    caller.authenticate(cached)
    if not cached.actor(caller.seat_id).is_app:
        detail = "Only an app that hosts the table can seat others. Send a join_code, and no "
        raise Forbidden("not_an_app", f"{detail}external_id.")


def _joined(caller: Caller, cached: CachedTable, joining: Join) -> Change:
    change = decide_as_service(cached, joining)
    secrets = change.secrets
    if joining.external_id and change.token:
        ids = {**secrets.external_ids, seat_of(change.token): joining.external_id}
        secrets = replace(secrets, external_ids=ids)
    entries = [replace(entry, by_seat_id=caller.seat_id) for entry in change.entries]
    return replace(change, secrets=secrets, entries=entries)


def _signed_in_again(cached: CachedTable, seat_id: str) -> Change:
    """It adds no entry, so it works at a full table, and makes nobody's move stale.

    The oldest tokens make way, since a user who has lost them all must still get in.
    """
    newest_first = cached.secrets.tokens_of(seat_id)[::-1]
    secrets = cached.secrets.without_tokens(newest_first[cached.limits.tokens - 1 :])
    token = new_token(seat_id)
    return Change(cached.table, secrets.with_token(token, now()), token=token)
