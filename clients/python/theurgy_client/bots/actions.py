"""The names of a game's actions and inputs, so that a strategy's misspelling is an error."""

import inspect
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import cache

from theurgy_client.errors import TheurgyError
from theurgy_client.generated.divine_right import DivineRightMethods
from theurgy_client.generated.enemy_gods import EnemyGodsMethods


def action_named(game: str, name: str, inputs: Iterable[str] = ()) -> str:
    """`roll-sacrifice`, for that or for `roll_sacrifice`. It must take these inputs."""
    actions = _inputs_by_action(game)
    action = name if name in actions else str(name).strip().lower().replace("_", "-")
    if action not in actions:
        raise TheurgyError(f"There is no action called '{name}' in {game}.{_hint(action, actions)}")
    for each in inputs:
        if each not in actions[action]:
            hint = _hint(each, actions[action])
            raise TheurgyError(f"{action} has no input called '{each}'.{hint}")
    return action


def _hint(name: str, known: Collection[str]) -> str:
    return "".join(f" Did you mean '{each}'?" for each in get_close_matches(name, known, 1))


@cache
def _inputs_by_action(game: str) -> Mapping[str, frozenset[str]]:
    """From the generated methods, of which only the actions take `**extras`."""
    (methods,) = (each for each in (DivineRightMethods, EnemyGodsMethods) if each.game == game)
    return {
        name.replace("_", "-"): frozenset(inputs).difference(["self", "extras"]) | {"client_ref"}
        for name, method in vars(methods).items()
        if inspect.isfunction(method)
        and "extras" in (inputs := inspect.signature(method).parameters)
    }
