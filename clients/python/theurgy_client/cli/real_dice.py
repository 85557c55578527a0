"""Asking for the faces of real dice, one roll at a time."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from theurgy_client.errors import Invalid
from theurgy_client.generated.shapes import FacesWanted
from theurgy_client.terminal import escape_controls

T = TypeVar("T")


def send_with_faces(send: Callable[[dict[str, Any]], T], body: dict[str, Any]) -> T:
    """Sends an action until it has all its faces. With no terminal to ask, it lists the rolls."""
    asks = _is_terminal() and "faces" not in body
    rolled: list[tuple[FacesWanted, list[int]]] = []
    while True:
        try:
            return send(body)
        except Invalid as problem:
            wanted = problem.faces_wanted
            if not (asks and wanted):
                for roll in wanted:
                    click.echo(_title(roll), err=True)
                raise
        # The table may have changed a roll since it was typed, and then it is asked for again.
        known = {(nth, _title(roll)): faces for nth, (roll, faces) in enumerate(rolled)}
        rolled = [(r, known.get((nth, _title(r))) or _ask(r)) for nth, r in enumerate(wanted)]
        faces = [face for _, some in rolled for face in some]
        body = {**body, "faces": faces, "faces_wanted": wanted}


def _is_terminal() -> bool:
    return sys.stdin.isatty()


def _title(roll: FacesWanted) -> str:
    return escape_controls(f"{roll['label']}: {roll['count']}d{roll['sides']}")


def _ask(roll: FacesWanted) -> list[int]:
    def parse(text: str) -> list[int]:
        face = click.IntRange(1, roll["sides"])
        faces: list[int] = [face(word) for word in text.replace(",", " ").split()]
        if len(faces) != roll["count"]:
            raise click.BadParameter(f"Type one face for each die: {roll['count']} in all.")
        return faces

    typed: list[int] = click.prompt(_title(roll), value_proc=parse, err=True)
    return typed
