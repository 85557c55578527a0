"""The faults, and the dealing of them. Each is over, and its target back, before it returns."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from chaos.local_cluster import LocalCluster, tell
from chaos.proxy import Proxy
from chaos.rig import Rig, has_ended, revive
from tests.support.processes import Process
from theurgy.store import keys

_AT_ONCE = 2
_GAP_SECONDS = 1.0
_TRAP_SECONDS = 3
_TRIES = 20
_LONGEST_PAUSE_SECONDS = 3.0
"""Longer than the service waits for Redis, and than the relay waits for a worker."""


class Fault(NamedTuple):
    target: str
    kind: str
    victim: object
    """Two faults never have the same one at the same time."""
    inflict: Callable[[Random], bool | None]
    """Gives `False` if it found nothing to harm, and then it is not counted."""


def faults_of(rig: Rig) -> list[Fault]:
    server = "queue" if rig.cluster else "Redis"
    processes = [(server, rig.server), *(("API", api) for api in rig.apis)]
    processes += [("worker", worker) for worker in rig.workers]
    found = [
        Fault(target, kind, process, partial(harm, process))
        for target, process in processes
        for kind, harm in _HARMS.items()
    ]
    # A table's channel is named in each write to it, and when it is subscribed to.
    to_server = b"rq:" if rig.cluster else keys.channel("").encode()
    links = [(server, rig.server_link, to_server)]
    links += [("API", link, b"/actions/") for link in rig.api_links]
    for target, link, marker in links:
        found.append(Fault(target, "drop connections", link, partial(_drop, link)))
        found.append(Fault(target, "lose a reply", link, partial(_lose_reply, link, marker)))
    return [*found, *(_cluster_faults(rig.cluster) if rig.cluster else ())]


def deal(
    faults: Sequence[Fault], count: int, rng: Random, is_futile: Callable[[], bool]
) -> Counter[tuple[str, str]]:
    """Inflicts each kind as often, in shuffled order, two at a time. Gives how many of each."""
    kinds: dict[tuple[str, str], list[Fault]] = {}
    for fault in faults:
        kinds.setdefault((fault.target, fault.kind), []).append(fault)
    deck = [rng.choice(alike) for alike in islice(cycle(kinds.values()), count)]
    rng.shuffle(deck)
    locks = {fault.victim: threading.Lock() for fault in faults}

    def inflict(fault: Fault, own: Random) -> tuple[str, str] | None:
        with locks[fault.victim]:
            for _ in range(_TRIES):
                if is_futile():
                    break
                time.sleep(own.uniform(0, _GAP_SECONDS))
                if fault.inflict(own) is not False:
                    return fault.target, fault.kind
        return None

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return Counter(filter(None, pool.map(inflict, deck, [Random(rng.random()) for _ in deck])))


def _kill(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.kill()
    revive(process)


def _pause(process: Process, rng: Random) -> None:
    _require_alive(process)
    process.pause()
    time.sleep(rng.uniform(0.2, _LONGEST_PAUSE_SECONDS))
    process.resume()


def _restart(process: Process, rng: Random) -> None:
    _require_alive(process)
    if code := process.stop():
        raise ChildProcessError(f"SIGTERM gave exit code {code}: see {process.log}")
    revive(process)


_HARMS = {"kill -9": _kill, "pause": _pause, "restart": _restart}


def _require_alive(process: Process) -> None:
    if has_ended(process):
        raise ChildProcessError(f"A process ended by itself: see {process.log}")


def _drop(link: Proxy, rng: Random) -> None:
    link.drop_connections()


def _lose_reply(link: Proxy, marker: bytes, rng: Random) -> bool:
    return link.trap("lose reply", marker).sprung.wait(_TRAP_SECONDS)


def _cluster_faults(cluster: LocalCluster) -> Iterator[Fault]:
    """One node at a time: no set-up outlives the loss of a primary together with its replica."""

    def any_key(rng: Random) -> str:
        """Of a shard that has tables."""
        found = [key for node in cluster.nodes for key in tell(node, "KEYS", "theurgy:*:tables")]
        return str(rng.choice(sorted(found)).decode())

    def harm_node(harm: Callable[[Process, Random], None], rng: Random) -> None:
        harm(rng.choice(cluster.nodes), rng)
        cluster.settle()

    def drop(rng: Random) -> None:
        for node in cluster.nodes:
            tell(node, "CLIENT", "KILL", "TYPE", "normal")
            tell(node, "CLIENT", "KILL", "TYPE", "pubsub")

    def fail_over(by_pausing: bool, rng: Random) -> None:
        with cluster.failed_over(any_key(rng), by_pausing=by_pausing):
            pass

    def migrate(rng: Random) -> None:
        with cluster.migrating(any_key(rng)) as move:
            move(1)
            time.sleep(rng.uniform(0, 1))

    for kind, harm in _HARMS.items():
        yield Fault("cluster", kind, cluster, partial(harm_node, harm))
    yield Fault("cluster", "drop connections", cluster, drop)
    yield Fault("cluster", "failover by kill -9", cluster, partial(fail_over, False))
    yield Fault("cluster", "failover by pause", cluster, partial(fail_over, True))
    yield Fault("cluster", "slot migration", cluster, migrate)
