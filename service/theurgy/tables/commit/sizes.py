"""Measuring a table: its log as an export, its game's state, and what its cached copy holds."""

from collections.abc import Sequence
from typing import Any

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.games.contract.events import Event
from theurgy.tables.model.headline import derived_edits, headline
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import TableSecrets

WARNING_PERCENT = 90
"""How full a table is when its views start to say so."""

_encode = msgspec.json.Encoder().encode


class _Derived(msgspec.Struct, omit_defaults=True, gc=False):
    headline: str
    prose: str | None = None
    silent: bool = False
    edits: tuple[str, ...] | None = None


def exported_size(entry: LogEntry, stored: bytes) -> int:
    """An export gives each event an id, its derived parts, and a copy of the entry's fields."""
    shared = stored.index(b',"events":[')
    events = len(stored) - shared - len(b',"events":[]}') + 1
    derived = sum(map(_derived_size, entry.events))
    own_id = len(f'"id":"{entry.version}-{len(entry.events)}",')
    return events + derived + len(entry.events) * (shared + own_id + 1)


def _derived_size(event: Event[Any]) -> int:
    prose, edits = event.prose() or None, derived_edits(event) or None
    return len(_encode(_Derived(headline(event), prose, event.is_silent, edits))) - 1


def state_bytes(game_state: object, held_bytes: int, limits: Limits) -> int:
    """0 for a state that is far from its limit, which saves encoding it.

    The state is part of what the cached copy holds, so it cannot be larger than `held_bytes`.
    """
    is_small = 100 * held_bytes < WARNING_PERCENT * limits.state_bytes
    return 0 if is_small else len(_encode(game_state))


def held_bytes(snapshot_bytes: int, secrets: TableSecrets, recent: Sequence[LogEntry]) -> int:
    return snapshot_bytes + sum([len(_encode(each)) for each in yielding((secrets, *recent))])
