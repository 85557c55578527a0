"""An integrator's metadata: kept beside the game's state, so that undo does not take it back."""

from collections.abc import Collection
from typing import Any

from theurgy.core.records import replace
from theurgy.games.contract.game import Game
from theurgy.tables.model.state import Metadata, MetadataByKind, RemovedMetadata, TableState

TABLE, SEAT = "table", "seat"


def with_metadata(held: MetadataByKind, kind: str, id_: str, metadata: Metadata) -> MetadataByKind:
    of_kind = {key: each for key, each in {**held.get(kind, {}), id_: metadata}.items() if each}
    return {key: each for key, each in {**held, kind: of_kind}.items() if each}


def without_removed_things(game: Game[Any], table: TableState) -> TableState:
    """After each entry. Metadata goes with its thing, so a reused id starts with none."""
    present: dict[str, Collection[str]] = {
        SEAT: {seat.id for seat in table.roster.seats},
        **{kind.name: kind.things(table.game) for kind in game.metadata_kinds},
    }
    gone = [
        RemovedMetadata(version=table.version, kind=kind, id=id_, metadata=metadata)
        for kind, ids in present.items()
        for id_, metadata in table.metadata.get(kind, {}).items()
        if id_ not in ids
    ]
    if not gone and not table.removed_metadata:
        return table
    held, undoable = table.metadata, {step.version for step in table.history.steps}
    for each in gone:
        held = with_metadata(held, each.kind, each.id, {})
    kept = [each for each in (*table.removed_metadata, *gone) if each.version in undoable]
    return replace(table, metadata=held, removed_metadata=tuple(kept))


def restored_by_undo(table: TableState, version: int) -> MetadataByKind:
    """The table's metadata, with that of the things that this version removed put back."""
    held = table.metadata
    for each in table.removed_metadata:
        if each.version == version:
            held = with_metadata(held, each.kind, each.id, each.metadata)
    return held
