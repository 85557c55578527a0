"""Runs the bots at one table, one move at a time."""

import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, Self

from theurgy_client.bots.agendas import AGENDAS, Agenda, Stage, View
from theurgy_client.bots.polling import Chooser, SeatPoll, Strategies
from theurgy_client.bots.turn import Body
from theurgy_client.client import Client
from theurgy_client.errors import Forbidden, Invalid, Refused, Stale, TheurgyError
from theurgy_client.games import DivineRightSeat, EnemyGodsSeat
from theurgy_client.generated.shapes import Waiting
from theurgy_client.reader import Reader
from theurgy_client.seat import AnySeat, Extras

_LONG_POLL_SECONDS = 25
_CAST = ("gods", "heroes", "characters")


class Stuck(TheurgyError):
    """The game cannot go on, or goes on far too long."""


@dataclass(frozen=True)
class Move:
    """An action that the service acknowledged."""

    seat: AnySeat
    action: str
    body: Mapping[str, object]
    idempotency_key: str
    answer: Mapping[str, Any]
    chosen_by: Chooser = "agenda"


@dataclass(slots=True)
class _PendingMove:
    seat: AnySeat
    action: str
    body: Body
    fallbacks: Iterator[Body]
    is_unasked: bool
    key: str
    chosen_by: Chooser


class Bots:
    """Plays these seats, from wherever their table stands. A seed and its dice fix the game.

    With the GM's seat they run the game to its end, and without it they follow whoever does.
    `length` is the number of game sessions in Enemy Gods, and a story ends after every `story` of
    them. In Divine Right it scales the Dilemma Total, unless `total` gives a number or a preset.
    `on_move` sees every acknowledged answer.
    """

    def __init__(
        self,
        seats: Sequence[AnySeat],
        *,
        seed: int | str = 0,
        length: int = 2,
        on_move: Callable[[Move], object] | None = None,
        strategy: Strategies = "random",
        total: int | str | None = None,
        story: int | None = None,
    ) -> None:
        self.seats = tuple(seats)
        self.host = self.seats[0]
        """The first seat."""
        self.moves = 0
        self.guards_moves = True
        """Whether a move is sent with its key and version. It costs time, and is of no use at a
        table in this process that nobody else holds."""
        self.payout: Mapping[str, Any] | None = None
        """In Enemy Gods, the latest story's, once it has paid."""
        self._rng = Random(f"bots {seed}")
        self._poll = SeatPoll(self.seats, strategy, self._rng, self._where)
        self.seed = seed
        self._on_move = on_move
        self._length = length
        self._pacing = _pacing(self.host.game, total, story)
        self._max_moves = 1000 * length + 20 * len(seats) + 100 * _points(total)
        self._agenda = self._new_agenda(follows=False)
        self._stages = deque(self._agenda.stages)
        self._moves_in_stage = self._unasked_moves = 0
        self._version = 0
        """The latest that the bots have made or surveyed."""
        self._partner_ids: set[str] = set()
        """The other seats that are in the game, and that bots wait for."""
        self._gm_index: int | None = 0
        """Which of the seats acts as the GM, if one does."""
        self._may_be_done = True
        self._pending: _PendingMove | None = None
        self._payout_id: str | None = None
        prefix = str(uuid.uuid4())
        self._keys = (f"{prefix}-{number}" for number in count())

    @classmethod
    def at_new_table(
        cls,
        client: Client,
        game: str,
        *,
        seed: int | str = 0,
        players: int = 3,
        length: int = 2,
        table: Mapping[str, object] | None = None,
        on_move: Callable[[Move], object] | None = None,
        **more: Any,
    ) -> Self:
        """A host and `players` more, with dice seeded from `seed`. `more` is for the constructor.

        `table` adds to the body that creates it: `options`, `has_gm` or other `dice`.
        """
        tables, dice = client.tables(game), {"mode": "seeded", "seed": f"bots {seed}"}
        host = tables.found({"name": "Bots", "host_name": "Bot 0", "dice": dice, **(table or {})})
        others = [
            tables.join(host.table_id, join_code=host.join_code, name=f"Bot {number}")
            for number in range(1, players + 1)
        ]
        return cls([host, *others], seed=seed, length=length, on_move=on_move, **more)

    @property
    def finished(self) -> bool:
        return not self._stages and self._payout_id is None

    def play(self, until: Callable[[View], object] | None = None, *, wait: float = 0) -> Self:
        """Play to the end, or until a condition holds of the first seat's view.

        It also returns once the move is someone else's, and none has come for `wait` seconds.
        """
        while not (until and until(self.host.reader().view())):
            if not self.step() and (self.finished or not self.wait_for_others(wait)):
                break
        return self

    def wait_for_others(self, seconds: float) -> bool:
        """Whether someone else has moved since the bots last looked, or does so in this time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            wait = max(1, int(min(left, _LONG_POLL_SECONDS)))
            if self.host.brief_view(since=self._version, wait=wait)["version"] != self._version:
                return True
        return False

    def step(self) -> Move | None:
        """Make one move. It gives `None` when the bots have `finished`, or must wait for others.

        After `Unreachable` or `Unavailable`, call it again: it sends the same move, with the
        same key, and the game goes on as it would have.
        """
        if self._payout_id and isinstance(self.host, EnemyGodsSeat):
            payout = self.host.get_payout(self._payout_id)
            if payout["status"] != "paid":
                payout = self.host.wait_for_payout(self._payout_id)
            self.payout, self._payout_id = payout, None
        self._poll.forget()
        while self._stages:
            if self._pending is None:
                if not self._try_to_choose():
                    return None
            elif move := self._send(self._pending):
                return move
        return None

    def _try_to_choose(self) -> bool:
        # Restore the generator after a failed request, so that a retry makes the same choices.
        is_remote = self._poll.reader(self._gm_index or 0).is_remote
        rng_state = self._rng.getstate() if is_remote else None
        try:
            return self._choose()
        except TheurgyError as error:
            if rng_state:
                self._rng.setstate(rng_state)
            # A strategy's query can be refused because someone has moved since its view.
            if isinstance(error, Invalid | Refused) and self._has_moved():
                return True
            raise

    def _choose(self) -> bool:
        """Pick a move or end the stage. False if there is nothing to do until someone moves."""
        stage, table_id = self._stages[0], self.host.table_id
        first = self._poll.reader((self._gm_index or 0) if stage.seat is None else stage.seat)
        if first.version != self._version:
            self._survey(first)
            return True
        if self._may_be_done and stage.is_done and stage.is_done(first.view()):
            self._next_stage()
            return True
        self._may_be_done = False
        if self._unasked_moves >= self._max_moves:
            raise Stuck(f"Table {table_id} has not ended after {self.moves} moves.")
        waits = self._waits() if stage.seat is None else []
        is_held = self._is_held(stage, waits)
        if picked := self._poll.pick(self._agenda, stage, waits, is_held=is_held):
            turn, choice, chosen_by = picked
            is_unasked, key = stage.burst is None or not turn.awaited, next(self._keys)
            bodies = iter(choice.fallbacks)
            self._pending = _PendingMove(
                turn.seat, choice.action, choice.body, bodies, is_unasked, key, chosen_by
            )
        if picked or self._has_moved():
            return True
        if stage.follows or (is_held and self._gm_index is not None):
            return False
        if stage.until and not stage.moves:
            ours = {seat.seat_id for seat in self.seats}
            if any(wait["seat_id"] not in ours for wait in waits):
                return False
            raise Stuck(f"No seat at table {table_id} can bring about {stage.until}.")
        # A round in which every seat passes counts as a move, and does not end a game session.
        self._moves_in_stage += 1
        if not stage.plays or self._moves_in_stage >= (stage.moves or 0):
            self._next_stage()
        return True

    def _has_moved(self) -> bool:
        self._poll.forget()
        return self._poll.reader(self._gm_index or 0).version != self._version

    def _survey(self, reader: Reader) -> None:
        """Take in a table that someone else has changed."""
        view, ours = reader.view(), [seat.seat_id for seat in self.seats]
        gms = (seat["id"] for seat in view["seats"] if seat["role"] == "gm")
        gm_id, followed = next(gms, view["host_seat_id"]), self._gm_index is None
        holders = {each.get("seat_id") for things in _CAST for each in view.get(things, ())}
        self._partner_ids = {gm_id, *holders}.difference([*ours, None])
        self._gm_index = ours.index(gm_id) if gm_id in ours else None
        self._version, self._may_be_done, self._unasked_moves = reader.version, True, 0
        if followed != (self._gm_index is None):
            self._agenda = self._new_agenda(follows=not followed)
            self._stages, self._moves_in_stage = deque(self._agenda.stages), 0

    def _new_agenda(self, *, follows: bool) -> Agenda:
        keywords = {"follows": True} if follows else self._pacing
        return AGENDAS[self.host.game](len(self.seats) - 1, self._length, **keywords)

    def _waits(self) -> list[Waiting]:
        """All that the bots' seats know the table to be waiting for. A GM's seat knows it all."""
        if self._gm_index is not None:
            return self._poll.reader(self._gm_index).waiting_on()
        # Others are told of both who may narrate a secret roll, so each seat speaks for itself.
        ours = [seat.seat_id for seat in self.seats]
        return [
            wait
            for index, seat_id in enumerate(ours)
            for wait in self._poll.reader(index).waiting_on()
            if wait["seat_id"] == seat_id or wait["seat_id"] not in ours
        ]

    def _is_held(self, stage: Stage, waits: list[Waiting]) -> bool:
        """Whether bots leave play to others for now, and make only the moves that are awaited."""
        if stage.burst is not None and self._unasked_moves >= stage.burst:
            return True
        # Devotion points keep, so a person who has not given them holds nobody up.
        return any(
            w["seat_id"] in self._partner_ids and w["action"] != "give-devotion" for w in waits
        )

    def _send(self, pending: _PendingMove) -> Move | None:
        self._poll.forget()
        guards: Extras = {"expected_version": self._version, "idempotency_key": pending.key}
        try:
            answer = pending.seat.act(
                pending.action, pending.body, **(guards if self.guards_moves else {})
            )
        except Stale:
            self._pending = None
            return None
        except (Invalid, Refused, Forbidden, TypeError) as error:
            if (body := next(pending.fallbacks, None)) is None:
                self._pending = None
                if pending.chosen_by == "strategy":
                    chose = f"the strategy chose {pending.action} with {dict(pending.body)}"
                    error.add_note(f"{self._where(pending.seat)}, {chose}.")
                raise
            pending.body, pending.key = body, next(self._keys)
            return None
        self._pending = None
        self._unasked_moves += pending.is_unasked
        sent = {**pending.body, "expected_version": self._version}
        self._version = answer["version"]
        move = Move(pending.seat, pending.action, sent, pending.key, answer, pending.chosen_by)
        self._record(move)
        return move

    def _where(self, seat: AnySeat) -> str:
        game = f"In {seat.game} with seed {self.seed}"
        return f"{game}, at move {self.moves + 1}, for seat {self.seats.index(seat)}"

    def _record(self, move: Move) -> None:
        stage = self._stages[0]
        self.moves += 1
        self._moves_in_stage += 1
        self._payout_id = move.answer.get("payout_id", self._payout_id)
        reached = stage.until and any(e["type"] == stage.until for e in move.answer["events"])
        if reached or self._moves_in_stage == stage.moves:
            self._next_stage()
        if self._on_move:
            self._on_move(move)

    def _next_stage(self) -> None:
        self._stages.popleft()
        self._moves_in_stage, self._may_be_done = 0, True
        if self._gm_index is None:
            self._unasked_moves = 0


def _pacing(game: str, total: int | str | None, story: int | None) -> dict[str, object]:
    """The agenda's keywords. Only those that are given, as an agenda of your own may take none."""
    if (story if game == DivineRightSeat.game else total) is not None:
        raise TheurgyError("A total is for Divine Right, and a story is for Enemy Gods.")
    given = {"total": total, "story": story}
    return {name: value for name, value in given.items() if value is not None}


def _points(total: int | str | None) -> int:
    return total if isinstance(total, int) else 100 * bool(total)
