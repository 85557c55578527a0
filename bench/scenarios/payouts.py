"""1,000 stories ended at once, beside RQ's rate for empty jobs.

50 clients end a story with one Moment at each table. The clock runs from the first request until no
payout is pending, and each is then read back. The baseline is one RQ `SimpleWorker` draining 1,000
empty jobs, already queued, from the same Redis.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import zip_longest

import msgspec
import redis

from bench.figures import Figures, TargetCheck, add_round, at_least, ratios
from bench.http_calls import parallel_map
from bench.load import run_load
from bench.ours.clients import HttpClient, posts
from bench.ours.server import TheurgyServer, theurgy_server
from bench.ours.tables import END_STORY, BenchTable, mark_moments
from bench.plan import TABLES, BenchError, Plan
from bench.processes import ROOT, TIMEOUT_SECONDS, wait_for
from theurgy.store import keys

STORIES = 1_000
PAYOUTS, EMPTY = "payouts", "RQ's empty jobs"
RATE = "jobs/s"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    count = plan.scaled(STORIES)
    with theurgy_server() as server:
        tables = server.tables(count)
        for _ in range(plan.rounds):
            parallel_map(lambda table: mark_moments(table, heroes=1, each=1), tables)
            add_round(figures, PAYOUTS, _pay(server, tables))
            drain = [sys.executable, "-m", "bench.empty_jobs", server.redis_url, str(count)]
            seconds = float(subprocess.check_output(drain, cwd=ROOT, timeout=TIMEOUT_SECONDS))
            add_round(figures, EMPTY, {RATE: count / seconds, "seconds": seconds})
    return figures


def _pay(server: TheurgyServer, tables: list[BenchTable]) -> dict[str, float]:
    """Timed from the first `end-story` until no payout is pending."""
    with ExitStack() as stack:
        store = stack.enter_context(redis.Redis.from_url(server.redis_url))
        shares = [tables[at::TABLES] for at in range(min(TABLES, len(tables)))]
        endings = ([next(posts(table, END_STORY, {}, 1)) for table in share] for share in shares)
        clients = [stack.enter_context(closing(HttpClient(server.port, each))) for each in endings]
        # Asking Redis costs next to nothing, where asking the API would slow the worker.
        owed = [keys.pending(shard) for shard in range(keys.SHARDS)]
        start = time.perf_counter()
        ending = run_load(clients, TIMEOUT_SECONDS)
        wait_for("the payouts", lambda: not store.exists(*owed), every=0.01)
        seconds = time.perf_counter() - start

    def check(ended: tuple[BenchTable, bytes | None]) -> None:
        table, response = ended
        if not response or not table.is_paid(msgspec.json.decode(response)["payout_id"]):
            raise BenchError(f"Table {table.id} was counted as paid, and is not.")

    responses = (
        zip_longest(share, each.responses) for share, each in zip(shares, clients, strict=True)
    )
    parallel_map(check, [ended for share in responses for ended in share])
    return {RATE: len(tables) / seconds, "seconds": seconds, "seconds to end them": ending.seconds}


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    rates = ratios(figures[PAYOUTS][RATE], figures[EMPTY][RATE])
    yield at_least(f"{STORIES:,} stories ended at once: paid, against {EMPTY}", rates, 0.5)
