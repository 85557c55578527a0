"""1,000 stories ended at once, beside RQ's rate for empty jobs."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import zip_longest

import msgspec
import redis

from bench.calls import for_each
from bench.figures import Figures, Verdict, at_least, note, ratios
from bench.load import drive
from bench.ours.clients import HttpClient, posts
from bench.ours.server import Theurgy, theurgy
from bench.ours.tables import END_STORY, Table, mark_moments
from bench.plan import TABLES, BenchError, Plan
from bench.processes import PATIENCE_SECONDS, ROOT, wait_for
from theurgy.store import keys

STORIES = 1_000
PAYOUTS, EMPTY = "payouts", "RQ's empty jobs"
RATE = "jobs/s"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    count = plan.sized(STORIES)
    with theurgy() as ours:
        tables = ours.tables(count)
        for _ in range(plan.rounds):
            for_each(lambda table: mark_moments(table, heroes=1, each=1), tables)
            note(figures, PAYOUTS, _pay(ours, tables))
            drain = [sys.executable, "-m", "bench.empty_jobs", ours.redis_url, str(count)]
            seconds = float(subprocess.check_output(drain, cwd=ROOT, timeout=PATIENCE_SECONDS))
            note(figures, EMPTY, {RATE: count / seconds, "seconds": seconds})
    return figures


def _pay(ours: Theurgy, tables: list[Table]) -> dict[str, float]:
    """Timed from the first `end-story` until nothing is owed."""
    with ExitStack() as stack:
        store = stack.enter_context(redis.Redis.from_url(ours.redis_url))
        lots = [tables[at::TABLES] for at in range(min(TABLES, len(tables)))]
        endings = ([next(posts(table, END_STORY, {}, 1)) for table in lot] for lot in lots)
        clients = [stack.enter_context(closing(HttpClient(ours.port, each))) for each in endings]
        # Asking Redis costs next to nothing, where asking the API would slow the worker.
        owed = [keys.owed(shard) for shard in range(keys.SHARDS)]
        start = time.perf_counter()
        ending = drive(clients, PATIENCE_SECONDS)
        wait_for("the payouts", lambda: not store.exists(*owed), every=0.01)
        seconds = time.perf_counter() - start

    def check(told: tuple[Table, bytes | None]) -> None:
        table, answer = told
        if not answer or not table.is_paid(msgspec.json.decode(answer)["payout_id"]):
            raise BenchError(f"Table {table.id} was counted as paid, and is not.")

    answers = (zip_longest(lot, each.answers) for lot, each in zip(lots, clients, strict=True))
    for_each(check, [told for lot in answers for told in lot])
    return {RATE: len(tables) / seconds, "seconds": seconds, "seconds to end them": ending.seconds}


def judge(figures: Figures) -> Iterator[Verdict]:
    rates = ratios(figures[PAYOUTS][RATE], figures[EMPTY][RATE])
    yield at_least(f"{STORIES:,} stories ended at once: paid, against {EMPTY}", rates, 0.5)
