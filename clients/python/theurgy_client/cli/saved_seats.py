"""Saved seats. Each has its own file, so that two commands never overwrite each other."""

import json
import os
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

import click

from theurgy_client.cli import options
from theurgy_client.cli.json_input import parse_json
from theurgy_client.errors import TheurgyError
from theurgy_client.pasted_text import match_key
from theurgy_client.seat import AnySeat


@dataclass(frozen=True)
class SavedSeat:
    """The field names are the keys of the saved JSON file, so they cannot change."""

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

    def update_token(self, seat: AnySeat) -> None:
        if seat.token != self.token:
            replace(self, token=seat.token).save()

    def save(self) -> None:
        # mkstemp makes the file with mode 600, so the token is never open to others.
        descriptor, temporary = tempfile.mkstemp(dir=ensure_folder(), suffix=".new")
        with os.fdopen(descriptor, "w") as file:
            json.dump(asdict(self), file, indent=2)
        os.replace(temporary, self.path)

    @property
    def path(self) -> Path:
        name = sha256(f"{self.url} {self.table_id} {self.seat_id}".encode()).hexdigest()[:16]
        return folder() / f"{name}.json"


def folder() -> Path:
    return Path(os.environ.get("THEURGY_CLIENT_HOME") or click.get_app_dir("theurgy"), "seats")


def ensure_folder() -> Path:
    """Called before a seat is taken too, so that a failure to save cannot lose its token."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder(), os.W_OK):
        raise TheurgyError(f"Seats cannot be saved in {folder()}. Set THEURGY_CLIENT_HOME.")
    return folder()


def save_seat(url: str, seat: AnySeat) -> SavedSeat:
    view = seat.brief_view()
    you, now = view["you"], time.time()
    saved = SavedSeat(
        url, seat.game, seat.table_id, view["name"], you["id"], you["name"], seat.token, now
    )
    saved.save()
    return saved


def list_seats() -> list[SavedSeat]:
    seats = []
    for path in folder().glob("*.json"):
        try:
            seats.append(SavedSeat(**parse_json(path.read_bytes(), str(path))))
        except TypeError:
            raise TheurgyError(f"{path} is not a remembered seat. Delete it.") from None
    return sorted(seats, key=lambda each: each.taken_at, reverse=True)


def find_seat(selector: str | None) -> SavedSeat:
    """The latest seat called `NAME`, `NAME@TABLE` or `@TABLE`, by any start of the table's id."""
    seats = list_seats()
    if not seats:
        raise TheurgyError("You have no seat yet. Create, join or import a table first.")
    typed = match_key(selector or "@")
    name, at, table = typed.rpartition("@")
    for each in seats:
        seat_name = match_key(each.name)
        if typed == seat_name or (
            at and name in ("", seat_name) and each.table_id.startswith(table)
        ):
            return each
    raise TheurgyError(f"No seat is called '{selector}'. 'theurgy-client seats' lists yours.")
