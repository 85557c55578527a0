"""Real Redis Sentinel on loopback: a primary, its replicas and three sentinels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import permutations
from pathlib import Path
from typing import Any, Self

from testbed.local_cluster import FAST_REPLICATION, is_in_sync, redis_call, until
from testbed.network import CutKind, Link, Network
from testbed.processes import Redis

SERVICE = "tables"

# A server is given up on quickly only during a fault that was asked for, so that a busy machine
# does not start failovers of its own.
_LONG_TIMEOUT, _SHORT_TIMEOUT = 60_000, 1_000
_SHORT_PERIODS = ("info-period", 500, "publish-period", 250, "tilt-period", 500)


class Sentinel(Redis):
    def configure(self, *lines: str) -> Self:
        config = self.log.with_name("sentinel.conf")
        own = ("bind 127.0.0.1", f"port {self.port}", f"dir {config.parent}")
        config.write_text("\n".join((*own, *lines, "")))
        self.command = [self.command[0], config, "--sentinel"]
        return self

    def ask(self, command: str, *arguments: object) -> Any:
        return redis_call(self, f"SENTINEL {command}", SERVICE, *arguments)

    def replicas(self) -> list[dict[str, Any]]:
        return list(self.ask("SLAVES"))


class LocalSentinel:
    def __init__(
        self, folder: Path, add: Callable[[Redis], object], network: Network, replicas: int = 2
    ) -> None:
        """`add` starts a server, and sees to it that it is stopped.

        Servers reach each other, and clients reach a node, through a link.
        """
        self.nodes = [Redis(folder, *FAST_REPLICATION) for _ in range(1 + replicas)]
        self.links: dict[Redis, Link] = {node: network.link(node.port) for node in self.nodes}
        first = self.links[self.nodes[0]].port
        self.sentinels = [Sentinel(folder) for _ in range(3)]
        for sentinel in self.sentinels:
            self.links[sentinel] = network.link(sentinel.port)
            sentinel.configure(
                f"bind-source-addr {self._source(sentinel)}",
                "sentinel announce-ip 127.0.0.1",
                f"sentinel announce-port {self.links[sentinel].port}",
                f"sentinel monitor {SERVICE} 127.0.0.1 {first} 2",
                f"sentinel down-after-milliseconds {SERVICE} {_LONG_TIMEOUT}",
                f"sentinel failover-timeout {SERVICE} 3000",
            )
        for node in self.nodes:
            # Sentinels rewrite this file, so that a node keeps its role when it is restarted.
            config = node.log.with_name("redis.conf")
            config.write_text("" if node is self.nodes[0] else f"replicaof 127.0.0.1 {first}\n")
            node.command = [
                *(node.command[0], config, *node.command[1:]),
                *("--bind-source-addr", self._source(node), "--replica-announce-ip", "127.0.0.1"),
                *("--replica-announce-port", self.links[node].port),
            ]
        for server in (*self.nodes, *self.sentinels):
            add(server)
        addresses = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        self.url = f"redis+sentinel://{addresses}/{SERVICE}"
        self.settle()

    def primary(self, asking: Sentinel | None = None) -> Redis:
        _, port = (asking or self.sentinels[0]).ask("GET-MASTER-ADDR-BY-NAME")
        return next(node for node, link in self.links.items() if link.port == int(port))

    def replicas(self) -> list[Redis]:
        primary = self.primary()
        return [node for node in self.nodes if node is not primary]

    def settle(self) -> None:
        """Wait until all agree on the primary, and every other node follows it."""

        def is_settled(sentinel: Sentinel) -> bool:
            redis_call(sentinel, "SENTINEL", "DEBUG", *_SHORT_PERIODS)  # A restart forgets them.
            primary, replicas = sentinel.ask("MASTER"), sentinel.replicas()
            follows = ("slave", "ok", primary["port"])
            return (
                (primary["flags"], primary["num-other-sentinels"]) == ("master", 2)
                and [(r["flags"], r["master-link-status"], r["master-port"]) for r in replicas]
                == [follows] * (len(self.nodes) - 1)
                and not redis_call(sentinel, "INFO")["sentinel_tilt"]
            )

        self.restore_timeout()
        until(lambda: all([*map(is_settled, self.sentinels), *map(is_in_sync, self.nodes)]))

    def fail_over(self, asking: Sentinel | None = None) -> Redis:
        """A planned failover, during which the old primary goes on taking writes."""
        old, asking = self.primary(), asking or self.sentinels[0]
        until(asking.ask, "FAILOVER")
        until(lambda: self.primary(asking) is not old)
        return self.primary(asking)

    @contextmanager
    def lost(self, node: Redis, *, by_pausing: bool = False) -> Iterator[None]:
        """Kills or pauses a node until the sentinels have dealt with it. Then brings it back."""
        (node.pause if by_pausing else node.kill)()
        try:
            self.notice_loss(node, self.sentinels)
            yield
        finally:
            (node.resume if by_pausing else node.start)()
        self.settle()

    @contextmanager
    def partitioned(self, kind: CutKind, *, keeps_a_sentinel: bool = False) -> Iterator[None]:
        """Cuts the primary from its replicas and the sentinels until it has been replaced.

        Clients still reach it. The first sentinel may be on its side of the cut.
        """
        old, replicas = self.primary(), self.replicas()
        minority = self.sentinels[:keeps_a_sentinel]
        majority = self.sentinels[keeps_a_sentinel:]
        with ExitStack() as cuts:
            for near, far in permutations(([old, *minority], [*replicas, *majority])):
                for server in near:
                    cuts.enter_context(self.cut(server, kind, far))
            for replica in replicas if minority else ():
                self.notice_loss(replica, minority)
            self.notice_loss(old, majority)
            yield
        self.settle()

    @contextmanager
    def cut(self, node: Redis, kind: CutKind, servers: Sequence[Redis]) -> Iterator[None]:
        """These servers cannot connect to the node."""
        with self.links[node].cut(kind, [self._source(each) for each in servers]):
            yield

    def notice_loss(self, node: Redis, sentinels: Sequence[Sentinel]) -> None:
        """Wait until these sentinels list the node as a replica that is down."""

        def is_down(sentinel: Sentinel) -> bool:
            port = self.links[node].port
            return any(each["port"] == port and each["is_sdown"] for each in sentinel.replicas())

        self._set_timeout(sentinels, _SHORT_TIMEOUT)
        until(lambda: all(map(is_down, sentinels)))

    def restore_timeout(self) -> None:
        """Undoes `notice_loss`."""
        until(self._set_timeout, self.sentinels, _LONG_TIMEOUT)

    def _set_timeout(self, sentinels: Sequence[Sentinel], milliseconds: int) -> bool:
        return all(each.ask("SET", "down-after-milliseconds", milliseconds) for each in sentinels)

    def _source(self, server: Redis) -> str:
        """The loopback address that it connects from, by which a link tells it from others."""
        if isinstance(server, Sentinel):
            return f"127.0.1.{1 + self.sentinels.index(server)}"
        return f"127.0.0.{2 + self.nodes.index(server)}"
