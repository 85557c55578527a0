"""A summary of every table, and the details of one, for the operator."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import asdict

from theurgy.core.problems import NotFound, Unavailable
from theurgy.core.records import Record, replace
from theurgy.games.contract.seats import Seat
from theurgy.store.redis.connection import Connection
from theurgy.store.tables import TableStore
from theurgy.store.usage import table_bytes
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.transfer.consistency_check import DAMAGE


class Listed(Record):
    """One table. If it is damaged or in a newer format, only its id, time and memory are known."""

    table_id: str
    last_written: datetime
    memory_bytes: int | None = None
    export_bytes: int | None = None
    game: str | None = None
    version: int | None = None
    seats: int | None = None
    name: str | None = None


class Described(Listed):
    dice_mode: str
    host_id: str
    roster: tuple[Seat, ...]
    webhooks: int
    pending_jobs: tuple[str, ...]


def list_tables(
    repository: TableRepository, store: TableStore, connection: Connection
) -> Iterator[Listed]:
    for table_id in store.table_ids():
        try:
            cached = repository.read(table_id)
        except (*DAMAGE, NotFound, Unavailable) as error:
            if isinstance(error, Unavailable) and error.code != "newer_format":
                raise
            if store.exists(table_id):
                yield _unread(table_id, store, connection)
            continue
        yield _listed(cached, store, connection)


def describe_table(cached: CachedTable, store: TableStore, connection: Connection) -> Described:
    return Described(
        **asdict(_listed(cached, store, connection)),
        dice_mode=cached.table.dice_mode,
        host_id=cached.table.roster.host_id,
        roster=cached.table.roster.seats,
        webhooks=len(cached.secrets.webhooks),
        pending_jobs=tuple(cached.scheduled_jobs()),
    )


def _listed(cached: CachedTable, store: TableStore, connection: Connection) -> Listed:
    return replace(
        _unread(cached.table_id, store, connection),
        export_bytes=cached.log_bytes,
        game=cached.rulebook.game.slug,
        version=cached.table.version,
        seats=len(cached.table.roster.seats),
        name=cached.table.name,
    )


def _unread(table_id: str, store: TableStore, connection: Connection) -> Listed:
    written = datetime.fromtimestamp(int(store.last_written(table_id) or 0), UTC)
    memory = table_bytes(connection, table_id)
    return Listed(table_id=table_id, last_written=written, memory_bytes=memory)
