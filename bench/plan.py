"""How much a run measures."""

from dataclasses import dataclass

TABLES = 50
MIN_ROUNDS = 3


class BenchError(Exception):
    """A measurement that cannot be made or trusted. Says why in one sentence."""


@dataclass(frozen=True)
class Plan:
    rounds: int = MIN_ROUNDS
    seconds: float = 2
    scale: float = 1
    full: bool = False
    quick: bool = False

    def scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self.scale))

    @property
    def warm_up_seconds(self) -> float:
        return min(2, self.seconds)

    @property
    def is_trial(self) -> bool:
        """A trial's figures are never recorded."""
        return self.quick or self.scale < 1 or self.rounds < MIN_ROUNDS or self.seconds < 1
