"""Redis Sentinel: which server is the primary, and which replicas could be promoted."""

import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import redis
from redis.sentinel import MasterNotFoundError

from theurgy.store.redis.auto_pipeline import Command, pipelined
from theurgy.store.redis.replicas import Replicas, Unconfirmed, raising

Address = tuple[str, int]

_CACHE_SECONDS = 1.0

# Sentinel's own limits on promoting a replica, from sentinelSelectSlave in its source.
_LONGEST_SILENCE_MILLISECONDS = 5000
_LONGEST_LINK_DOWN_PERIODS = 10

_PING_SPREAD_MILLISECONDS = 1500
"""A sentinel pings once a second, so servers that it lost together were last heard this close."""


class Topology(NamedTuple):
    primary: Address
    promotable: list[set[Address]]
    """The addresses of each such replica. Sentinel may list one by both its name and its IP."""
    ruled_out: set[Address]
    """The replicas that no sentinel of a majority would promote."""


_UNKNOWN = Topology(("", 0), [], set())


class _Report(NamedTuple):
    """One sentinel's. `servers` has its primary and its replicas."""

    epoch: int
    primary: Address
    servers: list[dict[str, Any]]
    reaches_quorum: bool


class Sentinels:
    """In place of redis-py's `Sentinel`, which believes the first one to answer, even if that is
    cut off from the rest, and corrupts its list when greenlets share it."""

    def __init__(self, clients: Sequence[redis.Redis], service: str) -> None:
        self._clients, self._service = clients, service
        for client in clients:  # redis-py parses this reply only under the command's old name.
            parse = client.response_callbacks["SENTINEL SLAVES"]
            client.set_response_callback("SENTINEL REPLICAS", parse)
        self._topology = _UNKNOWN
        self._expires = 0.0

    def discover_master(self, service: str) -> Address:
        """redis-py's pool calls this whenever it opens a connection."""
        try:
            return self._ask().primary
        except MasterNotFoundError:
            if self._topology is _UNKNOWN:
                raise
            return self._topology.primary

    def topology(self) -> Topology:
        """Cached briefly, unless it rules a replica out: that replica may be back at any moment."""
        if self._topology.ruled_out or time.monotonic() > self._expires:
            self._expires = time.monotonic() + _CACHE_SECONDS
            with suppress(MasterNotFoundError):
                return self._ask()
        primary, promotable, ruled_out = self._topology
        return Topology(primary, [*promotable, *({each} for each in ruled_out)], set())

    def _ask(self) -> Topology:
        """Asks until a majority agree on the latest primary. A sentinel that fails goes last."""
        reports: list[_Report] = []
        for client in self._clients:
            try:
                reports.append(self._report(client))
            except redis.RedisError:
                self._clients = [*(each for each in self._clients if each is not client), client]
                continue
            primary = max(reports, key=lambda report: report.epoch).primary
            agreeing = [each for each in reports if each.primary == primary and each.reaches_quorum]
            if len(agreeing) > len(self._clients) / 2:
                self._topology = _topology(primary, agreeing, _is_promotable)
                return self._topology
        if not reports:
            raise MasterNotFoundError(f"no sentinel names a primary for {self._service!r}")
        # The other sentinels may be promoting a replica that these cannot reach.
        self._topology = _topology(primary, reports, lambda *_: True)
        return self._topology

    def _report(self, client: redis.Redis) -> _Report:
        names = ("MASTER", "REPLICAS", "GET-MASTER-ADDR-BY-NAME", "SENTINELS", "CKQUORUM")
        *replies, quorum = pipelined(client, [(f"SENTINEL {n}", self._service) for n in names])
        # Only the third names the new primary while a failover is under way.
        master, replicas, (host, port), peers = raising(replies)
        primary, reaches_quorum = (host.decode(), port), "NOQUORUM" not in str(quorum)
        if len(self._clients) <= len(peers):
            # The URL lacks some sentinels, so those that it lists may all be cut off together.
            reaches_quorum = reaches_quorum and _has_heard_a_majority(peers, replicas)
        return _Report(master["config-epoch"], primary, [master, *replicas], reaches_quorum)


def _has_heard_a_majority(peers: list[dict[str, Any]], replicas: list[dict[str, Any]]) -> bool:
    """Whether it has, since it lost a replica. When cut off, it may miss its replicas first."""
    silences = [each["last-ok-ping-reply"] for each in replicas if each["is_sdown"]]
    since = min(silences, default=float("inf")) - _PING_SPREAD_MILLISECONDS
    heard = sum(each["last-ok-ping-reply"] < since for each in peers)
    return 1 + heard > (1 + len(peers)) / 2


def _topology(
    primary: Address,
    reports: Sequence[_Report],
    is_promotable: Callable[[dict[str, Any], dict[str, Any]], bool],
) -> Topology:
    servers = [((s["ip"], s["port"]), s) for report in reports for s in report.servers]
    run_ids = {address: server["runid"] for address, server in servers if server["runid"]}
    promotable: dict[object, set[Address]] = {}
    for report in reports:
        for server in report.servers:
            if is_promotable(server, report.servers[0]):
                address = server["ip"], server["port"]
                promotable.setdefault(run_ids.get(address, address), set()).add(address)
    ruled_out = {address for address, _ in servers}.difference([primary], *promotable.values())
    return Topology(
        primary, [each for each in promotable.values() if primary not in each], ruled_out
    )


def _is_promotable(server: dict[str, Any], primary: dict[str, Any]) -> bool:
    # A failover lists the old primary afresh, with no run id until it answers.
    is_silent = not server["runid"] and server["last-ok-ping-reply"] > _LONGEST_SILENCE_MILLISECONDS
    longest_link_down = _LONGEST_LINK_DOWN_PERIODS * server["down-after-milliseconds"]
    longest_link_down += primary.get("s-down-time", 0)
    is_stale = server.get("master-link-down-time", 0) > longest_link_down
    return not (server["is_sdown"] or is_silent or is_stale or server.get("slave-priority") == 0)


class SentinelReplicas(Replicas):
    """Each is checked by its address and offset, since WAIT only counts. After SENTINEL FAILOVER
    the old primary keeps its other replicas for a while, and they would make up the number."""

    def __init__(self, at_least: int, sentinels: Sentinels) -> None:
        super().__init__(at_least)
        self._sentinels = sentinels

    def _send_once(self, client: Any, commands: list[Command], wait: list[Command]) -> list[Any]:
        connection = client.connection_pool.get_connection()
        server = connection.host, connection.port
        replies = pipelined(client, [*commands, ("ROLE",), *wait, ("ROLE",)], connection)
        before, *wait_replies, after = raising(replies[len(commands) :])
        primary, promotable, ruled_out = self._sentinels.topology()
        if server != primary or not before[0] == after[0] == b"master":
            raise Unconfirmed("the server is no longer the primary")

        listed = ruled_out.union(*promotable)
        offsets = {
            _address(host.decode(), int(port), listed): int(at) for host, port, at in after[2]
        }
        confirmed = {address for address, offset in offsets.items() if offset > before[1]}
        # The sentinels take up to 10 s to find a new replica.
        needed = [*promotable, *({address} for address in offsets.keys() - listed)]
        self._expected = len(needed) + len(confirmed & ruled_out)
        if missing := [min(addresses) for addresses in needed if not addresses & confirmed]:
            raise Unconfirmed(f"the replicas at {missing} did not confirm")
        self._require(len(needed), wait_replies)
        return replies[: len(commands)]


def _address(host: str, port: int, listed: set[Address]) -> Address:
    """A replica may give its primary a host name that the sentinels list by its IP."""
    if (host, port) not in listed:
        with suppress(OSError):
            resolved = {(str(each[4][0]), port) for each in socket.getaddrinfo(host, port)}
            return min(resolved & listed, default=(host, port))
    return host, port
