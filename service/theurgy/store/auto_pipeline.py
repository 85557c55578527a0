"""Sends the scripts of requests that arrive together in one write.

Redis then wakes once for all of them, and syncs its file once. Each script is still atomic by
itself, and has its own reply.
"""

import threading
import time
from typing import Any

import redis

from theurgy.store.nodes import Command, Link, Node, ask_all


class _Convoy:
    __slots__ = ("commands", "replies", "waiting")

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.waiting: list[threading.Lock] = []
        self.replies: list[Any] | redis.RedisError = redis.ConnectionError("it was not sent")


class AutoPipeline:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._forming: _Convoy | None = None
        self._lock = threading.Lock()

    def ask(self, command: Command, deadline: float) -> Any:
        with self._lock:
            convoy = self._forming = self._forming or _Convoy()
            place = len(convoy.commands)
            convoy.commands.append(command)
            if place:
                convoy.waiting.append(answered := threading.Lock())
                answered.acquire()
        if place:
            answered.acquire()
        else:
            self._lead(convoy, deadline)
        reply = convoy.replies[place] if isinstance(convoy.replies, list) else convoy.replies
        if isinstance(reply, redis.RedisError):
            raise reply
        return reply

    def _lead(self, convoy: _Convoy, deadline: float) -> None:
        """The first to arrive has the earliest deadline, so it holds for all."""

        def talk(link: Link) -> list[Any]:
            replies = ask_all(link, convoy.commands, deadline)
            if any(isinstance(reply, redis.ReadOnlyError) for reply in replies):
                link.disconnect()  # After a failover, a new link finds the new primary.
            return replies

        try:
            try:
                time.sleep(0)  # Under gevent, every request that is ready runs first.
            finally:
                with self._lock:
                    self._forming = None
            convoy.replies = self._node.talk(talk, deadline)
        except redis.RedisError as error:
            convoy.replies = error
        finally:
            for answered in convoy.waiting:
                answered.release()
