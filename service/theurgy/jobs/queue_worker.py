"""An RQ worker on one queue, which is the only way that RQ's dequeue is atomic."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

import redis
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty
from rq.utils import now

from theurgy.core.problems import Problem
from theurgy.store.connection import connect

log = logging.getLogger(__name__)

Handler = Callable[[str, str], None]
"""Runs an errand, by table id and key."""

_DEQUEUE_SECONDS = 1
_HEARTBEAT = timedelta(seconds=10)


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

        @property
        def connection_timeout(self) -> int:
            """RQ raises the client's timeout to this, by default to over ten seconds."""
            return _DEQUEUE_SECONDS + 1

        def _install_signal_handlers(self) -> None:
            """Signals go to the main thread, which sets `stopping`."""

        def subscribe(self) -> None:
            """RQ's command channel is not used, and its thread does not survive an outage."""

        def dequeue_job_and_maintain_ttl(
            self, timeout: int | None, max_idle_time: int | None = None
        ) -> tuple[Job, Queue] | None:
            """RQ's own retries a lost connection for ever, and would not notice `stopping`."""
            try:
                while not stopping.is_set():
                    if taken := self._next_job():
                        return taken
            except redis.RedisError as error:
                _report(error)
            return None

        def _next_job(self) -> tuple[Job, Queue] | None:
            if not self.last_heartbeat or now() - self.last_heartbeat > _HEARTBEAT:
                self.heartbeat()
            if self.should_run_maintenance_tasks:
                self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            try:
                return Queue.dequeue_any(
                    self.queues,
                    _DEQUEUE_SECONDS,
                    connection=self.connection,
                    job_class=ErrandJob,
                    serializer=JSONSerializer,
                    death_penalty_class=_NoTimeLimit,
                )
            except DequeueTimeout:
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
            _report(error)
        stopping.wait(0.5)


def _report(error: redis.RedisError) -> None:
    log.warning("The queue is unavailable: %s: %s", type(error).__name__, error)
