"""Redis Cluster through redis-py's client, waiting out failovers and slot migrations."""

import time
from collections import defaultdict
from typing import Any

import redis
from redis.exceptions import AskError, ClusterError, MovedError, NoScriptError, TryAgainError

from theurgy.store.redis.auto_pipeline import Command, pipelined
from theurgy.store.redis.clients import url_options
from theurgy.store.redis.pool import Pool
from theurgy.store.redis.replicas import ClusterReplicas, Replicas

_PAUSE = 0.05
_TRANSIENT = (redis.ConnectionError, ClusterError, AskError, TryAgainError)


class Cluster:
    def __init__(self, url: str, options: dict[str, Any], at_least: int) -> None:
        options = {"host": "localhost", "port": 6379, **url_options(url), **options}
        options.pop("db", None)
        self.client: Any = redis.RedisCluster(connection_pool_class=Pool, **options)
        self._seeds = [(options["host"], options["port"])]
        self._failed_node: str | None = None
        self._replicas: dict[str, Replicas] = defaultdict(lambda: ClusterReplicas(at_least))
        self.node_for = self.client.get_node_from_key

    def servers(self) -> list[redis.Redis]:
        return [self.client.get_redis_connection(node) for node in self.client.get_nodes()]

    def send(self, commands: list[Command], deadline: float, key: str, waits: bool) -> list[Any]:
        """Retries here, since redis-py's retries have no deadline and skip a node's pipeline."""
        while True:
            if failed := self._failed_node:
                self._failed_node = None
                self.client.nodes_manager.initialize(self._seeds, last_failed_node_name=failed)
            node = self.node_for(key or commands[0][1])
            try:
                if waits:
                    primary = self.client.get_redis_connection(node)
                    replies = self._replicas[node.name].send(primary, commands, key, deadline)
                elif len(commands) == 1:
                    return [self.client.execute_command(*commands[0])]
                else:
                    replies = pipelined(self.client, commands)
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
