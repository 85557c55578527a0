"""What a commit does when it keeps losing the race for a table to other processes."""

import time

from theurgy.store.tables import CommitRejected
from theurgy.tables.commit.group_commit import table_busy

_GIVE_UP_SECONDS = 10
_LEAST_PRIORITY_MILLISECONDS = 50
_LONGEST_PRIORITY_SECONDS = 3


class Contention:
    def __init__(self) -> None:
        self._began = time.monotonic()

    def priority_milliseconds(self) -> int:
        """How long other processes hold back if this write loses, while it is decided again.

        It grows with the time spent so far, or quick actions would starve a large payout.
        """
        seconds = min(3 * (time.monotonic() - self._began), _LONGEST_PRIORITY_SECONDS)
        return _LEAST_PRIORITY_MILLISECONDS + int(1000 * seconds)

    def before_retry(self, rejected: CommitRejected) -> None:
        if rejected.catch_up and rejected.catch_up.needs_migration:
            self._began = time.monotonic()  # Migrating a long log is slow, and is no lost race.
        elif time.monotonic() - self._began > _GIVE_UP_SECONDS:
            raise table_busy()
        elif not (rejected.catch_up or any(rejected.waits) or any(rejected.receipts)):
            time.sleep(0.001)  # Another process has priority.
