"""The Redis memory of idle tables of 200 events, each action sent singly with its own key.

It is the growth of `used_memory` over a sample of 90 tables. FULL=1 fills all 10,000, which takes
two million requests and about 40 minutes.
"""

import math
from collections.abc import Iterator

import redis

from bench.figures import Figures, TargetCheck, add_round, under
from bench.load import run_load
from bench.ours.server import TheurgyServer, roll_clients, theurgy_server
from bench.plan import TABLES, BenchError, Plan
from bench.processes import TIMEOUT_SECONDS

ALL, SAMPLE, EVENTS = 10_000, 90, 200
IDLE, EACH = f"idle tables of {EVENTS} events", "Redis KB each"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    per_round = math.ceil(plan.scaled(ALL if plan.full else SAMPLE) / plan.rounds)
    with theurgy_server() as server:
        _fill(server, 2)  # What Redis allocates once, such as scripts, belongs to no table.
        for _ in range(plan.rounds):
            before = _used_bytes(server)
            for at in range(0, per_round, TABLES):
                _fill(server, min(TABLES, per_round - at))
            each = (_used_bytes(server) - before) / per_round / 1000
            add_round(figures, IDLE, {EACH: each, "tables added": per_round})
    return figures


def _fill(server: TheurgyServer, count: int) -> None:
    tables = server.tables(count)
    rolls = EVENTS - len(list(tables[0].events()))
    with roll_clients(tables, most=rolls) as clients:
        if run_load(clients, TIMEOUT_SECONDS).actions != rolls * count:
            raise BenchError(f"The tables did not reach {EVENTS} events in time.")


def _used_bytes(server: TheurgyServer) -> int:
    """Less the buffers of connections and of the append-only file, which come and go."""
    with redis.Redis.from_url(server.redis_url) as store:
        memory = store.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    count = sum(figures[IDLE]["tables added"])
    sample = f" (a sample of {count:,.0f})" if count < ALL else ""
    yield under(f"{ALL:,} {IDLE}: Redis memory each{sample}", figures[IDLE][EACH], 100, " KB")
