"""Tables where every seat streams patches, and sends its own moves on a connection of its own."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from itertools import chain

import msgspec

from bench.figures import SEAT_BYTES
from bench.http_calls import parallel_map
from bench.load import Group
from bench.log_check import check_log
from bench.ours.clients import HttpClient, identity, posts
from bench.ours.patch_streams import PatchStream
from bench.ours.server import TheurgyServer
from bench.ours.tables import (
    PLAYERS,
    BatchItem,
    BenchTable,
    heal,
    json_bytes,
    roll_for,
    seated_table,
    wound,
)

Moves = Sequence[tuple[int, BatchItem]]
"""Each is a seat's number and its action. They are made in order, again and again."""

_GM = 0
_MOST_REPEATS = 10_000

ROLLS: Moves = [(hero + 1, {"roll": roll_for(hero)}) for hero in range(PLAYERS)]
MIX: Moves = [
    move
    for roll, change in zip(ROLLS, (wound(0), heal(0), wound(2), heal(2)), strict=True)
    for move in (roll, (_GM, change))
]
"""A Hero is healed before it next rolls, so every roll has six dice."""


def live_tables(port: int, count: int, *sizes: int, spectators: int = 0) -> list[list[BenchTable]]:
    return parallel_map(
        lambda _: seated_table(port, *sizes, spectators=spectators, fair=True), range(count)
    )


def open_streams(stack: ExitStack, seats: Sequence[BenchTable]) -> list[PatchStream]:
    streams = [stack.enter_context(closing(PatchStream(seat))) for seat in seats]
    for stream in streams:
        stream.wait_until_open()
    return streams


class LiveTable(Group):
    def __init__(self, stack: ExitStack, seats: Sequence[BenchTable], moves: Moves) -> None:
        self._gm = seats[_GM]
        self.streams = open_streams(stack, seats)
        self._clients = {
            number: stack.enter_context(closing(_client(seats[number], number, moves)))
            for number in dict(moves)
        }
        turns = [self._clients[number] for number, _ in moves]
        super().__init__(turns, {stream: stream.watch for stream in self.streams})

    def check(self) -> None:
        """The log and every stream must hold exactly the moves that were counted."""
        gm, bodies = self._gm, (body for each in self._clients.values() for body in each.responses)
        events = [event for body in bodies for event in msgspec.json.decode(body)["events"]]
        counted = range(gm.version + 1, gm.version + 1 + len(self.latencies))
        check_log(gm.id, counted, (event["version"] for event in events))
        check_log(gm.id, map(identity, events), map(identity, gm.events(after=gm.version)))
        for stream in self.streams:
            stream.check(events)


def _client(seat: BenchTable, number: int, moves: Moves) -> HttpClient:
    repeated = [
        posts(seat, f"/actions/{action}", body, _MOST_REPEATS)
        for mover, item in moves
        if mover == number
        for action, body in item.items()
    ]
    return HttpClient(seat.port, chain.from_iterable(zip(*repeated, strict=True)))


def play(
    server: TheurgyServer, tables: Sequence[Sequence[BenchTable]], moves: Moves, seconds: float
) -> dict[str, float]:
    """One round, where a move counts once it is answered and every seat has its patch."""
    size = json_bytes(tables[0][_GM].state())
    with ExitStack() as stack:
        live = [LiveTable(stack, seats, moves) for seats in tables]
        figures = server.timed(live, seconds)
        for table in live:
            table.check()
    sent = max(each.bytes_received() / len(t.latencies) for t in live for each in t.streams)
    return {**figures, SEAT_BYTES: sent, "state bytes": size}
