"""A table as the store sees one: opaque entries, and how far a writer has got."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from copy import copy

from tests.support.processes import eventually
from theurgy.core.problems import Unavailable
from theurgy.store import formats, keys
from theurgy.store.rate_limits import Rate
from theurgy.store.tables import NO_POSITION, Position, TableStore, Write

NO_LIMIT = Rate(interval_microseconds=1, burst=1000)


class StoredTable:
    def __init__(self, connection, creation_key=None):
        self.connection = connection
        self.store = TableStore(connection)
        self.id = keys.new_table_id(creation_key)
        self.keys = keys.TableKeys(self.id)
        self.position = NO_POSITION

    def copy(self):
        """Another request of the same process, which has seen as much as this one has now."""
        return copy(self)

    def create(self, **parts):
        write = self.new_write(b"first", secrets=b"secrets", snapshot=b"snapshot", **parts)
        assert self.store.create(self.id, "game", write, None, b"") is None
        self.position = Position(write.write_id, write.version, write.write_id)
        return self

    def new_write(self, *entries, secrets=None, snapshot=None, **parts):
        version = self.position.version + len(entries)
        return Write(formats.new_write_id(), version, version, entries, secrets, snapshot, **parts)

    def attempt(self, write=None, *, receipt_keys=(), buckets=(), rate=NO_LIMIT):
        return self.store.commit(self.id, self.position, rate, buckets, receipt_keys, write)

    def commit(self, write):
        assert self.attempt(write, receipt_keys=list(write.receipts)) is None
        entry_write_id = write.write_id if write.entries else self.position.entry_write_id
        self.position = Position(write.write_id, write.version, entry_write_id)

    def add(self, *entries, **parts):
        self.commit(self.new_write(*entries, **parts))

    def log(self):
        stored = self.connection.call("LRANGE", self.keys.log, 0, -1)
        return [formats.unpack_entry(entry) for entry in stored]

    def scheduled_jobs(self, which=keys.outbox):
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


@contextmanager
def being_written(table):
    """Each entry is sent until it is acknowledged, and must then be in the log exactly once."""
    acknowledged, done = [], threading.Event()

    def write():
        while not done.is_set():
            entry = table.new_write(b"%d" % len(acknowledged))
            while not done.wait(0.01):
                with suppress(Unavailable):
                    table.commit(entry)
                    acknowledged.extend(entry.entries)
                    break

    def goes_on():
        so_far = len(acknowledged)
        eventually(lambda: len(acknowledged) > so_far + 1 or writing.done(), 60)

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            goes_on()
            yield goes_on
            goes_on()
        finally:
            done.set()
        writing.result()
    assert table.log() == [b"first", *acknowledged]
