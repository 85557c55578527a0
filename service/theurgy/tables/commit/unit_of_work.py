"""Changes that are decided and not yet stored, and the one write that stores them."""

from collections.abc import Mapping

import msgspec

from theurgy.core.cooperative import yielding_if_many
from theurgy.core.records import replace
from theurgy.store import formats
from theurgy.store.tables import Position, TableStore, Write
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.cache import CachedTable, snapshot_of, with_entries, with_snapshot
from theurgy.tables.commit.receipts import Idempotency, receipt_for
from theurgy.tables.commit.scheduling import outbox_changes

SNAPSHOT_EVERY = 50
"""Entries between snapshots. A read replays those that follow the snapshot, so an action's cost
does not depend on the size of the state."""

_encode = msgspec.json.Encoder().encode


class Prepared(msgspec.Struct, frozen=True):
    """A change, its entries as JSON, and the table just after it."""

    change: Change
    encoded: list[bytes]
    cached: CachedTable


class UnitOfWork:
    def __init__(self, base: CachedTable, store: TableStore) -> None:
        self._base = base
        self._store = store
        self._write_id = formats.new_write_id()
        self._entries: list[bytes] = []
        self._finished_jobs: list[str] = []
        self._receipts: dict[bytes, bytes] = {}
        self.cached = base
        """The table with every change that has been added."""

    def prepare(self, change: Change) -> Prepared:
        """Adds nothing yet, so that the caller can still refuse the change."""
        before = self.cached
        if not change.entries and not change.finished_jobs and change.secrets is before.secrets:
            return Prepared(change, [], before)
        encoded = [_encode(entry) for entry in yielding_if_many(change.entries)]
        after = with_entries(before, change.table, change.entries, encoded)
        if change.rewritten:
            after = replace(after, rewritten=self._rewritten(change, encoded), recent=())
        position = Position(
            self._write_id,
            change.table.version,
            self._write_id if encoded else before.position.entry_write_id,
            before.position.log_revision if after.rewritten is None else self._write_id,
        )
        return Prepared(change, encoded, replace(after, secrets=change.secrets, position=position))

    def add(self, prepared: Prepared, idempotency: Idempotency | None = None) -> None:
        if prepared.cached is self.cached:
            return
        self.cached = prepared.cached
        self._entries += prepared.encoded
        self._finished_jobs += prepared.change.finished_jobs
        if idempotency:
            self._receipts[idempotency.key] = receipt_for(prepared.change, idempotency.fingerprint)

    def write(self, *, is_first: bool = False) -> Write | None:
        """`None` if nothing has changed. From here on, `cached` is as the write leaves it."""
        base, cached = self._base, self.cached
        if cached is base:
            return None
        # What was stored before a rewrite or a migration is of no more use.
        is_whole = is_first or cached.rewritten is not None
        snapshot = None
        if is_whole or cached.table.version - base.snapshot_version >= SNAPSHOT_EVERY:
            snapshot = snapshot_of(cached.table)
            self.cached = replace(with_snapshot(cached, len(snapshot)), rewritten=None)
        has_secrets = is_whole or cached.secrets is not base.secrets
        return Write(
            write_id=self._write_id,
            version=cached.table.version,
            log_bytes=cached.log_bytes,
            entries=self._entries,
            secrets=_encode(cached.secrets) if has_secrets else None,
            snapshot=snapshot,
            receipts=self._receipts,
            outbox=outbox_changes(base, cached, self._finished_jobs),
            rewritten=cached.rewritten,
        )

    def _rewritten(self, change: Change, encoded: list[bytes]) -> Mapping[int, bytes]:
        cached, rewritten = self.cached, dict(self.cached.rewritten or {})
        unstored = dict(enumerate((*self._entries, *encoded), self._base.table.version + 1))
        for version, rewrite in change.rewritten:
            known = rewritten.get(version) or unstored.get(version)
            (old,) = [known] if known else self._store.entries(cached.table_id, version, version)
            rewritten[version] = _encode(rewrite(cached.rulebook.entries.decode(old)))
        return rewritten
