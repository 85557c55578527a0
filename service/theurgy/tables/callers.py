"""Who is asking, and which seat they ask as."""

import msgspec

from theurgy.games.seats import Actor
from theurgy.limits import Limits
from theurgy.problems import BadField, Forbidden, Unauthenticated
from theurgy.store.tables import no_such_table
from theurgy.tables.clerk import Clerk
from theurgy.tables.held import Held
from theurgy.tables.state import Table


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

    def admit(self, held: Held) -> None:
        require_game(held, self.game)
        if self.token_hash not in held.vault.tokens:
            raise Unauthenticated(
                "invalid_token",
                "This token is not valid at this table. It may have been revoked: ask the host "
                "for a new one.",
            )

    def actor(self, held: Held, limits: Limits) -> Actor:
        self.admit(held)
        return self.seated(held.table, limits, self.for_seat_id)

    def seated(self, table: Table, limits: Limits, for_seat_id: str | None) -> Actor:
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


def require_game(held: Held, game: str) -> None:
    if held.rulebook.game.slug != game:
        raise no_such_table()


def require_host(caller: Caller, held: Held, to: str) -> None:
    caller.admit(held)
    if caller.seat_id != held.table.roster.host_id:
        raise Forbidden("not_the_host", f"Only the host can {to}. Ask them to.")


def look(clerk: Clerk, caller: Caller) -> tuple[Held, Actor]:
    """The table now, and the seat that is looking at it."""
    held = clerk.visit(caller.table_id, token_hash=caller.token_hash).held
    return held, caller.actor(held, clerk.limits)
