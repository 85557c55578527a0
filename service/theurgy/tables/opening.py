"""The first entry of a table's log, and the one that follows an import."""

import secrets
import types
from functools import cache
from typing import Annotated, Any

from theurgy.games.actions import Who
from theurgy.games.game import Game, Options
from theurgy.games.seats import Seat
from theurgy.problems import BadField
from theurgy.records import Name, Record, about, replace
from theurgy.tables.scripts import Faces, check_faces
from theurgy.tables.seating import SeatJoined
from theurgy.tables.seeds import commit_seeds
from theurgy.tables.state import DiceMode, Table, TableEvent
from theurgy.tables.table_actions import Events, TableAction, TablePlay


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

    def apply(self, state: Table) -> Table:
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

    def perform(self, table: Table, play: TablePlay) -> Events:
        dice = self.dice or DiceChoice(mode="fair")
        _check(play.game, dice)
        options: Options = getattr(self, "options", None) or play.game.options()
        has_gm: bool = getattr(self, "has_gm", True)
        host = Seat(id=play.new_id("seat"), name=self.host_name, role="gm" if has_gm else "player")
        play.vault = replace(play.vault, phrase=dice.seed, script=dice.faces or ())
        play.grant_token(host.id)
        summary = f"{host.name} opens {self.name}, a table of {play.game.title}"
        return [
            TableCreated(name=self.name, dice_mode=dice.mode, summary=summary),
            SeatJoined(seat=host, summary=f"{host.name} is the host{' and the GM' * has_gm}"),
            play.game.begin(options),
            *([] if dice.mode == "scripted" else commit_seeds(table, play)),
        ]


class Adopt(TableAction):
    action = "import"
    label = "Import a table"
    who = Who.SERVICE

    seed: str | None = None

    def perform(self, table: Table, play: TablePlay) -> Events:
        if self.seed is not None and table.dice_mode != "seeded":
            raise BadField("seed", f"This table's dice are {table.dice_mode}. Leave seed out.")
        phrase = (self.seed or secrets.token_hex(16)) if table.dice_mode == "seeded" else None
        play.vault = replace(play.vault, phrase=phrase, script_start=table.faces_given)
        play.grant_token(table.roster.host_id)
        return [
            TableImported(summary=f"{table.name} is imported"),
            *([] if table.dice_mode == "scripted" else commit_seeds(table, play)),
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
