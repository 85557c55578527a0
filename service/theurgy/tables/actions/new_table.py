"""The first entry of a table's log, and the one that follows an import."""

import types
from functools import cache
from secrets import token_hex
from typing import Annotated, Any

from theurgy.core.problems import BadField
from theurgy.core.records import Name, Record, about, replace
from theurgy.games.contract.actions import Who
from theurgy.games.contract.game import Game, Options
from theurgy.games.contract.seats import Seat
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.actions.scripted_dice import Faces, check_faces
from theurgy.tables.actions.seats import SeatJoined
from theurgy.tables.actions.seeds import commit_seeds
from theurgy.tables.model.state import DiceMode, TableEvent, TableState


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

    name: Annotated[Name, about("What the table is called.")]
    host_name: Annotated[Name, about("What the caller's seat is called.")]
    dice: Annotated[DiceChoice | None, about("Fair dice unless given.")] = None

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        dice = self.dice or DiceChoice(mode="fair")
        _check(ctx.game, dice)
        options: Options = getattr(self, "options", None) or ctx.game.options()
        has_gm: bool = getattr(self, "has_gm", True)
        host = Seat(id=ctx.new_id("seat"), name=self.host_name, role="gm" if has_gm else "player")
        ctx.secrets = replace(ctx.secrets, phrase=dice.seed, script=dice.faces or ())
        ctx.grant_token(host.id)
        summary = f"{host.name} opens {self.name}, a table of {ctx.game.title}"
        return [
            TableCreated(name=self.name, dice_mode=dice.mode, summary=summary),
            SeatJoined(seat=host, summary=f"{host.name} is the host{' and the GM' * has_gm}"),
            *ctx.game.begin(options),
            *([] if dice.mode == "scripted" else commit_seeds(table, ctx)),
        ]


class ImportTable(TableAction):
    action = "import"
    label = "Import a table"
    who = Who.SERVICE

    seed: str | None = None

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        if self.seed is not None and table.dice_mode != "seeded":
            raise BadField("seed", f"This table's dice are {table.dice_mode}. Leave seed out.")
        phrase = (self.seed or token_hex(16)) if table.dice_mode == "seeded" else None
        ctx.secrets = replace(ctx.secrets, phrase=phrase, script_start=table.faces_given)
        ctx.grant_token(table.roster.host_id)
        return [
            TableImported(summary=f"{table.name} is imported"),
            *([] if table.dice_mode == "scripted" else commit_seeds(table, ctx)),
        ]


@cache
def creating(game: Game[Any]) -> type[TableAction]:
    """The body that creates a table of this game."""
    fields: dict[str, Any] = {"options": game.options | None}
    defaults: dict[str, Any] = {"options": None}
    if game.gm_optional:
        fields["has_gm"] = Annotated[bool, about("False makes the host a player.")]
        defaults["has_gm"] = True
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
