"""Seats that are away. Nothing waits for one, and it comes back by acting."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import NotYours
from theurgy.core.records import Id, about, asked, replace
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import Offer, only, suggested
from theurgy.games.contract.seats import Actor, Seat
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.actions.seats import reseated
from theurgy.tables.model.state import TableEvent, TableState, UndoableTableEvent


class AwaySet(UndoableTableEvent):
    """A seat is marked as away, or as back."""

    seat: Seat
    changed: Changed

    def apply(self, state: TableState) -> TableState:
        return _with_away(state, self.seat.id, bool(self.seat.away))

    def revert(self, state: TableState) -> TableState:
        return _with_away(state, self.seat.id, not self.seat.away) if self.changed else state


class SeatReturned(TableEvent):
    """A seat that was away has acted, and so is back."""

    seat: Seat

    def apply(self, state: TableState) -> TableState:
        return _with_away(state, self.seat.id, False)


class SetAway(TableAction):
    """Mark a seat as away, or as back. No vote, window, roll-off or draw waits for one that is
    away. It keeps what it holds, and comes back as soon as it takes any other action."""

    action = "set-away"
    label = "Mark as away or back"
    verb = "Mark"
    help = "The table does not wait for someone who is away. Any move brings them back."
    when_full = True
    example = {"away": True, "seat_id": "seat-2"}

    away: Annotated[bool, asked("Away")]
    seat_id: Annotated[
        Id | None,
        about("Your own by default. Only the host or the GM names another."),
        asked("Seat", blank="Your own"),
    ] = None

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        for seat in state.roster.participants:
            if _may_mark(actor, seat):
                label = f"Mark {seat.name} as {'back' if seat.away else 'away'}"
                offer = Offer(label, seat_id=only(seat), away=suggested(not seat.away))
                yield offer.named(verb="Mark as back" if seat.away else "Mark as away")

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        seat = table.roster.participant(self.seat_id or ctx.actor.seat_id)
        if not _may_mark(ctx.actor, seat):
            detail = "Only the host or the GM can do that for another seat. Leave seat_id out."
            raise NotYours(
                None, detail, message="Only the host or the GM can do that for another seat."
            )
        event = AwaySet(
            summary=f"{seat.name} is {'away' if self.away else 'back'}",
            seat=replace(seat, away=self.away or None),
            changed=change("away", bool(seat.away), self.away),
        )
        return [event, *reseated(table, ctx, event.apply(table).roster)]


def come_back(table: TableState, ctx: TableActionContext) -> Events:
    """The events of the acting seat's return, with the game's own. None unless it is away."""
    seat = table.roster.find(ctx.actor.seat_id)
    if seat is None or not seat.away:
        return []
    event = SeatReturned(seat=replace(seat, away=None), summary=f"{seat.name} is back")
    return [event, *reseated(table, ctx, event.apply(table).roster)]


def _may_mark(actor: Actor, seat: Seat) -> bool:
    return seat.id == actor.seat_id or actor.is_host or actor.acts_as_gm


def _with_away(table: TableState, seat_id: str, away: bool) -> TableState:
    roster = table.roster
    marked = replace(roster.seat(seat_id), away=away or None)
    seats = tuple([marked if seat.id == seat_id else seat for seat in roster.seats])
    return replace(table, roster=replace(roster, seats=seats))
