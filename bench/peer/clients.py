"""A lean boardgame.io player: Socket.IO 3 over a WebSocket, with ready-made moves."""

import base64
import secrets
import struct
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import Any

import msgspec

from bench.http_calls import call
from bench.load import Client
from bench.log_check import check_log
from bench.ours.tables import DICE
from bench.plan import BenchError
from bench.processes import wait_for

_EVENT = b"42/dice,"
_MOVED = _EVENT + b'["update"'
_PING, _PONG = b"2", b"3"


def frame(text: bytes) -> bytes:
    """A client must mask its frames, and a mask of zeros leaves the text as it is."""
    if len(text) < 126:
        return struct.pack("!BBI", 0x81, 0x80 | len(text), 0) + text
    return struct.pack("!BBHI", 0x81, 0x80 | 126, len(text), 0) + text


def unframe(data: bytes) -> tuple[bytes, bytes] | None:
    """The first frame's text and what follows it, once it has all come."""
    if len(data) < 2:
        return None
    start = {126: 4, 127: 10}.get(data[1], 2)
    end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
    return (data[start:end], data[end:]) if len(data) >= end else None


def new_match(port: int, state: object, players: int = 1) -> str:
    made = call(port, "/games/dice/create", {"numPlayers": players, "setupData": state})
    return str(made["matchID"])


class Player(Client):
    """A player of a match, with credentials. It is always player 0's turn."""

    def __init__(self, port: int, match: str, number: int = 0) -> None:
        self.match, player = match, str(number)
        seat = call(port, f"/games/dice/{match}/join", {"playerID": player, "playerName": "Host"})
        super().__init__(port)
        self._buffer, self._responses = b"", list[bytes]()
        self._connect(port)
        credentials = seat["playerCredentials"]
        self._emit("sync", match, player, credentials)
        self._await(_EVENT + b'["matchData"')
        move = {"type": "roll", "args": [], "playerID": player, "credentials": credentials}
        update = ["update", {"type": "MAKE_MOVE", "payload": move}, "%d", match, player]
        self._template = _EVENT + msgspec.json.encode(update).replace(b'"%d"', b"%d")

    def request(self) -> bytes:
        return frame(self._template % len(self._responses))

    def feed(self, data: bytes) -> bool:
        self._buffer += data
        moved = [message for message in self._messages() if message.startswith(_MOVED)]
        self._responses += moved
        return bool(moved)

    def watch(self) -> bool:
        """Read, and say whether another player's move has come."""
        return self.feed(self.receive())

    def bytes_per_move(self) -> float:
        return fmean(map(len, self._responses))

    def check_saw(self, moves: int, state: object) -> None:
        """It must have been sent each move once, and hold this state."""
        states = [_arguments(response)[-2] for response in self._responses]
        check_log(self.match, range(1, moves + 1), (each["_stateID"] for each in states))
        if states[-1]["G"] != state:
            raise BenchError(f"A player of match {self.match} does not hold its stored state.")

    def check_log(self) -> Any:
        """Gives the stored state. The peer answers before it writes, so the log may lag."""
        acknowledged = [entry for response in self._responses for entry in _arguments(response)[-1]]
        if len(acknowledged) != len(self.latencies):
            raise BenchError(f"Match {self.match} did not answer with one log entry per move.")
        with suppress(BenchError):
            wait_for(
                "its last write", lambda: self._stored()["state"]["_stateID"] >= len(acknowledged)
            )
        stored = self._stored()
        check_log(self.match, map(_move, acknowledged), map(_move, stored["log"]))
        if len(stored["state"]["G"]["roll"]) != DICE:
            raise BenchError(f"Match {self.match} did not roll {DICE} dice.")
        return stored["state"]["G"]

    def _stored(self) -> Any:
        self._emit("sync", self.match, None)
        return _arguments(self._await(_EVENT + b'["sync"'))[-1]

    def _connect(self, port: int) -> None:
        key = base64.b64encode(secrets.token_bytes(16))
        self.socket.sendall(
            b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n"
            b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: %s\r\n\r\n" % (port, key)
        )
        while b"\r\n\r\n" not in self._buffer:
            self._buffer += self.receive()
        received, _, self._buffer = self._buffer.partition(b"\r\n\r\n")
        if not received.startswith(b"HTTP/1.1 101"):
            raise BenchError(f"The peer refused a WebSocket: {received!r}")
        self._await(b"0{")
        self.socket.sendall(frame(b"40/dice,"))
        self._await(b"40/dice,")

    def _emit(self, *arguments: object) -> None:
        self.socket.sendall(frame(_EVENT + msgspec.json.encode(arguments)))

    def _await(self, start: bytes) -> bytes:
        # Bounded by pings, since they would keep the timeout from ever passing.
        pings = 0
        while pings < 10:
            for message in self._messages():
                if message.startswith(start):
                    return message
                pings += message == _PING
            self._buffer += self.receive()
        raise BenchError(f"The peer never sent {start!r}.")

    def _messages(self) -> Iterator[bytes]:
        while found := unframe(self._buffer):
            message, self._buffer = found
            if message == _PING:
                self.socket.sendall(frame(_PONG))
            yield message


def _arguments(message: bytes) -> Any:
    return msgspec.json.decode(message.removeprefix(_EVENT))


def _move(entry: Any) -> tuple[int, str]:
    return entry["_stateID"], entry["action"]["payload"]["type"]
