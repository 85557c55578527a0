"""The connection to Redis, on which every failure is quick and is an `Unavailable`."""

import hashlib
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from importlib import resources
from typing import Any, TypeVar

import redis
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry

from theurgy.core.problems import Unavailable
from theurgy.store.auto_pipeline import AutoPipeline
from theurgy.store.cluster import Cluster, key_of, slots_of
from theurgy.store.nodes import Argument as Argument
from theurgy.store.nodes import Command, Link, Node, Talk, ask, ask_all

log = logging.getLogger(__name__)

T = TypeVar("T")

_SECONDS = 2.0
"""For a whole exchange, its retries included. It keeps a request under 3 s when Redis hangs."""

_GREETING_SECONDS = 5.0
_WAIT_MARGIN_SECONDS = 0.1


class Script:
    """Lua from store/lua. Each is safe to run twice, since a lost reply makes us send it again.

    One that only reads needs replicas too: it may have seen a write that a failover would take
    back, or have run on a primary that has already been replaced.
    """

    def __init__(self, *names: str, needs_replicas: bool = True) -> None:
        folder = resources.files("theurgy.store") / "lua"
        self.source = "".join((folder / f"{name}.lua").read_text() for name in names)
        self.sha = hashlib.sha1(self.source.encode()).hexdigest()
        self.needs_replicas = needs_replicas


_BARRIER = Script("barrier")


def connect(url: str) -> redis.Redis:
    """A plain client, for RQ. It resends once on a new link, and never waits twice for a hang."""
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=64,
        timeout=0.7,
        socket_timeout=_SECONDS,
        socket_connect_timeout=1.0,
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError, redis.ReadOnlyError)),
        protocol=2,
        maint_notifications_config=MaintNotificationsConfig(enabled=False),
    )
    return redis.Redis.from_pool(pool)


def is_cluster(url: str) -> bool:
    """Raises redis-py's own errors, which say why a server cannot be reached."""
    deadline = time.monotonic() + _GREETING_SECONDS
    with closing(Node.at(url)) as node:
        return node.talk(partial(_is_in_cluster, deadline=deadline), deadline)


def unavailable(error: Exception) -> Unavailable:
    log.warning("Redis is unavailable: %s: %s", type(error).__name__, error)
    return Unavailable(
        "store_unavailable",
        "The store is not answering. Send the request again with the same Idempotency-Key.",
    )


class Connection:
    """To one server or to a cluster, whichever the URL turns out to lead to.

    A command's first argument is its key. Only `run` waits for replicas.
    """

    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        self._seed = Node.at(url)
        self._convoys = AutoPipeline(self._seed)
        self._wait_replicas = wait_replicas
        self._is_single = False
        self._cluster: Cluster | None = None
        self._subscriptions = 0

    def call(self, *command: Argument) -> Any:
        deadline = time.monotonic() + _SECONDS
        return self._talk(key_of(command), lambda link: ask(link, command, deadline), deadline)

    def call_all(self, commands: Iterable[Command]) -> list[Any]:
        """Independent commands, in one round trip to each server."""
        deadline, listed = time.monotonic() + _SECONDS, list(commands)
        try:
            if cluster := self._found_cluster(deadline):
                replies = cluster.ask_all(listed, deadline)
            else:
                replies = self._seed.talk(lambda link: ask_all(link, listed, deadline), deadline)
            return _unless_refused(replies)
        except redis.RedisError as error:
            raise unavailable(error) from error

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        deadline = time.monotonic() + _SECONDS
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        if self._is_single and not self._wait_replicas:
            try:
                return self._convoys.ask(command, deadline)
            except NoScriptError:
                pass
            except redis.RedisError as error:
                raise unavailable(error) from error

        def talk(link: Link) -> Any:
            try:
                reply = ask(link, command, deadline)
            except NoScriptError:
                ask(link, ("SCRIPT", "LOAD", script.source), deadline)
                reply = ask(link, command, deadline)
            if self._wait_replicas and script.needs_replicas:
                self._await_replicas(link, keys[0], deadline)
            return reply

        return self._talk(keys[0], talk, deadline)

    def subscription(self, channel: str) -> Link:
        """A link of the caller's own. Any node of a cluster will do: each call tries the next."""
        deadline = time.monotonic() + _SECONDS
        nodes = sorted(self._nodes(deadline), key=id)
        self._subscriptions += 1
        link = nodes[self._subscriptions % len(nodes)].new_link()
        try:
            ask(link, ("SUBSCRIBE", channel), deadline)
        except redis.RedisError:
            link.disconnect()
            raise
        return link

    def call_everywhere(self, *command: Argument) -> list[Any]:
        """The reply of each server, or else its error."""
        replies = []
        for node in self._nodes(time.monotonic() + _SECONDS):
            deadline = time.monotonic() + _SECONDS
            try:
                replies.append(
                    node.talk(partial(ask, command=command, deadline=deadline), deadline)
                )
            except redis.RedisError as error:
                replies.append(error)
        return replies

    def one_for_each_primary(self, keys: Sequence[str]) -> list[str]:
        self._nodes(time.monotonic() + _SECONDS)
        owner = self._cluster.owner if self._cluster else lambda _: self._seed
        return list({owner(key): key for key in keys}.values())

    def close(self) -> None:
        self._seed.close()
        if self._cluster:
            self._cluster.close()

    def _talk(self, key: Argument, talk: Talk[T], deadline: float) -> T:
        try:
            if self._is_single or not (cluster := self._found_cluster(deadline)):
                return self._seed.talk(talk, deadline)
            return cluster.talk(key, talk, deadline)
        except redis.RedisError as error:
            raise unavailable(error) from error

    def _nodes(self, deadline: float) -> list[Node]:
        try:
            cluster = self._found_cluster(deadline)
        except redis.RedisError as error:
            raise unavailable(error) from error
        return cluster.members if cluster else [self._seed]

    def _found_cluster(self, deadline: float) -> Cluster | None:
        """Asked on first use, so that a process can start while Redis is away."""
        if not (self._is_single or self._cluster):
            if self._seed.talk(partial(_is_in_cluster, deadline=deadline), deadline):
                slots = self._seed.talk(partial(slots_of, deadline=deadline), deadline)
                self._cluster = self._cluster or Cluster(self._seed, slots)
            else:
                self._is_single = True
        return self._cluster

    def _await_replicas(self, link: Link, key: str, deadline: float) -> None:
        # A read, or a resend that found its write done, leaves WAIT nothing to wait for.
        ask(link, ("EVAL", _BARRIER.source, 1, f"{key}:barrier"), deadline)
        milliseconds = int((deadline - time.monotonic() - _WAIT_MARGIN_SECONDS) * 1000)
        reached = ask(link, ("WAIT", self._wait_replicas, max(milliseconds, 1)), deadline)
        if reached < self._wait_replicas:
            wanted = f"{self._wait_replicas} (THEURGY_WAIT_REPLICAS)"
            raise redis.ResponseError(f"a write reached {reached} replicas, and needs {wanted}")


def _is_in_cluster(link: Link, deadline: float) -> bool:
    """HELLO needs no permission, unlike INFO and CLUSTER."""
    fields = ask(link, ("HELLO",), deadline)
    return bool(fields[fields.index(b"mode") + 1] == b"cluster")


def _unless_refused(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, redis.ResponseError):
            raise reply
    return replies
