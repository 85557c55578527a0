"""An action counts only if the server's log holds it afterwards.

Every table's log is read back after each turn. For Theurgy the dice must match too. The peer's log
holds no dice, so its moves are matched by state id.
"""

from collections import Counter
from collections.abc import Hashable, Iterable

from bench.plan import BenchError


def check_log(table: str, counted: Iterable[Hashable], logged: Iterable[Hashable]) -> None:
    """The log must hold each counted action once, and nothing else."""
    expected, actual = Counter(iter(counted)), Counter(iter(logged))
    faults = {
        "counted twice": [action for action, times in expected.items() if times > 1],
        "counted and not in the log": list(expected - actual),
        "in the log and not counted": list(actual - expected),
    }
    for fault, actions in faults.items():
        if actions:
            raise BenchError(f"Table {table} has {len(actions)} {fault}, such as {actions[0]}.")
