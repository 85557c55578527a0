"""Costly reads of one table run one at a time in a process.

Each yields as it goes, but a hundred at once would still run a hundred time slices before another
table's request had its next.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from weakref import WeakValueDictionary

from theurgy.tables.commit.cache import CachedTable

_LARGE_BYTES = 128 * 1024
_NO_WAIT = nullcontext()

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def read_lock(cached: CachedTable) -> AbstractContextManager[None]:
    """For drawing a view, or a page of events. At a small table it costs nothing."""
    return _locked(cached.table_id) if cached.held_bytes > _LARGE_BYTES else _NO_WAIT


def one_chunk_at_a_time(table_id: str, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """For a download. The lock is free while a chunk is sent, so a slow reader blocks nobody."""
    while True:
        with _locked(f"{table_id} downloads"):
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
        time.sleep(0)  # The lock is not fair: a waiter gets it only during a sleep.


@contextmanager
def _locked(name: str) -> Iterator[None]:
    with _locks.setdefault(name, threading.Lock()):
        try:
            yield
        finally:
            # Any sleep but 0 polls the sockets, and those who come meanwhile join the queue.
            time.sleep(1e-6)
