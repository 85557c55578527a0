"""A user's own outcomes: functions of a game's events."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real

from theurgy_client.bots.group import Bots
from theurgy_client.bots.outcomes import Events, Outcome
from theurgy_client.bots.strategies import imported
from theurgy_client.errors import TheurgyError


@dataclass(frozen=True)
class Keys:
    """Those of the dict that one function gave for one game."""

    names: tuple[str, ...]
    is_counter: bool


def outcome_named(name: str) -> Callable[[Events], object]:
    function: object = imported(name, "outcome") if ":" in name else None
    if not callable(function):
        raise TheurgyError(f"The outcome '{name}' is not a function. Give MODULE:FUNCTION.")
    return function


def add_own(
    figures: Outcome, bots: Bots, events: Events, functions: Sequence[str]
) -> dict[str, Keys]:
    """Adds each `module:function`'s figures, and gives the keys of those that gave a dict."""
    keys = {}
    for function in functions:
        try:
            value = outcome_named(function)(events)
            names = tuple(_add(figures, function.rpartition(":")[2], value))
        except Exception as error:
            game = f"In {bots.host.game} with seed {bots.seed}"
            error.add_note(f"{game}, the outcome {function} failed.")
            raise
        if isinstance(value, Mapping):
            keys[function] = Keys(names, isinstance(value, Counter | defaultdict))
    return keys


def with_zeros(games: Sequence[tuple[Outcome, Mapping[str, Keys]]]) -> list[Outcome]:
    """A counter's missing key is 0. A plain dict's could also mean `None`, so it is an error."""
    names = defaultdict[str, set[str]](set)
    for _, given in games:
        for function, keys in given.items():
            names[function].update(keys.names)
    return [figures | dict.fromkeys(_missing(given, names), 0) for figures, given in games]


def _missing(given: Mapping[str, Keys], names: Mapping[str, set[str]]) -> Iterator[str]:
    for function, keys in given.items():
        missing = sorted(names[function].difference(keys.names))
        if missing and not keys.is_counter:
            raise TheurgyError(
                f"The outcome {function} gives '{missing[0]}' in some games only. Give it in all, "
                "as 0 or as None to leave a game out, or give a Counter."
            )
        yield from missing


def _add(figures: Outcome, name: str, value: object) -> Iterator[str]:
    """Adds a number or a truth value, or several, and yields each name. `None` adds nothing."""
    if isinstance(value, Mapping):
        for key, each in value.items():
            yield from _add(figures, str(key), each)
        return
    if name in figures:
        raise TheurgyError(f"There is already an outcome called '{name}'. Choose another name.")
    if isinstance(value, Real) and math.isfinite(value):
        figures[name] = int(value) if isinstance(value, int) else float(value)
    elif value is not None:
        raise TheurgyError(f"'{name}' is {value!r}. It must be a finite number, or None.")
    yield name
