"""Runs the bots at one table, one move at a time."""

import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Self

from theurgy_client.bots.agendas import AGENDAS, Stage
from theurgy_client.bots.inputs import InputFiller
from theurgy_client.client import Client
from theurgy_client.errors import Forbidden, Invalid, Refused, Stale, TheurgyError, TooLarge
from theurgy_client.games import EnemyGodsSeat
from theurgy_client.generated.shapes import LegalAction, LegalActionList
from theurgy_client.seat import AnySeat

# A deadline would make a game depend on the clock, and the rest would hand things to other seats.
_NEVER_FILLED = frozenset({"deadline_seconds", "faces", "id", "seat_id"})
_OPTIONAL_CHANCE = 0.25
_PASS_WEIGHT = 4
"""The weight of leaving the move to another seat, so that one with little to do seldom does it."""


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


@dataclass
class _PendingMove:
    seat: AnySeat
    action: str
    version: int
    bodies: list[dict[str, object]]
    """The optional inputs may be refused, so the last has only the required ones."""
    key: str = field(default_factory=lambda: str(uuid.uuid4()))


class Bots:
    """Plays a new table to its end. The same seed and the same dice give the same game.

    `seats` starts with the host's. `length` is the number of game sessions in Enemy Gods, and
    scales the Dilemma Total in Divine Right. `on_move` sees every acknowledged answer.
    """

    def __init__(
        self,
        seats: Sequence[AnySeat],
        *,
        seed: int | str = 0,
        length: int = 2,
        on_move: Callable[[Move], object] | None = None,
    ) -> None:
        self.seats = tuple(seats)
        self.host = self.seats[0]
        self.moves = 0
        self.payout: Mapping[str, Any] | None = None
        """In Enemy Gods, once the story has paid."""
        self._rng = Random(f"bots {seed}")
        self._on_move = on_move
        self._agenda = AGENDAS[self.host.game](len(seats) - 1, length)
        self._stages = deque(self._agenda.stages)
        self._moves_in_stage = 0
        self._max_moves = 1000 * length + 20 * len(seats)
        self._pending: _PendingMove | None = None
        self._payout_id: str | None = None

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
    ) -> Self:
        """A host and `players` more, with dice seeded from `seed`.

        `table` adds to the body that creates it: `options`, `has_gm` or other `dice`.
        """
        tables, dice = client.tables(game), {"mode": "seeded", "seed": f"bots {seed}"}
        host = tables.found({"name": "Bots", "host_name": "Bot 0", "dice": dice, **(table or {})})
        others = [
            tables.join(host.table_id, join_code=host.join_code, name=f"Bot {number}")
            for number in range(1, players + 1)
        ]
        return cls([host, *others], seed=seed, length=length, on_move=on_move)

    @property
    def finished(self) -> bool:
        return not self._stages and self._payout_id is None

    def play(self) -> Self:
        while self.step():
            pass
        return self

    def step(self) -> Move | None:
        """Make one move. With none left, wait for any payout and give `None`.

        After `Unreachable` or `Unavailable`, call it again: it sends the same move, with the
        same key, and the game goes on as it would have.
        """
        while self._stages:
            self._pending = self._pending or self._choose(self._stages[0])
            if self._pending is None:
                self._next_stage()
            elif move := self._send(self._pending):
                self._record(move)
                return move
        if self._payout_id and isinstance(self.host, EnemyGodsSeat):
            self.payout = self.host.wait_for_payout(self._payout_id)
            self._payout_id = None
        return None

    def _choose(self, stage: Stage) -> _PendingMove | None:
        if self.moves >= self._max_moves:
            raise Stuck(f"Table {self.host.table_id} has not ended after {self.moves} moves.")
        # Restore the generator after a failed request, so that a retry makes the same choices.
        rng_state = self._rng.getstate()
        try:
            pending = self._next_move(stage)
        except TheurgyError:
            self._rng.setstate(rng_state)
            raise
        if pending is None and stage.until and not stage.moves:
            raise Stuck(f"No seat at table {self.host.table_id} can bring about {stage.until}.")
        return pending

    def _next_move(self, stage: Stage) -> _PendingMove | None:
        while choice := self._poll_seats(stage):
            seat, version, entry = choice
            for found in self._full_entries(seat, entry):
                if found["version"] != version:
                    break
                if offers := [offer for offer in found["legal_actions"] if stage.weight(offer)]:
                    (offer,) = self._rng.choices(offers, [stage.weight(each) for each in offers])
                    return _PendingMove(seat, offer["action"], version, self._bodies(offer))
            else:
                raise Stuck(f"Table {seat.table_id} gives no inputs for {entry['action']}.")
        return None

    def _poll_seats(self, stage: Stage) -> tuple[AnySeat, int, LegalAction] | None:
        """Who moves, the version that they saw, and an entry of their brief view."""
        seats = self.seats if stage.seat is None else [self.seats[stage.seat]]
        passed = []
        for seat in self._rng.sample(seats, len(seats)):
            view = seat.brief_view()
            weights = [stage.weight(entry) for entry in view["legal_actions"]]
            if not any(weights):
                continue
            choice = seat, view["version"], self._rng.choices(view["legal_actions"], weights)[0]
            if not stage.plays or self._rng.uniform(0, sum(weights) + _PASS_WEIGHT) > _PASS_WEIGHT:
                return choice
            passed.append((choice, sum(weights)))
        return self._rng.choices(*zip(*passed, strict=True))[0] if passed else None

    def _full_entries(self, seat: AnySeat, entry: LegalAction) -> Iterator[LegalActionList]:
        """All of an action's entries or, if they are too large, those of one subject at a time."""
        with suppress(TooLarge):
            yield seat.list_legal_actions(entry["action"])
            return
        ids = [*entry.get("subject_ids", ()), *entry.get("other_ids", ())]
        for subject_id in self._rng.sample(ids, len(ids)):
            with suppress(TooLarge):
                yield seat.list_legal_actions(entry["action"], subject_id)

    def _bodies(self, offer: LegalAction) -> list[dict[str, object]]:
        rng, always = self._rng, self._agenda.always

        def at_random(name: str) -> bool:
            return name in always or (name not in _NEVER_FILLED and rng.random() < _OPTIONAL_CHANCE)

        choosers = (at_random, always.__contains__, lambda _: False)
        return [
            InputFiller(rng, each, self._agenda.numbers).fill(offer["inputs"]) for each in choosers
        ]

    def _send(self, pending: _PendingMove) -> Move | None:
        body = pending.bodies[0]
        try:
            answer = pending.seat.act(
                pending.action, body, expected_version=pending.version, idempotency_key=pending.key
            )
        except Stale:
            self._pending = None
            return None
        except (Invalid, Refused, Forbidden):
            if len(pending.bodies) == 1:
                self._pending = None
                raise
            self._pending = _PendingMove(
                pending.seat, pending.action, pending.version, pending.bodies[1:]
            )
            return None
        self._pending = None
        sent = {**body, "expected_version": pending.version}
        return Move(pending.seat, pending.action, sent, pending.key, answer)

    def _record(self, move: Move) -> None:
        stage = self._stages[0]
        self.moves += 1
        self._moves_in_stage += 1
        self._payout_id = move.answer.get("payout_id", self._payout_id)
        reached = any(event["type"] == stage.until for event in move.answer["events"])
        if reached or self._moves_in_stage == stage.moves:
            self._next_stage()
        if self._on_move:
            self._on_move(move)

    def _next_stage(self) -> None:
        self._stages.popleft()
        self._moves_in_stage = 0
