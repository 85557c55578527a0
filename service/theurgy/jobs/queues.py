"""The RQ queues. An RQ job only names a scheduled job, whose record is in the outbox."""

import hashlib
import logging
import secrets

import redis
from rq import Queue
from rq.serializers import JSONSerializer

from theurgy.store.redis.connection import unavailable
from theurgy.tables.commit.scheduling import WEBHOOK

log = logging.getLogger(__name__)

QUEUES = GAME_QUEUE, WEBHOOK_QUEUE = "theurgy-errands", "theurgy-webhooks"
"""Payouts and deadlines have their own queue, so that no webhook can delay them."""

_HEARTBEAT_KEY = "theurgy:worker-alive"


class Queues:
    def __init__(self, connection: redis.Redis) -> None:
        self._connection = connection
        self._queues = {name: Queue(name, connection, serializer=JSONSerializer) for name in QUEUES}

    def enqueue(self, table_id: str, key: str) -> None:
        """A failure is only logged, because the relay will find the job in the outbox."""
        queue = self._queues[WEBHOOK_QUEUE if key.startswith(f"{WEBHOOK}:") else GAME_QUEUE]
        try:
            queue.enqueue_call(
                "errand",  # RQ requires a function name. Workers ignore it.
                args=(table_id, key),
                job_id=f"{id_prefix(table_id, key)}-{secrets.token_hex(4)}",
                description=f"{table_id} {key}",
                timeout=-1,  # Every wait inside a job has a timeout of its own.
                result_ttl=0,
                failure_ttl=3600,
            )
        except redis.RedisError as error:
            log.warning("Could not queue %s of table %s: %s", key, table_id, error)

    def waiting_id_prefixes(self) -> set[str]:
        ids = (job_id for queue in self._queues.values() for job_id in queue.get_job_ids())
        return {job_id.partition("-")[0] for job_id in ids}

    def depths(self) -> dict[str, int]:
        try:
            return {name: queue.count for name, queue in self._queues.items()}
        except redis.RedisError as error:
            raise unavailable(error) from error

    def record_heartbeat(self) -> None:
        self._connection.set(_HEARTBEAT_KEY, 1, ex=10)

    def worker_is_alive(self) -> bool:
        try:
            return bool(self._connection.exists(_HEARTBEAT_KEY))
        except redis.RedisError:
            return False


def id_prefix(table_id: str, key: str) -> str:
    """What the ids of all the RQ jobs for one scheduled job begin with."""
    return hashlib.sha256(f"{table_id} {key}".encode()).hexdigest()[:24]
