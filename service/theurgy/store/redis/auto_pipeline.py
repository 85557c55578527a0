"""Auto pipelining: the commands of requests that arrive together go to Redis in one pipeline.

Redis then syncs its append-only file once for all of them. Each request gets its own reply.
"""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
import redis

from theurgy.core.threads import native_lock

Command = Sequence[Any]


class AutoPipeline:
    def __init__(self, send: Callable[[list[Command], float], list[Any]]) -> None:
        self._send = send
        self._batch: tuple[list[Command], list[Any], list[threading.Lock]] = [], [], []
        self._lock = native_lock()

    def execute(self, command: Command, deadline: float) -> Any:
        """The first caller sends the batch, by its own deadline, which is the earliest."""
        with self._lock:
            commands, replies, waiters = self._batch
            position = len(commands)
            commands.append(command)
            if position:
                waiters.append(answered := threading.Lock())
                answered.acquire()
        if position:
            answered.acquire()
            return replies[position] if replies else redis.ConnectionError("its pipeline failed")
        try:
            try:
                time.sleep(0)  # Under gevent, every request that is ready joins the batch.
            finally:
                with self._lock:
                    self._batch = [], [], []
            replies += self._send(commands, deadline)
        finally:
            for waiter in waiters:
                waiter.release()
        return replies[0]


class Packer:
    """A faster `command_packer` than redis-py's, which converts each argument in Python."""

    @staticmethod
    def pack(name: Any, *arguments: Any) -> list[bytes]:
        return [hiredis.pack_command((*name.split(), *arguments))]


def pipelined(client: Any, commands: list[Command], connection: Any = None) -> list[Any]:
    """A command that Redis refuses has the error in place of its reply.

    `connection` is one that was taken from the client's pool. It is released afterwards.
    """
    pipeline = client.pipeline(transaction=False)
    if connection:
        pipeline.connection = connection
    for command in commands:
        pipeline.execute_command(*command)
    return list(pipeline.execute(raise_on_error=False))
