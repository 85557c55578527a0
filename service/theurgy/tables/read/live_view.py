"""One seat's brief view, kept up to date by drawing only the parts that a change can affect."""

from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from theurgy.core.records import Record
from theurgy.games.contract.game import Game, Waiting
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import state_for
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.read.dependencies import Fields, Recorder, changed_fields, tracked
from theurgy.tables.read.json_patch import Patch, add_differences
from theurgy.tables.read.legal_actions import AnyAction, LegalAction, brief_entry
from theurgy.tables.read.redaction import merged_json
from theurgy.tables.read.views import TableView, table_view


class _GamePart:
    """The game's part of a view, with the state that it shows and the fields that it read."""

    __slots__ = ("__weakref__", "reads", "state", "view")

    def __init__(self, state: Any, view: Record, reads: Fields) -> None:
        self.state, self.view, self.reads = state, view, reads


_shared: WeakValueDictionary[str, _GamePart] = WeakValueDictionary()
"""By table id: the latest game part that is the same for every seat, while a stream holds it."""


class LiveView:
    __slots__ = (
        *("_actions", "_entries", "_entry_reads", "_game_part", "_table", "_table_part"),
        *("_waiting", "_waiting_reads"),
    )

    def __init__(self, cached: CachedTable, actor: Actor) -> None:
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
        add_differences(patch, "", game_part.view, self._game_part.view)
        return patch

    def _draw_all(self, cached: CachedTable, actor: Actor) -> None:
        actions = cached.rulebook.actions.values()
        self._actions = [action for action in actions if action.who.includes(actor)]
        drawn = [_entry(cached, action, actor) for action in self._actions]
        self._entries = [entry for entry, _ in drawn]
        self._entry_reads = [reads for _, reads in drawn]
        self._waiting, self._waiting_reads = _waiting(cached, actor)
        self._game_part = _game_part(cached, actor)
        self._finish(cached, actor)

    def _draw_changed(self, cached: CachedTable, actor: Actor) -> None:
        before, table = self._table, cached.table
        changed = {*changed_fields(before, table), *changed_fields(before.game, table.game)}
        for index, reads in enumerate(self._entry_reads):
            if not changed.isdisjoint(reads):
                entry, self._entry_reads[index] = _entry(cached, self._actions[index], actor)
                if entry != self._entries[index]:
                    self._entries[index] = entry
        if not changed.isdisjoint(self._waiting_reads):
            self._waiting, self._waiting_reads = _waiting(cached, actor)
        if not changed.isdisjoint(self._game_part.reads):
            self._game_part = _game_part(cached, actor)
        self._finish(cached, actor)

    def _finish(self, cached: CachedTable, actor: Actor) -> None:
        entries = tuple([entry for entry in self._entries if entry is not None])
        self._table = cached.table
        self._table_part: TableView = table_view(cached, actor, self._waiting, entries)


def _entry(
    cached: CachedTable, action: AnyAction, actor: Actor
) -> tuple[LegalAction | None, Fields]:
    draw = partial(brief_entry, cached.rulebook.game, action, actor=actor)
    return tracked(draw, state_for(action, cached.table))


def _waiting(cached: CachedTable, actor: Actor) -> tuple[tuple[Waiting, ...], Fields]:
    game = cached.rulebook.game
    return tracked(lambda state: tuple(game.waiting(state, actor)), cached.table.game)


def _game_part(cached: CachedTable, actor: Actor) -> _GamePart:
    game: Game[Any] = cached.rulebook.game
    state = cached.table.game
    shared = _shared.get(cached.table_id)
    if shared and shared.reads.isdisjoint(changed_fields(shared.state, state)):
        return shared
    recorded_actor: Any = Recorder(actor)
    part = _GamePart(state, *tracked(lambda state: game.view(state, recorded_actor), state))
    if not vars(recorded_actor):
        _shared[cached.table_id] = part
    return part
