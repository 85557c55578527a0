"""Whether one machine's worker is alive, by the heartbeats that RQ records for each lane."""

from datetime import timedelta

import redis
from rq import SimpleWorker
from rq.serializers import JSONSerializer
from rq.utils import now

from theurgy.jobs.queues import ERRANDS, WEBHOOKS

_SILENCE = timedelta(seconds=30)


def unattended_queues(connection: redis.Redis, hostname: str) -> list[str]:
    attended = {
        queue
        for lane in SimpleWorker.all(connection, serializer=JSONSerializer)
        if lane.hostname == hostname and not lane.death_date
        if lane.last_heartbeat and now() - lane.last_heartbeat < _SILENCE
        for queue in lane.queue_names()
    }
    return [queue for queue in (ERRANDS, WEBHOOKS) if queue not in attended]
