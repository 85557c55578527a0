"""Redis Cluster through redis-py's client, waiting out failovers and slot migrations."""

import time
from typing import Any

import redis
from redis.exceptions import AskError, ClusterError, MovedError, NoScriptError, TryAgainError

from theurgy.store.auto_pipeline import Command, pipelined
from theurgy.store.clients import url_options
from theurgy.store.pool import Pool

_PAUSE = 0.05
_TRANSIENT = (redis.ConnectionError, ClusterError, AskError, TryAgainError)


class Cluster:
    def __init__(self, url: str, options: dict[str, Any]) -> None:
        options = {"host": "localhost", "port": 6379, **url_options(url), **options}
        options.pop("db", None)
        self.client: Any = redis.RedisCluster(connection_pool_class=Pool, **options)
        self._seeds = [(options["host"], options["port"])]
        self._failed_node: str | None = None
        self.node_for = self.client.get_node_from_key

    def servers(self) -> list[redis.Redis]:
        return [self.client.get_redis_connection(node) for node in self.client.get_nodes()]

    def send(self, commands: list[Command], deadline: float, script_key: str) -> list[Any]:
        """Retries here, since redis-py's retries have no deadline and skip a node's pipeline."""
        while True:
            if failed := self._failed_node:
                self._failed_node = None
                self.client.nodes_manager.initialize(self._seeds, last_failed_node_name=failed)
            node = self.node_for(script_key or commands[0][1])
            try:
                if len(commands) == 1:
                    return [self.client.execute_command(*commands[0])]
                # WAIT covers only its own connection's writes, so it shares its script's pipeline.
                client = self.client.get_redis_connection(node) if script_key else self.client
                replies = pipelined(client, commands)
                if errors := [reply for reply in replies if isinstance(reply, _TRANSIENT)]:
                    raise errors[0]
                return replies
            except NoScriptError as error:
                return [error]
            except BaseException as error:
                is_refusal = isinstance(error, redis.ResponseError)
                if not is_refusal or isinstance(error, (MovedError, ClusterError)):
                    self._failed_node = node.name
                if not isinstance(error, _TRANSIENT) or time.monotonic() > deadline - 2 * _PAUSE:
                    raise
            time.sleep(_PAUSE)
