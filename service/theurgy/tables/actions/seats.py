"""Seats over a long campaign: joining, renaming, leaving, handing over, and lost tokens."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta

from theurgy.core.problems import BadField, NotYours, OverLimit, Refusal
from theurgy.core.records import Id, Name, about, asked, labelled, replace
from theurgy.games.contract.actions import Who
from theurgy.games.contract.changes import Changed, changes
from theurgy.games.contract.game import Game
from theurgy.games.contract.offers import Offer, among, fixed, only, required
from theurgy.games.contract.seats import Actor, Roster, Seat
from theurgy.games.contract.terms import Terms, offered
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.actions.table_clock import TEST_DICE
from theurgy.tables.model.state import TableEvent, TableState

LONGEST_EXTERNAL_ID = 255

OwnSeatByDefault = Annotated[
    Id | None,
    about("Your own by default. Only the host names another."),
    asked("Seat", blank="Your own"),
]


class _SeatEvent(TableEvent):
    seat: Seat

    def apply(self, state: TableState) -> TableState:
        return replace(state, roster=self.reseat(state.roster))

    def reseat(self, roster: Roster) -> Roster:
        roster.seat(self.seat.id)
        seats = tuple(self.seat if seat.id == self.seat.id else seat for seat in roster.seats)
        return replace(roster, seats=seats)


class SeatJoined(_SeatEvent):
    """Someone takes a seat."""

    def reseat(self, roster: Roster) -> Roster:
        return Roster(seats=(*roster.seats, self.seat), host_id=roster.host_id or self.seat.id)


class SeatRenamed(_SeatEvent):
    """A seat has a new name."""

    changed: Changed | None = None


class SeatLeft(_SeatEvent):
    """A seat leaves, or is removed."""

    barrier = "a change of seats"

    def reseat(self, roster: Roster) -> Roster:
        gone = roster.seat(self.seat.id)
        return replace(roster, seats=tuple(seat for seat in roster.seats if seat is not gone))


class HostChanged(_SeatEvent):
    """This seat is now the host. An app that was the host is now a spectator."""

    barrier = "a change of seats"

    def reseat(self, roster: Roster) -> Roster:
        seats = (
            replace(seat, role="spectator") if seat is roster.app else seat for seat in roster.seats
        )
        return Roster(seats=tuple(seats), host_id=roster.seat(self.seat.id).id)


class GmChanged(_SeatEvent):
    """This seat is now the GM, and the one who was is a player."""

    barrier = "a change of seats"

    def reseat(self, roster: Roster) -> Roster:
        seats = (
            replace(seat, role="player") if seat is roster.gm else seat for seat in roster.seats
        )
        return super().reseat(replace(roster, seats=tuple(seats)))


class TokenReplaced(TableEvent):
    """A seat's tokens are revoked, and it has a new one."""

    seat: Seat
    silent: Annotated[bool | None, about("Unless another seat did it, which all are told.")] = None


class JoinCodeChanged(TableEvent):
    """The old join code no longer works."""

    is_silent = True


class Join(TableAction):
    """Take a seat. It has a route of its own, as the one action that needs no token."""

    action = "join"
    label = "Join a table"
    who = Who.SERVICE

    join_code: Annotated[
        Name | None,
        about("From the host. Case, spaces and dashes do not matter. Only an app leaves it out."),
        asked("Join code"),
    ] = None
    name: Annotated[Name, asked("Your name")]
    role: Annotated[Literal["player", "spectator"], about("A player unless given.")] = "player"
    external_id: Annotated[
        Annotated[str, Meta(min_length=1, max_length=LONGEST_EXTERNAL_ID)] | None,
        about(
            "With an app's token: its own name for the user, which no other seat is shown. The "
            "same one again gives another token for the same seat, whose name and role stay."
        ),
    ] = None

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        if len(table.roster.seats) >= ctx.actor.limits.seats:
            raise OverLimit("seats", ctx.actor.limits.seats, "seats at a table")
        seat = Seat(id=ctx.new_id("seat"), name=self.name, role=self.role)
        ctx.grant_token(seat.id)
        joined = SeatJoined(seat=seat, summary=f"{seat.name} joins as a {seat.role}")
        # What fell to an app while nobody was playing passes to the first player.
        return [joined] if table.roster.participants else _change_seats(table, ctx, [joined])


class RenameSeat(TableAction):
    """Change the name that a seat goes by."""

    action = "rename-seat"
    label = "Rename a seat"
    verb = "Rename"
    help = "Change the name that someone goes by at this table."
    edits = True
    who = Who.ANY_SEAT
    example = {"name": "Mara the Wise"}

    name: Annotated[Name, asked("Name")]
    seat_id: OwnSeatByDefault = None

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return _own_or_any_seat(actor) if actor.is_host else [Offer().showing(name=actor.name)]

    @classmethod
    def offers_on(cls, state: TableState, actor: Actor, subject_id: str) -> Iterable[Offer]:
        seat = state.roster.find(subject_id)
        if seat and (actor.is_host or seat.id == actor.seat_id):
            yield Offer(f"Rename {seat.name}", seat_id=only(seat)).showing(name=seat.name)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        seat = _own_or_named_seat(ctx.actor, self.seat_id)
        summary = f"{seat.name} is now called {self.name}"
        changed = changes(seat, name=self.name)
        return [SeatRenamed(seat=replace(seat, name=self.name), summary=summary, changed=changed)]


class Leave(TableAction):
    """Give up your seat for good. What it held goes to the GM."""

    action = "leave"
    label = "Leave the table"
    verb = "Leave"
    help = "If you will be back, mark yourself as away instead."
    warning = "You give up this seat for good, and what it holds goes to the GM."
    irreversible = True
    when_full = True
    who = Who.ANY_SEAT

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if actor.is_host:
            raise Refusal(
                None,
                "host_must_stay",
                "Use hand-over to name a new host first.",
                message="Name a new host first.",
            )

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        seat = table.roster.seat(ctx.actor.seat_id)
        return _unseat(table, ctx, seat, f"{seat.name} leaves the table")


class RemoveSeat(TableAction):
    """Remove a seat, and replace the join code. What it held goes to the GM.

    Its tokens and webhooks end, as do those that it made for the table or for other seats.
    If it was the GM's, the host becomes the GM. Under an app, the table has none again.
    """

    action = "remove-seat"
    label = "Remove a seat"
    verb = "Remove"
    help = "Put someone out of the table."
    warning = (
        "They lose this seat for good, and what it holds goes to the GM. Invitations that you have "
        "shared stop working, as do any alerts and ways into other seats that they set up."
    )
    irreversible = True
    when_full = True
    who = Who.HOST
    example = {"seat_id": "seat-2"}

    seat_id: Annotated[Id, asked("Seat")]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return [Offer(seat_id=among(s for s in state.roster.seats if s.id != actor.seat_id))]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        seat = table.roster.seat(self.seat_id)
        if seat.id == table.roster.host_id:
            raise Refusal(
                None,
                "host_must_stay",
                "Use hand-over to name a new host first.",
                message="Name a new host first.",
            )
        events = _unseat(table, ctx, seat, f"{ctx.actor.name} removes {seat.name} from the table")
        return [*events, _new_join_code(ctx)]


class HandOver(TableAction):
    """Make another seat the host or the GM. The host can pass on either, the GM only their own.

    An app names its table's first GM this way. If it names a new host, it becomes a spectator.
    """

    action = "hand-over"
    label = "Hand over a role"
    verb = "Hand over"
    help = "The host looks after the seats, and the GM runs the game."
    warning = "Only whoever then has the role, or the host, can give it back."
    irreversible = True
    when_full = True
    who = Who.HOST_OR_GM
    example = {"role": "gm", "seat_id": "seat-2"}

    role: Annotated[Literal["host", "gm"], asked("Role"), labelled(gm="GM")]
    seat_id: Annotated[Id, asked("To")]

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        roster = state.roster
        if actor.is_host:
            others = among(seat for seat in roster.participants if seat.id != roster.host_id)
            yield Offer("Name a new host", role=fixed("host", "Host"), seat_id=others)
        if roster.gm or roster.app:
            yield Offer("Name a new GM", role=fixed("gm", "GM"), seat_id=among(roster.players))

    @classmethod
    def terms(cls, state: TableState, offer: Offer) -> Terms:
        if offered(offer, "role") == ["gm"]:
            audience = "The new GM will read the GM's notes and every secret roll, but no whispers."
            if gm := state.roster.gm:
                audience += f" {gm.name} becomes a player, and no longer will."
        elif state.dice_mode in TEST_DICE:
            audience = "This is a test table, so the new host will read every secret and whisper."
        elif state.roster.gm:
            audience = "The new host will see the invitation, and nobody's secrets or whispers."
        else:
            audience = "The new host will see the invitation and the GM's notes, but no whispers."
        return replace(super().terms(state, offer), audience=audience)

    @classmethod
    def game_warning(cls, game: Game[Any], table: TableState, offer: Offer) -> str | None:
        if offered(offer, "role") != ["gm"]:
            return None
        return game.new_gm_warning(table.game, offered(offer, "seat_id"))

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        roster = table.roster
        seat = roster.participant(self.seat_id)
        if self.role == "host" and not ctx.actor.is_host:
            raise NotYours(None, "Only the host can name a new host. Ask them to.")
        if self.role == "gm" and not (roster.gm or roster.app):
            raise Refusal(None, "no_gm", "This table plays without a GM. Hand over host instead.")
        if seat.id == (roster.host_id if self.role == "host" else roster.acting_gm_id):
            raise BadField("seat_id", f"{seat.name} already has that role. Name another seat.")
        if self.role == "gm":
            return _change_seats(table, ctx, [_new_gm(seat)])
        ctx.secrets = replace(ctx.secrets, external_ids={})
        return _change_seats(table, ctx, new_host(ctx.game, roster, seat))


class NewToken(TableAction):
    """Revoke a seat's tokens and answer with a new one, for a lost phone or an imported table.

    The webhooks and the mention that those tokens set up end with them.
    """

    action = "new-token"
    label = "Make a new link to a seat"
    verb = "Make the link"
    help = "For a lost device, or to hand a seat back to its player."
    warning = (
        "You get a new way into this seat, for any device. Its other devices are signed out. "
        "Alerts that were set up from this seat stop."
    )
    irreversible = True
    when_full = True
    batchable = False
    who = Who.ANY_SEAT
    example = {"seat_id": "seat-2"}

    seat_id: OwnSeatByDefault = None

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return _own_or_any_seat(actor)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        seat = _own_or_named_seat(ctx.actor, self.seat_id)
        ctx.secrets = ctx.secrets.without_tokens(ctx.secrets.tokens_of(seat.id))
        ctx.grant_token(seat.id)
        return [
            token_replaced(seat, table.roster.seat(ctx.actor.limited_to_id or ctx.actor.seat_id))
        ]


class NewJoinCode(TableAction):
    """Replace the join code. Seats already taken are not affected."""

    action = "new-join-code"
    label = "Replace the join code"
    verb = "Replace"
    help = "Make a new invitation, in case the old one has gone astray."
    warning = "Invitations that you have shared stop working. Those already seated stay."
    irreversible = True
    when_full = True
    who = Who.HOST

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        return [_new_join_code(ctx)]


def _new_join_code(ctx: TableActionContext) -> JoinCodeChanged:
    ctx.secrets = ctx.secrets.with_new_join_code()
    return JoinCodeChanged(summary=f"{ctx.actor.name} changes the join code")


def token_replaced(seat: Seat, by: Seat) -> TokenReplaced:
    if by.id == seat.id:
        return TokenReplaced(seat=seat, summary=f"{seat.name} has a new link", silent=True)
    summary = f"{by.name} hands back {seat.name}'s seat, with a new link"
    return TokenReplaced(seat=seat, summary=summary)


def _own_or_any_seat(actor: Actor) -> list[Offer]:
    return [Offer(seat_id=required(among(actor.roster.seats))) if actor.is_host else Offer()]


def _own_or_named_seat(actor: Actor, seat_id: str | None) -> Seat:
    seat = actor.roster.seat(seat_id or actor.seat_id)
    if seat.id != actor.seat_id and not actor.is_host:
        raise NotYours(
            None,
            "Only the host can do that for another seat. Leave seat_id out.",
            message="Only the host can do that for another seat.",
        )
    return seat


def new_host(game: Game[Any], roster: Roster, seat: Seat) -> list[_SeatEvent]:
    """An app leaves the GM's work to the new host, in a game that cannot do without a GM."""
    changed = HostChanged(seat=seat, summary=f"{seat.name} is the host")
    return [changed] if roster.gm or game.gm_optional else [changed, _new_gm(seat)]


def _new_gm(seat: Seat) -> GmChanged:
    return GmChanged(seat=replace(seat, role="gm"), summary=f"{seat.name} is the GM")


def _unseat(table: TableState, ctx: TableActionContext, seat: Seat, summary: str) -> Events:
    host, before = table.roster.seat(table.roster.host_id), ctx.secrets
    ctx.secrets = before.without_seat(seat.id)
    if before.tokens_of(host.id) and not ctx.secrets.tokens_of(host.id):
        detail = f"{host.name}'s token came from {seat.name}, and would end with that seat."
        raise Refusal(None, "last_token", f"{detail} {host.name} must use new-token first.")
    changes: list[_SeatEvent] = [SeatLeft(seat=seat, summary=summary)]
    if seat.role == "gm" and not table.roster.app:
        changes.append(_new_gm(host))
    return _change_seats(table, ctx, changes)


def _change_seats(table: TableState, ctx: TableActionContext, changes: list[_SeatEvent]) -> Events:
    """The events that change seats, followed by the game's own events for that change."""
    roster = table.roster
    for change in changes:
        roster = change.reseat(roster)
    return [*changes, *reseated(table, ctx, roster)]


def reseated(table: TableState, ctx: TableActionContext, roster: Roster) -> Events:
    """The game's events for a change of seats. It also puts the new roster in `ctx`."""
    ctx.actor = replace(ctx.actor, seat=roster.find(ctx.actor.seat_id), roster=roster)
    return ctx.game.reseat(table.game, ctx)
