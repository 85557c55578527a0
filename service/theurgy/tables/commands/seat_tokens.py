"""Listing, revoking and replacing a seat's tokens. They are table secrets, and not in the log."""

from datetime import datetime
from typing import Annotated

from theurgy.core.problems import NotFound, Refusal
from theurgy.core.records import Id, Record, about
from theurgy.games.contract.seats import Seat
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import new_token, seat_of


class TokenInfo(Record):
    """One of a seat's tokens, without the token itself."""

    id: Id
    name: Annotated[str | None, about("As given to `add-token`.")] = None
    created_at: Annotated[datetime | None, about("Absent unless it is from `add-token`.")] = None
    current: Annotated[bool, about("Whether it is the one that sent this request.")]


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
        return Change(cached.table, cached.secrets.without_hashes(held[token_id].hashes))

    repository.commit(caller.table_id, plan, token_hash=caller.token_hash)


def replace_host_token(repository: TableRepository, table_id: str) -> tuple[Seat, str]:
    """For the operator. Unlike `new-token` it adds no entry, so a full table has room for it."""
    token = ""

    def plan(cached: CachedTable) -> Change:
        nonlocal token
        host_id = cached.table.roster.host_id
        # It stays the same if the plan runs again, as after a reply that was lost.
        token = token if seat_of(token) == host_id else new_token(host_id)
        secrets = cached.secrets.without_tokens(host_id).without_seat_webhooks(host_id)
        return Change(cached.table, secrets.with_token(token))

    roster = repository.commit(table_id, plan).cached.table.roster
    return roster.seat(seat_of(token)), token
