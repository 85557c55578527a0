"""boardgame.io on each of its three stores."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.load import drive
from bench.ours.tables import json_bytes
from bench.peer.clients import Player
from bench.peer.postgres import postgres
from bench.processes import Family, free_port, running, scratch_folder

MEMORY = "boardgame.io, memory"
FLAT_FILE = "boardgame.io, FlatFile"
POSTGRES = "boardgame.io, Postgres"
STORES = {MEMORY: "memory", FLAT_FILE: "flatfile", POSTGRES: "postgres"}


@dataclass(frozen=True)
class Peer:
    port: int
    families: Sequence[Family]
    state: object

    def play(self, clients: int, seconds: float) -> dict[str, float]:
        """One round, with a new match for each client."""
        with ExitStack() as stack:
            players = [
                stack.enter_context(closing(Player(self.port, self.state))) for _ in range(clients)
            ]
            before = self._cpu_seconds()
            load = drive(players, seconds)
            figures = load.figures(self._cpu_seconds() - before)
            states = [player.check_log() for player in players]
        return {**figures, "state bytes": json_bytes(states[0])}

    def _cpu_seconds(self) -> float:
        return sum(family.cpu_seconds() for family in self.families)


@contextmanager
def peer(name: str, state: object) -> Iterator[Peer]:
    """Each of its matches starts from `state`."""
    with ExitStack() as stack:
        port, place, families = free_port(), "", []
        if name == FLAT_FILE:
            place = str(stack.enter_context(scratch_folder()))
        elif name == POSTGRES:
            place, database = stack.enter_context(postgres())
            families.append(database)
        command = ["node", str(Path(__file__).with_name("server.js")), str(port), STORES[name]]
        node = running([*command, place], "The peer is ready.", {"NODE_ENV": "production"})
        yield Peer(port, [*families, stack.enter_context(node)], state)
