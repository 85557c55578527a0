"""How long to wait before trying again."""

import random
from dataclasses import dataclass

# Separate from the global generator, which a test harness may have seeded.
_jitter = random.SystemRandom()


@dataclass(frozen=True)
class Retries:
    """Exponential back-off with jitter. Times are in seconds."""

    attempts: int = 7
    """In all, counting the first."""
    first_wait: float = 0.1
    longest_wait: float = 5.0
    longest_retry_after: float = 30.0
    """Asked to wait for longer than this, the client raises instead."""

    def wait(self, failures: int, retry_after: float | None = None) -> float | None:
        """The pause after so many failures in a row, or `None` to give up."""
        if failures >= self.attempts or (retry_after or 0) > self.longest_retry_after:
            return None
        return (retry_after or 0) + self.backoff(failures)

    def backoff(self, failures: int) -> float:
        ceiling = min(self.first_wait * 2.0 ** min(failures - 1, 32), self.longest_wait)
        return _jitter.uniform(ceiling / 2, ceiling)
