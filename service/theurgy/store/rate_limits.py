"""Rate limits, kept in Redis so that they hold across processes."""

import hashlib
from typing import NamedTuple

import msgspec

from theurgy.store import keys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_CHARGE = Script("rate_limit", "charge_address", needs_replicas=False)


class Rate(NamedTuple):
    interval_microseconds: int
    burst: int


class WriteCost(msgspec.Struct):
    """The bytes that a write is charged in one rate-limit bucket."""

    bucket: str
    interval: float
    burst: int
    bytes: int


class RateLimiter:
    """Limits on callers that have no token yet. A seat's own is charged by `TableStore.commit`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def charge(self, address: str, bucket: str, rate: Rate, cost: int = 1) -> int:
        """The milliseconds to wait, or 0. A cost of 0 checks the limit without charging."""
        key = keys.address_rates(hashlib.sha256(f"{address} {bucket}".encode()).hexdigest()[:24])
        interval, burst = rate
        return int(self._connection.run(_CHARGE, (key,), interval=interval, burst=burst, cost=cost))
