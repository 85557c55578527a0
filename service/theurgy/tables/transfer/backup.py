"""Backing up every table, and restoring them.

A log is copied a page at a time. Only one in an older format is held whole, to be migrated.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import IO, Literal, NamedTuple

from theurgy.core.problems import NotFound, Unavailable
from theurgy.core.records import replace
from theurgy.store.backup.backup_file import (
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
from theurgy.store.backup.raw_tables import (
    RawTables,
    catch_up,
    in_pages,
    is_newer,
    is_older,
    tail_start,
    with_write,
)
from theurgy.store.create_keys import CreateKey, CreateKeyStore
from theurgy.store.tables import TableStore
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seeds import RestoreTable
from theurgy.tables.commands.take_actions import decide_as_service
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.loader import TableLoader
from theurgy.tables.commit.receipts import decode_receipt
from theurgy.tables.commit.scheduling import whole_outbox
from theurgy.tables.commit.unit_of_work import UnitOfWork
from theurgy.tables.transfer.consistency_check import DAMAGE

Restored = Literal["restored", "exists", "unreadable"]
"""A table that could not be read when it was backed up is restored as it was."""


class Contents(NamedTuple):
    table_ids: set[str]
    create_keys: dict[str, CreateKey]


def back_up(
    store: TableStore,
    raw_tables: RawTables,
    loader: TableLoader,
    keys: CreateKeyStore,
    file: IO[bytes],
) -> int:
    """Gives how many tables. Each is as it stood at some moment during the backup."""
    count = 0

    def parts() -> Iterator[Part]:
        nonlocal count
        for table_id in store.table_ids():
            for part in _parts_of(store, raw_tables, loader, table_id):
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
        elif outcome := _restore_table(store, raw_tables, loader, head, parts):
            yield head.table_id, outcome


def _parts_of(
    store: TableStore, raw_tables: RawTables, loader: TableLoader, table_id: str
) -> Iterator[Part]:
    try:
        head = raw_tables.head(table_id)
    except NotFound:
        return
    if is_newer(head):
        detail = f"A newer Theurgy wrote table {table_id}: make the backup with that release."
        raise Unavailable("newer_format", detail)
    try:
        log: Iterable[bytes] = raw_tables.log(head)
        copied = head
        if is_older(head):
            # A migration may erase what nobody is to read again, so the backup holds its result.
            log = list(log)
            with suppress(*DAMAGE, NotFound):
                cached = loader.load(table_id, catch_up(head, log))
                copied, log = _written(store, cached, _rewrite(cached), head, log)
        yield copied
        yield from in_pages(log)
    except NotFound:
        yield Close(is_whole=False)
        return
    if raw_tables.was_rewritten(head):
        yield Close(is_whole=False)
        yield from _parts_of(store, raw_tables, loader, table_id)
        return
    for receipts in raw_tables.receipts(table_id):
        # These were read after the head, so some may be for actions that the backup lacks.
        kept = [r for r in receipts.by_key if decode_receipt(r[1]).last_version <= head.log_length]
        if kept:
            yield replace(receipts, by_key=kept)
    yield Close(is_whole=True)


def _restore_table(
    store: TableStore, raw_tables: RawTables, loader: TableLoader, head: Head, parts: Iterator[Part]
) -> Restored | None:
    """`None` if this copy of the table was abandoned, and another follows."""
    tail: list[bytes] = []
    staged = 0
    while not isinstance(part := next(parts), Close):
        if isinstance(part, Receipts):
            raw_tables.stage_receipts(head.table_id, part)
        elif isinstance(part, Entries):
            before_tail = part.stored[: tail_start(head) - staged]
            raw_tables.stage_log(head.table_id, staged, before_tail)
            staged += len(before_tail)
            tail += part.stored[len(before_tail) :]
    if not part.is_whole:
        store.unstage(head.table_id)
        return None
    outcome: Restored = "restored"
    try:
        cached = loader.load(head.table_id, catch_up(head, tail))
        needs_seeds = RestoreTable.is_needed(cached.table)
        change = decide_as_service(cached, RestoreTable()) if needs_seeds else _rewrite(cached)
        head, tail = _written(store, cached, change, head, tail)
        outbox = whole_outbox(cached)
    except (*DAMAGE, NotFound):
        outcome, outbox = "unreadable", []
    raw_tables.stage_log(head.table_id, staged, tail)
    return outcome if raw_tables.restore(head, outbox) else "exists"


def _rewrite(cached: CachedTable) -> Change:
    """A write that changes nothing, and so only stores the table in today's format."""
    return Change(cached.table, replace(cached.secrets))


def _written(
    store: TableStore, cached: CachedTable, change: Change, head: Head, tail: list[bytes]
) -> tuple[Head, list[bytes]]:
    work = UnitOfWork(cached, store)
    work.add(work.prepare(change))
    write = work.write()
    return with_write(head, tail, write) if write else (head, tail)
