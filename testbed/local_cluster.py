"""A real Redis Cluster on loopback: three primaries, each with a replica."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from testbed.network import CutKind, Link, Network
from testbed.processes import Redis, eventually, free_port

FAST_REPLICATION = ("--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1")

_PRIMARIES = 3
# A node is given up on quickly only during a failover that was asked for, so that a busy machine
# does not start others.
_LONG_TIMEOUT, _SHORT_TIMEOUT = 60_000, 1_000
_SETTLE_SECONDS = 10


def redis_call(server: Redis, *command: object) -> Any:
    with server.client() as client:
        return client.execute_command(*command)


def is_in_sync(server: Redis) -> bool:
    """Whether a primary has its replica, or a replica its primary, and all is on disk."""
    info = redis_call(server, "INFO")
    linked = info.get("master_link_status") == "up" or "online" in str(info.get("slave0"))
    return linked and not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"])


def until(check: Callable[..., object], *arguments: object) -> None:
    """Waits for a check of servers that may be away, or refuse it for now."""

    def holds() -> bool:
        try:
            return bool(check(*arguments))
        except redis.RedisError:
            return False

    eventually(holds, 120, 0.1)


class LocalCluster:
    def __init__(
        self, folder: Path, add: Callable[[Redis], Redis], network: Network | None = None
    ) -> None:
        """`add` starts a node, and sees to it that it is stopped.

        With a network, clients and peers reach each node through links that can be cut.
        """
        buses = [free_port() for _ in range(2 * _PRIMARIES)]
        common = ("--cluster-enabled", "yes", "--cluster-node-timeout", _LONG_TIMEOUT)
        # By default a replica gives up on being promoted after ten timeouts, which is soon here.
        patient = ("--cluster-replica-validity-factor", 150)
        self.nodes = [
            Redis(folder, *common, *patient, *FAST_REPLICATION, "--cluster-port", bus)
            for bus in buses
        ]
        self.links: dict[Redis, tuple[Link, Link]] = {}
        """For clients and replicas, and for the cluster bus."""
        self._ports: dict[Redis, tuple[int, int]] = {}
        for node, bus in zip(self.nodes, buses, strict=True):
            self._ports[node] = self._link(node, bus, network) if network else (node.port, bus)
            add(node)
        self.url = f"redis://127.0.0.1:{self._ports[self.nodes[0]][0]}"
        self._ids = {node: redis_call(node, "CLUSTER", "MYID") for node in self.nodes}
        primaries, replicas = self.nodes[:_PRIMARIES], self.nodes[_PRIMARIES:]
        for number, node in enumerate(primaries):
            slots = range(REDIS_CLUSTER_HASH_SLOTS)
            share = [slot for slot in slots if slot * _PRIMARIES // len(slots) == number]
            redis_call(node, "CLUSTER", "ADDSLOTS", *share)
        for number, node in enumerate(self.nodes):
            redis_call(node, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        # Nodes gossip at half of their timeout.
        self._set_node_timeout(self.nodes, _SHORT_TIMEOUT)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                redis_call(node, "CLUSTER", "MEET", "127.0.0.1", *self._ports[other])
        for primary, replica in zip(primaries, replicas, strict=True):
            until(redis_call, replica, "CLUSTER", "REPLICATE", self._ids[primary])
        self.settle()

    def primary_of(self, key: str, asking: Redis | None = None) -> Redis:
        slot = key_slot(key.encode())
        ranges = redis_call(asking or self.nodes[0], "CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if self._ports[node][0] == port)

    def settle(self) -> None:
        """Wait until all agree on who serves what, and every primary has its replica."""

        def is_settled() -> bool:
            maps = [_slot_map(redis_call(node, "CLUSTER", "SLOTS")) for node in self.nodes]
            return all(
                slots == maps[0]
                and all(len(ports) == 2 for _, _, ports in slots)
                and b"cluster_state:ok" in redis_call(node, "CLUSTER", "INFO")
                and b"fail" not in redis_call(node, "CLUSTER", "NODES")
                and is_in_sync(node)
                for node, slots in zip(self.nodes, maps, strict=True)
            )

        def is_settled_or_hurried() -> bool:
            # A busy machine can get a healthy primary flagged, which lasts for two timeouts.
            if time.monotonic() > hurry_at:
                self._set_node_timeout(self.nodes, _SHORT_TIMEOUT)
            return is_settled()

        hurry_at = time.monotonic() + _SETTLE_SECONDS
        until(is_settled_or_hurried)
        self._set_node_timeout(self.nodes, _LONG_TIMEOUT)

    @contextmanager
    def failed_over(self, key: str, *, by_pausing: bool = False) -> Iterator[Redis]:
        """Kills or pauses the key's primary. Gives its successor, and then brings it back."""
        old = self.primary_of(key)
        self._set_node_timeout(self._others(old), _SHORT_TIMEOUT)
        (old.pause if by_pausing else old.kill)()
        try:
            yield self._await_successor(key, old)
        finally:
            (old.resume if by_pausing else old.start)()
        self.settle()

    def replica_of(self, key: str) -> Redis:
        slot = key_slot(key.encode())
        ranges = redis_call(self.nodes[0], "CLUSTER", "SLOTS")
        port = next(nodes[1][1] for first, last, *nodes in ranges if first <= slot <= last)
        return next(node for node in self.nodes if self._ports[node][0] == port)

    def fail_over(self, key: str) -> None:
        """A planned failover. Redis abandons one that takes 5 s, so it may be asked again."""
        replica = self.replica_of(key)

        def is_promoted() -> bool:
            if redis_call(replica, "ROLE")[0] == b"master":
                return True
            redis_call(replica, "CLUSTER", "FAILOVER")
            time.sleep(0.5)
            return False

        # A primary refuses to vote twice about one shard within two of its timeouts.
        self._set_node_timeout(self.nodes, _SHORT_TIMEOUT)
        until(is_promoted)
        self._set_node_timeout(self.nodes, _LONG_TIMEOUT)
        self.settle()

    @contextmanager
    def replica_lost(self, key: str, *, by_pausing: bool = False) -> Iterator[None]:
        """Kills or pauses the key's replica until its primary knows. Then brings it back."""
        primary, replica = self.primary_of(key), self.replica_of(key)
        self._set_node_timeout(self._others(replica), _SHORT_TIMEOUT)
        (replica.pause if by_pausing else replica.kill)()
        try:
            until(lambda: b"slave,fail " in redis_call(primary, "CLUSTER", "NODES"))
            self._set_node_timeout(self._others(replica), _LONG_TIMEOUT)
            yield
        finally:
            (replica.resume if by_pausing else replica.start)()
        self.settle()

    @contextmanager
    def partitioned(self, key: str, kind: CutKind) -> Iterator[Redis]:
        """Cuts the key's primary from its replica and its peers. Gives its successor.

        Clients still reach the old primary, which goes on taking their writes.
        """
        old = self.primary_of(key)
        others = self._others(old)
        self._set_node_timeout(others, _SHORT_TIMEOUT)
        with ExitStack() as cuts:
            for node, links in self.links.items():
                sources = [self._source(each) for each in (others if node is old else [old])]
                for link in links:
                    cuts.enter_context(link.cut(kind, sources))
            yield self._await_successor(key, old)
        self.settle()

    @contextmanager
    def migrating(self, key: str) -> Iterator[Callable[[int], int]]:
        """Moves the key's slot to another primary. Gives a way to move some of its keys early."""
        slot, source = key_slot(key.encode()), self.primary_of(key)
        primaries = [node for node in self.nodes if redis_call(node, "ROLE")[0] == b"master"]
        target = next(node for node in primaries if node is not source)

        def move(most: int) -> int:
            if names := redis_call(source, "CLUSTER", "GETKEYSINSLOT", slot, most):
                redis_call(
                    source, "MIGRATE", "127.0.0.1", target.port, "", 0, 10_000, "KEYS", *names
                )
            return len(names)

        redis_call(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", self._ids[source])
        redis_call(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", self._ids[target])
        try:
            yield move
        finally:
            while move(10):
                pass
            for node in dict.fromkeys((target, source, *primaries)):
                redis_call(node, "CLUSTER", "SETSLOT", slot, "NODE", self._ids[target])
        self.settle()

    def _link(self, node: Redis, bus: int, network: Network) -> tuple[int, int]:
        data, gossip = self.links[node] = network.link(node.port), network.link(bus)
        node.command = [
            *node.command,
            *("--bind-source-addr", self._source(node), "--cluster-announce-ip", "127.0.0.1"),
            *("--cluster-announce-port", data.port, "--cluster-announce-bus-port", gossip.port),
        ]
        return data.port, gossip.port

    def _source(self, node: Redis) -> str:
        """The loopback address that it connects from, by which a link tells it from others."""
        return f"127.0.0.{2 + self.nodes.index(node)}"

    def _others(self, node: Redis) -> list[Redis]:
        return [other for other in self.nodes if other is not node]

    def _await_successor(self, key: str, old: Redis) -> Redis:
        others = self._others(old)
        until(lambda: all(self.primary_of(key, node) is not old for node in others))
        self._set_node_timeout(others, _LONG_TIMEOUT)
        return self.primary_of(key, others[0])

    def _set_node_timeout(self, nodes: Sequence[Redis], milliseconds: int) -> None:
        for node in nodes:
            redis_call(node, "CONFIG", "SET", "cluster-node-timeout", milliseconds)


def _slot_map(ranges: Sequence[Any]) -> list[tuple[int, int, list[int]]]:
    return sorted((first, last, [each[1] for each in nodes]) for first, last, *nodes in ranges)
