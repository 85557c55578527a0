"""Live tables: a move counts when all five seats have the new state.

Each of 50 tables has a GM, and four players who hold a God and a Hero and roll in turn. Every seat
reads `stream?include=table`, and the next move waits for the response and all five patches. The
peer has five players at each match, under the same rule, and that table's JSON as its state.

The same clients also play against an earlier commit, and against the floor (bench/floor).

In the mix, every other move changes a sheet: the GM gives a Wound, or heals it. The large table has
the same seats, and the GM holds the other sheets. The bytes are those of the seat that was sent
most: its stream's events, patches and framing, without the response to its own moves.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from bench.figures import (
    RATE,
    SEAT_BYTES,
    TIMES,
    Figures,
    TargetCheck,
    add_round,
    at_least,
    ratios,
    under,
    within,
    without_target,
)
from bench.floor.server import FLOOR, floor
from bench.ours.baseline import BASELINE, COMMIT, baseline_server
from bench.ours.live_tables import MIX, ROLLS, Moves, live_tables, play
from bench.ours.server import THEURGY, TheurgyServer, theurgy_server
from bench.ours.tables import PLAYERS
from bench.peer.server import FLAT_FILE, MEMORY, peer
from bench.plan import TABLES, Plan
from bench.scenarios.single import against

GODS, HEROES, PLACES = 8, 50, 50
MIXED, LARGE, LARGE_MIXED = (f"{THEURGY}, {how}" for how in ("mix", "large", "large, mix"))


def _round(
    server: TheurgyServer, moves: Moves, sizes: tuple[int, ...], count: int, seconds: float
) -> dict[str, float]:
    return play(server, live_tables(server.port, count, *sizes), moves, seconds)


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    count, large = plan.scaled(TABLES, 2), (GODS, HEROES, PLACES)
    with ExitStack() as stack:
        server = stack.enter_context(theurgy_server())
        state = live_tables(server.port, 1)[0][0].state()
        runners: dict[str, Callable[[int, float], dict[str, float]]] = {
            THEURGY: partial(_round, server, ROLLS, ())
        }
        if not plan.quick:
            runners[BASELINE] = partial(_round, stack.enter_context(baseline_server()), ROLLS, ())
            runners[FLOOR] = stack.enter_context(floor()).run_live_round
        for name in () if plan.quick else (FLAT_FILE, MEMORY):
            started = stack.enter_context(peer(name, state))
            runners[name] = partial(started.run_live_round, seats=PLAYERS + 1)
        for run_round in runners.values():
            run_round(count, plan.warm_up_seconds)
        runners[LARGE] = partial(_round, server, ROLLS, large)
        runners[MIXED] = partial(_round, server, MIX, ())
        runners[LARGE_MIXED] = partial(_round, server, MIX, large)
        for _ in range(plan.rounds):
            for name, run_round in runners.items():
                add_round(figures, name, run_round(count, plan.seconds))
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = "live moves, durable"
    yield without_target(name, figures[THEURGY][RATE], "/s")
    if MEMORY in figures:
        yield at_least(f"{name}, against commit {COMMIT}", against(figures, BASELINE), 1.4)
        check = at_least(f"{name}, against {FLOOR}", against(figures, FLOOR), 0.55)
        yield check._replace(target=f"{check.target}; aim for 0.7{TIMES}")
        check = at_least(f"{name}, against its FlatFile", against(figures, FLAT_FILE), 1.4)
        yield check._replace(target=f"{check.target}; aim for 2{TIMES}")
        yield without_target(f"{name}, against its memory", against(figures, MEMORY))
    yield without_target("live moves, when every other changes a sheet", figures[MIXED][RATE], "/s")
    sent = [each / 1000 for each in figures[THEURGY][SEAT_BYTES]]
    yield under("sent to each seat for a roll, event included", sent, 1.5, " KB")
    table = f"{GODS} Gods, {HEROES} Heroes and {PLACES} places, against the small table"
    for kind, small, large in (("a live roll", THEURGY, LARGE), ("that mix", MIXED, LARGE_MIXED)):
        yield within(f"{kind} with {table}", ratios(figures[small][RATE], figures[large][RATE]), 2)
