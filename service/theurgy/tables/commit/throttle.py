"""The rate limits, and what a caller who passes one is told."""

from math import ceil

from theurgy.core.limits import Limits
from theurgy.core.problems import Throttled, over_limit
from theurgy.store.rate_limits import Rate, RateLimiter, WriteCost

_WRONG_JOIN_CODES = Rate(interval_microseconds=10_000_000, burst=5)
_DAY_MICROSECONDS = 86_400 * 1_000_000


class Throttle:
    """The commit script charges a seat, for all of its tokens. Other callers are charged here."""

    def __init__(self, limiter: RateLimiter, per_second: int, burst: int, limits: Limits) -> None:
        self._limiter = limiter
        self._per_second = per_second
        self.is_on = per_second > 0
        self.rate = Rate(1_000_000 // max(per_second, 1), burst)
        self._daily_percent = limits.seat_daily_percent
        self._daily_bytes = max(limits.import_bytes * self._daily_percent // 100, 1)

    def write_cost(self, writer: str, size: int) -> WriteCost:
        burst = self._daily_bytes
        return WriteCost(f"{writer} bytes", _DAY_MICROSECONDS / burst, burst, size)

    def wrote_too_much(self, wait_milliseconds: int) -> Throttled:
        what = "percent of a table's log in a day, from one seat or from joins"
        limit = over_limit("seat_daily_percent", self._daily_percent, what)
        detail = f"Too much has been written. {limit} Wait, or ask the host to act for you."
        return Throttled("wrote_too_much", detail, ceil(wait_milliseconds / 1000))

    def charge_creation(self, address: str) -> None:
        if self.is_on and (wait := self._limiter.charge(address, "create", self.rate)):
            raise self.exceeded(wait, "address")

    def charge_wrong_codes(self, address: str, table_id: str, count: int) -> None:
        if self.is_on and (
            wait := self._limiter.charge(address, table_id, _WRONG_JOIN_CODES, count)
        ):
            detail = "Too many wrong join codes (THEURGY_RATE_LIMIT). Wait, and ask the host."
            raise Throttled("too_many_guesses", detail, ceil(wait / 1000))

    def charge_dead_tokens(self, address: str, count: int) -> None:
        """For a request that tries many tokens. A count of 0 only looks."""
        if self.is_on and (wait := self._limiter.charge(address, "tokens", self.rate, count)):
            detail = "Too many tokens that are not valid (THEURGY_RATE_LIMIT). Wait, and drop them."
            raise Throttled("too_many_guesses", detail, ceil(wait / 1000))

    def exceeded(self, wait_milliseconds: int, per: str) -> Throttled:
        detail = (
            f"The limit is {self._per_second} requests a second per {per}, in bursts of "
            f"{self.rate.burst} (THEURGY_RATE_LIMIT). Wait, then send it again."
        )
        return Throttled("rate_limited", detail, ceil(wait_milliseconds / 1000))
