"""Whether one machine's worker is alive, by the heartbeats that RQ records."""

from datetime import UTC, datetime, timedelta

import redis
from rq import SimpleWorker

from theurgy.jobs.queues import QUEUES


def queues_without_worker(connection: redis.Redis, hostname: str) -> list[str]:
    cutoff = datetime.now(UTC) - timedelta(seconds=30)
    served = {
        queue
        for worker in SimpleWorker.all(connection)
        if worker.hostname == hostname and worker.last_heartbeat and worker.last_heartbeat > cutoff
        for queue in worker.queue_names()
    }
    return [queue for queue in QUEUES if queue not in served]
