"""What a strategy is, and those that come with the client."""

import os
import re
import sys
from pkgutil import resolve_name
from typing import Any, Protocol, runtime_checkable

from theurgy_client.bots.sensible_divine_right import SensibleDivineRight
from theurgy_client.bots.sensible_enemy_gods import SensibleEnemyGods
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.errors import TheurgyError

_PASS_WEIGHT = 4
"""The weight of leaving the move to another seat, so that one with little to do seldom does it."""


@runtime_checkable
class Strategy(Protocol):
    def choose(self, turn: Turn) -> Choice | None:
        """The seat's move in play, or `None` to pass.

        Bots set the table up, and open and close game sessions, by themselves. If every seat
        passes, they make at random a move that the game cannot go on without.
        """


class RandomStrategy:
    """Any legal move, with any inputs. It reaches corners of the rules, and plays badly."""

    def choose(self, turn: Turn) -> Choice | None:
        only_awaited = not turn.may_play
        return turn.at_random(only_awaited=only_awaited, optional_inputs=True, passing=_PASS_WEIGHT)


_SENSIBLE = {"divine-right": SensibleDivineRight, "enemy-gods": SensibleEnemyGods}
BUILT_IN = ("random", "sensible")


def strategy_named(name: str, game: str) -> Strategy:
    """`random`, `sensible`, or `module:Class` for a class of your own that takes no arguments."""
    built_in = {"random": RandomStrategy, "sensible": _SENSIBLE[game]}.get(name.strip().lower())
    if built_in is None and ":" not in name:
        raise TheurgyError(
            f"There is no strategy called '{name}'. Choose random, sensible or MODULE:CLASS."
        )
    try:
        strategy = (built_in or imported(name, "strategy"))()
    except TypeError as error:
        raise TheurgyError(f"The strategy '{name}' cannot be loaded: {error}.") from error
    if not isinstance(strategy, Strategy):
        raise TheurgyError(f"'{name}' is not a strategy: it has no method called choose.")
    return strategy


def imported(name: str, kind: str) -> Any:
    """What `module:name` or `module.py:name` stands for: installed, or in the current folder."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return resolve_name(re.sub(r"^\./|\.py(?=:)", "", name.strip()))
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise TheurgyError(f"The {kind} '{name}' cannot be loaded: {error}.") from error
