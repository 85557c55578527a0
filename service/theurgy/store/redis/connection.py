"""The connection to Redis. Every failure raises `Unavailable` within a deadline."""

import logging
import random
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
import redis
from gevent import monkey
from msgspec import msgpack
from redis.exceptions import NoScriptError, RedisClusterException

from theurgy.core.problems import Unavailable
from theurgy.core.settings import Settings
from theurgy.store.formats import FORMAT
from theurgy.store.redis.auto_pipeline import AutoPipeline, Command, Packer, pipelined
from theurgy.store.redis.clients import NO_RETRY, RETRY_ONCE, new_client, pool_options
from theurgy.store.redis.cluster import Cluster
from theurgy.store.redis.pool import SentinelPool
from theurgy.store.redis.replicas import ConnectedReplicas, Replicas, Unconfirmed
from theurgy.store.redis.scripts import Script
from theurgy.store.redis.sentinel import SentinelReplicas

log = logging.getLogger(__name__)

_SECONDS = 2.0
"""The deadline for a call and its retries. It keeps a request under 3 s when Redis hangs."""

_POOL_SIZE = Settings.redis_pool_size
_HAS_GEVENT = monkey.is_module_patched("socket")

ScriptCall = tuple[Sequence[str], dict[str, Any]]
"""A script's keys and arguments."""


def connect(url: str, *, timeout: float = _SECONDS, pool_size: int = _POOL_SIZE) -> redis.Redis:
    """A plain client, for RQ. It retries once after a lost connection, but not a timeout."""
    limits = {"timeout": 0.7, "socket_connect_timeout": 1.0, "retry": RETRY_ONCE}
    return new_client(url, **pool_options(timeout, pool_size) | limits)


def hello(url: str, timeout: float = 5.0) -> dict[bytes, Any]:
    """A server's version and mode. Raises redis-py's own errors, which name the cause."""
    with new_client(url, **pool_options(timeout, 1)) as client:
        fields = client.execute_command("HELLO")  # Unlike INFO, it needs no permission.
    return dict(zip(fields[::2], fields[1::2], strict=True))


def unavailable(error: BaseException) -> Unavailable:
    log.warning("Redis is unavailable: %s: %.300s", type(error).__name__, error)
    detail = "The store is not answering. Send the request again with the same Idempotency-Key."
    return Unavailable("store_unavailable", detail)


class Connection:
    """To one server, a Sentinel primary or a cluster. A command's first argument is its key.

    `wait_replicas` is the setting: 0 waits for no replica, and any other number is a minimum.
    """

    def __init__(
        self, url: str, wait_replicas: int | None = None, pool_size: int = _POOL_SIZE
    ) -> None:
        self._url, self._may_wait, self._at_least = url, wait_replicas != 0, wait_replicas or 0
        self._options = {**pool_options(_SECONDS, pool_size), "retry": NO_RETRY}
        self._server: Any = new_client(url, **self._options, command_packer=Packer)
        self._replicas: Replicas = ConnectedReplicas(self._at_least)
        if isinstance(pool := self._server.connection_pool, SentinelPool):
            self._replicas = SentinelReplicas(self._at_least, pool.sentinel_manager)
        self._auto_pipelines = {
            waits: AutoPipeline(partial(self._send, waits=waits)) for waits in (False, True)
        }
        self._is_single = False
        self._cluster: Cluster | None = None
        self._discovering = threading.Lock()
        self.scope: tuple[int, int] = FORMAT, pool.connection_kwargs.get("db", 0)
        """See `Notification.scope`."""

    @property
    def may_need_replicas(self) -> bool:
        """If so, a write counts only once a reply confirms it. Its notification comes sooner."""
        return not self._is_single or (self._may_wait and self._replicas.may_exist)

    def call(self, *command: Any) -> Any:
        """One command. It waits for replicas, so no failover undoes what it did or saw."""
        return _checked(self._send([command], _deadline(), command[1], waits=True))[0]

    def call_all(self, commands: Iterable[Command]) -> list[Any]:
        """Independent commands, in one round trip to each server. They wait for no replica."""
        return _checked(self._send(list(commands), _deadline(), waits=False))

    def run(self, script: Script, keys: Sequence[str], /, **arguments: Any) -> Any:
        """Wrap any bytes in `formats.binary`."""
        deadline, rest = _deadline(), (len(keys), *keys, msgpack.encode(arguments))
        command, waits = ("EVALSHA", script.sha, *rest), script.needs_replicas
        if self._is_single:
            replies = [self._auto_pipelines[waits].execute(command, deadline)]
        else:
            replies = self._send([command], deadline, keys[0], waits=waits)
        if isinstance(replies[0], NoScriptError):  # EVAL also loads it for the next time.
            replies = self._send([("EVAL", script.source, *rest)], deadline, keys[0], waits=waits)
        return _checked(replies)[0]

    def run_all(self, script: Script, calls: Sequence[ScriptCall]) -> list[Any]:
        """Independent runs. Except on a cluster, they share one round trip."""
        if self._discover():
            return [self.run(script, keys, **arguments) for keys, arguments in calls]
        rests = [(len(keys), *keys, msgpack.encode(arguments)) for keys, arguments in calls]
        # EVAL loads the script for the runs that follow it.
        commands: list[Command] = [("EVAL", script.source, *rest) for rest in rests[:1]]
        commands += [("EVALSHA", script.sha, *rest) for rest in rests[1:]]
        return _checked(self._send(commands, _deadline(), waits=script.needs_replicas))

    def call_everywhere(self, *command: Any) -> list[Any]:
        """The reply or refusal of each server that answers."""
        return [reply for (reply,) in self.pipeline_everywhere([command])]

    def pipeline_everywhere(self, commands: list[Command]) -> list[list[Any]]:
        replies = []
        for server in self._servers():
            with suppress(redis.RedisError):
                replies.append(pipelined(server, commands))
        return replies

    def pubsub(self) -> Any:
        """On any server, since a cluster broadcasts messages. It never reconnects by itself."""
        server = random.choice(self._servers())
        server.set_retry(NO_RETRY)
        return server.pubsub()

    def is_cluster(self) -> bool:
        return bool(self._discover())

    def one_for_each_primary(self, keys: Sequence[str]) -> list[str]:
        """Of these keys, one that each primary serves."""
        cluster = self._discover()
        return list({cluster and cluster.node_for(key).name: key for key in keys}.values())

    def close(self) -> None:
        self._server.close()
        if self._cluster:
            self._cluster.client.close()

    def _send(
        self, commands: list[Command], deadline: float, key: str = "", *, waits: bool
    ) -> list[Any]:
        waits = waits and self._may_wait
        with _Deadline(deadline):
            if not self._is_single and (cluster := self._cluster or self._discover()):
                return cluster.send(commands, deadline, key, waits)
            try:
                return self._send_to_server(commands, deadline, waits)
            except redis.ConnectionError:  # The server may have restarted, or been replaced.
                return self._send_to_server(commands, deadline, waits)

    def _send_to_server(self, commands: list[Command], deadline: float, waits: bool) -> list[Any]:
        """On a sign of a failover it reconnects, since the URL may now lead to another server."""
        try:
            if waits:
                replies = self._replicas.send(self._server, commands, "", deadline)
            else:
                replies = pipelined(self._server, commands)
        except (Unconfirmed, redis.ResponseError):
            self._server.connection_pool.reconnect_all()
            raise
        if redis.ReadOnlyError in map(type, replies):
            self._server.connection_pool.reconnect_all()
        return replies

    def _servers(self) -> list[Any]:
        return cluster.servers() if (cluster := self._discover()) else [self._server]

    def _discover(self) -> Cluster | None:
        """Finds out if the URL leads to a cluster, on first use, since Redis may be down now."""
        with _Deadline(_deadline()), self._discovering:
            if not (self._is_single or self._cluster):
                self._is_single = hello(self._url, _SECONDS)[b"mode"] != b"cluster"
                if not self._is_single:
                    self._cluster = Cluster(self._url, self._options, self._at_least)
        return self._cluster


class _Deadline(gevent.Timeout):
    """Turns any failure into `Unavailable`, and under gevent ends the block on time.

    redis-py's timeouts apply to each step (pool, discovery, connect, reply), and so can add up.
    """

    def __init__(self, at: float) -> None:
        super().__init__(max(at - time.monotonic(), 0) if _HAS_GEVENT else None)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if error and (error is self or isinstance(error, redis.RedisError | RedisClusterException)):
            raise unavailable(error) from error


def _deadline() -> float:
    return time.monotonic() + _SECONDS


def _checked(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, redis.RedisError):
            raise unavailable(reply) from reply
    return replies
