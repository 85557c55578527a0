"""The faults of Sentinel and of a cluster. Each set-up has one at a time, and then recovers."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from random import Random

from chaos.deployment import Deployment
from chaos.faults import CUTS, LONGEST_PAUSE_SECONDS, PROCESS_FAULTS, Fault, cut_link, fill_disk
from chaos.in_flight import ActionsInFlight
from testbed.local_cluster import LocalCluster, redis_call
from testbed.local_sentinel import LocalSentinel
from testbed.network import CutKind, Link
from testbed.processes import Process, Redis
from testbed.small_disk import SmallDisk
from theurgy.store import keys

_Faults = Iterator[tuple[str, Callable[[Random], bool | None]]]

_LOSSES = {"by kill -9": False, "by pause": True}
# Servers would take half of their long timeout to replace a discarded connection.
_PARTITIONS = {how: cut for how, cut in CUTS.items() if cut != "discard"}


def replicated_faults(deployment: Deployment, actions: ActionsInFlight) -> list[Fault]:
    match store := deployment.replicated:
        case LocalSentinel():
            target, faults = "Sentinel", _sentinel_faults(store, deployment.disks)
        case LocalCluster():
            target, faults = "cluster", _cluster_faults(store, deployment.disks, actions)
        case None:
            return []
    return [Fault(target, kind, store, inject) for kind, inject in faults]


def _sentinel_faults(store: LocalSentinel, disks: Mapping[Process, SmallDisk]) -> _Faults:
    def fail_over(rng: Random) -> None:
        store.fail_over(rng.choice(store.sentinels))
        store.settle()

    def lose_primary(by_pausing: bool) -> AbstractContextManager[object]:
        return store.lost(store.primary(), by_pausing=by_pausing)

    def lose_replica(by_pausing: bool, rng: Random) -> None:
        _for_a_while(partial(store.lost, rng.choice(store.replicas()), by_pausing=by_pausing), rng)

    yield from _node_faults(store, store.primary, store.links.__getitem__, disks)
    for kind, fault in PROCESS_FAULTS.items():
        yield f"{kind} of a sentinel", partial(_on_any, store, store.sentinels, fault)
    yield "planned failover", fail_over
    for how, by_pausing in _LOSSES.items():
        yield f"failover {how}", partial(_for_a_while, partial(lose_primary, by_pausing))
        yield f"replica lost {how}", partial(lose_replica, by_pausing)
    for how, cut in _PARTITIONS.items():
        alone = partial(store.partitioned, cut)
        yield f"primary cut off {how}", partial(_for_a_while, alone)
        together = partial(alone, keeps_a_sentinel=True)
        yield f"primary and a sentinel cut off {how}", partial(_for_a_while, together)


def _cluster_faults(
    store: LocalCluster, disks: Mapping[Process, SmallDisk], actions: ActionsInFlight
) -> _Faults:
    def key_in_play() -> str:
        return keys.TableKeys(actions.latest_table_id()).head

    def in_play(fault: Callable[..., AbstractContextManager[object]], rng: Random) -> None:
        _for_a_while(partial(fault, key_in_play()), rng)

    def migrate(rng: Random) -> None:
        with store.migrating(key_in_play()) as move:
            move(1)
            time.sleep(rng.uniform(0, 1))

    yield from _node_faults(
        store, lambda: store.primary_of(key_in_play()), lambda node: store.links[node][0], disks
    )
    yield "slot migration", migrate
    yield "planned failover", lambda _: store.fail_over(key_in_play())
    for how, by_pausing in _LOSSES.items():
        for kind, fault in (("failover", store.failed_over), ("replica lost", store.replica_lost)):
            yield f"{kind} {how}", partial(in_play, partial(fault, by_pausing=by_pausing))
    for how, cut in _PARTITIONS.items():
        yield f"primary cut off {how}", partial(in_play, partial(store.partitioned, kind=cut))


def _node_faults(
    store: LocalSentinel | LocalCluster,
    primary: Callable[[], Redis],
    link_to: Callable[[Redis], Link],
    disks: Mapping[Process, SmallDisk],
) -> _Faults:
    """Those that are over too soon to cause a failover."""

    def drop(rng: Random) -> None:
        for node in store.nodes:
            redis_call(node, "CLIENT", "KILL", "TYPE", "normal")
            redis_call(node, "CLIENT", "KILL", "TYPE", "pubsub")
        store.settle()

    def cut_clients(kind: CutKind, rng: Random) -> bool:
        return cut_link(link_to(primary()), kind, rng)

    def fill_primary_disk(rng: Random) -> bool:
        has_struck = fill_disk(node := primary(), disks[node], rng)
        store.settle()
        return has_struck

    for kind, fault in PROCESS_FAULTS.items():
        yield kind, partial(_on_any, store, store.nodes, fault)
    yield "drop connections", drop
    for how, cut in CUTS.items():
        yield f"cut from clients {how}", partial(cut_clients, cut)
    if disks:
        yield "full disk", fill_primary_disk


def _on_any(
    store: LocalSentinel | LocalCluster,
    servers: Sequence[Redis],
    fault: Callable[[Process, Random], None],
    rng: Random,
) -> None:
    fault(rng.choice(servers), rng)
    store.settle()


def _for_a_while(fault: Callable[[], AbstractContextManager[object]], rng: Random) -> None:
    with fault():
        time.sleep(rng.uniform(0, LONGEST_PAUSE_SECONDS))
