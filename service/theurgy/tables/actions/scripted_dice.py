"""The list of faces that a scripted table rolls from."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Annotated, Any

from msgspec import Meta

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import about, asked, replace, within
from theurgy.games.contract.actions import Who
from theurgy.games.contract.events import RollRevealed
from theurgy.games.contract.game import Game
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import LogEntry, TableEvent, TableState
from theurgy.tables.model.table_secrets import TableSecrets, TopUp

MOST_FACES = 100_000
_TOP_UPS_KEPT = 200

Faces = Annotated[tuple[Annotated[int, within(1, 1_000)], ...], Meta(max_length=MOST_FACES)]


class FacesAdded(TableEvent):
    """The script is topped up. The faces themselves stay out of the log."""

    is_silent = True


class AddFaces(TableAction):
    """Top up a scripted table's faces. A payout that ran out of them then goes ahead."""

    action = "add-faces"
    label = "Add scripted faces"
    verb = "Add"
    help = "Say what the next dice will show."
    when_full = True
    who = Who.HOST
    example = {"faces": [2, 4, 6]}

    faces: Annotated[Faces, asked("Faces", "In the order in which they are to fall.")]
    replace: Annotated[
        bool, about("Drop the faces that are left first."), asked("Drop the faces that are left")
    ] = False

    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        if state.dice_mode != "scripted":
            detail = f"This table's dice are {state.dice_mode}. Only scripted dice take faces."
            raise Refusal(None, "not_scripted", detail)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        check_faces(ctx.game, self.faces, "faces")
        secrets = ctx.secrets
        unused = _unused(table, secrets)
        left, dropped = ((), unused) if self.replace else (unused, ())
        if len(left) + len(self.faces) > MOST_FACES:
            raise BadField("faces", f"A script holds at most {MOST_FACES:,} unused faces.")
        top_up = TopUp(version=ctx.version, position=table.faces_given + len(left), dropped=dropped)
        ctx.secrets = replace(
            secrets,
            script=(*left, *self.faces),
            script_start=table.faces_given,
            top_ups=_latest((*secrets.top_ups, top_up)),
        )
        return [FacesAdded(summary=f"{ctx.actor.name} tops up the scripted dice")]


def faces_rolled(entry: LogEntry) -> list[int]:
    """The faces that an action drew, in order."""
    rolls = (getattr(e, "roll", None) for e in entry.events if not isinstance(e, RollRevealed))
    return [face for roll in rolls if roll for face in roll.faces]


def script_as_it_was(
    then: TableState, now: TableState, secrets: TableSecrets, rolled_since: Iterable[int]
) -> tuple[int, ...]:
    """The script's unused faces at an earlier version.

    Later top-ups are taken out, except those too old to be on record.
    """
    faces = list(islice(chain(rolled_since, _unused(now, secrets)), MOST_FACES))
    for top_up in reversed(secrets.top_ups):
        if top_up.version > then.version:
            faces[top_up.position - then.faces_given :] = top_up.dropped
    return tuple(faces[:MOST_FACES])


def _unused(table: TableState, secrets: TableSecrets) -> tuple[int, ...]:
    return secrets.script[table.faces_given - secrets.script_start :]


def _latest(top_ups: tuple[TopUp, ...]) -> tuple[TopUp, ...]:
    """The secrets are read with every load of a table, so they must not grow with its log."""
    top_ups = top_ups[-_TOP_UPS_KEPT:]
    while sum([len(each.dropped) for each in top_ups]) > MOST_FACES:
        top_ups = top_ups[1:]
    return top_ups


def check_faces(game: Game[Any], faces: Sequence[int], field: str) -> None:
    for index, face in enumerate(faces):
        if face > game.largest_die:
            detail = f"{game.title} rolls a d{game.largest_die}, which has no {face}."
            raise BadField(f"{field}.{index}", detail)
