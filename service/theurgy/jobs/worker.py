"""The worker process: a lane for each queue, the relay, and the sweep of expired tables."""

import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import redis

from theurgy.core.problems import Problem
from theurgy.jobs.queue_worker import Handler, run_lane
from theurgy.jobs.queues import Queues
from theurgy.jobs.relay import relay
from theurgy.store.outbox import Outbox

log = logging.getLogger(__name__)


def work(
    retention_days: int,
    expire: Callable[[float], None],
    outbox: Outbox,
    queues: Queues,
    queue_url: str,
    handlers: Mapping[str, Handler],
    stopping: threading.Event,
) -> None:
    """Returns once `stopping` is set and the jobs in hand are done."""
    duties = [
        *(partial(run_lane, queue_url, queue, handler) for queue, handler in handlers.items()),
        partial(_every, 0.2, partial(relay, outbox, queues)),
        partial(_every, 2, queues.note_worker_alive),
    ]
    if retention_days:
        duties.append(partial(_every, 3600, partial(expire, retention_days * 86_400)))

    def run(duty: Callable[[threading.Event], None]) -> None:
        try:
            duty(stopping)
        finally:
            stopping.set()  # Half a worker would look alive and do nothing.

    # A duty's exception is raised again here, so that a supervisor sees the process fail.
    with ThreadPoolExecutor(len(duties)) as threads:
        list(threads.map(run, duties))


def _every(seconds: float, chore: Callable[[], object], stopping: threading.Event) -> None:
    while not stopping.is_set():
        pause = seconds
        try:
            chore()
        except (Problem, redis.RedisError):
            pause = 1
        stopping.wait(pause)
