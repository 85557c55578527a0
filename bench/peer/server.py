"""boardgame.io on each of its three stores: one Node process, as it ships, in its best case.

- NODE_ENV=production, undo off, WebSocket only, no compression, and players with credentials.
  The first player makes every move, so no turn ever ends.
- `deltaState` is off, because computing a patch costs it more than sending the state.
- FlatFile uses node-persist 3.1.0. Versions 3.1.3 and 4.0.4 queue each write for up to a second.
  FlatFile never syncs to disk.
- Postgres has `fsync` and `synchronous_commit` on. It is reached through bgio-postgres with query
  logging off and the default pool of 5; a pool of 20 was no faster.
- It responds to a move before it stores it, whereas Theurgy responds after the sync.
- All three stores copy a match's whole log on every move, so short turns on new matches favour it.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.figures import SEAT_BYTES
from bench.load import Group, Sender, run_load
from bench.ours.tables import json_bytes
from bench.peer.clients import Player, new_match
from bench.peer.postgres import postgres
from bench.processes import ProcessTree, free_port, running, temporary_folder

MEMORY = "boardgame.io, memory"
FLAT_FILE = "boardgame.io, FlatFile"
POSTGRES = "boardgame.io, Postgres"
STORES = {MEMORY: "memory", FLAT_FILE: "flatfile", POSTGRES: "postgres"}


@dataclass(frozen=True)
class Peer:
    port: int
    process_trees: Sequence[ProcessTree]
    state: object

    def run_round(self, count: int, seconds: float) -> dict[str, float]:
        """One round, with a new match for each client."""
        with ExitStack() as stack:
            players = [self._match(stack, 1)[0] for _ in range(count)]
            figures = self._timed(players, seconds)
            states = [player.check_log() for player in players]
        return {**figures, "state bytes": json_bytes(states[0])}

    def run_live_round(self, count: int, seconds: float, seats: int) -> dict[str, float]:
        """One round on new matches, where a move counts once all the seats have the new state."""
        with ExitStack() as stack:
            matches = [self._match(stack, seats) for _ in range(count)]
            groups = [
                Group([mover], {each: each.watch for each in others}) for mover, *others in matches
            ]
            figures = self._timed(groups, seconds)
            for players, group in zip(matches, groups, strict=True):
                state = players[0].check_log()
                for player in players:
                    player.check_saw(len(group.latencies), state)
        sent = max(player.bytes_per_move() for players in matches for player in players)
        return {**figures, SEAT_BYTES: sent, "state bytes": json_bytes(state)}

    def _match(self, stack: ExitStack, seats: int) -> list[Player]:
        match = new_match(self.port, self.state, seats)
        return [stack.enter_context(closing(Player(self.port, match, n))) for n in range(seats)]

    def _timed(self, senders: Sequence[Sender], seconds: float) -> dict[str, float]:
        before = self._cpu_seconds()
        load = run_load(senders, seconds)
        return load.figures(self._cpu_seconds() - before)

    def _cpu_seconds(self) -> float:
        return sum(process_tree.cpu_seconds() for process_tree in self.process_trees)


@contextmanager
def peer(name: str, state: object) -> Iterator[Peer]:
    """Each of its matches starts from `state`."""
    with ExitStack() as stack:
        port, place, process_trees = free_port(), "", []
        if name == FLAT_FILE:
            place = str(stack.enter_context(temporary_folder()))
        elif name == POSTGRES:
            place, database = stack.enter_context(postgres())
            process_trees.append(database)
        command = ["node", str(Path(__file__).with_name("server.js")), str(port), STORES[name]]
        node = running([*command, place], "The peer is ready.", {"NODE_ENV": "production"})
        yield Peer(port, [*process_trees, stack.enter_context(node)], state)
