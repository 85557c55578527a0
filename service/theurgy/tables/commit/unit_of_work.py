"""Changes that are decided and not yet stored, and the one write that stores them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from theurgy.core.limits import Limits
from theurgy.core.problems import TooLarge, over_limit
from theurgy.core.records import Record
from theurgy.games.contract.game import ScheduledJob
from theurgy.store import formats
from theurgy.store.tables import OutboxChange, Position, Write
from theurgy.tables.actions.seats import Join
from theurgy.tables.commit.cache import RECENT, CachedTable
from theurgy.tables.commit.receipts import Receipt
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets

SNAPSHOT_EVERY = 50
"""Entries between snapshots. A read replays those that follow the snapshot, so an action's cost
does not depend on the size of the state."""

RELAY_GRACE_SECONDS = 2
"""How long the relay leaves a new errand to the process that committed it."""

WEBHOOK = "webhook"

_BYTES_PER_OWED_DIE = 40
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Change:
    """What one request does to a table."""

    table: TableState
    secrets: TableSecrets
    entries: Sequence[LogEntry] = ()
    receipt: Receipt = field(default_factory=Receipt)
    cleared: Sequence[str] = ()
    """Outbox entries that turn out to have nothing to do."""
    token: str | None = None


def _exported_size(entry: LogEntry, stored: bytes) -> int:
    """An export gives each event an id, and its own copy of what the entry says once."""
    shared = stored.index(b',"events":[')
    events = len(stored) - shared - len(b',"events":[]}') + 1
    own_id = len(f'"id":"{entry.version}-{len(entry.events)}",')
    return events + len(entry.events) * (shared + own_id + 1)


class UnitOfWork:
    def __init__(self, base: CachedTable, limits: Limits) -> None:
        self._base = base
        self._limits = limits
        self._stamp = formats.new_write_id()
        self._entries: list[bytes] = []
        self._cleared: list[str] = []
        self.receipts: dict[bytes, bytes] = {}
        self.cached = base
        self.due_now: list[str] = []
        """The keys of the errands to queue once the write has landed."""

    def add(self, change: Change) -> None:
        cached = self.cached
        version = change.table.version
        is_far_on = version - self._base.snapshot_version >= SNAPSHOT_EVERY
        entry_write_id = self._stamp if change.entries else cached.position.entry_write_id
        stored = [_encode(entry) for entry in change.entries]
        after = CachedTable(
            table_id=cached.table_id,
            rulebook=cached.rulebook,
            table=change.table,
            secrets=change.secrets,
            position=Position(self._stamp, version, entry_write_id),
            snapshot_version=version if is_far_on else cached.snapshot_version,
            log_bytes=cached.log_bytes + sum(map(_exported_size, change.entries, stored)),
            recent=(*cached.recent, *change.entries)[-RECENT:],
        )
        # An errand's room was set aside when it was first owed.
        if any(entry.seat_id or entry.action == Join.action for entry in change.entries):
            self._check_room(after, change.entries)
        self.cached = after
        self._entries += stored
        self._cleared += change.cleared

    def write(self, *, founding: bool = False) -> Write | None:
        base, cached = self._base, self.cached
        if cached is base:
            return None
        snapshot_due = founding or cached.snapshot_version != base.snapshot_version
        return Write(
            write_id=self._stamp,
            version=cached.table.version,
            log_bytes=cached.log_bytes,
            entries=self._entries,
            secrets=_encoded_if(cached.secrets is not base.secrets, cached.secrets),
            snapshot=_encoded_if(snapshot_due, cached.table),
            receipts=self.receipts,
            outbox=self._outbox_changes(),
        )

    def _check_room(self, cached: CachedTable, entries: Sequence[LogEntry]) -> None:
        """Every table must fit in an import, with room to mend its seats and reveal its seed."""
        most, actions = self._limits.import_bytes, cached.rulebook.actions
        margin = max(most // 64, 8192)
        if all(entry.action in actions and actions[entry.action].when_full for entry in entries):
            margin //= 3
        owed = sum([job.dice for job in cached.scheduled_jobs().values()]) * _BYTES_PER_OWED_DIE
        if cached.log_bytes + owed > most - margin:
            limit = over_limit("import_bytes", most, "bytes in a table's export")
            raise TooLarge("table_full", f"This table's log is full. {limit} Start a new table.")

    def _outbox_changes(self) -> list[OutboxChange]:
        before, after = self._base.scheduled_jobs(), self.cached.scheduled_jobs()
        gone = (key for key in (*before, *self._cleared) if key not in after)
        changes = [OutboxChange("clear", key) for key in gone]
        # New faces or a new seed may be what an errand was waiting for.
        retry = self.cached.secrets is not self._base.secrets
        for key, job in after.items():
            if retry or key not in before or before[key].due != job.due:
                changes.append(outbox_entry(job))
                if job.due is None:
                    self.due_now.append(key)
        if self._entries:
            webhooks = self.cached.secrets.webhooks
            changes += [OutboxChange("nudge", job_key(hook.id)) for hook in webhooks]
        return changes


def job_key(webhook_id: str) -> str:
    """A webhook's name in the outbox."""
    return f"{WEBHOOK}:{webhook_id}"


def outbox_entry(job: ScheduledJob) -> OutboxChange:
    if job.due is None:
        return OutboxChange("owe", job.key, time.time() + RELAY_GRACE_SECONDS)
    # Times are cut to whole seconds, so a deadline is enforced at the end of its second.
    return OutboxChange("schedule", job.key, job.due.timestamp() + 1)


def _encoded_if(needed: bool, record: Record) -> bytes | None:
    return _encode(record) if needed else None
