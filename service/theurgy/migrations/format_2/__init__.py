"""From format 1, which releases 0.1.0 and 0.2.0 wrote. The first wrote a subset of the second."""

from theurgy.migrations.documents import LogUpgrade
from theurgy.migrations.format_2 import divine_right, enemy_gods, talk
from theurgy.migrations.format_2.receipts import upgrade_receipt
from theurgy.migrations.format_2.table_secrets import upgrade_secrets

__all__ = ["log_upgrades", "upgrade_receipt", "upgrade_secrets"]

_BY_GAME = {"divine-right": [divine_right.upgrade], "enemy-gods": [enemy_gods.upgrade]}


def log_upgrades(game: str) -> list[LogUpgrade]:
    return [talk.upgrade, *_BY_GAME.get(game, ())]
