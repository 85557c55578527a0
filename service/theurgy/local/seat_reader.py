"""The parts of one seat's view, each drawn only when a bot asks for it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec

from theurgy.games.contract.seats import Actor
from theurgy.local.results import plain
from theurgy.tables.actions.decide import state_for
from theurgy.tables.actions.undo import blocked_undo
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import has_room_for, waits_with_room
from theurgy.tables.read.legal_actions import AnyAction, brief_entry, full_entries
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.views import game_view, table_view
from theurgy.tables.rulebook import Rulebook

_READ_APART = ("legal_actions", "waiting_on")


class SeatReader:
    """It reads one version, and gives JSON values."""

    __slots__ = ("_actor", "_cached", "_log", "version")

    def __init__(self, cached: CachedTable, actor: Actor, log: LogReader) -> None:
        self._cached = cached
        self._actor = actor
        self._log = log
        self.version = cached.table.version

    def view(self) -> Mapping[str, Any]:
        """The view, less its `legal_actions` and `waiting_on`."""
        cached, table, actor = self._cached, self._cached.table, self._actor
        game_part = game_view(
            cached.rulebook.game, table.game, actor, table.metadata, blocked_undo(table)
        )
        return _Fields(game_part, table_view(cached, actor, (), ()))

    def waiting_on(self) -> list[Any]:
        cached = self._cached
        waits = tuple(cached.rulebook.game.waiting(cached.table.game, self._actor))
        return plain(waits_with_room(cached, waits)) if waits else []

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

    def _with_room(self, action: str) -> AnyAction | None:
        kind = self._cached.rulebook.actions.get(action)
        return kind if kind and has_room_for(self._cached, kind, self._actor.seat_id) else None

    def events(self) -> list[Any]:
        actor, entries = self._actor, self._log.entries(self._cached, 1)
        events: list[Any] = plain(
            [msgspec.Raw(e) for x in entries for e in redacted_json(actor, x)]
        )
        return events


class _Fields(Mapping[str, Any]):
    """The fields of records, each made a JSON value when it is first read."""

    def __init__(self, *records: msgspec.Struct) -> None:
        self._records = records
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read and name not in _READ_APART:
            for record in self._records:
                if (value := getattr(record, name, None)) is not None:
                    self._read[name] = plain(value)
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return (name for each in self._records for name in each.__struct_fields__ if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _actions_in(rulebook: Rulebook, group: str) -> tuple[str, ...]:
    return tuple(name for name, action in rulebook.actions.items() if action.group == group)
