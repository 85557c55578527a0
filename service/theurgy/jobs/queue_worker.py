"""Runs an RQ worker on a thread, and on one queue: only then is RQ's dequeue atomic."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import redis
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from theurgy.core.problems import Problem
from theurgy.store.redis.connection import connect

log = logging.getLogger(__name__)

Handler = Callable[[str, str], None]
"""Runs a scheduled job, given its table's id and its key."""


class ThreadWorker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty  # The default uses SIGALRM, so needs the main thread.
    connection_timeout = 2  # The default waits over 10 s for a hung Redis.


def run_queue_worker(url: str, queue: str, handler: Handler, stopping: threading.Event) -> None:
    """Run jobs until `stopping` is set, with a newly registered worker after each failure."""

    class HandlerJob(Job):
        """Runs only the handler. RQ's own calls any function, callback or URL that a job names."""

        success_callback = failure_callback = None

        def perform(self) -> None:
            try:
                handler(*self.args)
            except Problem as problem:
                log.warning("Job %s will be retried: %s", self.description, problem.code)

        def send_webhooks(self, *_: object, **__: object) -> None:
            pass

    while not stopping.is_set():
        try:
            with connect(url) as client:
                worker = ThreadWorker(
                    queue,
                    connection=client,
                    serializer=JSONSerializer,
                    job_class=HandlerJob,
                    worker_ttl=20,
                    maintenance_interval=600,
                )
                _work(worker, stopping)
        except redis.RedisError as error:
            log.warning("The queue is unavailable: %s: %s", type(error).__name__, error)
        except Exception:
            log.exception("The worker on %s failed, and is being started again.", queue)
        stopping.wait(0.5)


def _work(worker: SimpleWorker, stopping: threading.Event) -> None:
    """`worker.work()` needs the main thread, and cannot be stopped while it waits to reconnect."""
    worker.log.setLevel(logging.WARNING)
    worker.register_birth()  # type: ignore[no-untyped-call]
    try:
        heartbeat_due = 0.0
        while not stopping.is_set():
            if time.monotonic() > heartbeat_due:
                worker.heartbeat()
                heartbeat_due = time.monotonic() + 15
            if worker.should_run_maintenance_tasks:
                worker.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            with suppress(DequeueTimeout):
                if dequeued := Queue.dequeue_any(
                    worker.queues, 1, worker.connection, worker.job_class, JSONSerializer
                ):
                    worker.execute_job(*dequeued)
    finally:
        worker.register_death()  # type: ignore[no-untyped-call]
