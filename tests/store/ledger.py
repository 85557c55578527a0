"""A table as the store sees one: opaque entries, and how far a writer has got."""

import copy

from theurgy.store import formats, keys
from theurgy.store.rates import Rate
from theurgy.store.tables import NOWHERE, Position, TableStore, Write

ROOMY = Rate(interval_microseconds=1, burst=1000)


class Ledger:
    def __init__(self, connection, founding_key=None):
        self.connection = connection
        self.store = TableStore(connection)
        self.id = keys.new_table_id(founding_key)
        self.keys = keys.TableKeys(self.id)
        self.position = NOWHERE

    def twin(self):
        """Another request of the same process, which has seen as much as this one has now."""
        return copy.copy(self)

    def found(self, **parts):
        write = self.draft(b"first", vault=b"vault", snapshot=b"snapshot", **parts)
        assert self.store.found(self.id, "game", write, None, b"") is None
        self.position = Position(write.stamp, write.version, write.stamp)
        return self

    def draft(self, *entries, vault=None, snapshot=None, **parts):
        version = self.position.version + len(entries)
        return Write(formats.new_stamp(), version, version, entries, vault, snapshot, **parts)

    def sync(self, write=None, *, receipt_keys=(), buckets=(), rate=ROOMY):
        return self.store.sync(self.id, self.position, rate, buckets, receipt_keys, write)

    def commit(self, write):
        assert self.sync(write, receipt_keys=list(write.receipts)) is None
        anchor = write.stamp if write.entries else self.position.anchor
        self.position = Position(write.stamp, write.version, anchor)

    def add(self, *entries, **parts):
        self.commit(self.draft(*entries, **parts))

    def log(self):
        stored = self.connection.call("LRANGE", self.keys.log, 0, -1)
        return [formats.unpack_entry(entry) for entry in stored]

    def errands(self, which=keys.outbox):
        """This table's, with their scores."""
        flat = self.connection.call("ZRANGE", which(self.keys.shard), 0, -1, "WITHSCORES")
        return {
            name.decode().partition(":")[2]: float(score)
            for name, score in zip(flat[::2], flat[1::2], strict=True)
            if name.startswith(self.id.encode())
        }

    def stored_keys(self):
        found = self.connection.call_everywhere("KEYS", f"*{self.id}*")
        return {key.decode() for each in found for key in each}
