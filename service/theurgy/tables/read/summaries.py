"""Many tables in brief, each as one seat sees it, for a list of "my tables"."""

import logging
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Annotated

import msgspec

from theurgy.core.cooperative import yielding
from theurgy.core.player_messages import message_of
from theurgy.core.problems import NotFound, Problem, Unauthenticated, Unavailable
from theurgy.core.records import Record, about
from theurgy.games.contract.game import Waiting
from theurgy.games.contract.seats import Actor, Seat
from theurgy.store import formats
from theurgy.store.summaries import Lookup, SummaryStore
from theurgy.tables.commands.caller import invalid_token
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.room import waits_with_room
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.model.headline import one_line
from theurgy.tables.model.namesakes import told_apart
from theurgy.tables.model.state import LogEntry
from theurgy.tables.model.table_secrets import TableSecrets, hash_token, seat_of
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import Envelope, is_silent, merged_json, redacted
from theurgy.tables.transfer.consistency_check import DAMAGE

log = logging.getLogger(__name__)

_LOOK_BACK = 200


class HeldSeat(Record):
    """A seat at a table of any game."""

    table_id: str
    token: str


class SummaryFailure(Record):
    """Why one seat has no summary."""

    code: Annotated[
        str, about("As a problem's. `invalid_token` and `table_not_found` will not pass with time.")
    ]
    detail: str
    message: Annotated[str, about("What to show a player.")]
    retry_after: Annotated[int | None, about("The seconds to wait, for `rate_limited`.")] = None


class CommonEvent(Envelope):
    """What the events of every game have. The table's `events` has the other parts."""

    type: str
    summary: str
    audience: Annotated[tuple[str, ...] | None, about("On a secret event.")] = None


class TableSummary(Record):
    """One table as one seat sees it. With an `error`, it has only `table_id` and `your_move`."""

    table_id: str
    your_move: Annotated[
        bool, about("Whether the table waits for this seat. In free play it waits for nobody.")
    ]
    game: str | None = None
    name: str | None = None
    phase: Annotated[str | None, about("As in the game's view.")] = None
    version: int | None = None
    you: Seat | None = None
    moved_at: Annotated[datetime | None, about("The time of the latest action.")] = None
    last_line: Annotated[str | None, about("What that action did, as this seat may know.")] = None
    last_event: CommonEvent | None = None
    moves: Annotated[
        tuple[Waiting, ...] | None, about("This seat's entries in the view's `waiting_on`.")
    ] = None
    deadline: Annotated[datetime | None, about("The soonest of those moves' deadlines.")] = None
    error: SummaryFailure | None = None


class Summaries:
    """A table is loaded only for a valid token, and the summary is cached until the next write."""

    def __init__(
        self, store: SummaryStore, repository: TableRepository, log: LogReader, throttle: Throttle
    ) -> None:
        self._store = store
        self._repository = repository
        self._log = log
        self._throttle = throttle

    def of(self, seats: Sequence[HeldSeat], address: str) -> list[msgspec.Raw]:
        """A `TableSummary` for each seat.

        A valid token counts against its seat's rate limit, and an invalid one against the caller's
        address.
        """
        throttle = self._throttle
        throttle.charge_dead_tokens(address, 0)
        held = [(seat.table_id.strip(), seat.token.strip()) for seat in seats]
        wanted = [(table_id, hash_token(token), seat_of(token)) for table_id, token in held]
        found = self._store.look_up(wanted, throttle.rate if throttle.is_on else None)
        rows, dead = [], 0
        for seat, (table_id, token_hash, _), lookup in yielding(
            zip(seats, wanted, found, strict=True)
        ):
            try:
                rows.append(self._summary(table_id, token_hash, lookup))
            except Problem as problem:
                if isinstance(problem, Unavailable) and problem is not lookup.problem:
                    raise
                dead += isinstance(problem, Unauthenticated | NotFound)
                rows.append(_failed(seat, problem))
            except DAMAGE:
                log.exception("Table %s has no summary", table_id)
                detail = "This table cannot be read. Tell the operator."
                rows.append(_failed(seat, Problem("internal_error", detail)))
        if dead:
            throttle.charge_dead_tokens(address, dead)
        return [msgspec.Raw(row) for row in rows]

    def _summary(self, table_id: str, token_hash: str, lookup: Lookup) -> bytes:
        if lookup.summary:
            return lookup.summary
        if lookup.packed_secrets:
            secrets = msgspec.json.decode(formats.unpack(lookup.packed_secrets), type=TableSecrets)
            if token_hash not in secrets.tokens:
                raise invalid_token()
        elif not lookup.needs_migration:
            raise lookup.problem or self._throttle.exceeded(lookup.wait_milliseconds, "seat")
        cached = self._repository.read(table_id, token_hash)
        if (seat_id := cached.secrets.tokens.get(token_hash)) is None:
            raise invalid_token()
        summary = msgspec.json.encode(self._computed(cached, cached.actor(seat_id)))
        self._store.put(table_id, token_hash, cached.position.write_id, summary)
        return summary

    def _computed(self, cached: CachedTable, actor: Actor) -> TableSummary:
        game, table = cached.rulebook.game, cached.table
        numbered, reader, _ = told_apart(game, table, actor)
        own = tuple(w for w in game.waiting(numbered.game, reader) if w.seat_id == actor.seat_id)
        moves = waits_with_room(cached, own)
        entry = self._last_move(cached, actor)
        shown = list(redacted(actor, entry))
        heard = [each for each in shown if not is_silent(each[1])] or shown
        envelope, event = next((e for e in reversed(heard) if not e[1].is_bookkeeping), heard[0])
        common = msgspec.json.decode(merged_json(envelope, event), type=CommonEvent)
        return TableSummary(
            table_id=cached.table_id,
            your_move=bool(moves),
            game=game.slug,
            name=table.name,
            phase=game.phase(table.game),
            version=table.version,
            you=actor.seat,
            moved_at=entry.at,
            last_line=one_line(event),
            last_event=common,
            moves=moves,
            deadline=min((move.deadline for move in moves if move.deadline), default=None),
        )

    def _last_move(self, cached: CachedTable, actor: Actor) -> LogEntry:
        """The latest entry that is not silent for this seat.

        If there is none among the recent ones, it is the latest of all.
        """
        (latest,) = self._log.entries(cached, cached.table.version)
        entries = chain([latest], islice(self._log.entries_backward(cached), _LOOK_BACK))
        moves = (e for e in entries if not all(is_silent(v) for _, v in redacted(actor, e)))
        return next(moves, latest)


def _failed(seat: HeldSeat, problem: Problem) -> bytes:
    error = SummaryFailure(
        code=problem.code,
        detail=problem.detail,
        message=message_of(problem),
        retry_after=problem.retry_after,
    )
    return msgspec.json.encode(TableSummary(table_id=seat.table_id, your_move=False, error=error))
