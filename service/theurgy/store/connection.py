"""The connection to Redis, on which every failure is quick and is an `Unavailable`."""

import logging
import random
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import gevent
import redis
from gevent import monkey
from msgspec import msgpack
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException
from redis.retry import Retry

from theurgy.core.problems import Unavailable
from theurgy.core.settings import Settings
from theurgy.store.auto_pipeline import AutoPipeline, Command, Packer, pipelined
from theurgy.store.clients import NO_RETRY, new_client, pool_options
from theurgy.store.cluster import Cluster
from theurgy.store.scripts import Script

log = logging.getLogger(__name__)

_SECONDS = 2.0
"""For a whole exchange, its retries included. It keeps a request under 3 s when Redis hangs."""

_WAIT_MILLISECONDS = 1900
_POOL_SIZE = Settings.redis_pool_size
_HAS_GEVENT = monkey.is_module_patched("socket")
_BARRIER = Script("replication_barrier")

ScriptCall = tuple[Sequence[str], dict[str, Any]]
"""A script's keys and arguments."""


def connect(url: str, *, timeout: float = _SECONDS, pool_size: int = _POOL_SIZE) -> redis.Redis:
    """A plain client, for RQ. It resends once, and never waits twice for a hung server."""
    retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError, redis.ReadOnlyError))
    limits = {"timeout": 0.7, "socket_connect_timeout": 1.0, "retry": retry}
    return new_client(url, **pool_options(timeout, pool_size) | limits)


def hello(url: str, timeout: float = 5.0) -> dict[bytes, Any]:
    """What a server says of itself. Raises redis-py's own errors, which say why it cannot."""
    with new_client(url, **pool_options(timeout, 1)) as client:
        fields = client.execute_command("HELLO")  # Unlike INFO, it needs no permission.
    return dict(zip(fields[::2], fields[1::2], strict=True))


def unavailable(error: BaseException) -> Unavailable:
    log.warning("Redis is unavailable: %s: %.300s", type(error).__name__, error)
    detail = "The store is not answering. Send the request again with the same Idempotency-Key."
    return Unavailable("store_unavailable", detail)


class Connection:
    """To one server, a Sentinel primary or a cluster. A command's first argument is its key."""

    def __init__(self, url: str, wait_replicas: int = 0, pool_size: int = _POOL_SIZE) -> None:
        self._url, self._wait_replicas = url, wait_replicas
        self._options = {**pool_options(_SECONDS, pool_size), "retry": NO_RETRY}
        self._server: Any = new_client(url, **self._options, command_packer=Packer)
        self._auto_pipeline = AutoPipeline(self._send)
        self._is_single = False
        self._cluster: Cluster | None = None
        self._discovering = threading.Lock()

    def call(self, *command: Any) -> Any:
        return self.call_all([command])[0]

    def call_all(self, commands: Iterable[Command]) -> list[Any]:
        """Independent commands, in one round trip to each server."""
        return _checked(self._send(list(commands), time.monotonic() + _SECONDS))

    def run(self, script: Script, keys: Sequence[str], /, **arguments: Any) -> Any:
        """The only call that waits for replicas. Wrap any bytes in `formats.binary`."""
        deadline, rest = time.monotonic() + _SECONDS, (len(keys), *keys, msgpack.encode(arguments))
        command, wait = ("EVALSHA", script.sha, *rest), []
        if self._wait_replicas and script.needs_replicas:
            barrier = ("EVAL", _BARRIER.source, 1, f"{keys[0]}:barrier", "")
            wait = [barrier, ("WAIT", self._wait_replicas, _WAIT_MILLISECONDS)]
        if self._is_single and not wait:
            replies = [self._auto_pipeline.execute(command, deadline)]
        else:
            replies = self._send([command, *wait], deadline, keys[0])
        if isinstance(replies[0], NoScriptError):  # EVAL also loads it for the next time.
            replies = self._send([("EVAL", script.source, *rest), *wait], deadline, keys[0])
        reply, *waited = _checked(replies)
        if waited and waited[-1] < self._wait_replicas:
            shortfall = f"a write reached {waited[-1]} replicas, fewer than THEURGY_WAIT_REPLICAS"
            raise unavailable(redis.ResponseError(shortfall))
        return reply

    def run_all(self, script: Script, calls: Sequence[ScriptCall]) -> list[Any]:
        """Independent runs that wait for no replica. On a single Redis, in one round trip."""
        assert not script.needs_replicas
        if self._discover():
            return [self.run(script, keys, **arguments) for keys, arguments in calls]
        rests = [(len(keys), *keys, msgpack.encode(arguments)) for keys, arguments in calls]
        # EVAL loads the script for the runs that follow it.
        first = [("EVAL", script.source, *rest) for rest in rests[:1]]
        return self.call_all([*first, *(("EVALSHA", script.sha, *rest) for rest in rests[1:])])

    def call_everywhere(self, *command: Any) -> list[Any]:
        """The reply or refusal of each server that answers."""
        replies = []
        for server in self._servers():
            with suppress(redis.RedisError):
                replies += pipelined(server, [command])
        return replies

    def pubsub(self) -> Any:
        """On any server, since a cluster broadcasts. It fails instead of reconnecting."""
        server = random.choice(self._servers())
        server.set_retry(NO_RETRY)
        return server.pubsub()

    def is_one_server(self) -> bool:
        return not self._discover()

    def one_for_each_primary(self, keys: Sequence[str]) -> list[str]:
        cluster = self._discover()
        return list({cluster and cluster.node_for(key).name: key for key in keys}.values())

    def close(self) -> None:
        self._server.close()
        if self._cluster:
            self._cluster.client.close()

    def _send(self, commands: list[Command], deadline: float, key: str = "") -> list[Any]:
        with _Deadline(deadline):
            if not self._is_single and (cluster := self._cluster or self._discover()):
                return cluster.send(commands, deadline, key)
            try:
                replies = pipelined(self._server, commands)
            except redis.ConnectionError:  # An idle connection may have outlived its server.
                replies = pipelined(self._server, commands)
            if redis.ReadOnlyError in map(type, replies):  # The address may have a new primary.
                self._server.connection_pool.reconnect_all()
            return replies

    def _servers(self) -> list[Any]:
        return cluster.servers() if (cluster := self._discover()) else [self._server]

    def _discover(self) -> Cluster | None:
        """On first use, so that a process can start while Redis is away."""
        with _Deadline(time.monotonic() + _SECONDS), self._discovering:
            if not (self._is_single or self._cluster):
                self._is_single = hello(self._url, _SECONDS)[b"mode"] != b"cluster"
                if not self._is_single:
                    self._cluster = Cluster(self._url, self._options)
        return self._cluster


class _Deadline(gevent.Timeout):
    """Turns any failure into `Unavailable`, and under gevent ends the block on time.

    redis-py times each step alone (pool, discovery, connect, reply), which suits only workers.
    """

    def __init__(self, at: float) -> None:
        super().__init__(max(at - time.monotonic(), 0) if _HAS_GEVENT else None)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if error and (error is self or isinstance(error, redis.RedisError | RedisClusterException)):
            raise unavailable(error) from error


def _checked(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, redis.RedisError):
            raise unavailable(reply) from reply
    return replies
