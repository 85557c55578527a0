"""A table's keys as they are stored, for backing up, restoring and checking."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain

from theurgy.core.problems import Unavailable
from theurgy.store import formats, keys
from theurgy.store.backup_file import Entries, Head, Receipts
from theurgy.store.connection import Argument, Connection, Script
from theurgy.store.keys import TableKeys
from theurgy.store.tables import CatchUp, OutboxChange, no_such_table

_READ = Script("archive_read", needs_replicas=False)
_STAGE = Script("stage")
_RECEIPTS = Script("archive_receipts")
_RESTORE = Script("archive_restore")

_PAGE = 200
_DAY = 86_400


class RawTables:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def head(self, table_id: str) -> Head:
        table = TableKeys(table_id)
        used = (table.head, table.log, table.deliveries)
        fields, length, deliveries = self._connection.run(_READ, used, ())
        if not fields:
            raise no_such_table()
        return Head(
            table_id=table_id,
            fields=_hash(fields),
            log_length=length,
            deliveries=_hash(deliveries),
        )

    def log(self, head: Head) -> Iterator[Entries]:
        """The log as it was when the head was read."""
        key = TableKeys(head.table_id).log
        for first in range(0, head.log_length, _PAGE):
            count = min(_PAGE, head.log_length - first)
            stored = self._connection.call("LRANGE", key, first, first + count - 1)
            if len(stored) < count:
                raise no_such_table()
            yield Entries(stored=stored)

    def receipts(self, table_id: str) -> Iterator[Receipts]:
        for key in TableKeys(table_id).receipts(time.time()):
            cursor = None
            while cursor != 0:
                cursor, found = self._connection.call("HSCAN", key, cursor or 0, "COUNT", _PAGE)
                # An empty one is no receipt, but the mark of a write that added no entry.
                if by_key := [(name, receipt) for name, receipt in found.items() if receipt]:
                    yield Receipts(day=int(key.rpartition(":")[2]), by_key=by_key)

    def stage_log(self, table_id: str, length: int, entries: Entries) -> None:
        """Add to a log of this length. Like all that is staged, it expires if it is left."""
        table = TableKeys(table_id)
        self._connection.run(_STAGE, (table.log, table.head), (length, *entries.stored))

    def stage_receipts(self, table_id: str, receipts: Receipts) -> None:
        table, then = TableKeys(table_id), receipts.day * _DAY
        arguments: list[Argument] = [keys.receipts_expire(then), *chain(*receipts.by_key)]
        self._connection.run(_RECEIPTS, (table.receipts(then)[0], table.head), arguments)

    def restore(self, head: Head, outbox: Sequence[OutboxChange]) -> bool:
        """False if the table exists."""
        table_id, table = head.table_id, TableKeys(head.table_id)
        shared = (keys.outbox(table.shard), keys.owed(table.shard), keys.index(table.shard))
        arguments: list[Argument] = [table_id, int(time.time()), formats.new_write_id()]
        arguments.append(head.log_length)
        for fields in (head.fields, head.deliveries):
            arguments += (len(fields), *(each for pair in fields.items() for each in pair))
        for change, key, due in outbox:
            arguments += (change, keys.job(table_id, key), due)
        used = (table.head, table.log, table.deliveries, *shared)
        reply = self._connection.run(_RESTORE, used, arguments)
        if reply == b"incomplete":
            raise Unavailable("store_unavailable", f"Redis lost part of table {table_id}.")
        return bool(reply == b"done")


def is_newer(head: Head) -> bool:
    stored = head.fields.get("format", b"")
    return stored.isdigit() and int(stored) > formats.FORMAT


def snapshot_version(head: Head) -> int:
    return int(head.fields["snapshot_version"])


def catch_up(head: Head, tail: Sequence[bytes] = ()) -> CatchUp:
    """The head as a reader takes it. `tail` is the stored entries that follow its snapshot."""
    fields = head.fields
    return CatchUp(
        write_id=fields["stamp"],
        entry_write_id=b"",
        game=fields["game"].decode(),
        secrets=formats.unpack(fields["vault"]),
        log_bytes=int(fields["log_bytes"]),
        snapshot_version=snapshot_version(head),
        snapshot=formats.unpack(fields["snapshot"]),
        entries=[formats.unpack_entry(each) for each in tail],
    )


def _hash(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
