"""How full a table's log and its game's state are, and which actions there is still room for.

An action is open while the table is under a line, and may overshoot it. So a view can tell what
will be accepted without knowing its size.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from theurgy.core.limits import Limits, setting_for
from theurgy.core.problems import TooLarge, over_limit
from theurgy.core.records import Record, about
from theurgy.games.contract.actions import Action
from theurgy.games.contract.game import Waiting
from theurgy.games.contract.seats import Roster
from theurgy.store.tables import NO_POSITION
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.seats import Join, Leave, RemoveSeat
from theurgy.tables.commit.cache import WARNING_PERCENT, CachedTable
from theurgy.tables.model.state import LogEntry

AnyAction = type[Action[Any]]


class Fullness(Record):
    """A table that is full, or nearly."""

    percent: Annotated[int, about("How much of the limit is used. It is 100 once that is reached.")]
    limit: Annotated[str, about("The setting whose limit it is.")]
    detail: Annotated[str, about("What that means and what to do, in a player's words.")]


class _Share(NamedTuple):
    """In 32nds of the margin that a full log keeps: where actions close, and their overshoot."""

    closes: int
    ends: int


# Each has room that those before it cannot use up.
_PLAY, _SPECTATOR, _PLAYER = _Share(0, 12), _Share(13, 15), _Share(17, 19)
_GM, _HOST = _Share(25, 27), _Share(29, 32)
_LEAST_MARGIN = 8192
_GO_ON = "End the story, and go on in a new table that starts from this one's cast."
_REMOVE = "Remove what the story no longer needs, or shorten long notes."


def fullness(cached: CachedTable) -> Fullness | None:
    limits = cached.limits
    log = 100 * _used(cached) // max(_line(limits, _PLAY.closes), 1)
    state = 100 * cached.state_bytes // limits.state_bytes
    if log < WARNING_PERCENT and state < WARNING_PERCENT:
        return None
    if log >= min(state, 100):
        news = "is full, and takes no more moves" if log >= 100 else "is nearly full"
        percent, limit, detail = log, "import_bytes", f"This table's log {news}. {_GO_ON}"
    else:
        news = "all" if state >= 100 else "nearly all"
        detail = f"This table holds {news} the sheets and notes that it can. {_REMOVE}"
        percent, limit = state, "state_bytes"
    return Fullness(percent=min(percent, 100), limit=setting_for(limit), detail=detail)


def has_room_for(cached: CachedTable, action: AnyAction, seat_id: str | None) -> bool:
    if action.adds_to_state and cached.state_bytes >= cached.limits.state_bytes:
        return False
    used, limits = _used(cached), cached.limits
    if used < _line(limits, _PLAY.closes):
        return True
    share = _share(action, cached.table.roster, seat_id)
    if share is None or used < _line(limits, share.closes):
        return True
    return _may_end_without_room(cached, action, share)


def waits_with_room(cached: CachedTable, waits: tuple[Waiting, ...]) -> tuple[Waiting, ...]:
    """A full table does not wait for a move that it would refuse."""
    if not waits or not fullness(cached):
        return waits
    actions = cached.rulebook.actions
    return tuple(each for each in waits if has_room_for(cached, actions[each.action], each.seat_id))


def require_room(before: CachedTable, after: CachedTable, entries: Sequence[LogEntry]) -> None:
    """Every table must fit in an import, and its snapshot must not hold up other tables."""
    limits = before.limits
    if after.state_bytes < limits.state_bytes and max(_used(before), _used(after)) < _line(
        limits, _PLAY.closes
    ):
        return
    for entry in entries:
        if entry.version == 1:
            # It can be as large as the cast that it copies.
            if _used(after) > _line(limits, _PLAY.ends):
                raise _log_is_full(limits)
        elif before.position == NO_POSITION:
            return  # An import or a fork, whose log was checked as it was copied.
        elif entry.action == Join.action:
            _require_log_room(before, after, Join, None)
        # What the service does has its room already: it was reserved, or the margin holds it.
        elif entry.seat_id and (action := before.rulebook.actions.get(entry.action)):
            _require_log_room(before, after, action, entry.by_seat_id or entry.seat_id)
            _require_state_room(before, after, action)


def _require_log_room(
    before: CachedTable, after: CachedTable, action: AnyAction, seat_id: str | None
) -> None:
    share = _share(action, before.table.roster, seat_id)
    if share and not _may_end_without_room(before, action, share):
        closes, ends = (_line(before.limits, each) for each in share)
        if _used(before) >= closes or _used(after) > ends:
            raise _log_is_full(before.limits)


def _require_state_room(before: CachedTable, after: CachedTable, action: AnyAction) -> None:
    """Edits may take the state an eighth past its limit, and play a quarter.

    A state that is beyond those was stored under a higher limit or none, and plays on.
    """
    most, was, now = before.limits.state_bytes, before.state_bytes, after.state_bytes
    ceiling = most + most // (8 if action.group in ("setup", "correction") else 4)
    is_too_large = was <= most + most // 4 and now > max(ceiling, was) and not action.when_full
    if is_too_large or (action.adds_to_state and was >= most):
        limit = over_limit("state_bytes", most, "bytes of sheets and notes")
        raise TooLarge("state_full", f"This table has no room for that. {limit} {_REMOVE}")


def _share(action: AnyAction, roster: Roster, seat_id: str | None) -> _Share | None:
    if action in (Leave, RemoveSeat):
        return None  # Nobody can join a full table, so these run out by themselves.
    if not action.when_full:
        return _PLAY
    if seat_id == roster.host_id:
        return _HOST
    if seat_id == roster.acting_gm_id:
        return _GM
    seat = roster.find(seat_id) if seat_id else None
    return _PLAYER if seat and seat.role == "player" else _SPECTATOR


def _may_end_without_room(cached: CachedTable, action: AnyAction, share: _Share) -> bool:
    """A table must be able to end, though it was stored under a higher limit or has no room."""
    used, limits = _used(cached), cached.limits
    if used > limits.import_bytes:
        return share >= _GM
    is_of_the_game = not issubclass(action, TableAction)
    return is_of_the_game and share == _HOST and used >= _line(limits, _HOST.closes)


def _used(cached: CachedTable) -> int:
    return cached.log_bytes + cached.reserved_bytes


def _line(limits: Limits, share: int) -> int:
    """The last of the margin is for removing seats, and for an export's head and tail."""
    most = limits.import_bytes
    margin = max(most // 64, min(most // 16, 4 * _LEAST_MARGIN), _LEAST_MARGIN)
    return most - margin + (margin - max(margin // 8, _LEAST_MARGIN // 3)) * share // 32


def _log_is_full(limits: Limits) -> TooLarge:
    limit = over_limit("import_bytes", limits.import_bytes, "bytes in a table's export")
    return TooLarge("table_full", f"This table's log is too full for that. {limit} {_GO_ON}")
