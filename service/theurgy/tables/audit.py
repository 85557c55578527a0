"""Checks that a table's snapshot is what replaying its log gives."""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec

from theurgy.problems import NotFound, Problem
from theurgy.store import formats
from theurgy.store.archive import Archive, catch_up, is_newer
from theurgy.store.backup_file import Head
from theurgy.tables.clerk import Clerk
from theurgy.tables.evolve import evolve
from theurgy.tables.held import caught_up
from theurgy.tables.state import Table

DAMAGE = (zlib.error, msgspec.MsgspecError, ValueError, LookupError, AssertionError)
"""What reading a damaged table raises."""


def audit(clerk: Clerk, archive: Archive) -> Iterator[tuple[str, str | None]]:
    """Each table's id, and what is wrong with it, if anything is. Play can go on meanwhile."""
    for table_id in clerk.store.table_ids():
        try:
            yield table_id, _fault(clerk, archive, archive.head(table_id))
        except NotFound:
            # Deleting a table takes it off the list in the same step.
            if clerk.store.last_written(table_id) is not None:
                yield table_id, "It is listed, and its keys are missing."


def _fault(clerk: Clerk, archive: Archive, head: Head) -> str | None:
    if is_newer(head):
        return "A newer Theurgy wrote it: check it with that release."
    try:
        held = caught_up(head.table_id, None, catch_up(head), clerk.rulebooks)
    except (*DAMAGE, NotFound):
        return "Its snapshot or its vault cannot be read."
    if not 0 < held.snapshot_version <= head.log_length:
        ends = f"its log ends at {head.log_length}"
        return f"Its snapshot is of version {held.snapshot_version}, and {ends}."

    rulebook, table = held.rulebook, held.rulebook.blank
    entries = (stored for page in archive.log(head) for stored in page.stored)
    for version, stored in enumerate(entries, 1):
        try:
            entry = rulebook.entries.decode(formats.unpack_entry(stored))
            table = evolve(rulebook.game, table, entry)
        except (*DAMAGE, Problem, StopIteration, TypeError, AttributeError):
            return f"Entry {version} of its log cannot be replayed."
        if entry.version != version:
            return f"Entry {version} of its log is for version {entry.version}."
        if version == held.snapshot_version and (where := _differences(held.table, table)):
            return f"Its snapshot of version {version} differs from its log, in {where}."
    return None


def _differences(snapshot: Table, replayed: Table) -> str:
    """Names only: a value could be a secret."""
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
