"""What a run is to do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

STORES = ("redis", "sentinel", "cluster")


@dataclass(frozen=True)
class Plan:
    tables: int = 50
    faults: int = 210
    store: str = "redis"
    """One of `STORES`."""
    seed: int = 0
    pace: float = 100
    """The moves a second that the bots would make, if every request were answered at once."""
    fills_disks: bool = True
    only: Collection[tuple[str, str]] = ()
    """Targets and kinds of fault to keep to."""
    grace_seconds: float = 600
    """Seconds, after the last fault, for the games to end and the streams to catch up."""
    without: str | None = None
    """One of `SAFEGUARDS`."""

    def split(self, stacks: int, stores: Sequence[str] = ()) -> list["Plan"]:
        """Plans that add up to this one, each with its own seed. They take the stores in turn."""
        return [
            replace(
                self,
                tables=len(range(number, self.tables, stacks)),
                faults=len(range(number, self.faults, stacks)),
                store=stores[number % len(stores)] if stores else self.store,
                seed=self.seed * stacks + number,
                pace=self.pace / stacks,
            )
            for number in range(stacks)
        ]
