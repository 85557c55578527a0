"""Asking the bots' seats in turn, until one of them has a move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal

from theurgy_client.bots.actions import action_named
from theurgy_client.bots.agendas import Agenda, Stage
from theurgy_client.bots.strategies import RandomStrategy, Strategy, strategy_named
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.connection import TRANSIENT_ERRORS
from theurgy_client.errors import TheurgyError
from theurgy_client.generated.shapes import Waiting
from theurgy_client.reader import Reader
from theurgy_client.seat import AnySeat

Strategies = Strategy | str | Sequence[Strategy | str]
"""One for every seat, or one for each."""

Chooser = Literal["strategy", "fallback", "agenda"]
"""Who chose a move. A `fallback` is random, for a strategy that passed when the game needed a move.

The `agenda` sets the table up, and opens and closes game sessions.
"""


class SeatPoll:
    def __init__(
        self,
        seats: Sequence[AnySeat],
        strategies: Strategies,
        rng: Random,
        where: Callable[[AnySeat], str],
    ) -> None:
        """`where` words the note that a strategy's exception gets."""
        self._where = where
        self._seats = seats
        self._strategies = _for_each_seat(strategies, seats)
        self._rng = rng
        self._readers: dict[int, Reader] = {}

    def reader(self, index: int) -> Reader:
        """What a seat has read is kept until `forget`."""
        if index not in self._readers:
            self._readers[index] = self._seats[index].reader()
        return self._readers[index]

    def forget(self) -> None:
        self._readers.clear()

    def pick(
        self, agenda: Agenda, stage: Stage, waits: list[Waiting], *, is_held: bool
    ) -> tuple[Turn, Choice, Chooser] | None:
        """A strategy's move, or else one that the game needs. If `is_held`, an awaited one."""
        may_play, is_play, passed = stage.plays and not is_held, "play" in stage.answers, []
        for _, _, index, awaited in self._in_order(stage, waits):
            strategy, reading = self._strategies[index], partial(self.reader, index)
            turn = Turn(self._seats[index], reading, agenda, stage, self._rng, awaited, may_play)
            if is_play:
                choice = self._ask(strategy, turn) if may_play or awaited else None
            else:
                is_random = isinstance(strategy, RandomStrategy)
                choice = turn.at_random(only_awaited=is_held, optional_inputs=is_random)
            if choice:
                return turn, choice, "strategy" if is_play else "agenda"
            passed.append(turn)
        ways = [partial(Turn.at_random, only_awaited=True)]
        if may_play and stage.until and not stage.follows:
            ways += [*(partial(Turn.fill, action=a) for a in stage.needs), partial(Turn.at_random)]
        for way in ways:
            for turn in passed:
                if choice := way(turn):
                    return turn, choice, "fallback" if is_play else "agenda"
        return None

    def _ask(self, strategy: Strategy, turn: Turn) -> Choice | None:
        try:
            return _checked(strategy.choose(turn), turn.seat.game)
        except TRANSIENT_ERRORS:
            raise
        except Exception as error:
            error.add_note(f"{self._where(turn.seat)}, the strategy failed while choosing.")
            raise

    def _in_order(
        self, stage: Stage, waits: list[Waiting]
    ) -> list[tuple[bool, float, int, list[Waiting]]]:
        """Each seat's index and its awaited moves that suit the stage. Those with any go first."""
        draws = []
        for index in range(len(self._seats)) if stage.seat is None else [stage.seat]:
            awaited = self._awaited(stage, index, waits) if waits else []
            draws.append((not awaited, self._rng.random(), index, awaited))
        return sorted(draws)

    def _awaited(self, stage: Stage, index: int, waits: list[Waiting]) -> list[Waiting]:
        seat_id = self._seats[index].seat_id
        own = [wait for wait in waits if wait["seat_id"] == seat_id]
        return own and [wait for wait in own if self._suits(stage, index, wait["action"])]

    def _suits(self, stage: Stage, index: int, action: str) -> bool:
        if stage.likes.get(action):
            return True
        return any(action in self.reader(index).actions_in(group) for group in stage.answers)


def _checked(choice: object, game: str) -> Choice | None:
    if isinstance(choice, Choice):
        action = action_named(game, choice.action)
        return choice if action == choice.action else replace(choice, action=action)
    if choice:
        raise TheurgyError(f"choose gave {choice!r}. It must give a Choice, or None to pass.")
    return None


def _for_each_seat(strategy: Strategies, seats: Sequence[AnySeat]) -> list[Strategy]:
    given = [strategy] * len(seats) if isinstance(strategy, str | Strategy) else list(strategy)
    if len(given) != len(seats):
        raise TheurgyError(f"Give one strategy, or one for each of the {len(seats)} seats.")
    game = seats[0].game
    return [strategy_named(each, game) if isinstance(each, str) else each for each in given]
