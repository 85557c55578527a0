"""Changes that are decided and not yet stored, and the one write that stores them."""

import time
from collections.abc import Sequence

import msgspec

from theurgy.core.problems import TooLarge, over_limit
from theurgy.core.records import replace
from theurgy.games.contract.game import ScheduledJob
from theurgy.store import formats
from theurgy.store.tables import OutboxChange, Position, Write
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join
from theurgy.tables.commit.cache import RECENT, CachedTable
from theurgy.tables.commit.receipts import Idempotency, Receipt, encode_receipt
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import hash_token

SNAPSHOT_EVERY = 50
"""Entries between snapshots. A read replays those that follow the snapshot, so an action's cost
does not depend on the size of the state."""

RELAY_GRACE_SECONDS = 2
"""How long the relay leaves a new job to the process that committed it."""

WEBHOOK = "webhook"

_BYTES_PER_DIE = 40
_encode = msgspec.json.Encoder().encode


def exported_size(entry: LogEntry, stored: bytes) -> int:
    """An export gives each event an id, its prose, and its own copy of what the entry says once."""
    shared = stored.index(b',"events":[')
    events = len(stored) - shared - len(b',"events":[]}') + 1
    own_id = len(f'"id":"{entry.version}-{len(entry.events)}",')
    prose = [len(b'"prose":,') + len(_encode(text)) for e in entry.events if (text := e.prose())]
    return events + sum(prose) + len(entry.events) * (shared + own_id + 1)


class UnitOfWork:
    def __init__(self, base: CachedTable) -> None:
        self._base = base
        self._write_id = formats.new_write_id()
        self._entries: list[bytes] = []
        self._finished_jobs: list[str] = []
        self._receipts: dict[bytes, bytes] = {}
        self.cached = base
        self.due_now: list[str] = []
        """The keys of the scheduled jobs to queue once the write has landed."""

    @property
    def has_changes(self) -> bool:
        return self.cached is not self._base

    def add(self, change: Change, idempotency: Idempotency | None = None) -> None:
        cached, version = self.cached, change.table.version
        if not change.entries and not change.finished_jobs and change.secrets is cached.secrets:
            return
        snapshot_is_due = version - self._base.snapshot_version >= SNAPSHOT_EVERY
        entry_write_id = self._write_id if change.entries else cached.position.entry_write_id
        stored = [_encode(entry) for entry in change.entries]
        after = replace(
            cached,
            table=change.table,
            secrets=change.secrets,
            position=Position(self._write_id, version, entry_write_id),
            snapshot_version=version if snapshot_is_due else cached.snapshot_version,
            log_bytes=cached.log_bytes + sum(map(exported_size, change.entries, stored)),
            recent=(*cached.recent, *change.entries)[-RECENT:],
        )
        # Log space for a scheduled job is reserved when it is created, so a full table is paid.
        # A first entry can be as large as the cast that it copies.
        if any(e.seat_id or e.action == Join.action or e.version == 1 for e in change.entries):
            _check_room(after, change.entries)
        self.cached = after
        self._entries += stored
        self._finished_jobs += change.finished_jobs
        if idempotency:
            self._receipts[idempotency.key] = receipt_for(change, idempotency.fingerprint)

    def write(self, *, is_first: bool = False) -> Write:
        base, cached = self._base, self.cached
        snapshot_is_due = is_first or cached.snapshot_version != base.snapshot_version
        return Write(
            write_id=self._write_id,
            version=cached.table.version,
            log_bytes=cached.log_bytes,
            entries=self._entries,
            secrets=None if cached.secrets is base.secrets else _encode(cached.secrets),
            snapshot=_encode(cached.table) if snapshot_is_due else None,
            receipts=self._receipts,
            outbox=self._outbox_changes(),
        )

    def _outbox_changes(self) -> list[OutboxChange]:
        before, after = self._base.scheduled_jobs(), self.cached.scheduled_jobs()
        gone = (key for key in (*before, *self._finished_jobs) if key not in after)
        changes = [OutboxChange("remove", key) for key in gone]
        # New faces or a new seed may be what a job was waiting for.
        retry = self.cached.secrets is not self._base.secrets
        for key, job in after.items():
            if retry or key not in before or before[key].due != job.due:
                changes.append(outbox_entry(job))
                if job.due is None:
                    self.due_now.append(key)
        if self._entries:
            webhooks = self.cached.secrets.all_webhooks
            if retry:
                # One that has left with its seat runs once more, to delete its progress.
                webhooks += tuple(w for w in self._base.secrets.seat_webhooks if w not in webhooks)
            changes += [OutboxChange("add_if_absent", job_key(hook.id)) for hook in webhooks]
        return changes


def job_key(webhook_id: str) -> str:
    """A webhook's name in the outbox."""
    return f"{WEBHOOK}:{webhook_id}"


def outbox_entry(job: ScheduledJob) -> OutboxChange:
    if job.due is None:
        return OutboxChange("add_pending", job.key, time.time() + RELAY_GRACE_SECONDS)
    # Times are cut to whole seconds, so a deadline is enforced at the end of its second.
    return OutboxChange("schedule", job.key, job.due.timestamp() + 1)


def receipt_for(change: Change, fingerprint: bytes) -> bytes:
    receipt = Receipt(
        fingerprint=fingerprint,
        first_version=change.entries[0].version if change.entries else 0,
        last_version=change.table.version,
        granted=hash_token(change.token) if change.token else "",
        revoked=change.revoked,
        kept=change.kept,
    )
    return encode_receipt(receipt)


def _check_room(cached: CachedTable, entries: Sequence[LogEntry]) -> None:
    """Every table must fit in an import, with room left to manage its seats and reveal its seed."""
    most, actions = cached.limits.import_bytes, cached.rulebook.actions
    margin = max(most // 64, 8192)
    if all(entry.action in actions and actions[entry.action].when_full for entry in entries):
        margin //= 3
    reserved = sum([job.dice for job in cached.scheduled_jobs().values()]) * _BYTES_PER_DIE
    if cached.log_bytes + reserved > most - margin:
        limit = over_limit("import_bytes", most, "bytes in a table's export")
        raise TooLarge("table_full", f"This table's log is full. {limit} Start a new table.")
