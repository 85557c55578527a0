"""The parts of one seat's view, each drawn only when a bot asks for it."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, ClassVar

from theurgy.games.contract.offers import Offer
from theurgy.games.contract.seats import Actor
from theurgy.local.results import decode, plain
from theurgy.store.tables import TableStore
from theurgy.tables.actions.decide import state_for
from theurgy.tables.actions.undo import blocked_undo
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import has_room_for, waits_with_room
from theurgy.tables.model.namesakes import told_apart
from theurgy.tables.read.legal_actions import (
    AnyAction,
    brief_entry,
    full_entries,
    open_offers,
)
from theurgy.tables.read.redaction import is_public, masked_entry, merged_json, redacted_json
from theurgy.tables.read.views import game_view, table_view
from theurgy.tables.rulebook import Rulebook


class SeatReader:
    """It reads one version, and gives JSON values."""

    __slots__ = ("_actor", "_cached", "_store", "_view", "version")
    is_remote: ClassVar[bool] = False

    def __init__(self, cached: CachedTable, actor: Actor, store: TableStore) -> None:
        self._cached = cached
        self._actor = actor
        self._store = store
        self._view: bytes | None = None
        self.version = cached.table.version

    def view(self) -> dict[str, Any]:
        """The view, less its `legal_actions` and `waiting_on`."""
        self._view = self._view or self._drawn_view()
        view: dict[str, Any] = decode(self._view)
        del view["legal_actions"], view["waiting_on"]
        return view

    def _drawn_view(self) -> bytes:
        cached, table, actor = self._cached, self._cached.table, self._actor
        game_part = game_view(
            cached.rulebook.game, table.game, actor, table.metadata, blocked_undo(table)
        )
        return merged_json(table_view(cached, actor, (), ()), game_part)

    def waiting_on(self) -> list[Any]:
        cached, game = self._cached, self._cached.rulebook.game
        if not (waits := tuple(game.waiting(cached.table.game, self._actor))):
            return []
        table, actor, shared_names = told_apart(game, cached.table, self._actor)
        if shared_names:
            waits = tuple(game.waiting(table.game, actor))
        worded: list[Any] = plain(waits_with_room(cached, waits))
        return worded

    def actions_in(self, group: str) -> Sequence[str]:
        """The game's actions in a group, legal or not."""
        return _actions_in(self._cached.rulebook, group)

    def brief_entry(self, action: str) -> Any:
        """The action's entry in the brief view, or `None`."""
        rulebook, table = self._cached.rulebook, self._cached.table
        if kind := self._with_room(action):
            return plain(brief_entry(rulebook.game, kind, state_for(kind, table), self._actor))
        return None

    def legal_actions(self, action: str, subject_id: str | None) -> list[Any]:
        """The action's full entries. No response holds them, so they have no limit on size."""
        rulebook, table, actor = self._cached.rulebook, self._cached.table, self._actor
        kind = self._with_room(action)
        entries = list(full_entries(rulebook.game, kind, table, actor, subject_id)) if kind else ()
        return plain(entries) if entries else []

    def forms(
        self, action: str, subject_id: str | None
    ) -> list[tuple[str, bool, Callable[[], Any]]]:
        """Each entry's group, whether it is awaited, and what draws its inputs."""
        rulebook, table, actor = self._cached.rulebook, self._cached.table, self._actor
        if not (kind := self._with_room(action)):
            return []
        return [
            (kind.group, offer.awaited and not actor.is_app, partial(_drawn, inputs, offer))
            for offer, _, inputs in open_offers(rulebook.game, kind, table, actor, subject_id)
        ]

    def _with_room(self, action: str) -> AnyAction | None:
        kind = self._cached.rulebook.actions.get(action)
        return kind if kind and has_room_for(self._cached, kind, self._actor.seat_id) else None

    def events(self, *, envelopes: bool = True) -> list[Any]:
        cached, actor, entries = self._cached, self._actor, self._cached.rulebook.entries
        events: list[Any] = []
        for stored in self._store.entries(cached.table_id, 1, self.version):
            if envelopes:
                events += map(decode, redacted_json(actor, entries.decode(stored)))
            elif is_public(stored):
                events += decode(stored)["events"]
            else:
                events += plain(masked_entry(actor, entries.decode(stored)).events)
        return events


def _drawn(inputs: Callable[[Offer], object], offer: Offer) -> Any:
    return plain(inputs(offer))


@cache
def _actions_in(rulebook: Rulebook, group: str) -> tuple[str, ...]:
    return tuple(name for name, action in rulebook.actions.items() if action.group == group)
