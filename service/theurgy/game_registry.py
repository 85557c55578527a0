"""The games that this service plays. docs/adding-a-game.md shows how to add one."""

from functools import cache

from theurgy.games.divine_right.game import GAME as DIVINE_RIGHT
from theurgy.games.enemy_gods.game import GAME as ENEMY_GODS
from theurgy.tables.game_checks import check_games
from theurgy.tables.rulebook import Rulebook

GAMES = (ENEMY_GODS, DIVINE_RIGHT)


@cache
def rulebooks() -> dict[str, Rulebook]:
    check_games(GAMES)
    return {game.slug: Rulebook(game) for game in GAMES}
