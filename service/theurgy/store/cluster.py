"""Redis Cluster: which node has a key, through failovers and slot migrations.

redis-py's cluster client cannot send WAIT on the link that carried a write, and its retries have
no deadline, so the routing is done here, over its connections.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import Any, TypeVar

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError, TryAgainError

from theurgy.store.nodes import Argument, Command, Link, Node, Talk, ask, ask_all

T = TypeVar("T")

_PAUSE_SECONDS = 0.05
_SURVEY_SECONDS = 0.5
_REDIRECTS = (AskError, TryAgainError, ClusterDownError)


class Cluster:
    def __init__(self, seed: Node, slots: Sequence[Any]) -> None:
        """`slots` is the seed's reply to CLUSTER SLOTS."""
        self._seed = seed
        self._known: dict[tuple[str, int], Node] = {}
        self._surveying = threading.Lock()
        self._is_stale = False
        self._owners: list[Node] = []
        self.members: list[Node] = []
        """Primaries and replicas."""
        self._learn(seed, slots)

    def owner(self, key: Argument) -> Node:
        return self._owners[_slot(key)]

    def talk(self, key: Argument, talk: Talk[T], deadline: float) -> T:
        """Talk to whichever node has the key, waiting out a failover or a move while time lasts."""
        borrower: Node | None = None
        pauses = chain((0.0, 0.0), repeat(_PAUSE_SECONDS))
        while True:
            if self._is_stale:
                self._survey(deadline)
            node = borrower or self.owner(key)
            try:
                return node.talk(partial(_asking, talk, deadline) if borrower else talk, deadline)
            except redis.TimeoutError:
                self._doubt(node)
                raise
            except (redis.ConnectionError, *_REDIRECTS) as error:
                borrower = self._heed(node, error)
                if time.monotonic() + 2 * _PAUSE_SECONDS > deadline:
                    raise
            time.sleep(next(pauses))

    def ask_all(self, commands: Sequence[Command], deadline: float) -> list[Any]:
        """One round trip to each node. What a node cannot take is routed by itself."""
        places: dict[Node, list[int]] = {}
        for place, command in enumerate(commands):
            places.setdefault(self.owner(key_of(command)), []).append(place)
        replies: dict[int, Any] = {}
        for node, its in places.items():
            talk = partial(ask_all, commands=[commands[at] for at in its], deadline=deadline)
            try:
                replies.update(zip(its, node.talk(talk, deadline), strict=True))
            except (redis.ConnectionError, redis.TimeoutError):
                self._doubt(node)
        for place, command in enumerate(commands):
            if place not in replies or isinstance(replies[place], _REDIRECTS):
                alone = partial(ask, command=command, deadline=deadline)
                replies[place] = self.talk(key_of(command), alone, deadline)
        return [replies[place] for place in range(len(commands))]

    def close(self) -> None:
        for node in self._known.values():
            node.close()

    def _heed(self, node: Node, error: Exception) -> Node | None:
        """Learn from a refusal. Gives the node to ask, just this once, while a slot is moving."""
        if isinstance(error, AskError):
            named = self._node(error.host or node.host, error.port)
            if not isinstance(error, MovedError):
                return named
            self._owners[error.slot_id] = named
        elif not isinstance(error, TryAgainError):
            self._doubt(node)
        return None

    def _doubt(self, node: Node) -> None:
        """It is the last to be asked how the cluster stands."""
        self.members = sorted(self.members, key=lambda member: member is node)
        self._is_stale = True

    def _survey(self, deadline: float) -> None:
        if not self._surveying.acquire(timeout=max(deadline - time.monotonic(), 0)):
            return
        try:
            for node in (*self.members, self._seed):
                if not self._is_stale or time.monotonic() >= deadline:
                    return
                until = min(deadline, time.monotonic() + _SURVEY_SECONDS)
                with suppress(redis.RedisError):
                    self._learn(node, node.talk(partial(slots_of, deadline=until), until))
                    return
                self._doubt(node)
        finally:
            self._surveying.release()

    def _learn(self, teller: Node, slots: Sequence[Any]) -> None:
        # The teller refuses a slot that no one serves, with CLUSTERDOWN.
        owners, members = [teller] * REDIS_CLUSTER_HASH_SLOTS, {}
        for first, last, *servers in slots:
            nodes = [self._node((s[0] or b"").decode() or teller.host, s[1]) for s in servers]
            owners[first : last + 1] = [nodes[0]] * (last - first + 1)
            members.update(dict.fromkeys(nodes))
        self._owners, self._is_stale = owners, False
        self.members = list(members) or [teller]

    def _node(self, host: str, port: int) -> Node:
        if (host, port) not in self._known:
            self._known.setdefault((host, port), self._seed.peer(host, port))
        return self._known[host, port]


def slots_of(link: Link, deadline: float) -> Any:
    return ask(link, ("CLUSTER", "SLOTS"), deadline)


def key_of(command: Command) -> Argument:
    return command[1] if len(command) > 1 else ""


def _slot(key: Argument) -> int:
    return key_slot(key if isinstance(key, bytes) else str(key).encode())


def _asking(talk: Talk[T], deadline: float, link: Link) -> T:
    ask(link, ("ASKING",), deadline)
    return talk(link)
