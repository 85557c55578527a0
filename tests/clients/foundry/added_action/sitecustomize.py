"""With this folder on its PYTHONPATH, a service has an action that no client has heard of."""

import dataclasses
import sys
from typing import Annotated, Literal

from theurgy import game_registry
from theurgy.core.problems import Refusal
from theurgy.core.records import Name, asked, within
from theurgy.games.contract import Action, Event
from theurgy.games.enemy_gods.state import World


class FeastHeld(Event[World]):
    """A feast is held."""


class HoldFeast(Action[World]):
    """The programmer's description."""

    action = "hold-feast"
    label = "Hold a feast"
    verb = "Feast"
    help = "Feed the whole town."
    audience = "The whole town hears of it."
    group = "setup"
    example = {"guests": 2, "dishes": ["Eel"]}

    guests: Annotated[int, within(1, 99), asked("Guests", "Count the children too.")]
    dishes: Annotated[tuple[Name, ...], asked("Dishes")]
    hour: Annotated[Literal["first_light", "dusk"] | None, asked("Hour", blank="At noon")] = None
    is_lavish: Annotated[bool | None, asked("Lavish")] = None

    def decide(self, state, ctx):
        if self.guests == 13:
            raise Refusal(None, "unlucky", "guests must not be 13.", message="Nobody will come.")
        given = [self.guests + 1, self.dishes, self.hour, self.is_lavish]
        return [FeastHeld(summary=f"A feast: {given}")]


ENEMY_GODS, *OTHERS = game_registry.GAMES
game_registry.GAMES = (
    dataclasses.replace(ENEMY_GODS, topics=[*ENEMY_GODS.topics, sys.modules[__name__]]),
    *OTHERS,
)
