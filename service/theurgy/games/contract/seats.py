"""Who is at the table, as the rules see it."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, UnknownId
from theurgy.core.records import Id, Record, about
from theurgy.games.contract.metadata import ShownMetadata

Role = Literal["gm", "player", "spectator", "app"]


class Seat(Record):
    """One person's place at the table."""

    id: Id
    name: str
    role: Annotated[
        Role,
        about("A spectator watches, and an app is a program that hosts. Neither holds anything."),
    ]
    away: Annotated[bool | None, about("True while nothing waits for it, and else absent.")] = None
    metadata: ShownMetadata = None
    external_id: Annotated[str | None, about("An app's name for this user. Only in its view.")] = (
        None
    )

    @property
    def plays(self) -> bool:
        return self.role in ("gm", "player")


class Roster(Record, dict=True):
    """The seats, in the order in which they were taken. One that has left is no longer here."""

    seats: tuple[Seat, ...] = ()
    host_id: str = ""

    @cached_property
    def gm(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.role == "gm"), None)

    @cached_property
    def app(self) -> Seat | None:
        """The host, if it is a program. No other seat has that role."""
        return next((seat for seat in self.seats if seat.role == "app"), None)

    @cached_property
    def acting_gm_id(self) -> str:
        """The seat with the GM's powers: the GM, or the host at a table with none."""
        gm = self.gm
        return gm.id if gm else self.host_id

    @cached_property
    def secret_reader_id(self) -> str | None:
        """Who sees every secret of the game. No player stands in for an absent GM in this."""
        reader = self.gm or self.app
        return reader.id if reader else None

    @cached_property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.role == "player")

    @cached_property
    def participants(self) -> tuple[Seat, ...]:
        """The GM and the players."""
        return tuple(seat for seat in self.seats if seat.plays)

    @property
    def present(self) -> tuple[Seat, ...]:
        """The participants who are not away. The table waits for no one else."""
        return tuple(seat for seat in self.participants if not seat.away)

    def find(self, seat_id: str | None) -> Seat | None:
        return self._by_id.get(seat_id)

    @cached_property
    def _by_id(self) -> dict[str | None, Seat]:
        return {seat.id: seat for seat in self.seats}

    def seat(self, seat_id: str, field: str = "seat_id") -> Seat:
        seat = self._by_id.get(seat_id)
        if seat is None:
            raise UnknownId(field, "seat", seat_id)
        return seat

    def participant(self, seat_id: str, field: str = "seat_id") -> Seat:
        seat = self.seat(seat_id, field)
        if not seat.plays:
            kind = "an app" if seat.role == "app" else "a spectator"
            raise BadField(field, f"{seat.name} is {kind}. Name a player or the GM.")
        return seat


class Actor(msgspec.Struct, frozen=True):
    """The seat that is acting or looking. With no seat, it is the service running a job."""

    seat: Seat | None
    roster: Roster
    limits: Limits
    limited_to_id: str | None = None
    """A playing host who acts or looks as this seat. Only what both may see is shown."""

    @property
    def seat_id(self) -> str:
        return self.seat.id if self.seat else ""

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else "The table"

    @property
    def acts_as_gm(self) -> bool:
        return self.seat_id == self.roster.acting_gm_id

    @property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat.id == self.roster.host_id

    @property
    def is_app(self) -> bool:
        return self.seat is not None and self.seat.role == "app"

    @property
    def is_player(self) -> bool:
        return self.seat is not None and self.seat.role == "player"

    def holds(self, owner_seat_id: str | None) -> bool:
        """Whether a thing is this seat's. What belongs to no seat belongs to the GM."""
        return self.seat_id == (owner_seat_id or self.roster.acting_gm_id)

    def may_edit(self, owner_seat_id: str | None) -> bool:
        """A seat edits and speaks for what it holds, and the GM for anything."""
        return self.acts_as_gm or self.holds(owner_seat_id)

    def sees(self, audience: Collection[str] | None) -> bool:
        """Whether it may see a secret of the game: the GM and the audience may.

        `None` is everyone. An empty audience is the GM's own, and so whoever has the GM's powers.
        """
        if audience is None:
            return True
        reader_id = self.roster.secret_reader_id if audience else self.roster.acting_gm_id
        return self.hears((*audience, reader_id))

    @property
    def sees_as_gm(self) -> bool:
        """Ask this before showing the GM's secrets. `acts_as_gm` says only what it may do."""
        return self.sees(())

    def hears(self, audience: Collection[str | None] | None) -> bool:
        """Whether it is in the audience. No role adds to a whisper's."""
        if audience is None:
            return True
        by_id = self.limited_to_id
        return self.seat_id in audience and (by_id is None or by_id in audience)
