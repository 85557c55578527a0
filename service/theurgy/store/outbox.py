"""The outbox, as the relay sees it. Commits add scheduled jobs to it and remove them."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from theurgy.store import keys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_CLAIM = Script("claim_due_jobs", needs_replicas=False)


class Outbox:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def first_due(self, shards: Sequence[int]) -> dict[int, float]:
        """When each shard's earliest job is due. With none, that is infinity."""
        return self._lowest_scores(keys.outbox, shards)

    def is_cluster(self) -> bool:
        return self._connection.is_cluster()

    def has_jobs(self, shards: Sequence[int]) -> bool:
        """Not for a cluster, where the shards are in different slots."""
        return any(self._connection.call_all([("EXISTS", *map(keys.outbox, shards))]))

    def claim(self, shards: Sequence[int], lease_seconds: float) -> Iterator[tuple[str, str]]:
        """The table id and key of each job that is due. Unless it is finished within the
        lease, it becomes due again."""
        now = time.time()
        for key in map(keys.outbox, shards):
            for job in self._connection.run(_CLAIM, (key,), now=now, again=now + lease_seconds):
                table_id, _, job_key = job.decode().partition(":")
                yield table_id, job_key

    def postpone(self, table_id: str, key: str, seconds: float) -> None:
        outbox, due = keys.outbox(keys.shard_of(table_id)), time.time() + seconds
        self._connection.call("ZADD", outbox, "XX", "GT", due, keys.job(table_id, key))

    def keys_of(self, table_id: str) -> list[str]:
        """The key of each of a table's jobs."""
        prefix = keys.job(table_id, "")
        jobs = self._connection.call("ZRANGE", keys.outbox(keys.shard_of(table_id)), 0, -1)
        return [
            job.removeprefix(prefix) for job in map(bytes.decode, jobs) if job.startswith(prefix)
        ]

    def drop(self, table_id: str, key: str) -> None:
        """Forget a job of a table that no longer exists."""
        shard, job = keys.shard_of(table_id), keys.job(table_id, key)
        self._connection.call_all(("ZREM", of(shard), job) for of in (keys.outbox, keys.pending))

    def oldest_pending_seconds(self) -> float:
        """How long the oldest pending job, such as a payout, has waited. It is 0 with none."""
        first_added = min(self._lowest_scores(keys.pending, range(keys.SHARDS)).values())
        return max(0.0, time.time() - first_added)

    def _lowest_scores(self, key: Callable[[int], str], shards: Sequence[int]) -> dict[int, float]:
        firsts = self._connection.call_all(("ZRANGE", key(s), 0, 0, "WITHSCORES") for s in shards)
        scores = (float(first[1]) if first else math.inf for first in firsts)
        return dict(zip(shards, scores, strict=True))
