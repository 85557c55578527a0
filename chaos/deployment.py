"""What the faults are aimed at: Redis, two API processes, two workers, and the network between."""

import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import redis

from chaos.mutants import REPLICA_WAIT, copy_service
from chaos.plan import Plan
from testbed.local_cluster import LocalCluster
from testbed.local_sentinel import LocalSentinel, Sentinel
from testbed.network import Link, Network
from testbed.processes import THEURGY, Api, Environment, P, Process, Redis, Stack, eventually
from testbed.small_disk import SmallDisk
from theurgy_client.relay import TcpRelay


class Worker(Process):
    def __init__(self, queue: Redis, log: Path, environment: Environment) -> None:
        super().__init__([*THEURGY, "worker"], log, environment)
        self._queue = queue

    def is_ready(self) -> bool:
        """Once RQ lists it."""
        with suppress(redis.RedisError), self._queue.client() as queue:
            pids = [queue.hget(worker, "pid") for worker in queue.smembers("rq:workers")]
            return self.popen is not None and str(self.popen.pid).encode() in pids
        return False


class Deployment:
    """With Sentinel or a cluster, the single server holds only the queue.

    Each API process and worker reaches that server through a link of its own, and then the proxy.
    """

    def __init__(self, cleanup: ExitStack, folder: Path, plan: Plan) -> None:
        self._cleanup, self._folder, self._plan = cleanup, folder, plan
        self.disks: dict[Process, SmallDisk] = {}
        network = cleanup.enter_context(closing(Network()))
        disk = self._new_disk()
        self._stack = stack = cleanup.enter_context(closing(Stack(folder, *_options_for(disk))))
        self.server: Redis = stack.redis
        if disk:
            self.disks[self.server] = disk
        self.server_proxy = cleanup.enter_context(TcpRelay(self.server.port))
        self.replicated: LocalSentinel | LocalCluster | None = None
        if plan.store != "redis":
            set_up = LocalSentinel if plan.store == "sentinel" else LocalCluster
            self.replicated = set_up(folder, self._add_node, network)
        self.store_url: str = (self.replicated or self.server).url
        del stack.settings["THEURGY_RATE_LIMIT"]
        stack.settings |= {
            "PYTHONPATH": copy_service(folder, plan.without),
            "THEURGY_WEBHOOK_NETWORKS": "127.0.0.1",
            "THEURGY_LOG_LEVEL": "warning",
        }
        if plan.without == REPLICA_WAIT:
            stack.settings["THEURGY_WAIT_REPLICAS"] = 0
        self.links: dict[Process, Link] = {}
        self.apis = [self._add(network, partial(Api, folder)) for _ in range(2)]
        logs = [folder / f"worker-{number}.log" for number in range(2)]
        self.workers = [self._add(network, partial(Worker, self.server, log)) for log in logs]
        self.api_proxies = [cleanup.enter_context(TcpRelay(api.port)) for api in self.apis]
        for process in (*self.apis, *self.workers):
            process.wait_until_ready()
        self.processes: list[Process] = stack.processes

    def keep_data(self) -> None:
        """Copies each server's files beside its log, since its disk ends with the run."""
        for server, disk in self.disks.items():
            server.pause()
            shutil.copytree(disk.path, server.log.parent, dirs_exist_ok=True)

    def _add(self, network: Network, new_process: Callable[[Environment], P]) -> P:
        link = network.link(self.server_proxy.port)
        url = f"redis://127.0.0.1:{link.port}"
        store_url = self.store_url if self.replicated else url
        process = new_process(self._stack.environment(REDIS_URL=store_url, THEURGY_QUEUE_URL=url))
        self.links[process] = link
        return self._stack.add(process, wait=False)

    def _add_node(self, node: Redis) -> Redis:
        if isinstance(node, Sentinel):
            return self._stack.add(node)
        if disk := self._new_disk():
            self.disks[node] = disk
        node.command = [*node.command, *_options_for(disk)]
        return self._stack.add(node)

    def _new_disk(self) -> SmallDisk | None:
        """With room for all that a run of this length writes."""
        if not self._plan.fills_disks:
            return None
        (place := self._folder / f"disk-{len(self.disks)}").mkdir()
        return self._cleanup.enter_context(closing(SmallDisk(place, 64 + self._plan.faults // 4)))


def _options_for(disk: SmallDisk | None) -> list[object]:
    """The append-only file is rewritten early, so that faults also meet its rewrites."""
    return ["--auto-aof-rewrite-min-size", "2mb", *(("--dir", disk.path) if disk else ())]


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
