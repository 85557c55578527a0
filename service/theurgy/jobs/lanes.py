"""An RQ worker on one queue, which is the only way that RQ's dequeue is atomic."""

import logging
import threading
from collections.abc import Callable

import redis
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty

from theurgy.problems import Problem
from theurgy.store.connection import connect

log = logging.getLogger(__name__)

Handler = Callable[[str, str], None]
"""Runs an errand, by table id and key."""


class _NoTimeLimit(BaseDeathPenalty):
    """RQ's own needs the main thread. Every wait inside a job has a timeout already."""

    def setup_death_penalty(self) -> None:
        pass

    def cancel_death_penalty(self) -> None:
        pass


def run_lane(queue_url: str, queue: str, handler: Handler, stopping: threading.Event) -> None:
    """Run jobs until `stopping` is set and the one in hand is done, outliving any Redis outage."""

    class ErrandJob(Job):
        def _execute(self) -> None:
            """RQ would import whatever function the job names. Ours only ever run the handler."""
            try:
                handler(*self.args)
            except Problem as problem:
                log.warning("Errand %s is put off: %s", self.description, problem.code)

    class Lane(SimpleWorker):
        death_penalty_class = _NoTimeLimit
        max_connection_wait_time = 1.0

        def _install_signal_handlers(self) -> None:
            """Signals go to the main thread, which sets `stopping`."""

        def subscribe(self) -> None:
            """RQ's command channel is not used, and its thread does not survive an outage."""

        def dequeue_job_and_maintain_ttl(
            self, timeout: int | None, max_idle_time: int | None = None
        ) -> tuple[Job, Queue] | None:
            while not stopping.is_set():
                if taken := super().dequeue_job_and_maintain_ttl(1, max_idle_time=1):
                    return taken
            return None

    while not stopping.is_set():
        try:
            with connect(queue_url) as connection:
                Lane(
                    queue,
                    connection=connection,
                    serializer=JSONSerializer,
                    job_class=ErrandJob,
                    worker_ttl=20,
                    maintenance_interval=60,
                ).work(logging_level="WARNING")
        except redis.RedisError as error:
            log.warning("The queue is unavailable: %s: %s", type(error).__name__, error)
        stopping.wait(0.5)
