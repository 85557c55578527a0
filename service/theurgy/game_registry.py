"""The games that this service plays. A third one is added here."""

from functools import cache

from theurgy.games.divine_right.game import GAME as DIVINE_RIGHT
from theurgy.games.enemy_gods.game import GAME as ENEMY_GODS
from theurgy.tables.rulebook import Rulebook


@cache
def rulebooks() -> dict[str, Rulebook]:
    return {game.slug: Rulebook(game) for game in (ENEMY_GODS, DIVINE_RIGHT)}
