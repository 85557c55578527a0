"""A table's keys as they are stored, for backing up, restoring and checking."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain

from theurgy.core.problems import Unavailable
from theurgy.core.records import replace
from theurgy.store import formats, keys, tables
from theurgy.store.backup_file import Entries, Head, Receipts
from theurgy.store.connection import Connection
from theurgy.store.formats import binary
from theurgy.store.keys import TableKeys
from theurgy.store.scripts import Script
from theurgy.store.tables import STAGE_LOG, CatchUp, OutboxChange, Write, no_such_table

_READ = Script("read_raw_table", needs_replicas=False)
_RECEIPTS = Script("stage_receipts")
_RESTORE = Script("notify_relays", "outbox", "restore_table")

_PAGE = 200


class RawTables:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def head(self, table_id: str) -> Head:
        table = TableKeys(table_id)
        used = (table.head, table.log, table.deliveries)
        fields, length, deliveries = self._connection.run(_READ, used)
        if not fields:
            raise no_such_table()
        fields, deliveries = _hash(fields), _hash(deliveries)
        return Head(table_id=table_id, fields=fields, log_length=length, deliveries=deliveries)

    def read(self, table_id: str) -> tuple[Head, list[bytes]]:
        """The head and the log, as they were at one moment."""
        key = TableKeys(table_id).log
        while True:
            head, log = self.head(table_id), []
            for first in range(0, head.log_length, _PAGE):
                last = min(first + _PAGE, head.log_length) - 1
                log += self._connection.call("LRANGE", key, first, last)
            # Entries are only ever added, except by a write that changes this field.
            revision = self.head(table_id).fields.get("log_revision")
            if revision == head.fields.get("log_revision") and len(log) == head.log_length:
                return head, log

    def receipts(self, table_id: str) -> Iterator[Receipts]:
        for key in TableKeys(table_id).receipts(time.time()):
            cursor = None
            while cursor != 0:
                cursor, page = self._connection.call("HSCAN", key, cursor or 0, "COUNT", _PAGE)
                # An empty one is no receipt, but the mark of a write that added no entry.
                if by_key := [(name, receipt) for name, receipt in page.items() if receipt]:
                    yield Receipts(day=int(key.rpartition(":")[2]), by_key=by_key)

    def stage_log(self, table_id: str, log: list[bytes]) -> None:
        """Like all that is staged, it expires if it is left."""
        table = TableKeys(table_id)
        for number, page in enumerate(in_pages(log)):
            used, stored = (table.log, table.head), [*map(binary, page.stored)]
            self._connection.run(STAGE_LOG, used, length=number * _PAGE, entries=stored)

    def stage_receipts(self, table_id: str, receipts: Receipts) -> None:
        table, then = TableKeys(table_id), receipts.day * keys.DAY
        used, pairs = (table.receipts(then)[0], table.head), [*map(binary, chain(*receipts.by_key))]
        self._connection.run(_RECEIPTS, used, receipts=pairs, expire=keys.receipts_expire(then))

    def restore(self, head: Head, outbox: Sequence[OutboxChange]) -> bool:
        """False if the table exists."""
        table_id, table = head.table_id, TableKeys(head.table_id)
        reply = self._connection.run(
            _RESTORE,
            (*table.shard_keys, table.head, table.log, table.deliveries),
            table_id=table_id,
            time=int(time.time()),
            restore_id=binary(formats.new_write_id()),
            log_length=head.log_length,
            head={name: binary(value) for name, value in head.fields.items()},
            deliveries={name: binary(value) for name, value in head.deliveries.items()},
            outbox=tables.outbox_argument(table_id, outbox),
        )
        if reply == b"incomplete":
            raise Unavailable("store_unavailable", f"Redis lost part of table {table_id}.")
        return bool(reply == b"done")


def is_newer(head: Head) -> bool:
    stored = head.fields.get("format", b"")
    return stored.isdigit() and int(stored) > formats.FORMAT


def catch_up(head: Head, log: Sequence[bytes]) -> CatchUp:
    """The table as a reader who has no copy of it is sent it."""
    is_older = int(head.fields["format"]) < formats.FORMAT
    tail = log if is_older else log[int(head.fields["snapshot_version"]) :]
    return tables.decode_catch_up(head.fields, tail, b"")


def with_write(head: Head, log: Sequence[bytes], write: Write) -> tuple[Head, list[bytes]]:
    """What lua/commit.lua would make of the head and the log, for a table outside the store."""
    fields = {"format": b"%d" % formats.FORMAT, "stamp": write.write_id}
    fields["log_bytes"] = b"%d" % write.log_bytes
    if write.secrets:
        fields["vault"] = formats.pack(write.secrets)
    if write.snapshot:
        fields["snapshot"] = formats.pack(write.snapshot)
        fields["snapshot_version"] = b"%d" % write.version
    log = [*log, *(formats.pack_entry(write.write_id, each) for each in write.entries)]
    if write.rewritten is not None:
        fields["log_revision"] = write.write_id
        for version, entry in write.rewritten.items():
            log[version - 1] = formats.pack_entry(log[version - 1][: formats.WRITE_ID_BYTES], entry)
    return replace(head, fields=head.fields | fields, log_length=len(log)), log


def in_pages(log: list[bytes]) -> Iterator[Entries]:
    return (Entries(stored=log[first : first + _PAGE]) for first in range(0, len(log), _PAGE))


def _hash(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
