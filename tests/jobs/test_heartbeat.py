"""Which queues have a live worker on one machine."""

import socket

from rq import SimpleWorker

from theurgy.jobs.heartbeat import queues_without_worker
from theurgy.jobs.queues import GAME_QUEUE, QUEUES, WEBHOOK_QUEUE


def test_a_worker_counts_only_on_its_own_machine_and_while_its_heartbeat_is_recent(stack):
    here = socket.gethostname()
    with stack.redis.client() as redis:
        worker = SimpleWorker(GAME_QUEUE, connection=redis)
        worker.register_birth()
        assert queues_without_worker(redis, here) == [WEBHOOK_QUEUE]
        assert queues_without_worker(redis, f"not-{here}") == list(QUEUES)

        redis.hset(worker.key, "last_heartbeat", "2020-01-01T00:00:00.000000Z")
        assert queues_without_worker(redis, here) == list(QUEUES)
