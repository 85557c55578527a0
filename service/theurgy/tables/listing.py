"""Every table in a line, for the operator."""

from collections.abc import Iterator
from datetime import UTC, datetime

from theurgy.problems import NotFound, Unavailable
from theurgy.records import Record
from theurgy.tables.audit import DAMAGE
from theurgy.tables.clerk import Clerk


class Listed(Record):
    """A table that is damaged, or in a newer format, has only the first two."""

    table_id: str
    last_written: datetime
    game: str | None = None
    version: int | None = None
    seats: int | None = None
    name: str | None = None


def list_tables(clerk: Clerk) -> Iterator[Listed]:
    for table_id in clerk.store.table_ids():
        if (written := clerk.store.last_written(table_id)) is None:
            continue
        at = datetime.fromtimestamp(int(written), UTC)
        try:
            held = clerk.read(table_id)
        except (*DAMAGE, NotFound, Unavailable) as error:
            if isinstance(error, Unavailable) and error.code != "newer_format":
                raise
            if clerk.store.exists(table_id):
                yield Listed(table_id=table_id, last_written=at)
            continue
        yield Listed(
            table_id=table_id,
            last_written=at,
            game=held.rulebook.game.slug,
            version=held.table.version,
            seats=len(held.table.roster.seats),
            name=held.table.name,
        )
