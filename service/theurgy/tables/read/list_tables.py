"""A summary of every table, for the operator."""

from collections.abc import Iterator
from datetime import UTC, datetime

from theurgy.core.problems import NotFound, Unavailable
from theurgy.core.records import Record
from theurgy.store.tables import TableStore
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.transfer.consistency_check import DAMAGE


class Listed(Record):
    """A table that is damaged, or in a newer format, has only the first two."""

    table_id: str
    last_written: datetime
    game: str | None = None
    version: int | None = None
    seats: int | None = None
    name: str | None = None


def list_tables(repository: TableRepository, store: TableStore) -> Iterator[Listed]:
    for table_id in store.table_ids():
        if (written := store.last_written(table_id)) is None:
            continue
        at = datetime.fromtimestamp(int(written), UTC)
        try:
            cached = repository.read(table_id)
        except (*DAMAGE, NotFound, Unavailable) as error:
            if isinstance(error, Unavailable) and error.code != "newer_format":
                raise
            if store.exists(table_id):
                yield Listed(table_id=table_id, last_written=at)
            continue
        yield Listed(
            table_id=table_id,
            last_written=at,
            game=cached.rulebook.game.slug,
            version=cached.table.version,
            seats=len(cached.table.roster.seats),
            name=cached.table.name,
        )
