"""Prints the seconds that one RQ worker takes to drain a queue of empty jobs.

Usage: python -m bench.empty_jobs REDIS_URL COUNT
"""

import sys
import time

import redis
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer


def nothing() -> None:
    pass


def drain(url: str, count: int) -> float:
    connection = redis.Redis.from_url(url)
    queue = Queue("bench-empty", connection=connection, serializer=JSONSerializer)
    queue.enqueue_many([Queue.prepare_data("bench.empty_jobs.nothing", result_ttl=0)] * count)
    # SimpleWorker does not fork for each job, and so is RQ's fastest.
    worker = SimpleWorker([queue], connection=connection, serializer=JSONSerializer)
    start = time.perf_counter()
    worker.work(burst=True, logging_level="WARNING")
    seconds = time.perf_counter() - start
    if queue.count or queue.failed_job_registry.count:
        sys.exit("Some of the empty jobs did not run.")
    return seconds


if __name__ == "__main__":
    print(drain(sys.argv[1], int(sys.argv[2])))
