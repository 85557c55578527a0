"""One Redis server, and the links that a process keeps to it.

redis-py's own pools give the wait for a link, the connect, the reply and a retry a timeout each,
and poll a link every time that they lend it. Here one deadline covers them all.
"""

import queue
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import hiredis
import redis
from redis.connection import AbstractConnection, parse_url

T = TypeVar("T")

Argument = bytes | str | int | float
Command = Sequence[Argument]
Link = AbstractConnection
Talk = Callable[[Link], T]
"""An exchange that needs one link throughout. It may be run again, so it must be safe to repeat."""

_LINKS = 64
_FIXED = {"protocol": 2, "decode_responses": False, "driver_info": None}
_pack: Any = hiredis.pack_command
_parse_reply: Any = redis.Redis(protocol=2).parse_response


class Node:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = {**options, **_FIXED}
        self._kind = self._options.pop("connection_class", redis.Connection)
        self.host: str = self._options.get("host", "localhost")
        self._links: list[Link] = []
        self._free: queue.LifoQueue[Link | None] = queue.LifoQueue()
        for _ in range(_LINKS):
            self._free.put_nowait(None)

    @classmethod
    def at(cls, url: str) -> "Node":
        options = parse_url(url)
        return cls({k: v for k, v in options.items() if k not in ("max_connections", "timeout")})

    def peer(self, host: str, port: int) -> "Node":
        """Another server, reached with the same password and TLS settings."""
        return Node({**self._options, "connection_class": self._kind, "host": host, "port": port})

    def talk(self, talk: Talk[T], deadline: float) -> T:
        """Tries once more on a dead link, since one that sat idle may have outlived its server."""
        try:
            link = self._free.get(timeout=max(deadline - time.monotonic(), 0))
        except queue.Empty:
            raise redis.TimeoutError("every link is busy") from None
        try:
            if link is None:
                self._links.append(link := self.new_link())
            try:
                return talk(link)
            except redis.ConnectionError:
                link.disconnect()
                return talk(link)
        except BaseException as error:
            # After a failover the address may lead to the new primary, which a new link finds.
            demoted = isinstance(error, redis.ReadOnlyError)
            if link and (demoted or not isinstance(error, redis.ResponseError)):
                link.disconnect()
            raise
        finally:
            self._free.put_nowait(link)

    def new_link(self) -> Link:
        link: Link = self._kind(**self._options)
        return link

    def close(self) -> None:
        for link in self._links:
            link.disconnect()


def ask(link: Link, command: Command, deadline: float) -> Any:
    _prepare(link, deadline)
    link.send_packed_command([_packed(link, command)], check_health=False)
    return _reply(link, command)


def ask_all(link: Link, commands: Sequence[Command], deadline: float) -> list[Any]:
    """One round trip. A command that Redis refuses has the error in place of its reply."""
    _prepare(link, deadline)
    link.send_packed_command(
        [b"".join([_packed(link, each) for each in commands])], check_health=False
    )
    replies = []
    for command in commands:
        try:
            replies.append(_reply(link, command))
        except redis.ResponseError as error:
            replies.append(error)
    return replies


def _packed(link: Link, command: Command) -> bytes:
    # Every action is an EVALSHA, and redis-py would convert each argument in Python first.
    if command[0] == "EVALSHA":
        return bytes(_pack(tuple(command)))
    return b"".join(link.pack_command(*command))


def _reply(link: Link, command: Command) -> Any:
    return link.read_response() if command[0] == "EVALSHA" else _parse_reply(link, command[0])


def _prepare(link: Link, deadline: float) -> None:
    if not link.is_connected:
        link.socket_timeout = link.socket_connect_timeout = _seconds_until(deadline)
        link.connect()
    link.update_current_socket_timeout(_seconds_until(deadline))


def _seconds_until(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise redis.TimeoutError("no time is left to ask")
    return seconds
