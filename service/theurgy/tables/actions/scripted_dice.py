"""The list of faces that a scripted table rolls from."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import about, replace, within
from theurgy.games.contract.actions import Who
from theurgy.games.contract.game import Game
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import TableEvent, TableState

MOST_FACES = 100_000

Faces = Annotated[tuple[Annotated[int, within(1, 1_000)], ...], Meta(max_length=MOST_FACES)]


class FacesAdded(TableEvent):
    """The script is topped up. The faces themselves stay out of the log."""


class AddFaces(TableAction):
    """Top up a scripted table's faces. A payout that ran out of them then goes ahead."""

    action = "add-faces"
    label = "Add scripted faces"
    who = Who.HOST
    example = {"faces": [2, 4, 6]}

    faces: Faces
    replace: Annotated[bool, about("Drop the faces that are left first.")] = False

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if state.dice_mode != "scripted":
            detail = f"This table's dice are {state.dice_mode}. Only scripted dice take faces."
            raise Refusal(None, "not_scripted", detail)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        check_faces(ctx.game, self.faces, "faces")
        secrets = ctx.secrets
        left = () if self.replace else secrets.script[table.faces_given - secrets.script_start :]
        if len(left) + len(self.faces) > MOST_FACES:
            raise BadField("faces", f"A script holds at most {MOST_FACES:,} unused faces.")
        ctx.secrets = replace(secrets, script=(*left, *self.faces), script_start=table.faces_given)
        return [FacesAdded(summary=f"{ctx.actor.name} tops up the scripted dice")]


def check_faces(game: Game[Any], faces: Sequence[int], field: str) -> None:
    for index, face in enumerate(faces):
        if face > game.largest_die:
            detail = f"{game.title} rolls a d{game.largest_die}, which has no {face}."
            raise BadField(f"{field}.{index}", detail)
