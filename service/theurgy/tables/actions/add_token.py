"""Another token for a seat, so that it can play from several devices."""

from typing import Annotated

from theurgy.core.problems import Forbidden, OverLimit, UnknownId
from theurgy.core.records import Id, Name, about, asked
from theurgy.games.contract.actions import Who
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import TableEvent, TableState


class TokenAdded(TableEvent):
    """The acting seat has another token."""

    token_id: Id

    is_silent = True


class AddToken(TableAction):
    """Answer with another `token` for your seat, for a second device. The others stay valid.

    Only an app, or the host of a seeded or scripted table, can do it for another seat.
    """

    action = "add-token"
    label = "Add a device"
    verb = "Add"
    help = "Get a link that opens your seat on another device too."
    when_full = True
    batchable = False
    who = Who.ANY_SEAT
    example = {"name": "Tablet"}

    name: Annotated[
        Name | None,
        about("For the seat's list of tokens. It is not in the log."),
        asked("Device", "A name for your own list of devices."),
    ] = None
    replaces_id: Annotated[
        Id | None,
        about("A token of this seat to revoke in the same step, whose name the new one takes."),
        asked("Device to sign out"),
    ] = None

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if actor.limited_to_id:
            detail = "Only an app, or the host of a test table, can add a token for another seat."
            raise Forbidden("not_an_app", f"{detail} Hand the seat back with new-token.")

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        actor, name = ctx.actor, self.name
        held = {each.id: each for each in ctx.secrets.tokens_of(actor.seat_id)}
        if self.replaces_id:
            if (old := held.get(self.replaces_id)) is None:
                raise UnknownId("replaces_id", "token of yours", self.replaces_id)
            ctx.secrets, name = ctx.secrets.without_tokens([old]), name or old.name
        elif len(held) >= actor.limits.tokens:
            raise OverLimit("tokens", actor.limits.tokens, "devices for a seat")
        token_id = ctx.new_id("token")
        ctx.grant_token(actor.seat_id, token_id, name)
        does = "signs in on a device" if self.replaces_id else "adds a device"
        return [TokenAdded(token_id=token_id, summary=f"{actor.name} {does}")]
