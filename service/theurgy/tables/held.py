"""A table as this process last saw it. It is only ever a guess, until the store confirms it."""

from collections.abc import Mapping

import msgspec

from theurgy.games.game import Errand
from theurgy.store.tables import CatchUp, Position, no_such_table
from theurgy.tables.evolve import evolve
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.state import LogEntry, Table
from theurgy.tables.vault import Vault

RECENT = 16
"""How many of the latest entries are kept at hand, so that live streams need not read the log."""

_vaults = msgspec.json.Decoder(Vault)


class Held(msgspec.Struct, frozen=True):
    table_id: str
    rulebook: Rulebook
    table: Table
    vault: Vault
    position: Position
    snapshot_version: int
    log_bytes: int
    """The size of the log as an export would give it."""
    recent: tuple[LogEntry, ...] = ()

    def errands(self) -> dict[str, Errand]:
        return {errand.key: errand for errand in self.rulebook.game.errands(self.table.game)}


def caught_up(
    table_id: str, held: Held | None, news: CatchUp, rulebooks: Mapping[str, Rulebook]
) -> Held:
    rulebook = rulebooks.get(news.game)
    if rulebook is None:
        raise no_such_table()
    if news.snapshot is None:
        assert held is not None
        table, recent = held.table, held.recent
    else:
        table, recent = rulebook.snapshots.decode(news.snapshot), ()
    entries = [rulebook.entries.decode(entry) for entry in news.entries]
    for entry in entries:
        table = evolve(rulebook.game, table, entry)
    return Held(
        table_id=table_id,
        rulebook=rulebook,
        table=table,
        vault=_vaults.decode(news.vault),
        position=Position(news.stamp, table.version, news.anchor),
        snapshot_version=news.snapshot_version,
        log_bytes=news.log_bytes,
        recent=(*recent, *entries)[-RECENT:],
    )
