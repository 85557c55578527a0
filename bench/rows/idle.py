"""The Redis memory of idle tables of 200 events, each action sent singly with its own key."""

import math
from collections.abc import Iterator

import redis

from bench.figures import Figures, Verdict, note, under
from bench.load import drive
from bench.ours.server import Theurgy, rolling, theurgy
from bench.plan import TABLES, BenchError, Plan
from bench.processes import PATIENCE_SECONDS

ALL, SAMPLE, EVENTS = 10_000, 90, 200
IDLE, EACH = f"idle tables of {EVENTS} events", "Redis KB each"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    per_round = math.ceil(plan.sized(ALL if plan.full else SAMPLE) / plan.rounds)
    with theurgy() as ours:
        _fill(ours, 2)  # What Redis allocates once, such as scripts, belongs to no table.
        for _ in range(plan.rounds):
            before = _used_bytes(ours)
            for at in range(0, per_round, TABLES):
                _fill(ours, min(TABLES, per_round - at))
            each = (_used_bytes(ours) - before) / per_round / 1000
            note(figures, IDLE, {EACH: each, "tables added": per_round})
    return figures


def _fill(ours: Theurgy, count: int) -> None:
    tables = ours.tables(count)
    rolls = EVENTS - len(list(tables[0].events()))
    with rolling(tables, most=rolls) as rollers:
        if drive(rollers, PATIENCE_SECONDS).actions != rolls * count:
            raise BenchError(f"The tables did not reach {EVENTS} events in time.")


def _used_bytes(ours: Theurgy) -> int:
    """Less the buffers of connections and of the append-only file, which come and go."""
    with redis.Redis.from_url(ours.redis_url) as store:
        memory = store.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


def judge(figures: Figures) -> Iterator[Verdict]:
    count = sum(figures[IDLE]["tables added"])
    sample = f" (a sample of {count:,.0f})" if count < ALL else ""
    yield under(f"{ALL:,} {IDLE}: Redis memory each{sample}", figures[IDLE][EACH], 100, " KB")
