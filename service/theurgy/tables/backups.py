"""Backing up every table, and restoring them. Only a page of one log is in memory at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import IO, Literal

from theurgy.problems import NotFound, Unavailable
from theurgy.records import replace
from theurgy.store.archive import Archive, catch_up, is_newer, snapshot_version
from theurgy.store.backup_file import (
    BadBackup,
    Close,
    Entries,
    Head,
    Part,
    Receipts,
    read_backup,
    write_backup,
)
from theurgy.store.tables import OutboxChange
from theurgy.tables.audit import DAMAGE
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import errand_key, outbox_entry
from theurgy.tables.held import caught_up
from theurgy.tables.receipts import decode_receipt

Restored = Literal["restored", "exists", "unreadable"]
"""A table that could not be read when it was backed up is restored as it was."""


def back_up(clerk: Clerk, archive: Archive, file: IO[bytes]) -> int:
    """Gives how many tables. Each is as it stood at some moment during the backup."""
    count = 0

    def parts() -> Iterator[Part]:
        nonlocal count
        for table_id in clerk.store.table_ids():
            for part in _parts_of(archive, table_id):
                count += isinstance(part, Close) and part.is_whole
                yield part

    write_backup(file, parts())
    return count


def verify(file: IO[bytes]) -> None:
    """Raises `BadBackup` unless all of it can be restored."""
    file.seek(0)
    for part in read_backup(file):
        if isinstance(part, Head) and is_newer(part):
            raise BadBackup(f"holds table {part.table_id} in a newer format: upgrade")


def restore(clerk: Clerk, archive: Archive, file: IO[bytes]) -> Iterator[tuple[str, Restored]]:
    """Restore a verified file. Each table appears whole, or not at all."""
    file.seek(0)
    parts = read_backup(file)
    for head in parts:
        assert isinstance(head, Head)
        if clerk.store.exists(head.table_id):
            if next(part for part in parts if isinstance(part, Close)).is_whole:
                yield head.table_id, "exists"
        elif outcome := _restore_table(clerk, archive, head, parts):
            yield head.table_id, outcome


def _parts_of(archive: Archive, table_id: str) -> Iterator[Part]:
    try:
        head = archive.head(table_id)
    except NotFound:
        return
    if is_newer(head):
        detail = f"A newer Theurgy wrote table {table_id}: make the backup with that release."
        raise Unavailable("newer_format", detail)
    yield head
    try:
        yield from archive.log(head)
    except NotFound:
        yield Close(is_whole=False)
        return
    for receipts in archive.receipts(table_id):
        # These were read after the head, so some may be for actions that the backup lacks.
        kept = [r for r in receipts.by_key if decode_receipt(r[1]).last_version <= head.log_length]
        if kept:
            yield replace(receipts, by_key=kept)
    yield Close(is_whole=True)


def _restore_table(
    clerk: Clerk, archive: Archive, head: Head, parts: Iterator[Part]
) -> Restored | None:
    tail: list[bytes] = []
    length = 0
    for part in takewhile(lambda part: not isinstance(part, Close), parts):
        if isinstance(part, Receipts):
            archive.stage_receipts(head.table_id, part)
        elif isinstance(part, Entries):
            archive.stage_log(head.table_id, length, part)
            with suppress(*DAMAGE):
                tail += part.stored[max(snapshot_version(head) - length, 0) :]
            length += len(part.stored)
    if length < head.log_length:
        clerk.store.unstage(head.table_id)
        return None
    try:
        outbox = _pending(clerk, head, tail)
    except (*DAMAGE, NotFound):
        return "unreadable" if archive.restore(head, ()) else "exists"
    return "restored" if archive.restore(head, outbox) else "exists"


def _pending(clerk: Clerk, head: Head, tail: list[bytes]) -> list[OutboxChange]:
    held = caught_up(head.table_id, None, catch_up(head, tail), clerk.rulebooks)
    nudges = [OutboxChange("nudge", errand_key(webhook.id)) for webhook in held.vault.webhooks]
    return [*map(outbox_entry, held.errands().values()), *nudges]
