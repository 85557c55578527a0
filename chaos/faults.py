"""The faults. Each is over, and its target back, before it returns."""

import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from chaos.deployment import Deployment, has_ended, restart_until_ready
from chaos.in_flight import ActionsInFlight
from testbed.local_cluster import LocalCluster, redis_call
from testbed.network import CutKind, Link
from testbed.processes import Process
from testbed.small_disk import SmallDisk
from theurgy.store import keys
from theurgy_client.relay import TcpRelay

_STRIKE_SECONDS = 3
_FILL_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 3.0
"""Longer than the service waits for Redis, and than the relay waits for a worker."""

_CUTS: dict[str, CutKind] = {"with resets": "reset", "silently": "delay", "for good": "discard"}


class Fault(NamedTuple):
    target: str
    kind: str
    subject: object
    """Two faults never have the same one at the same time."""
    inject: Callable[[Random], bool | None]
    """Gives `False` if it found nothing to act on, and then it is not counted."""


def faults_of(deployment: Deployment, actions: ActionsInFlight) -> list[Fault]:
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
    for process, link in deployment.links.items():
        target = "API" if process in deployment.apis else "worker"
        if deployment.cluster and target == "API":
            continue  # It may have no connection to the queue. It is cut from the nodes instead.
        for how, cut in _CUTS.items():
            found.append(Fault(target, f"cut from {server} {how}", link, partial(_cut, link, cut)))
    if disk := deployment.disks.get(deployment.server):
        fill = partial(_fill_disk, deployment.server, disk)
        found.append(Fault(server, "full disk", deployment.server, fill))
    if deployment.cluster:
        found += _cluster_faults(deployment.cluster, deployment.disks, actions)
    return found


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


def _cut(link: Link, kind: CutKind, rng: Random) -> bool:
    with link.cut(kind) as cut:
        time.sleep(rng.uniform(0.2, _LONGEST_PAUSE_SECONDS))
    return cut.connections > 0


def _fill_disk(server: Process, disk: SmallDisk, rng: Random) -> bool:
    """Redis exits when a write fails. It is then restarted on the full disk, before that clears."""
    _require_alive(server)
    disk.fill()
    try:
        server.popen.wait(_FILL_SECONDS)
        server.start(wait=False)
        time.sleep(rng.uniform(0.2, 1))
    except subprocess.TimeoutExpired:
        return False
    finally:
        disk.free()
        restart_until_ready(server)
    return True


def _cluster_faults(
    cluster: LocalCluster, disks: Mapping[Process, SmallDisk], actions: ActionsInFlight
) -> Iterator[Fault]:
    """One node at a time: no set-up outlives the loss of a primary together with its replica."""

    def key_in_play() -> str:
        return keys.TableKeys(actions.latest_table_id()).head

    def on_any_node(fault: Callable[[Process, Random], None], rng: Random) -> None:
        fault(rng.choice(cluster.nodes), rng)
        cluster.settle()

    def drop(rng: Random) -> None:
        for node in cluster.nodes:
            redis_call(node, "CLIENT", "KILL", "TYPE", "normal")
            redis_call(node, "CLIENT", "KILL", "TYPE", "pubsub")

    def fail_over(by_pausing: bool, rng: Random) -> None:
        with cluster.failed_over(key_in_play(), by_pausing=by_pausing):
            pass

    def partition(kind: CutKind, rng: Random) -> None:
        with cluster.partitioned(key_in_play(), kind):
            time.sleep(rng.uniform(0, _LONGEST_PAUSE_SECONDS))

    def cut_clients(kind: CutKind, rng: Random) -> bool:
        link, _ = cluster.links[cluster.primary_of(key_in_play())]
        return _cut(link, kind, rng)

    def fill_disk(rng: Random) -> bool:
        primary = cluster.primary_of(key_in_play())
        has_struck = _fill_disk(primary, disks[primary], rng)
        cluster.settle()
        return has_struck

    def migrate(rng: Random) -> None:
        with cluster.migrating(key_in_play()) as move:
            move(1)
            time.sleep(rng.uniform(0, 1))

    for kind, fault in _PROCESS_FAULTS.items():
        yield Fault("cluster", kind, cluster, partial(on_any_node, fault))
    yield Fault("cluster", "drop connections", cluster, drop)
    yield Fault("cluster", "failover by kill -9", cluster, partial(fail_over, False))
    yield Fault("cluster", "failover by pause", cluster, partial(fail_over, True))
    yield Fault("cluster", "slot migration", cluster, migrate)
    for how, cut in _CUTS.items():
        yield Fault("cluster", f"cut from clients {how}", cluster, partial(cut_clients, cut))
        # Nodes would take half of their long timeout to replace a discarded connection.
        if cut != "discard":
            yield Fault("cluster", f"primary cut off {how}", cluster, partial(partition, cut))
    if disks:
        yield Fault("cluster", "full disk", cluster, fill_disk)
