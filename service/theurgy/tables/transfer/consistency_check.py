"""Checks that a table's snapshot is what replaying its log gives."""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from theurgy.core.problems import NotFound, Problem
from theurgy.store import formats
from theurgy.store.backup.backup_file import Head
from theurgy.store.backup.raw_tables import RawTables, catch_up, is_newer, is_older
from theurgy.store.tables import TableStore
from theurgy.tables.commit.loader import TableLoader
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import TableState

DAMAGE = (zlib.error, ValueError, LookupError, AssertionError, TypeError, AttributeError)
"""What reading a damaged table raises."""


def check_tables(
    store: TableStore, raw_tables: RawTables, loader: TableLoader
) -> Iterator[tuple[str, str | None]]:
    """Each table's id, and what is wrong with it, if anything is. Play can go on meanwhile."""
    for table_id in store.table_ids():
        try:
            head = raw_tables.head(table_id)
            while (fault := _fault(loader, raw_tables, head)) and raw_tables.was_rewritten(head):
                head = raw_tables.head(table_id)
            yield table_id, fault
        except NotFound:
            # Deleting a table takes it off the list in the same step.
            if store.last_written(table_id) is not None:
                yield table_id, "It is listed, and its keys are missing."


def _fault(loader: TableLoader, raw_tables: RawTables, head: Head) -> str | None:
    if is_newer(head):
        return "A newer Theurgy wrote it: check it with that release."
    # Loading a table in an older format replays its whole log, and does not use its snapshot.
    log = list(raw_tables.log(head)) if is_older(head) else []
    try:
        cached = loader.load(head.table_id, catch_up(head, log))
    except (*DAMAGE, NotFound):
        return f"Its {'log' if log else 'snapshot'} or its secrets cannot be read."
    if log:
        return None
    if not 0 < cached.snapshot_version <= head.log_length:
        ends = f"its log ends at {head.log_length}"
        return f"Its snapshot is of version {cached.snapshot_version}, and {ends}."

    rulebook, table = cached.rulebook, cached.rulebook.blank
    for version, stored in enumerate(raw_tables.log(head), 1):
        try:
            entry = rulebook.entries.decode(formats.unpack_entry(stored))
            table = evolve(rulebook.game, table, entry)
        except (*DAMAGE, Problem, StopIteration):
            return f"Entry {version} of its log cannot be replayed."
        if entry.version != version:
            return f"Entry {version} of its log is for version {entry.version}."
        if version == cached.snapshot_version and (where := _differences(cached.table, table)):
            return f"Its snapshot of version {version} differs from its log, in {where}."
    return None


def _differences(snapshot: TableState, replayed: TableState) -> str:
    """The paths at which they differ. Values are left out, since one could be a secret."""
    first, second = (msgspec.json.decode(msgspec.json.encode(t)) for t in (snapshot, replayed))
    return ", ".join(sorted(_paths(first, second, "", 2)))


def _paths(first: Any, second: Any, path: str, depth: int) -> Iterator[str]:
    if first == second:
        return
    if depth and isinstance(first, dict) and isinstance(second, dict):
        for name in first.keys() | second.keys():
            yield from _paths(first.get(name), second.get(name), f"{path}.{name}", depth - 1)
    else:
        yield path.removeprefix(".")
