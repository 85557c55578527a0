"""Seats' brief views, kept up to date by drawing only the parts that a change can affect."""

from collections.abc import Collection, Mapping
from functools import lru_cache, partial
from typing import Any

import msgspec

from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.records import Record
from theurgy.games.contract.game import Game, Waiting
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import state_for
from theurgy.tables.actions.undo import blocked_undo
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import has_room_for
from theurgy.tables.model.namesakes import named_fields, namesakes
from theurgy.tables.model.state import TableState
from theurgy.tables.read.dependencies import (
    Paths,
    changed_fields,
    changed_paths,
    edited_dicts,
    recorder_of,
    tracked,
)
from theurgy.tables.read.json_patch import Patch, add_differences
from theurgy.tables.read.legal_actions import AnyAction, LegalAction, brief_entry
from theurgy.tables.read.redaction import merged_json
from theurgy.tables.read.views import SeatPart, TableView, game_view, joined, public_view, seat_part


class _GamePart(msgspec.Struct, frozen=True):
    view: Record
    reads: Paths
    is_public: bool
    """It was drawn without asking who is looking, so it is the same for every seat."""


class _Entries(msgspec.Struct, frozen=True):
    """For each action that the seat's role may take: its entry if it is legal, and what it read."""

    actions: list[AnyAction]
    drawn: list[LegalAction | None]
    reads: list[Paths]
    readers: Mapping[str, list[int]]
    """By path: the indexes of the entries that read it."""
    legal: tuple[LegalAction, ...]


class _Changes(msgspec.Struct, frozen=True):
    """How the table differs from an earlier state."""

    since: TableState
    paths: set[str]
    edited_dicts: set[str]
    redraws_game: bool
    """Something has changed that the table adds to the game's view."""


class LiveView(msgspec.Struct, frozen=True):
    """One seat's brief view of one state, in parts, with what each part read of that state."""

    table: TableState
    limited_to_id: str | None
    by_item: tuple[str, ...]
    entries: _Entries
    waiting: tuple[tuple[Waiting, ...], Paths]
    public: TableView
    own: SeatPart
    game_part: _GamePart

    def json(self) -> bytes:
        return merged_json(joined(self.public, self.own), self.game_part.view)


class LiveViews:
    """Draws any seat's view of one state of a table. What seats share is worked out once."""

    def __init__(self, cached: CachedTable) -> None:
        self._cached = cached
        self._public: TableView | None = None
        self._public_game_part: _GamePart | None = None
        # These are keyed by identity. Each value holds its key's objects, so no id is reused.
        self._changes: dict[int, _Changes] = {}
        self._patches: dict[tuple[int, int], tuple[Record, Record, Patch]] = {}

    def draw(self, actor: Actor, earlier: LiveView | None = None) -> LiveView:
        """`earlier` is a view that was drawn for the same seat. What still holds of it is kept."""
        cached, table = self._cached, self._cached.table
        if (
            earlier is None
            or earlier.table.roster is not table.roster
            or earlier.limited_to_id != actor.limited_to_id
        ):
            by_item = earlier.by_item if earlier else ()
            entries, waiting, game_part = _all_entries(cached, actor), _waiting(cached, actor), None
        else:
            changes = self._changes.get(id(earlier.table)) or self._changes_since(earlier.table)
            changed, edited = changes.paths, changes.edited_dicts
            by_item = tuple(edited.union(earlier.by_item)) if edited else earlier.by_item
            entries, waiting, game_part = earlier.entries, earlier.waiting, earlier.game_part
            if not entries.readers.keys().isdisjoint(changed):
                entries = _updated_entries(cached, actor, entries, changed, by_item)
            if not changed.isdisjoint(waiting[1]):
                waiting = _waiting(cached, actor)
            if changes.redraws_game or not changed.isdisjoint(game_part.reads):
                game_part = None
        game_part = self._public_game_part or game_part or _game_part(cached, actor)
        if game_part.is_public:
            self._public_game_part = game_part
        public = self._public = self._public or self._draw_public(earlier)
        legal = entries.legal
        if public.fullness:
            actions, seat_id = cached.rulebook.actions, actor.seat_id
            legal = tuple([e for e in legal if has_room_for(cached, actions[e.action], seat_id)])
        own = seat_part(public, cached, actor, waiting[0], legal)
        return LiveView(
            table, actor.limited_to_id, by_item, entries, waiting, public, own, game_part
        )

    def patch(self, old: LiveView, new: LiveView) -> Patch:
        patch = self._shared_patch(old.public, new.public).copy()
        if old.own != new.own:
            add_differences(patch, "", old.own, new.own)
        if old.game_part is not new.game_part:
            patch += self._shared_patch(old.game_part.view, new.game_part.view)
        return patch

    def _shared_patch(self, before: Record, after: Record) -> Patch:
        if (found := self._patches.get(key := (id(before), id(after)))) is None:
            found = self._patches[key] = before, after, []
            add_differences(found[2], "", before, after)
        return found[2]

    def _draw_public(self, earlier: LiveView | None) -> TableView:
        game, table = self._cached.rulebook.game, self._cached.table
        if earlier and earlier.table.roster is table.roster:
            changes = self._changes.get(id(earlier.table))
            if changes and changes.paths.isdisjoint(named_fields(game)):
                return public_view(self._cached, earlier.public.namesakes)
        return public_view(self._cached, namesakes(game, table))

    def _changes_since(self, before: TableState) -> _Changes:
        table = self._cached.table
        paths = changed_paths(before.game, table.game)
        edited = edited_dicts(paths)
        paths.update(changed_fields(before, table))
        redraws_game = "metadata" in paths or blocked_undo(before) != blocked_undo(table)
        changes = self._changes[id(before)] = _Changes(before, paths, edited, redraws_game)
        return changes


def _all_entries(cached: CachedTable, actor: Actor) -> _Entries:
    actions = [each for each in cached.rulebook.actions.values() if each.who.includes(actor)]
    pairs = [_entry(cached, action, actor, ()) for action in yielding(actions)]
    drawn, reads = [entry for entry, _ in pairs], [paths for _, paths in pairs]
    return _Entries(actions, drawn, reads, _readers(tuple(reads)), tuple(filter(None, drawn)))


def _updated_entries(
    cached: CachedTable, actor: Actor, old: _Entries, changed: set[str], by_item: Collection[str]
) -> _Entries:
    drawn, reads = old.drawn.copy(), old.reads.copy()
    stale = {at for path in old.readers.keys() & changed for at in old.readers[path]}
    for at in yielding_if_many(list(stale)):
        drawn[at], reads[at] = _entry(cached, old.actions[at], actor, by_item)
    readers = old.readers if reads == old.reads else _readers(tuple(reads))
    return _Entries(old.actions, drawn, reads, readers, tuple(filter(None, drawn)))


@lru_cache(maxsize=1024)
def _readers(reads: tuple[Paths, ...]) -> Mapping[str, list[int]]:
    """Thousands of seats read the same paths, and share one index."""
    readers: dict[str, list[int]] = {}
    for at, paths in enumerate(reads):
        for path in paths:
            readers.setdefault(path, []).append(at)
    return readers


def _entry(
    cached: CachedTable, action: AnyAction, actor: Actor, by_item: Collection[str]
) -> tuple[LegalAction | None, Paths]:
    draw = partial(brief_entry, cached.rulebook.game, action, actor=actor)
    state = state_for(action, cached.table)
    if state is not cached.table:
        return tracked(draw, state, by_item)
    if action.group != "play":
        return tracked(draw, state)
    # Its pin names the game session. To depend on all of `game` would redraw it after every move.
    (entry, of_table), of_game = tracked(
        lambda in_game: tracked(partial(draw, in_game=in_game), state), state.game
    )
    return entry, of_table + of_game


def _waiting(cached: CachedTable, actor: Actor) -> tuple[tuple[Waiting, ...], Paths]:
    game = cached.rulebook.game
    return tracked(lambda state: tuple(game.waiting(state, actor)), cached.table.game)


def _game_part(cached: CachedTable, actor: Actor) -> _GamePart:
    game: Game[Any] = cached.rulebook.game
    metadata, blocked = cached.table.metadata, blocked_undo(cached.table)
    recorded_actor = recorder_of(actor)
    view, reads = tracked(
        lambda state: game_view(game, state, recorded_actor, metadata, blocked), cached.table.game
    )
    return _GamePart(view, reads, is_public=not vars(recorded_actor))
