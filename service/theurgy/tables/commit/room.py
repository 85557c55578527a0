"""How full a table's log and its game's state are, and which actions there is still room for.

An action is open while the table is under that action's limit, and may go a little past it. So a
view can tell what will be accepted without knowing its size.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits, setting_for
from theurgy.core.problems import TooLarge, over_limit
from theurgy.core.records import Record, about
from theurgy.games.contract.actions import Action
from theurgy.games.contract.game import Waiting
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.seats import Join, Leave, RemoveSeat
from theurgy.tables.commit.cache import CachedTable, with_entries
from theurgy.tables.commit.sizes import WARNING_PERCENT
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.state import LogEntry

AnyAction = type[Action[Any]]

# The size at which the log closes, in percent of its limit. Play closes at 100. The actions that a
# full table still takes close later for each role, so that no role can use up the next one's room.
# A migration can double a log, and its GM and host must still be able to end it. All of these are
# below `Limits.largest_export`.
_PLAY, _SPECTATOR, _PLAYER, _GM, _HOST, _HOST_ENDING_THE_STORY = 100, 105, 110, 215, 225, 235
_OVERSHOOT = 4
_EXPORT_HEAD_AND_TAIL_BYTES = 2048

# The size of the state, in percent of its limit: how far edits and play can take it, and beyond
# which it must have been stored under a higher limit, and plays on.
_STATE_BY_EDITS, _STATE_BY_PLAY, _STATE_UNREACHABLE = 112, 125, 150

_GO_ON = "End the story, and go on in a new table that starts from this one's cast."
_REMOVE = "Remove what the story no longer needs, or shorten long notes."


class Fullness(Record):
    """A table that is full, or nearly."""

    percent: Annotated[int, about("How much of the limit is used. It is 100 once that is reached.")]
    limit: Annotated[str, about("The setting whose limit it is.")]
    detail: Annotated[str, about("What that means and what to do, in a player's words.")]


def fullness(cached: CachedTable) -> Fullness | None:
    log, state = int(_log_percent(cached)), int(_state_percent(cached))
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
    if cached.state_bytes and _state_is_closed_to(cached, action):
        return False
    log = _log_percent(cached)
    return log < _PLAY or log < _log_closes_at(cached, action, seat_id)


def waits_with_room(cached: CachedTable, waits: tuple[Waiting, ...]) -> tuple[Waiting, ...]:
    """A full table does not wait for a move that it would refuse."""
    if not waits or not fullness(cached):
        return waits
    actions = cached.rulebook.actions
    return tuple(each for each in waits if has_room_for(cached, actions[each.action], each.seat_id))


def before_the_roll(
    before: CachedTable, after: CachedTable, entries: Sequence[LogEntry]
) -> CachedTable:
    """The table by which to judge a request: without its last action, if that rolls fair dice.

    A roll's size depends on its faces, so refusing it for that would give a free look at them.
    """
    last = before.rulebook.actions.get(entries[-1].action) if entries else None
    if not (last and last.rolls and before.table.dice_mode == "fair"):
        return after
    if not any(getattr(event, "roll", None) for event in entries[-1].events):
        return after
    if not (earlier := entries[:-1]):
        return before
    table = before.table
    for entry in yielding(earlier):
        table = evolve(before.rulebook.game, table, entry)
    return with_entries(before, table, earlier, [msgspec.json.encode(each) for each in earlier])


def require_room(before: CachedTable, after: CachedTable, entries: Sequence[LogEntry]) -> None:
    """Every table must fit in an import, and its snapshot must not hold up other tables."""
    if max(_log_percent(before), _log_percent(after)) < 100 and not (
        before.state_bytes or after.state_bytes
    ):
        return
    for entry in entries:
        # The service's own jobs are not listed here. Room for them was reserved beforehand.
        action = Join if entry.action == Join.action else before.rulebook.actions.get(entry.action)
        if action is None or not (entry.seat_id or action is Join):
            continue
        closes = _log_closes_at(before, action, entry.by_seat_id or entry.seat_id)
        if _log_percent(before) >= closes or _log_percent(after) > closes + _OVERSHOOT:
            raise _log_is_full(before.limits)
        if _state_is_closed_to(before, action) or _grows_state_too_far(before, after, action):
            limit = over_limit(
                "state_bytes", before.limits.state_bytes, "bytes of sheets and notes"
            )
            raise TooLarge("state_full", f"This table has no room for that. {limit} {_REMOVE}")


def require_room_to_create(cached: CachedTable, *, is_copy: bool) -> None:
    """A new table can be as large as the cast that it starts from, and a copy as its export."""
    if is_copy and cached.used_bytes > cached.limits.largest_export - _EXPORT_HEAD_AND_TAIL_BYTES:
        raise _log_is_full(cached.limits)
    if not is_copy and _log_percent(cached) > _PLAY + _OVERSHOOT:
        raise _log_is_full(cached.limits)


def _log_closes_at(cached: CachedTable, action: AnyAction, seat_id: str | None) -> float:
    roster = cached.table.roster
    if action in (Leave, RemoveSeat):
        return float("inf")  # Nobody can join a full table, so these run out by themselves.
    if not action.when_full:
        return _PLAY
    if seat_id == roster.host_id:
        return _HOST if issubclass(action, TableAction) else _HOST_ENDING_THE_STORY
    if seat_id == roster.acting_gm_id:
        return _GM
    seat = roster.find(seat_id) if seat_id else None
    return _PLAYER if seat and seat.role == "player" else _SPECTATOR


def _state_is_closed_to(cached: CachedTable, action: AnyAction) -> bool:
    state = _state_percent(cached)
    if action.adds_to_state:
        return state >= 100
    is_a_roll = action.rolls and action.group == "play" and not action.when_full
    return is_a_roll and _STATE_BY_PLAY <= state <= _STATE_UNREACHABLE


def _grows_state_too_far(before: CachedTable, after: CachedTable, action: AnyAction) -> bool:
    was, now = _state_percent(before), _state_percent(after)
    most = _STATE_BY_EDITS if action.group in ("setup", "correction") else _STATE_BY_PLAY
    return now > max(most, was) and was <= _STATE_UNREACHABLE and not action.when_full


def _log_percent(cached: CachedTable) -> float:
    return 100 * cached.used_bytes / cached.limits.import_bytes


def _state_percent(cached: CachedTable) -> float:
    return 100 * cached.state_bytes / cached.limits.state_bytes


def _log_is_full(limits: Limits) -> TooLarge:
    limit = over_limit("import_bytes", limits.import_bytes, "bytes in a table's export")
    return TooLarge("table_full", f"This table's log is too full for that. {limit} {_GO_ON}")
