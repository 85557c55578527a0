"""Changes that are decided and not yet stored, and the one write that stores them."""

import time

import msgspec

from theurgy.core.cooperative import yielding_if_many
from theurgy.core.records import replace
from theurgy.games.contract.game import ScheduledJob
from theurgy.store import formats
from theurgy.store.tables import OutboxChange, Position, Write
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.cache import RECENT, CachedTable, held_bytes, snapshot_of, state_bytes
from theurgy.tables.commit.receipts import Idempotency, Receipt, encode_receipt
from theurgy.tables.commit.room import require_room
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import hash_token

SNAPSHOT_EVERY = 50
"""Entries between snapshots. A read replays those that follow the snapshot, so an action's cost
does not depend on the size of the state."""

RELAY_GRACE_SECONDS = 2
"""How long the relay leaves a new job to the process that committed it."""

WEBHOOK = "webhook"

_encode = msgspec.json.Encoder().encode


def exported_size(entry: LogEntry, stored: bytes) -> int:
    """An export gives each event an id, its prose, and its own copy of what the entry says once."""
    shared = stored.index(b',"events":[')
    events = len(stored) - shared - len(b',"events":[]}') + 1
    own_id = len(f'"id":"{entry.version}-{len(entry.events)}",')
    return events + prose_size(entry) + len(entry.events) * (shared + own_id + 1)


def prose_size(entry: LogEntry) -> int:
    return sum([len(b'"prose":,') + len(_encode(t)) for e in entry.events if (t := e.prose())])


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
        stored = [_encode(entry) for entry in yielding_if_many(change.entries)]
        game, held = change.table.game, cached.held_bytes + sum(map(len, stored))
        after = replace(
            cached,
            table=change.table,
            secrets=change.secrets,
            position=Position(self._write_id, version, entry_write_id),
            snapshot_version=version if snapshot_is_due else cached.snapshot_version,
            log_bytes=cached.log_bytes + sum(map(exported_size, change.entries, stored)),
            recent=(*cached.recent, *change.entries)[-RECENT:],
            reserved_bytes=cached.rulebook.game.reserved_bytes(game),
            held_bytes=held,
            state_bytes=cached.state_bytes
            if game is cached.table.game and cached.state_bytes
            else state_bytes(game, held, cached.limits),
        )
        require_room(cached, after, change.entries)
        self.cached = after
        self._entries += stored
        self._finished_jobs += change.finished_jobs
        if idempotency:
            self._receipts[idempotency.key] = receipt_for(change, idempotency.fingerprint)

    def write(self, *, is_first: bool = False) -> Write:
        base, cached = self._base, self.cached
        snapshot = None
        if is_first or cached.snapshot_version != base.snapshot_version:
            snapshot = snapshot_of(cached.table)
            held = held_bytes(len(snapshot), cached.secrets, cached.recent)
            state = state_bytes(cached.table.game, held, cached.limits)
            self.cached = replace(cached, held_bytes=held, state_bytes=state)
        return Write(
            write_id=self._write_id,
            version=cached.table.version,
            log_bytes=cached.log_bytes,
            entries=self._entries,
            secrets=None if cached.secrets is base.secrets else _encode(cached.secrets),
            snapshot=snapshot,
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
        webhooks = self.cached.secrets.webhooks if self._entries else ()
        if retry:
            # One that was dropped with a seat or its token runs once more, to delete its progress.
            webhooks += tuple(
                hook
                for hook in self._base.secrets.webhooks
                if hook not in self.cached.secrets.webhooks
                and job_key(hook.id) not in self._finished_jobs
            )
        if webhooks:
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
