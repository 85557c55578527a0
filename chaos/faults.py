"""The faults, and their random schedule. Each is over, and its target back, before it returns."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from chaos.deployment import Deployment, has_ended, restart_until_ready
from testbed.local_cluster import LocalCluster, redis_call
from testbed.processes import Process
from theurgy.store import keys
from theurgy_client.relay import TcpRelay

_AT_ONCE = 2
_GAP_SECONDS = 1.0
_STRIKE_SECONDS = 3
_TRIES = 20
_LONGEST_PAUSE_SECONDS = 3.0
"""Longer than the service waits for Redis, and than the relay waits for a worker."""


class Fault(NamedTuple):
    target: str
    kind: str
    subject: object
    """Two faults never have the same one at the same time."""
    inject: Callable[[Random], bool | None]
    """Gives `False` if it found nothing to act on, and then it is not counted."""


def faults_of(deployment: Deployment) -> list[Fault]:
    server = "queue" if deployment.cluster else "Redis"
    processes = [(server, deployment.server), *(("API", api) for api in deployment.apis)]
    processes += [("worker", worker) for worker in deployment.workers]
    found = [
        Fault(target, kind, process, partial(fault, process))
        for target, process in processes
        for kind, fault in _PROCESS_FAULTS.items()
    ]
    # A table's channel is named in each write to it, and when it is subscribed to.
    to_server = b"rq:" if deployment.cluster else keys.channel("").encode()
    proxies = [(server, deployment.server_proxy, to_server)]
    proxies += [("API", proxy, b"/actions/") for proxy in deployment.api_proxies]
    for target, proxy, marker in proxies:
        found.append(Fault(target, "drop connections", proxy, partial(_drop, proxy)))
        found.append(Fault(target, "lose a reply", proxy, partial(_lose_reply, proxy, marker)))
    return [*found, *(_cluster_faults(deployment.cluster) if deployment.cluster else ())]


def inject_faults(
    faults: Sequence[Fault], count: int, rng: Random, should_stop: Callable[[], bool]
) -> Counter[tuple[str, str]]:
    """Injects each kind as often, in shuffled order, two at a time. Gives how many of each."""
    kinds: dict[tuple[str, str], list[Fault]] = {}
    for fault in faults:
        kinds.setdefault((fault.target, fault.kind), []).append(fault)
    schedule = [rng.choice(alike) for alike in islice(cycle(kinds.values()), count)]
    rng.shuffle(schedule)
    locks = {fault.subject: threading.Lock() for fault in faults}

    def inject(fault: Fault, own: Random) -> tuple[str, str] | None:
        with locks[fault.subject]:
            for _ in range(_TRIES):
                if should_stop():
                    break
                time.sleep(own.uniform(0, _GAP_SECONDS))
                if fault.inject(own) is not False:
                    return fault.target, fault.kind
        return None

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return Counter(
            filter(None, pool.map(inject, schedule, [Random(rng.random()) for _ in schedule]))
        )


def _kill(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.kill()
    restart_until_ready(process)


def _pause(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.pause()
    time.sleep(rng.uniform(0.2, _LONGEST_PAUSE_SECONDS))
    process.resume()


def _restart(process: Process, rng: Random) -> None:
    _require_alive(process)
    if code := process.stop():
        raise ChildProcessError(f"SIGTERM gave exit code {code}: see {process.log}")
    restart_until_ready(process)


_PROCESS_FAULTS = {"kill -9": _kill, "pause": _pause, "restart": _restart}


def _require_alive(process: Process) -> None:
    if has_ended(process):
        raise ChildProcessError(f"A process ended by itself: see {process.log}")


def _drop(proxy: TcpRelay, rng: Random) -> None:
    proxy.drop_connections()


def _lose_reply(proxy: TcpRelay, marker: bytes, rng: Random) -> bool:
    return proxy.lose_answer(marker).triggered.wait(_STRIKE_SECONDS)


def _cluster_faults(cluster: LocalCluster) -> Iterator[Fault]:
    """One node at a time: no set-up outlives the loss of a primary together with its replica."""

    def any_key(rng: Random) -> str:
        """Of a shard that has tables."""
        found = [
            key for node in cluster.nodes for key in redis_call(node, "KEYS", "theurgy:*:tables")
        ]
        return str(rng.choice(sorted(found)).decode())

    def on_any_node(fault: Callable[[Process, Random], None], rng: Random) -> None:
        fault(rng.choice(cluster.nodes), rng)
        cluster.settle()

    def drop(rng: Random) -> None:
        for node in cluster.nodes:
            redis_call(node, "CLIENT", "KILL", "TYPE", "normal")
            redis_call(node, "CLIENT", "KILL", "TYPE", "pubsub")

    def fail_over(by_pausing: bool, rng: Random) -> None:
        with cluster.failed_over(any_key(rng), by_pausing=by_pausing):
            pass

    def migrate(rng: Random) -> None:
        with cluster.migrating(any_key(rng)) as move:
            move(1)
            time.sleep(rng.uniform(0, 1))

    for kind, fault in _PROCESS_FAULTS.items():
        yield Fault("cluster", kind, cluster, partial(on_any_node, fault))
    yield Fault("cluster", "drop connections", cluster, drop)
    yield Fault("cluster", "failover by kill -9", cluster, partial(fail_over, False))
    yield Fault("cluster", "failover by pause", cluster, partial(fail_over, True))
    yield Fault("cluster", "slot migration", cluster, migrate)
