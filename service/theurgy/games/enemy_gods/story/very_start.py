"""The very start of a game session, when Flaws are called, ends as the story begins (EG-19)."""

from collections.abc import Iterable

from theurgy.games.contract import Event
from theurgy.games.enemy_gods.gods.wrath import Atoned
from theurgy.games.enemy_gods.hazards.death import HeroDied
from theurgy.games.enemy_gods.hazards.fire import FireStarted
from theurgy.games.enemy_gods.hazards.poison import Poisoned, TimeAdvanced
from theurgy.games.enemy_gods.hazards.wounds import Wounded
from theurgy.games.enemy_gods.heroes.contests import ContestStarted
from theurgy.games.enemy_gods.heroes.flaw import OrdealSurvived
from theurgy.games.enemy_gods.setup.places import HeroMoved
from theurgy.games.enemy_gods.state import Events, World


class VeryStartEnded(Event[World]):
    """Something happens in the story with no roll and no Divinity Dice, and so ends Flaw calls."""

    is_bookkeeping = True
    is_silent = True

    def apply(self, state: World) -> World:
        return state.under_way()


_IN_THE_STORY = (
    *(Wounded, FireStarted, Poisoned, HeroDied),
    *(HeroMoved, TimeAdvanced, ContestStarted, Atoned, OrdealSurvived),
)


def very_start_ending(world: World, events: Iterable[Event[World]]) -> Events:
    if world.at_very_start and any(isinstance(each, _IN_THE_STORY) for each in events):
        return [VeryStartEnded(summary="The story is under way, so no more Flaws can be called")]
    return []
