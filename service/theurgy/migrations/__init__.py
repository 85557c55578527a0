"""Upgrades what earlier releases stored, so that all other code knows only today's shape.

A step works on plain JSON, since today's records cannot decode it. There is no step for
snapshots: a table's state is rebuilt by replaying its upgraded log.
"""

from functools import partial
from typing import Any

from theurgy.migrations import format_2
from theurgy.migrations.documents import Json, Log

__all__ = ["FORMAT", "Json", "Log", "upgraded_log", "upgraded_receipt", "upgraded_secrets"]

_STEPS = (format_2,)

FORMAT = len(_STEPS) + 1
"""Of tables in the store, exports and backups. Data in a newer format is refused."""


def upgraded_log(game: str, log: Log, from_format: int) -> Log:
    for step in _STEPS[from_format - 1 :]:
        for upgrade in step.log_upgrades(game):
            log = Log(partial(upgrade, log))
    return log


def upgraded_secrets(game: str, secrets: Json, log: Log, from_format: int) -> Json:
    """Each step is also given the table's log, in the format that the step starts from."""
    for step in _STEPS[from_format - 1 :]:
        secrets = step.upgrade_secrets(secrets, log)
        for upgrade in step.log_upgrades(game):
            log = Log(partial(upgrade, log))
    return secrets


def upgraded_receipt(receipt: list[Any]) -> list[Any]:
    """A receipt's seventh item is its format. Format 1 had none."""
    for step in _STEPS[receipt[6] - 1 if len(receipt) > 6 else 0 :]:
        receipt = step.upgrade_receipt(receipt)
    return receipt
