"""The rate limits, and what a caller who passes one is told."""

from math import ceil

from theurgy.core.problems import Throttled
from theurgy.store.rate_limits import Rate, RateLimiter

_WRONG_JOIN_CODES = Rate(interval_microseconds=10_000_000, burst=5)


class Throttle:
    """The commit script charges a seat, for all of its tokens. Other callers are charged here."""

    def __init__(self, limiter: RateLimiter, per_second: int, burst: int) -> None:
        self._limiter = limiter
        self._per_second = per_second
        self.is_on = per_second > 0
        self.rate = Rate(1_000_000 // max(per_second, 1), burst)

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
