"""One seat's brief view, kept up to date by drawing only the parts that a change can affect."""

from collections.abc import Collection
from functools import partial
from typing import Any
from weakref import WeakValueDictionary, ref

from theurgy.core.cooperative import yielding, yielding_if_many
from theurgy.core.records import Record, replace
from theurgy.games.contract.game import Game, Waiting
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import state_for
from theurgy.tables.actions.undo import blocked_undo
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import has_room_for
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
from theurgy.tables.read.views import TableView, game_view, table_view


class _GamePart:
    """The game's part of a view, with the state that it shows and what it read of that."""

    __slots__ = ("__weakref__", "_last_patch", "blocked", "metadata", "reads", "state", "view")

    def __init__(self, table: TableState, view: Record, reads: Paths) -> None:
        self.state, self.metadata, self.blocked = table.game, table.metadata, blocked_undo(table)
        self.view, self.reads = view, reads
        self._last_patch: tuple[ref[_GamePart], Patch] = ref(self), []

    def patch_from(self, earlier: "_GamePart") -> Patch:
        """Seats that share both parts share the patch too."""
        if earlier is self:
            return []
        known, patch = self._last_patch
        if known() is not earlier:
            add_differences(patch := [], "", earlier.view, self.view)
            self._last_patch = ref(earlier), patch
        return patch


_shared: WeakValueDictionary[str, _GamePart] = WeakValueDictionary()
"""By table id: the latest game part that is the same for every seat, while a stream holds it."""


class LiveView:
    __slots__ = (
        *("_actions", "_entries", "_entry_reads", "_game_part", "_table", "_table_part"),
        *("_waiting", "_waiting_reads", "_by_item"),
    )

    def __init__(self, cached: CachedTable, actor: Actor) -> None:
        self._by_item: tuple[str, ...] = ()
        self._draw_all(cached, actor)

    @property
    def version(self) -> int:
        return self._table.version

    def json(self) -> bytes:
        return merged_json(self._table_part, self._game_part.view)

    def update(self, cached: CachedTable, actor: Actor) -> Patch:
        """Move on to this state of the table. Gives the patch from the view before."""
        table_part, game_part = self._table_part, self._game_part
        if cached.table.roster is self._table.roster:
            self._draw_changed(cached, actor)
        else:
            self._draw_all(cached, actor)
        patch: Patch = []
        add_differences(patch, "", table_part, self._table_part)
        return patch + self._game_part.patch_from(game_part)

    def _draw_all(self, cached: CachedTable, actor: Actor) -> None:
        actions = cached.rulebook.actions.values()
        self._actions = [action for action in actions if action.who.includes(actor)]
        drawn = [_entry(cached, action, actor, ()) for action in yielding(self._actions)]
        self._entries = [entry for entry, _ in drawn]
        self._entry_reads = [reads for _, reads in drawn]
        self._waiting, self._waiting_reads = _waiting(cached, actor)
        self._game_part = _game_part(cached, actor)
        self._finish(cached, actor)

    def _draw_changed(self, cached: CachedTable, actor: Actor) -> None:
        before, table = self._table, cached.table
        changed = changed_paths(before.game, table.game)
        if edited := edited_dicts(changed):
            self._by_item = tuple(edited.union(self._by_item))
        changed.update(changed_fields(before, table))
        is_current = map(changed.isdisjoint, self._entry_reads)
        stale = [index for index, current in enumerate(is_current) if not current]
        for index in yielding_if_many(stale):
            entry, reads = _entry(cached, self._actions[index], actor, self._by_item)
            self._entries[index], self._entry_reads[index] = entry, reads
        if not changed.isdisjoint(self._waiting_reads):
            self._waiting, self._waiting_reads = _waiting(cached, actor)
        part = self._game_part
        if (
            not changed.isdisjoint(part.reads)
            or "metadata" in changed
            or part.blocked != blocked_undo(table)
        ):
            self._game_part = _game_part(cached, actor)
        self._finish(cached, actor)

    def _finish(self, cached: CachedTable, actor: Actor) -> None:
        entries = tuple(filter(None, self._entries))
        self._table = cached.table
        part = table_view(cached, actor, self._waiting, entries)
        if part.fullness:
            actions, seat_id = cached.rulebook.actions, actor.seat_id
            left = [each for each in entries if has_room_for(cached, actions[each.action], seat_id)]
            part = replace(part, legal_actions=tuple(left))
        self._table_part: TableView = part


def _entry(
    cached: CachedTable, action: AnyAction, actor: Actor, by_item: Collection[str]
) -> tuple[LegalAction | None, Paths]:
    draw = partial(brief_entry, cached.rulebook.game, action, actor=actor)
    state = state_for(action, cached.table)
    return tracked(draw, state, () if state is cached.table else by_item)


def _waiting(cached: CachedTable, actor: Actor) -> tuple[tuple[Waiting, ...], Paths]:
    game = cached.rulebook.game
    return tracked(lambda state: tuple(game.waiting(state, actor)), cached.table.game)


def _game_part(cached: CachedTable, actor: Actor) -> _GamePart:
    game: Game[Any] = cached.rulebook.game
    state, metadata, blocked = cached.table.game, cached.table.metadata, blocked_undo(cached.table)
    shared = _shared.get(cached.table_id)
    if (
        shared
        and shared.metadata is metadata
        and shared.blocked == blocked
        and set(shared.reads).isdisjoint(changed_fields(shared.state, state))
    ):
        return shared
    recorded_actor = recorder_of(actor)
    drawn = tracked(lambda state: game_view(game, state, recorded_actor, metadata, blocked), state)
    part = _GamePart(cached.table, *drawn)
    if not vars(recorded_actor):
        _shared[cached.table_id] = part
    return part
