"""Asking the bots' seats in turn, until one of them has a move."""

from collections.abc import Sequence
from functools import partial
from random import Random

from theurgy_client.bots.agendas import Agenda, Stage
from theurgy_client.bots.readers import Reader, read
from theurgy_client.bots.strategies import RandomStrategy, Strategy, strategy_named
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.errors import TheurgyError
from theurgy_client.generated.shapes import Waiting
from theurgy_client.seat import AnySeat

Strategies = Strategy | str | Sequence[Strategy | str]
"""One for every seat, or one for each."""


class SeatPoll:
    def __init__(self, seats: Sequence[AnySeat], strategies: Strategies, rng: Random) -> None:
        self._seats = seats
        self._strategies = _for_each_seat(strategies, seats)
        self._rng = rng
        self._readers: dict[int, Reader] = {}

    def reader(self, index: int) -> Reader:
        """What a seat has read is kept until `forget`."""
        if index not in self._readers:
            self._readers[index] = read(self._seats[index])
        return self._readers[index]

    def forget(self) -> None:
        self._readers.clear()

    def pick(
        self, agenda: Agenda, stage: Stage, waits: list[Waiting], *, is_held: bool
    ) -> tuple[Turn, Choice] | None:
        """A strategy's move, or else one that the game needs. If `is_held`, an awaited one."""
        may_play, passed = stage.plays and not is_held, []
        for _, _, index, awaited in self._in_order(stage, waits):
            strategy, reading = self._strategies[index], partial(self.reader, index)
            turn = Turn(self._seats[index], reading, agenda, stage, self._rng, awaited, may_play)
            if "play" in stage.answers:
                choice = strategy.choose(turn) if may_play or awaited else None
            else:
                is_random = isinstance(strategy, RandomStrategy)
                choice = turn.at_random(only_awaited=is_held, optional_inputs=is_random)
            if choice:
                return turn, choice
            passed.append(turn)
        must_go_on = may_play and stage.until and not stage.follows
        for only_awaited in (True, False) if must_go_on else (True,):
            for turn in passed:
                if choice := turn.at_random(only_awaited=only_awaited):
                    return turn, choice
        return None

    def _in_order(
        self, stage: Stage, waits: list[Waiting]
    ) -> list[tuple[bool, float, int, list[Waiting]]]:
        """Each seat's index and its awaited moves that suit the stage. Those with any go first."""
        draws = []
        for index in range(len(self._seats)) if stage.seat is None else [stage.seat]:
            awaited: list[Waiting] = []
            for wait in waits:
                is_new = wait["seat_id"] == self._seats[index].seat_id and wait not in awaited
                if is_new and self._suits(stage, index, wait["action"]):
                    awaited.append(wait)
            draws.append((not awaited, self._rng.random(), index, awaited))
        return sorted(draws)

    def _suits(self, stage: Stage, index: int, action: str) -> bool:
        if stage.likes.get(action):
            return True
        return any(action in self.reader(index).actions_in(group) for group in stage.answers)


def _for_each_seat(strategy: Strategies, seats: Sequence[AnySeat]) -> list[Strategy]:
    given = [strategy] * len(seats) if isinstance(strategy, str | Strategy) else list(strategy)
    if len(given) != len(seats):
        raise TheurgyError(f"Give one strategy, or one for each of the {len(seats)} seats.")
    names = {each for each in given if isinstance(each, str)}
    named = {name: strategy_named(name, seats[0].game) for name in names}
    return [named[each] if isinstance(each, str) else each for each in given]
