"""The outbox, as the relay sees it. Commits add scheduled jobs to it and remove them."""

import time
from collections.abc import Iterator

from theurgy.store import keys
from theurgy.store.connection import Connection
from theurgy.store.scripts import Script

_CLAIM = Script("claim_due_jobs", needs_replicas=False)


class Outbox:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def claim_due(self, lease_seconds: float) -> Iterator[tuple[str, str]]:
        """The table id and key of each job that is due. It is due again after the lease."""
        now = time.time()
        outboxes = [keys.outbox(shard) for shard in range(keys.SHARDS)]
        counts = self._connection.call_all(("ZCOUNT", key, "-inf", now) for key in outboxes)
        for key, count in zip(outboxes, counts, strict=True):
            if count:
                for job in self._connection.run(_CLAIM, (key,), now=now, again=now + lease_seconds):
                    table_id, _, job_key = job.decode().partition(":")
                    yield table_id, job_key

    def drop(self, table_id: str, key: str) -> None:
        """Forget a job of a table that no longer exists."""
        shard, job = keys.shard_of(table_id), keys.job(table_id, key)
        self._connection.call_all(("ZREM", of(shard), job) for of in (keys.outbox, keys.pending))

    def oldest_owed_seconds(self) -> float:
        """How long the oldest unpaid payout has waited. It is 0 with none."""
        firsts = self._connection.call_all(
            ("ZRANGE", keys.pending(shard), 0, 0, "WITHSCORES") for shard in range(keys.SHARDS)
        )
        now = time.time()
        return max(0.0, now - min((float(first[1]) for first in firsts if first), default=now))
