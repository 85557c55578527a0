"""Changes that are decided and not yet stored, and the one write that stores them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from theurgy.games.game import Errand
from theurgy.limits import Limits
from theurgy.problems import TooLarge, over_limit
from theurgy.records import Record
from theurgy.store import formats
from theurgy.store.tables import OutboxChange, Position, Write
from theurgy.tables.held import RECENT, Held
from theurgy.tables.receipts import Receipt
from theurgy.tables.seating import Join
from theurgy.tables.state import LogEntry, Table
from theurgy.tables.vault import Vault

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

    table: Table
    vault: Vault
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


class Draft:
    def __init__(self, base: Held, limits: Limits) -> None:
        self._base = base
        self._limits = limits
        self._stamp = formats.new_stamp()
        self._entries: list[bytes] = []
        self._cleared: list[str] = []
        self.receipts: dict[bytes, bytes] = {}
        self.held = base
        self.due_now: list[str] = []
        """The keys of the errands to queue once the write has landed."""

    def add(self, change: Change) -> None:
        held = self.held
        version = change.table.version
        is_far_on = version - self._base.snapshot_version >= SNAPSHOT_EVERY
        anchor = self._stamp if change.entries else held.position.anchor
        stored = [_encode(entry) for entry in change.entries]
        after = Held(
            table_id=held.table_id,
            rulebook=held.rulebook,
            table=change.table,
            vault=change.vault,
            position=Position(self._stamp, version, anchor),
            snapshot_version=version if is_far_on else held.snapshot_version,
            log_bytes=held.log_bytes + sum(map(_exported_size, change.entries, stored)),
            recent=(*held.recent, *change.entries)[-RECENT:],
        )
        # An errand's room was set aside when it was first owed.
        if any(entry.seat_id or entry.action == Join.action for entry in change.entries):
            self._check_room(after, change.entries)
        self.held = after
        self._entries += stored
        self._cleared += change.cleared

    def write(self, *, founding: bool = False) -> Write | None:
        base, held = self._base, self.held
        if held is base:
            return None
        snapshot_due = founding or held.snapshot_version != base.snapshot_version
        return Write(
            stamp=self._stamp,
            version=held.table.version,
            log_bytes=held.log_bytes,
            entries=self._entries,
            vault=_encoded_if(held.vault is not base.vault, held.vault),
            snapshot=_encoded_if(snapshot_due, held.table),
            receipts=self.receipts,
            outbox=self._outbox_changes(),
        )

    def _check_room(self, held: Held, entries: Sequence[LogEntry]) -> None:
        """Every table must fit in an import, with room to mend its seats and reveal its seed."""
        most, actions = self._limits.import_bytes, held.rulebook.actions
        margin = max(most // 64, 8192)
        if all(entry.action in actions and actions[entry.action].when_full for entry in entries):
            margin //= 3
        owed = sum([errand.dice for errand in held.errands().values()]) * _BYTES_PER_OWED_DIE
        if held.log_bytes + owed > most - margin:
            limit = over_limit("import_bytes", most, "bytes in a table's export")
            raise TooLarge("table_full", f"This table's log is full. {limit} Start a new table.")

    def _outbox_changes(self) -> list[OutboxChange]:
        before, after = self._base.errands(), self.held.errands()
        gone = (key for key in (*before, *self._cleared) if key not in after)
        changes = [OutboxChange("clear", key) for key in gone]
        # New faces or a new seed may be what an errand was waiting for.
        retry = self.held.vault is not self._base.vault
        for key, errand in after.items():
            if retry or key not in before or before[key].due != errand.due:
                changes.append(outbox_entry(errand))
                if errand.due is None:
                    self.due_now.append(key)
        if self._entries:
            webhooks = self.held.vault.webhooks
            changes += [OutboxChange("nudge", errand_key(hook.id)) for hook in webhooks]
        return changes


def errand_key(webhook_id: str) -> str:
    """A webhook's name in the outbox."""
    return f"{WEBHOOK}:{webhook_id}"


def outbox_entry(errand: Errand) -> OutboxChange:
    if errand.due is None:
        return OutboxChange("owe", errand.key, time.time() + RELAY_GRACE_SECONDS)
    # Times are cut to whole seconds, so a deadline is enforced at the end of its second.
    return OutboxChange("schedule", errand.key, errand.due.timestamp() + 1)


def _encoded_if(needed: bool, record: Record) -> bytes | None:
    return _encode(record) if needed else None
