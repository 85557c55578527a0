"""Listing, revoking and replacing a seat's tokens. They are table secrets, and not in the log."""

from datetime import datetime
from typing import Annotated

from theurgy.core.clock import now
from theurgy.core.problems import NotFound, Refusal
from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract.seats import Seat
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import TableSecrets, new_token, seat_of


class TokenInfo(Record):
    """One of a seat's tokens, without the token itself."""

    id: Id
    name: Annotated[str | None, about("As given to `add-token`.")] = None
    created_at: datetime
    current: Annotated[bool, about("Whether it is the one that sent this request.")]


def with_givers_noted(caller: Caller, before: TableSecrets, change: Change) -> Change:
    """A new token ends with the seat that asked for it, and with whichever gave that seat its own.

    A seat that replaces all of its own tokens makes a fresh start. Nobody can do that unnoticed,
    since it signs out everyone else who had the seat.
    """
    if not change.token:
        return change
    is_own = seat_of(change.token) == caller.seat_id
    if is_own and len(change.secrets.tokens_of(caller.seat_id)) == 1:
        return change
    givers = (caller.seat_id, *before.token(caller.token_hash).givers)
    return replace(change, secrets=change.secrets.noting_givers(change.token, *givers))


def list_tokens(repository: TableRepository, caller: Caller) -> tuple[TokenInfo, ...]:
    cached, actor = read_as(repository, caller)
    return tuple(
        TokenInfo(
            id=each.id,
            name=each.name,
            created_at=each.created_at,
            current=caller.token_hash in each.hashes,
        )
        for each in cached.secrets.tokens_of(actor.seat_id)
    )


def revoke_token(repository: TableRepository, caller: Caller, token_id: str) -> None:
    def plan(cached: CachedTable) -> Change:
        held = {each.id: each for each in cached.secrets.tokens_of(caller.actor(cached).seat_id)}
        if token_id not in held:
            detail = "This seat has no such token. It may have been revoked already."
            raise NotFound("token_not_found", detail)
        if len(held) == 1:
            detail = "This is the seat's only token, and no one could use the seat without it."
            raise Refusal(None, "last_token", f"{detail} Replace it with new-token.")
        return Change(cached.table, cached.secrets.without_tokens([held[token_id]]))

    repository.commit(caller.table_id, plan, token_hash=caller.token_hash)


def replace_host_token(repository: TableRepository, table_id: str) -> tuple[Seat, str]:
    """For the operator. Unlike `new-token` it adds no entry, so a full table has room for it."""
    token = ""

    def plan(cached: CachedTable) -> Change:
        nonlocal token
        host_id = cached.table.roster.host_id
        # It stays the same if the plan runs again, as after a reply that was lost.
        token = token if seat_of(token) == host_id else new_token(host_id)
        secrets = cached.secrets.without_tokens(cached.secrets.tokens_of(host_id))
        return Change(cached.table, secrets.with_token(token, now()))

    roster = repository.commit(table_id, plan).cached.table.roster
    return roster.seat(seat_of(token)), token
