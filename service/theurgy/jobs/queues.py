"""The RQ queues. A job only names an errand: what is owed lives in the outbox, not here."""

import hashlib
import logging
import secrets

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from theurgy.store.connection import unavailable
from theurgy.tables.commit.unit_of_work import WEBHOOK

log = logging.getLogger(__name__)

ERRANDS = "theurgy-errands"
WEBHOOKS = "theurgy-webhooks"
"""Apart, so that no receiver can delay a payout."""

_WORKER_ALIVE = "theurgy:worker-alive"


class Queues:
    def __init__(self, connection: redis.Redis) -> None:
        self._connection = connection
        self._queues = {
            name: Queue(name, connection=connection, serializer=JSONSerializer)
            for name in (ERRANDS, WEBHOOKS)
        }

    def enqueue(self, table_id: str, key: str) -> None:
        """A failure is only logged, because the relay will find the errand in the outbox."""
        try:
            self._queues[WEBHOOKS if key.startswith(f"{WEBHOOK}:") else ERRANDS].enqueue_call(
                "errand",
                args=(table_id, key),
                job_id=f"{job_stem(table_id, key)}-{secrets.token_hex(4)}",
                description=f"{table_id} {key}",
                result_ttl=0,
                failure_ttl=3600,
            )
        except redis.RedisError as error:
            log.warning("Could not queue %s of table %s: %s", key, table_id, error)

    def waiting_stems(self) -> set[str]:
        ids = (job_id for queue in self._queues.values() for job_id in queue.get_job_ids())
        return {job_id.partition("-")[0] for job_id in ids}

    def depths(self) -> dict[str, int]:
        try:
            return {name: queue.count for name, queue in self._queues.items()}
        except redis.RedisError as error:
            raise unavailable(error) from error

    def note_worker_alive(self) -> None:
        self._connection.set(_WORKER_ALIVE, 1, ex=6)

    def worker_is_alive(self) -> bool:
        try:
            return bool(self._connection.exists(_WORKER_ALIVE))
        except redis.RedisError:
            return False


def job_stem(table_id: str, key: str) -> str:
    """What the ids of all the jobs for one errand begin with."""
    return hashlib.sha256(f"{table_id} {key}".encode()).hexdigest()[:24]
