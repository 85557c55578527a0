"""The first entry of a table's log, and the one that follows an import."""

import types
from functools import cache
from typing import Annotated, Any, Literal

from theurgy.core.problems import BadField
from theurgy.core.records import Name, Record, about, asked, replace
from theurgy.games.contract.actions import Who
from theurgy.games.contract.events import after
from theurgy.games.contract.game import Game, Options
from theurgy.games.contract.seats import Actor, Roster, Seat
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.actions.first_cast import CREATE_FIELDS, SourceTable, starter_events
from theurgy.tables.actions.scripted_dice import Faces, check_faces
from theurgy.tables.actions.seats import SeatJoined, new_host
from theurgy.tables.actions.seeds import commit_seeds, resume_seeds
from theurgy.tables.actions.set_metadata import copied_metadata
from theurgy.tables.model.state import DiceMode, TableEvent, TableState

_ALSO = {"gm": " and the GM", "player": "", "app": ", and is an app"}


class DiceChoice(Record):
    """Where a table's faces come from. It is fixed at creation, and shown to all."""

    mode: DiceMode
    seed: Annotated[Name | None, about("For `seeded` dice: any text.")] = None
    faces: Annotated[Faces | None, about("For `scripted` dice: the faces, in order.")] = None


class TableCreated(TableEvent):
    """A new table."""

    name: str
    dice_mode: DiceMode

    barrier = "the start of the table"

    def apply(self, state: TableState) -> TableState:
        return replace(state, name=self.name, dice_mode=self.dice_mode)


class TableImported(TableEvent):
    """The log above came from an export. Seeds that it never revealed stay unknown."""

    barrier = "an import"


class _Create(TableAction):
    action = "create"
    label = "Create a table"
    who = Who.SERVICE

    name: Annotated[Name, about("What the table is called."), asked("Table name")]
    host_name: Annotated[Name, about("What the caller's seat is called."), asked("Your name")]
    dice: Annotated[DiceChoice | None, about("Fair dice unless given.")] = None
    host_role: Annotated[
        Literal["app"] | None,
        about("For a program that hosts without playing. The table has no GM until it names one."),
    ] = None

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        return self.opening(table, ctx, None)

    def opening(
        self, table: TableState, ctx: TableActionContext, source: SourceTable | None
    ) -> Events:
        dice = self.dice or DiceChoice(mode="fair")
        _check(ctx.game, dice)
        role = self.host_role or ("gm" if getattr(self, "has_gm", True) else "player")
        host = Seat(id=ctx.new_id("seat"), name=self.host_name, role=role)
        ctx.secrets = replace(ctx.secrets, phrase=dice.seed, script=dice.faces or ())
        ctx.grant_token(host.id)
        summary = f"{host.name} opens {self.name}, a table of {ctx.game.title}"
        return [
            TableCreated(name=self.name, dice_mode=dice.mode, summary=summary),
            SeatJoined(seat=host, summary=f"{host.name} is the host{_ALSO[role]}"),
            *self._game_events(host, ctx, source),
            *([] if dice.mode == "scripted" else commit_seeds(table, ctx)),
        ]

    def _game_events(
        self, host: Seat, ctx: TableActionContext, source: SourceTable | None
    ) -> Events:
        game, casts = ctx.game, ctx.game.casts
        options: Options | None = getattr(self, "options", None)
        starter: str | None = getattr(self, "starter", None)
        if casts and source:
            if starter:
                raise BadField("starter", "Give a starter or cast_from, not both.")
            begun = game.begin(options or casts.options_of(source.state))
            events = [*begun, *casts.copy(source.state, source.reader, ctx)]
            return [*events, *copied_metadata(game, source.metadata, after(game.blank, events))]
        begun = game.begin(options or game.options())
        if casts and starter:
            ctx.actor = Actor(host, Roster(seats=(host,), host_id=host.id), ctx.actor.limits)
            return [*begun, *starter_events(casts, starter, after(game.blank, begun), ctx)]
        return begun


class _CreateFromCast(TableAction):
    action = _Create.action
    who = Who.SERVICE

    body: _Create
    source: SourceTable

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        return self.body.opening(table, ctx, self.source)


def with_cast_of(source: SourceTable, body: TableAction) -> TableAction:
    """A create whose `cast_from` has been read."""
    assert isinstance(body, _Create)
    return _CreateFromCast(body=body, source=source)


class ImportTable(TableAction):
    action = "import"
    label = "Import a table"
    who = Who.SERVICE

    seed: str | None = None
    as_exporter: bool = False
    exporter_seat_id: str | None = None

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        ctx.secrets = replace(ctx.secrets, script_start=table.faces_given)
        host = self._host(table.roster)
        ctx.grant_token(host.id)
        is_new_host = host.id != table.roster.host_id
        return [
            TableImported(summary=f"{table.name} is imported"),
            *(new_host(ctx.game, table.roster, host) if is_new_host else []),
            *resume_seeds(table, ctx, self.seed),
        ]

    def _host(self, roster: Roster) -> Seat:
        """An export that names no seat is taken to be the GM's. A spectator cannot be the host."""
        exporter = roster.find(self.exporter_seat_id or roster.acting_gm_id)
        if self.as_exporter and exporter and exporter.plays:
            return exporter
        return roster.seat(roster.host_id)


@cache
def creating(game: Game[Any]) -> type[TableAction]:
    """The body that creates a table of this game."""
    fields: dict[str, Any] = {"options": game.options | None}
    defaults: dict[str, Any] = {"options": None}
    if game.gm_optional:
        fields["has_gm"] = Annotated[bool, about("False makes the host a player.")]
        defaults["has_gm"] = True
    if game.casts:
        fields |= CREATE_FIELDS
        defaults |= dict.fromkeys(CREATE_FIELDS)
    namespace = {"__module__": __name__, "__doc__": "A table to create."}
    made: type[TableAction] = types.new_class(
        "NewTable",
        (_Create,),
        exec_body=lambda body: body.update(namespace, __annotations__=fields, **defaults),
    )
    return made


def _check(game: Game[Any], dice: DiceChoice) -> None:
    if dice.mode == "seeded" and dice.seed is None:
        raise BadField("dice.seed", "Seeded dice need a seed: any text.")
    if dice.mode != "seeded" and dice.seed is not None:
        raise BadField("dice.seed", f"Only seeded dice take a seed, and these are {dice.mode}.")
    if dice.mode != "scripted" and dice.faces:
        raise BadField("dice.faces", f"Only scripted dice take faces, and these are {dice.mode}.")
    check_faces(game, dice.faces or (), "dice.faces")
