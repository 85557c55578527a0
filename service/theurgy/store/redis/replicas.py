"""Holds back a primary's replies until every replica that could be promoted has caught up.

Commands are followed in one pipeline by WAIT, and by a query for the primary's replicas. Reads are
too: one may have seen a write that a failover would undo, or have run on a replaced primary.
"""

import time
from abc import ABC, abstractmethod
from typing import Any

import redis

from theurgy.store.redis.auto_pipeline import Command, pipelined
from theurgy.store.redis.scripts import Script

_BARRIER = Script("replication_barrier")
_REPLY_SECONDS = 0.1
"""WAIT ends this long before the deadline."""

_RECHECK_SECONDS = 10
_FAILOVER_SECONDS = 10


class Unconfirmed(redis.ConnectionError):
    """The commands ran, but a failover could undo them. The server may no longer be the primary."""


class Replicas(ABC):
    """Those of one primary. `at_least` must confirm, even if fewer could be promoted."""

    def __init__(self, at_least: int) -> None:
        self._at_least = at_least
        self._expected = 0
        """How many the last query found."""

    @property
    def may_exist(self) -> bool:
        """False only if a command that was sent now would wait for none."""
        return True

    def send(self, client: Any, commands: list[Command], key: str, deadline: float) -> list[Any]:
        """As `pipelined`. In a cluster, `key` is one in the commands' slot."""
        while True:
            count = max(self._expected, self._at_least)
            milliseconds = max(1, int(1000 * (deadline - time.monotonic() - _REPLY_SECONDS)))
            barrier = ("EVAL", _BARRIER.source, 1, f"{key or 'theurgy'}:barrier", "")
            wait: list[Command] = [barrier, ("WAIT", count, milliseconds)] if count else []
            try:
                return self._send_once(client, commands, wait)
            except Unconfirmed:
                if self._expected <= count:
                    raise

    @abstractmethod
    def _send_once(self, client: Any, commands: list[Command], wait: list[Command]) -> list[Any]:
        """Sends the commands and then `wait`, and updates `_expected`."""

    def _require(self, needed: int, wait_replies: list[Any]) -> None:
        confirmed = raising(wait_replies)[-1] if wait_replies else 0
        if confirmed < (needed := max(needed, self._at_least)):
            raise Unconfirmed(f"{confirmed} of {needed} replicas confirmed")


class ConnectedReplicas(Replicas):
    """Of a server that is reached by its address, so that only it can say what its replicas are.

    One that disconnects may have been promoted, so it is expected until the address has had time to
    move. A server with no replica is only asked now and then whether it has gained one.
    """

    _recheck_at = 0.0
    _missing_since: float | None = None

    @property
    def may_exist(self) -> bool:
        return bool(self._expected or self._at_least) or time.monotonic() >= self._recheck_at

    def _send_once(self, client: Any, commands: list[Command], wait: list[Command]) -> list[Any]:
        if not wait and time.monotonic() < self._recheck_at:
            return pipelined(client, commands)
        *replies, info = pipelined(client, [*commands, *wait, ("INFO", "replication")])
        now, fields = time.monotonic(), info.values() if isinstance(info, dict) else ()
        online = sum(isinstance(each, dict) and each.get("state") == "online" for each in fields)
        self._missing_since = self._missing_since or now
        if online >= self._expected or now > self._missing_since + _FAILOVER_SECONDS:
            self._expected, self._missing_since = online, None
        self._recheck_at = now + _RECHECK_SECONDS
        self._require(self._expected, replies[len(commands) :])
        return replies[: len(commands)]


class ClusterReplicas(Replicas):
    """Of a cluster's primary: all that are not flagged `fail`.

    That flag takes a majority of the primaries, so one that is cut off cannot set it by itself.
    """

    def _send_once(self, client: Any, commands: list[Command], wait: list[Command]) -> list[Any]:
        *replies, listing = pipelined(client, [*commands, *wait, ("CLUSTER", "NODES")])
        lines = (line.split() for line in raising([listing])[0].decode().splitlines())
        nodes = [(name, flags.split(","), primary) for name, _, flags, primary, *_ in lines]
        own = next((name for name, flags, _ in nodes if {"myself", "master"} <= {*flags}), None)
        if own is None:
            raise Unconfirmed("the node is no longer a primary")
        self._expected = sum(primary == own and "fail" not in flags for _, flags, primary in nodes)
        self._require(self._expected, replies[len(commands) :])
        return replies[: len(commands)]


def raising(replies: list[Any]) -> list[Any]:
    """A pipeline's replies, unless one of them is an error."""
    for reply in replies:
        if isinstance(reply, redis.RedisError):
            raise reply
    return replies
