"""What the faults are aimed at: Redis, two API processes, two workers, and the proxies between."""

import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import redis

from testbed.local_cluster import LocalCluster
from testbed.processes import THEURGY, Api, Process, Redis, Stack, eventually
from theurgy_client.relay import TcpRelay


class Worker(Process):
    def __init__(self, stack: Stack, number: int) -> None:
        log = stack.folder / f"worker-{number}.log"
        super().__init__([*THEURGY, "worker"], log, stack.environment())
        self._queue: Redis = stack.redis

    def is_ready(self) -> bool:
        """Once RQ lists it."""
        with suppress(redis.RedisError), self._queue.client() as queue:
            pids = [queue.hget(worker, "pid") for worker in queue.smembers("rq:workers")]
            return self.popen is not None and str(self.popen.pid).encode() in pids
        return False


class Deployment:
    """With a cluster, the single server holds only the queue."""

    def __init__(self, cleanup: ExitStack, folder: Path, service: Path, *, clustered: bool) -> None:
        stack = cleanup.enter_context(closing(Stack(folder)))
        self.server: Redis = stack.redis
        self.server_proxy = cleanup.enter_context(TcpRelay(self.server.port))
        through_proxy = f"redis://127.0.0.1:{self.server_proxy.port}"
        self.cluster = LocalCluster(folder, stack.add) if clustered else None
        self.store_url: str = self.cluster.url if self.cluster else self.server.url
        del stack.settings["THEURGY_RATE_LIMIT"]
        stack.settings |= {
            "PYTHONPATH": service,
            "REDIS_URL": self.store_url if clustered else through_proxy,
            "THEURGY_QUEUE_URL": through_proxy,
            "THEURGY_WAIT_REPLICAS": int(clustered),
            "THEURGY_LOG_LEVEL": "warning",
        }
        self.apis: list[Api] = [stack.api(wait=False) for _ in range(2)]
        self.workers: list[Process] = [stack.add(Worker(stack, n), wait=False) for n in range(2)]
        self.api_proxies = [cleanup.enter_context(TcpRelay(api.port)) for api in self.apis]
        for process in (*self.apis, *self.workers):
            process.wait_until_ready()
        self.processes: list[Process] = stack.processes


def restart_until_ready(process: Process) -> None:
    """As a supervisor would: the API and the worker refuse to start while Redis is away."""

    def is_up() -> bool:
        if has_ended(process):
            time.sleep(0.1)
            process.start(wait=False)
        return bool(process.is_ready())

    eventually(is_up, 180, 0.1)


def has_ended(process: Process) -> bool:
    return process.popen is None or process.popen.poll() is not None
