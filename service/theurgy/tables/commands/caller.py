"""Who is asking, and which seat they ask as."""

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Forbidden, Unauthenticated
from theurgy.games.contract.seats import Actor
from theurgy.store.tables import no_such_table
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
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

    def admit(self, cached: CachedTable) -> None:
        require_game(cached, self.game)
        if self.token_hash not in cached.secrets.tokens:
            raise Unauthenticated(
                "invalid_token",
                "This token is not valid at this table. It may have been revoked: ask the host "
                "for a new one.",
            )

    def actor(self, cached: CachedTable, limits: Limits) -> Actor:
        self.admit(cached)
        return self.seated(cached.table, limits, self.for_seat_id)

    def seated(self, table: TableState, limits: Limits, for_seat_id: str | None) -> Actor:
        roster = table.roster
        if for_seat_id in (None, self.seat_id):
            return Actor(roster.seat(self.seat_id), roster, limits)
        if self.seat_id != roster.host_id:
            raise Forbidden("not_the_host", "Only the host can act for another seat. Act as yours.")
        seat = roster.find(for_seat_id)
        if seat is None:
            field = "Theurgy-Seat" if for_seat_id == self.for_seat_id else "seat_id"
            raise BadField(field, "No seat at this table has that id.", code="unknown_id")
        return Actor(seat, roster, limits)


def require_game(cached: CachedTable, game: str) -> None:
    if cached.rulebook.game.slug != game:
        raise no_such_table()


def require_host(caller: Caller, cached: CachedTable, to: str) -> None:
    caller.admit(cached)
    if caller.seat_id != cached.table.roster.host_id:
        raise Forbidden("not_the_host", f"Only the host can {to}. Ask them to.")


def look(repository: TableRepository, caller: Caller) -> tuple[CachedTable, Actor]:
    """The table now, and the seat that is looking at it."""
    cached = repository.visit(caller.table_id, token_hash=caller.token_hash).cached
    return cached, caller.actor(cached, repository.limits)
