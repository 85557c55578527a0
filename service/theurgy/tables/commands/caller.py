"""Who is asking, and which seat they ask as."""

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Forbidden, SeatGone, Unauthenticated
from theurgy.games.contract.seats import Actor
from theurgy.store.tables import no_such_table
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.sight import actor_for, host_sees_all, keeps_secrets_from
from theurgy.tables.model.state import TableState


class Caller(msgspec.Struct, frozen=True):
    game: str
    table_id: str
    token_hash: str
    seat_id: str
    """The seat that the token claims to be for."""
    for_seat_id: str | None = None
    """The seat that the host is acting for."""

    @property
    def key_scope(self) -> str:
        return f"{self.seat_id} {self.for_seat_id or self.seat_id}"

    def authenticate(self, cached: CachedTable) -> None:
        require_game(cached, self.game)
        if self.token_hash not in cached.secrets.tokens:
            if cached.table.roster.find(self.seat_id) is None:
                detail = "This token's seat is not at this table. It has left, or was removed."
                raise SeatGone("invalid_token", detail)
            raise invalid_token()

    def actor(self, cached: CachedTable) -> Actor:
        self.authenticate(cached)
        return self.acting_for(self.for_seat_id, cached.table, cached.limits)

    def acting_for(self, seat_id: str | None, table: TableState, limits: Limits) -> Actor:
        roster = table.roster
        if seat_id is None or seat_id == self.seat_id:
            return Actor(roster.seat(self.seat_id), roster, limits)
        if self.seat_id != roster.host_id:
            raise Forbidden("not_the_host", "Only the host can act for another seat. Act as yours.")
        if roster.find(seat_id) is None:
            field = "Theurgy-Seat" if seat_id == self.for_seat_id else "seat_id"
            raise BadField(field, "No seat at this table has that id.", code="unknown_id")
        return actor_for(table, limits, seat_id, self.seat_id)

    def require_no_peek(
        self, cached: CachedTable, actor: Actor, before: TableState, after: TableState
    ) -> None:
        """Checks an action that is not the last of its batch.

        A playing host could take the GM's role or a seat's God in it, read a secret from the next
        action's refusal, and leave nothing in the log.
        """
        if actor.limited_to_id is None and after.roster is before.roster:
            return
        if self.seat_id != before.roster.host_id or host_sees_all(before):
            return
        host = actor_for(before, cached.limits, self.seat_id, None)
        if keeps_secrets_from(cached.rulebook.game, before, host):
            detail = (
                "While a roll or a move is a secret from you, a batch can act for another seat, "
                "or change the seats, only in its last action. Split it."
            )
            raise BadField("actions", detail, code="secret_before_the_end")

    def seeing_as(self, seat_id: str | None, cached: CachedTable) -> Actor:
        """For the answer to a request that was allowed, though it may have changed the seats."""
        return actor_for(cached.table, cached.limits, seat_id, self.seat_id)


def invalid_token() -> Unauthenticated:
    return Unauthenticated(
        "invalid_token",
        "This token is not valid at this table. It may have been revoked: ask the host for a "
        "new one.",
    )


def require_game(cached: CachedTable, game: str) -> None:
    if cached.rulebook.game.slug != game:
        raise no_such_table()


def require_host(caller: Caller, cached: CachedTable, to: str) -> None:
    caller.authenticate(cached)
    if caller.seat_id != cached.table.roster.host_id:
        raise Forbidden("not_the_host", f"Only the host can {to}. Ask them to.")


def read_as(repository: TableRepository, caller: Caller) -> tuple[CachedTable, Actor]:
    """The table now, and the seat that is reading it."""
    cached = repository.read(caller.table_id, caller.token_hash)
    return cached, caller.actor(cached)
