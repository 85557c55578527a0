"""Bots that play some or all of a table's seats, choosing only from `legal_actions`."""

from theurgy_client.bots.group import Bots, Move, Stuck
from theurgy_client.bots.sensible_divine_right import SensibleDivineRight
from theurgy_client.bots.sensible_enemy_gods import SensibleEnemyGods
from theurgy_client.bots.strategies import RandomStrategy, Strategy
from theurgy_client.bots.turn import Choice, Turn

__all__ = [
    "Bots",
    "Choice",
    "Move",
    "RandomStrategy",
    "SensibleDivineRight",
    "SensibleEnemyGods",
    "Strategy",
    "Stuck",
    "Turn",
]
