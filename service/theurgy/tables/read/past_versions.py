"""A table as it stood at an earlier version, by replaying its log from the nearest snapshot."""

import threading
import time
from collections import OrderedDict
from weakref import WeakValueDictionary

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.records import replace
from theurgy.games.contract.seats import Actor
from theurgy.store.tables import TableStore
from theurgy.tables.actions.talk import with_words_of, without_words
from theurgy.tables.commit.cache import CachedTable, snapshot_of
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.sight import has_lost_sight
from theurgy.tables.model.state import TableState
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.read_locks import read_lock
from theurgy.tables.read.views import view

_CHECKPOINT_EVERY = 500
_CHECKPOINT_BYTES = 32 * 1024 * 1024


class PastVersions:
    """The store has only the latest snapshot, so a replay caches checkpoints for the next one."""

    def __init__(self, store: TableStore, log: LogReader) -> None:
        self._store = store
        self._log = log
        self._checkpoints: OrderedDict[tuple[str, int], tuple[int, bytes]] = OrderedDict()
        """By table id and version: the hash of that version's entry, and the snapshot."""
        self._bytes = 0
        self._table_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        """A table has one replay at a time, so the next one starts from its checkpoints."""
        # Only one long replay runs at a time, so that many cannot crowd out other requests.
        self._replaying = threading.Lock()

    def view_at(self, now: CachedTable, actor: Actor, version: int, *, brief: bool) -> bytes:
        """The view as the seat saw it then.

        A seat that has since lost the right to a secret gets the public view.
        """
        then = replace(now, table=with_words_of(self.state_at(now, version), now.table))
        if version < now.table.version:
            then = replace(then, log_bytes=0, reserved_bytes=0, state_bytes=0)  # Not known.
        was = replace(then.actor(actor.seat_id), limited_to_id=actor.limited_to_id)
        if not actor.is_host:
            then = replace(then, secrets=replace(then.secrets, join_code=""))
        you = None
        game, reader_id = now.rulebook.game, actor.limited_to_id or actor.seat_id
        if was.seat is None or has_lost_sight(game, then.table, now.table, reader_id, now.limits):
            was, you = Actor(None, then.table.roster, then.limits), was.seat or actor.seat
        with read_lock(now):
            return view(then, was, brief=brief, you=you)

    def state_at(self, cached: CachedTable, version: int) -> TableState:
        if version == cached.table.version:
            return cached.table
        if version >= cached.snapshot_version:
            latest = cached.rulebook.snapshots.decode(self._store.snapshot(cached.table_id))
            if latest.version <= version:
                return self._replay(cached, latest, version)
        table_lock = self._table_locks.setdefault(cached.table_id, threading.Lock())
        with table_lock:
            table = self._checkpoint_before(cached, version)
            while (due := table.version + _CHECKPOINT_EVERY) <= version:
                with self._replaying:
                    table = self._replay(cached, table, due)
                    self._keep(cached, table)
                time.sleep(0.001)  # The lock is not fair: a waiter gets it only during a sleep.
            return self._replay(cached, table, version)

    def _replay(self, cached: CachedTable, table: TableState, version: int) -> TableState:
        for entry in yielding(self._log.entries(cached, table.version + 1, version)):
            table = evolve(cached.rulebook.game, table, entry)
        return table

    def _checkpoint_before(self, cached: CachedTable, version: int) -> TableState:
        for candidate in range(version - version % _CHECKPOINT_EVERY, 0, -_CHECKPOINT_EVERY):
            entry_hash, snapshot = self._checkpoints.get((cached.table_id, candidate), (0, b""))
            if snapshot and entry_hash == self._entry_hash(cached, candidate):
                return cached.rulebook.snapshots.decode(snapshot)
        return cached.rulebook.blank

    def _keep(self, cached: CachedTable, table: TableState) -> None:
        key, snapshot = (cached.table_id, table.version), snapshot_of(without_words(table))
        entry_hash = self._entry_hash(cached, table.version)
        self._bytes += len(snapshot) - len(self._checkpoints.pop(key, (0, b""))[1])
        self._checkpoints[key] = entry_hash, snapshot
        while self._bytes > _CHECKPOINT_BYTES:
            self._bytes -= len(self._checkpoints.popitem(last=False)[1][1])

    def _entry_hash(self, cached: CachedTable, version: int) -> int:
        """A version can recur with other events, after a failover or a restore has lost writes."""
        return hash(msgspec.json.encode(list(self._log.entries(cached, version, version))))
