"""Remembered seats. Each has a file of its own, so that two commands never overwrite each other."""

import json
import os
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

import click

from theurgy_client.cli import options
from theurgy_client.cli.saved_files import parse_json
from theurgy_client.errors import TheurgyError
from theurgy_client.seat import AnySeat


@dataclass(frozen=True)
class Remembered:
    url: str
    game: str
    table_id: str
    table_name: str
    seat_id: str
    name: str
    token: str
    taken_at: float

    @property
    def handle(self) -> str:
        return f"{self.name}@{self.table_id[:6]}"

    def open(self, for_seat_id: str | None = None) -> AnySeat:
        seat: AnySeat = options.connect(self.url).tables(self.game).seat(self.table_id, self.token)
        return seat.for_seat(for_seat_id) if for_seat_id else seat

    def keep_token_of(self, seat: AnySeat) -> None:
        if seat.token != self.token:
            replace(self, token=seat.token).save()

    def save(self) -> None:
        # mkstemp makes the file with mode 600, so the token is never open to others.
        descriptor, draft = tempfile.mkstemp(dir=ready_folder(), suffix=".new")
        with os.fdopen(descriptor, "w") as file:
            json.dump(asdict(self), file, indent=2)
        os.replace(draft, self.path)

    @property
    def path(self) -> Path:
        name = sha256(f"{self.url} {self.table_id} {self.seat_id}".encode()).hexdigest()[:16]
        return folder() / f"{name}.json"


def folder() -> Path:
    return Path(os.environ.get("THEURGY_CLIENT_HOME") or click.get_app_dir("theurgy"), "seats")


def ready_folder() -> Path:
    """Called before a seat is taken too, so that its token is not lost for want of a folder."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder(), os.W_OK):
        raise TheurgyError(f"Seats cannot be saved in {folder()}. Set THEURGY_CLIENT_HOME.")
    return folder()


def remember(url: str, seat: AnySeat) -> Remembered:
    view = seat.view()
    you, now = view["you"], time.time()
    remembered = Remembered(
        url, seat.game, seat.table_id, view["name"], you["id"], you["name"], seat.token, now
    )
    remembered.save()
    return remembered


def latest_first() -> list[Remembered]:
    seats = []
    for path in folder().glob("*.json"):
        try:
            seats.append(Remembered(**parse_json(path.read_bytes(), str(path))))
        except TypeError:
            raise TheurgyError(f"{path} is not a remembered seat. Delete it.") from None
    return sorted(seats, key=lambda each: each.taken_at, reverse=True)


def recall(wanted: str | None) -> Remembered:
    """The latest seat called `NAME`, `NAME@TABLE` or `@TABLE`, by any start of the table's id."""
    seats = latest_first()
    if not seats:
        raise TheurgyError("You have no seat yet. Create, join or import a table first.")
    typed = (wanted or "@").strip().casefold()
    name, at, table = typed.rpartition("@")
    for each in seats:
        called = each.name.casefold()
        if typed == called or (at and name in ("", called) and each.table_id.startswith(table)):
            return each
    raise TheurgyError(f"No seat is called '{wanted}'. 'theurgy-client seats' lists yours.")
