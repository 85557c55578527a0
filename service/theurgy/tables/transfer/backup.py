"""Backing up every table, and restoring them. Only a page of one log is in memory at a time."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import IO, Literal, NamedTuple

from theurgy.core.problems import NotFound, Unavailable
from theurgy.core.records import replace
from theurgy.store.backup_file import (
    BadBackup,
    Close,
    End,
    Entries,
    Head,
    Part,
    Receipts,
    read_backup,
    write_backup,
)
from theurgy.store.create_keys import CreateKey, CreateKeyStore
from theurgy.store.raw_tables import RawTables, catch_up, is_newer, snapshot_version
from theurgy.store.tables import OutboxChange, TableStore
from theurgy.tables.commit.cache import TableLoader
from theurgy.tables.commit.receipts import decode_receipt
from theurgy.tables.commit.unit_of_work import job_key, outbox_entry
from theurgy.tables.transfer.consistency_check import DAMAGE

Restored = Literal["restored", "exists", "unreadable"]
"""A table that could not be read when it was backed up is restored as it was."""


class Contents(NamedTuple):
    table_ids: set[str]
    create_keys: dict[str, CreateKey]


def back_up(store: TableStore, raw_tables: RawTables, keys: CreateKeyStore, file: IO[bytes]) -> int:
    """Gives how many tables. Each is as it stood at some moment during the backup."""
    count = 0

    def parts() -> Iterator[Part]:
        nonlocal count
        for table_id in store.table_ids():
            for part in _parts_of(raw_tables, table_id):
                count += isinstance(part, Close) and part.is_whole
                yield part

    write_backup(file, parts(), End(create_keys=keys.all()))
    return count


def verify(file: IO[bytes]) -> Contents:
    """Raises `BadBackup` unless all of it can be restored."""
    file.seek(0)
    contents, table_id = Contents(set(), {}), ""
    for part in read_backup(file):
        match part:
            case Head() if is_newer(part):
                raise BadBackup(f"holds table {part.table_id} in a newer format: upgrade")
            case Head():
                table_id = part.table_id
            case Close(is_whole=True):
                contents.table_ids.add(table_id)
            case End():
                contents.create_keys.update(part.create_keys)
    return contents


def restore(
    store: TableStore,
    raw_tables: RawTables,
    loader: TableLoader,
    file: IO[bytes],
    table_ids: Collection[str],
) -> Iterator[tuple[str, Restored]]:
    """Restore these of a verified file's tables. Each appears whole, or not at all."""
    file.seek(0)
    parts = read_backup(file)
    for head in parts:
        if not (isinstance(head, Head) and head.table_id in table_ids):
            continue
        if store.exists(head.table_id):
            yield head.table_id, "exists"
        else:
            yield head.table_id, _restore_table(raw_tables, loader, head, parts)


def _parts_of(raw_tables: RawTables, table_id: str) -> Iterator[Part]:
    try:
        head = raw_tables.head(table_id)
    except NotFound:
        return
    if is_newer(head):
        detail = f"A newer Theurgy wrote table {table_id}: make the backup with that release."
        raise Unavailable("newer_format", detail)
    yield head
    try:
        yield from raw_tables.log(head)
    except NotFound:
        yield Close(is_whole=False)
        return
    for receipts in raw_tables.receipts(table_id):
        # These were read after the head, so some may be for actions that the backup lacks.
        kept = [r for r in receipts.by_key if decode_receipt(r[1]).last_version <= head.log_length]
        if kept:
            yield replace(receipts, by_key=kept)
    yield Close(is_whole=True)


def _restore_table(
    raw_tables: RawTables, loader: TableLoader, head: Head, parts: Iterator[Part]
) -> Restored:
    tail: list[bytes] = []
    length = 0
    for part in takewhile(lambda part: not isinstance(part, Close), parts):
        if isinstance(part, Receipts):
            raw_tables.stage_receipts(head.table_id, part)
        elif isinstance(part, Entries):
            raw_tables.stage_log(head.table_id, length, part)
            with suppress(*DAMAGE):
                tail += part.stored[max(snapshot_version(head) - length, 0) :]
            length += len(part.stored)
    try:
        outbox = _pending(loader, head, tail)
    except (*DAMAGE, NotFound):
        return "unreadable" if raw_tables.restore(head, ()) else "exists"
    return "restored" if raw_tables.restore(head, outbox) else "exists"


def _pending(loader: TableLoader, head: Head, tail: list[bytes]) -> list[OutboxChange]:
    cached = loader.load(head.table_id, catch_up(head, tail))
    deliveries = [
        OutboxChange("add_if_absent", job_key(each.id)) for each in cached.secrets.webhooks
    ]
    return [*map(outbox_entry, cached.scheduled_jobs().values()), *deliveries]
