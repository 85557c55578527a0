"""A thin client for the Theurgy game-state service."""

from importlib import import_module
from typing import TYPE_CHECKING

from theurgy_client.errors import (
    BadSignature,
    Closed,
    Forbidden,
    Invalid,
    NotFound,
    Problem,
    Refused,
    Stale,
    StillPending,
    TheurgyError,
    Throttled,
    TimedOut,
    TooLarge,
    Unauthenticated,
    Unavailable,
    Unreachable,
)
from theurgy_client.events import known
from theurgy_client.links import JoinLink
from theurgy_client.retries import Retries

if TYPE_CHECKING:
    from theurgy_client.client import Client
    from theurgy_client.games import DivineRightSeat, EnemyGodsSeat
    from theurgy_client.live import LiveTable
    from theurgy_client.local import LocalClient

__all__ = [
    "BadSignature",
    "Client",
    "Closed",
    "DivineRightSeat",
    "EnemyGodsSeat",
    "Forbidden",
    "Invalid",
    "JoinLink",
    "LiveTable",
    "LocalClient",
    "NotFound",
    "Problem",
    "Refused",
    "Retries",
    "Stale",
    "StillPending",
    "TheurgyError",
    "Throttled",
    "TimedOut",
    "TooLarge",
    "Unauthenticated",
    "Unavailable",
    "Unreachable",
    "known",
]

# Every pytest run loads this package for its plugin, so what needs `requests` loads on first use.
_LAZY_EXPORTS = {
    "Client": "client",
    "DivineRightSeat": "games",
    "EnemyGodsSeat": "games",
    "LiveTable": "live",
    "LocalClient": "local",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_EXPORTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY_EXPORTS[name]}"), name)
