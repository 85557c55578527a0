"""Stream tickets. `EventSource` cannot send a header, and a token must never go in a URL."""

from secrets import token_urlsafe

from theurgy.core.problems import Unauthenticated
from theurgy.store.tickets import TicketStore
from theurgy.tables.commands.caller import Caller
from theurgy.tables.model.table_secrets import hash_token


def issue_ticket(store: TicketStore, caller: Caller, seconds: int) -> str:
    ticket = token_urlsafe(24)
    renew_ticket(store, caller, ticket, seconds)
    return ticket


def renew_ticket(store: TicketStore, caller: Caller, ticket: str, seconds: int) -> None:
    """An open stream keeps its ticket alive, so that the browser's own reconnect works."""
    holder = f"{caller.token_hash} {caller.seat_id} {caller.for_seat_id or caller.seat_id}"
    store.put(caller.table_id, hash_token(ticket), holder, seconds)


def ticket_holder(store: TicketStore, game: str, table_id: str, ticket: str) -> Caller:
    """A ticket stands for the token that asked for it, and ends with it."""
    holder = store.holder(table_id, hash_token(ticket))
    if holder is None:
        detail = "This ticket is unknown or has expired. Ask stream-tickets for a new one."
        raise Unauthenticated("invalid_ticket", detail)
    return Caller(game, table_id, *holder.split())
