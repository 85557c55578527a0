"""The GM's views of a table at the limits: 32 Gods, 200 wounded Heroes and 1,000 places.

The brief view is asked for again and again for a turn, uncompressed, and then the full view, which
must be refused with 413 `view_too_large`. Other tables act meanwhile.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial

from bench.figures import Figures, TargetCheck, add_round, latency_percentiles, under
from bench.http_calls import fetch
from bench.ours.other_tables import meanwhile, no_stall
from bench.ours.server import theurgy_server
from bench.ours.tables import BRIEF, BenchTable, seated_table, wound
from bench.plan import BenchError, Plan

GODS, HEROES, PLACES = 32, 200, 1_000
SHOWN, REFUSED = "brief view", "full view, refused"
SIZE = "KB"


def _largest_table(port: int) -> BenchTable:
    table = seated_table(port, GODS, HEROES, PLACES)[0]
    table.act_in_batches([wound(hero) for hero in range(HEROES)])
    view = table.get(BRIEF)
    wounded = sum(bool(hero["wounds"]) for hero in view["heroes"])
    if (found := (len(view["gods"]), wounded, len(view["places"]))) != (GODS, HEROES, PLACES):
        raise BenchError(f"The largest table has {found} Gods, wounded Heroes and places.")
    return table


def _brief(table: BenchTable) -> bytes:
    return fetch(table.port, table.path + BRIEF, headers=table.headers)


def _full(table: BenchTable) -> bytes:
    return fetch(table.port, table.path, headers=table.headers, refusal="view_too_large")


def _repeat(ask: Callable[[], bytes], seconds: float) -> dict[str, float]:
    latencies, stop_at = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < stop_at:
        size = len(ask())
        latencies.append(time.perf_counter() - start)
    return {SIZE: size / 1000, **latency_percentiles(latencies)}


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy_server() as server:
        server.run_round(4, plan.warm_up_seconds / 2)
        table = _largest_table(server.port)
        for _ in range(plan.rounds):
            for name, ask in {SHOWN: _brief, REFUSED: _full}.items():
                own, others = meanwhile(server, partial(_repeat, partial(ask, table), plan.seconds))
                add_round(figures, name, {**own, **others})
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = f"the GM's {SHOWN} at {GODS} Gods, {HEROES} wounded Heroes and {PLACES:,} places"
    yield under(name, [size / 1000 for size in figures[SHOWN][SIZE]], 1, " MB")
    yield no_stall(f"that {SHOWN}", figures[SHOWN])
    yield no_stall(f"that table's {REFUSED}", figures[REFUSED])
