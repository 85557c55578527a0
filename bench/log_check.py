"""An action counts only if the server's log holds it afterwards."""

from collections import Counter
from collections.abc import Hashable, Iterable

from bench.plan import BenchError


def check_log(table: str, counted: Iterable[Hashable], logged: Iterable[Hashable]) -> None:
    """The log must hold each counted action once, and nothing else."""
    ours, theirs = Counter(iter(counted)), Counter(iter(logged))
    faults = {
        "counted twice": [action for action, times in ours.items() if times > 1],
        "counted and not in the log": list(ours - theirs),
        "in the log and not counted": list(theirs - ours),
    }
    for fault, actions in faults.items():
        if actions:
            raise BenchError(f"Table {table} has {len(actions)} {fault}, such as {actions[0]}.")
