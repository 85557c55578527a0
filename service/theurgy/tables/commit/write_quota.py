"""How much the guests of a table, who are all seats but the host's, can write in a day.

Each quota is a leaky bucket of bytes. A *share* is `seat_daily_percent` of the log. Every write
goes into its seat's own bucket and into one that all guests have in common, and each of those
drains by one share a day. When the common one is full, a seat can go on from a small reserve that
no other can use. Reserves included, the common bucket holds less than one and a half shares. So in
a day guests write less than two and a half: by default, a quarter of the log.
"""

from collections import Counter
from math import ceil
from typing import NamedTuple

from theurgy.core.limits import Limits
from theurgy.core.problems import Throttled, TooLarge, over_limit
from theurgy.games.contract.seats import Roster
from theurgy.store.rate_limits import WriteCost
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join
from theurgy.tables.commit.cache import CachedTable

_DAY_MICROSECONDS = 86_400 * 1_000_000
_CHANGE_OF_SECRETS_BYTES = 1024
_NO_LIMIT = 2**50
_COMMON_SHARES, _RESERVE_SHARES = 1.05, 0.4


class _Bucket(NamedTuple):
    """Its sizes are in shares."""

    name: str
    holds: float
    drains_in_a_day: float


class WriteQuota:
    """For one attempt at a commit, in which each request comes on top of those before it."""

    def __init__(self) -> None:
        self._added: Counter[str] = Counter()

    def costs(
        self,
        seat_id: str | None,
        change: Change,
        before: CachedTable,
        judged: CachedTable,
        after: CachedTable,
        *,
        uses_reserve: bool,
    ) -> list[WriteCost]:
        """A request is charged for `after`, and must have room for `judged`."""
        roster, limits = before.table.roster, before.limits
        is_join = bool(change.entries) and change.entries[0].action == Join.action
        if seat_id == roster.host_id or not (seat_id or is_join):
            return []
        share = _share(limits)
        secrets = 0 if after.secrets is before.secrets else _CHANGE_OF_SECRETS_BYTES
        size = max(after.used_bytes - before.used_bytes, 0) + secrets
        needed = max(judged.used_bytes - before.used_bytes, 0) + secrets
        if needed >= share:
            raise TooLarge("too_large", f"This is too much to write at once. {_limit(limits)}")
        costs = []
        for bucket, holds, drains in _buckets(roster, seat_id, uses_reserve):
            most = int(share * holds) - self._added[bucket] - needed
            most = _NO_LIMIT if _is_giving_up(change, before) else most
            costs.append(WriteCost(bucket, _DAY_MICROSECONDS / (share * drains), most, size))
            self._added[bucket] += size
        return costs


def wrote_too_much(limits: Limits, wait_milliseconds: int) -> Throttled:
    detail = f"Too much has been written. {_limit(limits)} Wait, or ask the host to act for you."
    return Throttled("wrote_too_much", detail, ceil(wait_milliseconds / 1000))


def _share(limits: Limits) -> int:
    return max(limits.import_bytes * limits.seat_daily_percent // 100, 1)


def _buckets(roster: Roster, seat_id: str | None, uses_reserve: bool) -> list[_Bucket]:
    """A join has no seat yet, and so no reserve."""
    common = _Bucket("guests bytes", _COMMON_SHARES, 1)
    if seat_id is None:
        return [common]
    own = _Bucket(f"{seat_id} bytes", 1, 1)
    if not uses_reserve:
        return [common, own]
    # Reserves belong to places in the order of joining, so leaving and joining gives no new one.
    # However many there are, their parts add up to less than 1.
    place = [seat.id for seat in roster.seats if seat.id != roster.host_id].index(seat_id)
    part = 8 / ((place + 8) * (place + 9))
    reserve = _Bucket(f"reserve {place}", _RESERVE_SHARES * part, part)
    return [common._replace(holds=_COMMON_SHARES + _RESERVE_SHARES), own, reserve]


def _is_giving_up(change: Change, before: CachedTable) -> bool:
    """Revoking a token, or leaving, is never refused when it is all that a request does."""
    has_fewer = len(change.secrets.tokens) < len(before.secrets.tokens)
    return has_fewer and not change.token and len(change.entries) < 2


def _limit(limits: Limits) -> str:
    what = "percent of a table's log in a day from one seat, and a little more from all guests"
    return over_limit("seat_daily_percent", limits.seat_daily_percent, what)
