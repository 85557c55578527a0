"""The connection to Redis, on which every failure is quick and is an `Unavailable`."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from importlib import resources
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.exceptions import NoScriptError
from redis.maint_notifications import MaintNotificationsConfig
from redis.retry import Retry

from theurgy.problems import Unavailable

log = logging.getLogger(__name__)

Argument = bytes | str | int | float

# Together these keep a request under 3 s when Redis hangs.
_POOL_SECONDS = 0.7
_REPLY_SECONDS = 2.0
_CONNECTIONS = 64


class Script:
    """Lua from store/lua. Each is safe to run twice, since a lost reply makes us send it again."""

    def __init__(self, *names: str) -> None:
        folder = resources.files("theurgy.store") / "lua"
        self.source = "".join((folder / f"{name}.lua").read_text() for name in names)
        self.sha = hashlib.sha1(self.source.encode()).hexdigest()


def connect(url: str, *, reply_seconds: float | None = _REPLY_SECONDS) -> redis.Redis:
    """A client that resends once on a dead connection, and never waits twice for a hung one."""
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=_CONNECTIONS,
        timeout=_POOL_SECONDS,
        socket_timeout=reply_seconds,
        socket_connect_timeout=1.0,
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        protocol=2,
        maint_notifications_config=MaintNotificationsConfig(enabled=False),
    )
    return redis.Redis.from_pool(pool)


def unavailable(error: Exception) -> Unavailable:
    log.warning("Redis is unavailable: %s: %s", type(error).__name__, error)
    return Unavailable(
        "store_unavailable",
        "The store is not answering. Send the request again with the same Idempotency-Key.",
    )


class Connection:
    def __init__(self, url: str) -> None:
        self._redis: Any = connect(url)

    def call(self, *command: Argument) -> Any:
        try:
            return self._redis.execute_command(*command)
        except redis.RedisError as error:
            raise unavailable(error) from error

    def call_all(self, commands: Iterable[Sequence[Argument]]) -> list[Any]:
        """Independent commands, in one round trip."""
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            return list(pipeline.execute())
        except redis.RedisError as error:
            raise unavailable(error) from error

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return self._redis.execute_command("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)
        except redis.RedisError as error:
            raise unavailable(error) from error

    def subscription(self) -> PubSub:
        subscription: PubSub = self._redis.pubsub()
        return subscription

    def close(self) -> None:
        self._redis.close()
