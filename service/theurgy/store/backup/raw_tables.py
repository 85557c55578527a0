"""A table's keys as they are stored, for backing up, restoring and checking."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from theurgy.core.problems import Unavailable
from theurgy.core.records import replace
from theurgy.store import formats, keys, tables
from theurgy.store.backup.backup_file import Entries, Head, Receipts
from theurgy.store.formats import binary
from theurgy.store.keys import TableKeys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script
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

    def log(self, head: Head) -> Iterator[bytes]:
        """The log as it was when the head was read, unless `was_rewritten` says otherwise."""
        key = TableKeys(head.table_id).log
        for first in range(0, head.log_length, _PAGE):
            count = min(_PAGE, head.log_length - first)
            stored = self._connection.call("LRANGE", key, first, first + count - 1)
            if len(stored) < count:
                raise no_such_table()
            yield from stored

    def was_rewritten(self, head: Head) -> bool:
        """Whether a write has replaced entries of the log since the head was read."""
        revision = self._connection.call("HGET", TableKeys(head.table_id).head, "log_revision")
        return bool(revision != head.fields.get("log_revision"))

    def receipts(self, table_id: str) -> Iterator[Receipts]:
        for key in TableKeys(table_id).receipts(time.time()):
            cursor = None
            while cursor != 0:
                cursor, page = self._connection.call("HSCAN", key, cursor or 0, "COUNT", _PAGE)
                # An empty one is no receipt, but the mark of a write that added no entry.
                if by_key := [(name, receipt) for name, receipt in page.items() if receipt]:
                    yield Receipts(day=int(key.rpartition(":")[2]), by_key=by_key)

    def stage_log(self, table_id: str, length: int, entries: Iterable[bytes]) -> None:
        """Add to a log of this length. Like all that is staged, it expires if it is left."""
        table = TableKeys(table_id)
        for page in in_pages(entries):
            used, stored = (table.log, table.head), [*map(binary, page.stored)]
            self._connection.run(STAGE_LOG, used, length=length, entries=stored)
            length += len(stored)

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


def is_older(head: Head) -> bool:
    stored = head.fields.get("format", b"")
    return stored.isdigit() and int(stored) < formats.FORMAT


def tail_start(head: Head) -> int:
    """How many entries a load skips: those in the snapshot, or none if it must migrate them."""
    stored = head.fields.get("snapshot_version", b"")
    return int(stored) if stored.isdigit() and not is_older(head) else 0


def catch_up(head: Head, tail: Sequence[bytes]) -> CatchUp:
    """The head as a reader takes it. `tail` is the stored entries from `tail_start` on."""
    return tables.decode_catch_up(head.fields, tail, b"")


def with_write(head: Head, tail: Sequence[bytes], write: Write) -> tuple[Head, list[bytes]]:
    """What lua/commit.lua would make of the head and the tail, for a table outside the store."""
    fields = {"format": b"%d" % formats.FORMAT, "stamp": write.write_id}
    fields["log_bytes"] = b"%d" % write.log_bytes
    if write.secrets:
        fields["vault"] = formats.pack(write.secrets)
    if write.snapshot:
        fields["snapshot"] = formats.pack(write.snapshot)
        fields["snapshot_version"] = b"%d" % write.version
    start = tail_start(head)
    tail = [*tail, *(formats.pack_entry(write.write_id, each) for each in write.entries)]
    if write.rewritten is not None:
        fields["log_revision"] = write.write_id
        for version, entry in write.rewritten.items():
            at = version - 1 - start
            tail[at] = formats.pack_entry(tail[at][: formats.WRITE_ID_BYTES], entry)
    return replace(head, fields=head.fields | fields, log_length=start + len(tail)), tail


def in_pages(entries: Iterable[bytes]) -> Iterator[Entries]:
    remaining = iter(entries)
    while page := list(islice(remaining, _PAGE)):
        yield Entries(stored=page)


def _hash(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
