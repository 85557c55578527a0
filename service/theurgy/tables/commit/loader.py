"""Decodes what the store sends: a snapshot, or else a known copy, and the entries after it."""

from collections.abc import Mapping

import msgspec

from theurgy import migrations
from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.limits import Limits
from theurgy.core.records import replace
from theurgy.store.notifications import Notification
from theurgy.store.tables import CatchUp, Position, no_such_table
from theurgy.tables.commit.cache import (
    RECENT,
    CachedTable,
    snapshot_of,
    with_entries,
    with_snapshot,
)
from theurgy.tables.commit.sizes import exported_size, held_bytes, state_bytes
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.rulebook import Rulebook

_secrets = msgspec.json.Decoder(TableSecrets)


class TableLoader:
    def __init__(self, rulebooks: Mapping[str, Rulebook], limits: Limits) -> None:
        self._rulebooks = rulebooks
        self._limits = limits

    def load(self, table_id: str, stored: CatchUp, known: CachedTable | None = None) -> CachedTable:
        rulebook = self._rulebooks.get(stored.game)
        if rulebook is None:
            raise no_such_table()
        rewritten = None
        if stored.needs_migration:
            stored, rewritten = _upgraded(rulebook, stored)
        if stored.snapshot is None and known:
            table, recent, held = known.table, known.recent, known.held_bytes
        else:
            snapshot, known = stored.snapshot or b"", None
            table, recent = rulebook.snapshots.decode(snapshot), ()
            held = len(snapshot) + len(stored.secrets)
        for encoded in yielding_if_many(stored.entries):
            entry = rulebook.entries.decode(encoded)
            table, recent = evolve(rulebook.game, table, entry), (*recent, entry)[-RECENT:]
            held += len(encoded)
        secrets = _secrets.decode(stored.secrets)
        if known and secrets == known.secrets:
            secrets = known.secrets  # It has its index of tokens already.
        if known and known.snapshot_version != stored.snapshot_version:
            held = held_bytes(len(snapshot_of(table)), secrets, recent)
        return CachedTable(
            table_id=table_id,
            rulebook=rulebook,
            limits=self._limits,
            table=table,
            secrets=secrets,
            position=Position(
                stored.write_id, table.version, stored.entry_write_id, stored.log_revision
            ),
            snapshot_version=stored.snapshot_version,
            log_bytes=stored.log_bytes,
            recent=recent,
            reserved_bytes=rulebook.game.reserved_bytes(table.game),
            held_bytes=held + sum(map(len, rewritten.values() if rewritten else ())),
            state_bytes=state_bytes(table.game, held, self._limits),
            rewritten=rewritten,
        )


def with_notified_write(known: CachedTable, write: Notification) -> CachedTable:
    """The copy after a write that follows it, and that carries its entries."""
    rulebook, table = known.rulebook, known.table
    entries = list(map(rulebook.entries.decode, write.entries))
    for entry in entries:
        table = evolve(rulebook.game, table, entry)
    position = Position(write.write_id, table.version, write.write_id, known.position.log_revision)
    after = with_entries(known, table, entries, write.entries, write.log_bytes)
    after = replace(after, position=position)
    return with_snapshot(after, write.snapshot_bytes) if write.snapshot_bytes else after


def _upgraded(rulebook: Rulebook, old: CatchUp) -> tuple[CatchUp, dict[int, bytes]]:
    """The table as today's format would store it, and the entries of its log that differ."""
    log = migrations.Log(lambda: map(msgspec.json.decode, yielding(old.entries)))
    table, log_bytes, rewritten = rulebook.blank, 0, {}
    upgraded = migrations.upgraded_log(old.game, log, old.format)
    for before, fields in zip(old.entries, upgraded, strict=True):
        encoded = msgspec.json.encode(fields)
        entry = rulebook.entries.decode(encoded)
        if encoded != before:
            rewritten[entry.version] = encoded = msgspec.json.encode(entry)
        table = evolve(rulebook.game, table, entry)
        log_bytes += exported_size(entry, encoded)
    secrets = msgspec.json.decode(old.secrets)
    secrets = migrations.upgraded_secrets(old.game, secrets, log, old.format)
    new = replace(
        old,
        secrets=msgspec.json.encode(secrets),
        log_bytes=log_bytes,
        snapshot_version=table.version,
        snapshot=snapshot_of(table),
        entries=(),
    )
    return new, rewritten
