"""The worker process: a thread for each queue, and one for each periodic task."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor

import redis

from theurgy.core.problems import Problem
from theurgy.jobs.queue_worker import Handler, run_queue_worker

PeriodicTasks = dict[Callable[[], object], float]
"""Each task, and the seconds between its runs."""


def run_worker(
    url: str, handlers: Mapping[str, Handler], periodic: PeriodicTasks, stopping: threading.Event
) -> None:
    """Returns once `stopping` is set and running jobs end. Raises what crashed any thread."""
    with ThreadPoolExecutor(len(handlers) + len(periodic)) as pool:
        futures = [pool.submit(run_queue_worker, url, *each, stopping) for each in handlers.items()]
        futures += [pool.submit(_repeat, *each, stopping) for each in periodic.items()]
        for future in futures:
            # A process that had lost a thread would still pass its health checks.
            future.add_done_callback(lambda _: stopping.set())
    for future in futures:
        future.result()


def _repeat(task: Callable[[], object], seconds: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            task()
            stopping.wait(seconds)
        except (Problem, redis.RedisError):
            stopping.wait(1)
