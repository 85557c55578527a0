"""A table as this process last saw it. It is only ever a guess, until the store confirms it."""

from collections.abc import Mapping

import msgspec

from theurgy.games.contract.game import ScheduledJob
from theurgy.store.tables import CatchUp, Position, no_such_table
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.rulebook import Rulebook

RECENT = 16
"""How many of the latest entries are kept at hand, so that live streams need not read the log."""

_secrets = msgspec.json.Decoder(TableSecrets)


class CachedTable(msgspec.Struct, frozen=True):
    table_id: str
    rulebook: Rulebook
    table: TableState
    secrets: TableSecrets
    position: Position
    snapshot_version: int
    log_bytes: int
    """The size of the log as an export would give it."""
    recent: tuple[LogEntry, ...] = ()

    def scheduled_jobs(self) -> dict[str, ScheduledJob]:
        return {job.key: job for job in self.rulebook.game.scheduled_jobs(self.table.game)}


def caught_up(
    table_id: str, cached: CachedTable | None, news: CatchUp, rulebooks: Mapping[str, Rulebook]
) -> CachedTable:
    rulebook = rulebooks.get(news.game)
    if rulebook is None:
        raise no_such_table()
    if news.snapshot is None:
        assert cached is not None
        table, recent = cached.table, cached.recent
    else:
        table, recent = rulebook.snapshots.decode(news.snapshot), ()
    entries = [rulebook.entries.decode(entry) for entry in news.entries]
    for entry in entries:
        table = evolve(rulebook.game, table, entry)
    return CachedTable(
        table_id=table_id,
        rulebook=rulebook,
        table=table,
        secrets=_secrets.decode(news.secrets),
        position=Position(news.write_id, table.version, news.entry_write_id),
        snapshot_version=news.snapshot_version,
        log_bytes=news.log_bytes,
        recent=(*recent, *entries)[-RECENT:],
    )
