"""Where the API processes' CPU time goes on the rolls of `live`, by bench/sampler.

A sample belongs to the innermost frame that `PARTS` names. A system call counts for its caller.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack

from bench.figures import Figures, TargetCheck, add_round
from bench.ours.live_tables import ROLLS, LiveTable, live_tables
from bench.ours.server import theurgy_server
from bench.plan import TABLES, BenchError, Plan
from bench.processes import ROOT, temporary_folder

SHARE = "% of CPU time"
REST = "gunicorn's parsing, and gevent's loop"
PARTS = {
    "sending responses and stream messages": ("gunicorn_worker.py:_send",),
    "the action: Flask, validation and the response": ("flask/app.py", "api/middleware.py"),
    "the action: the rules and the dice": ("actions/decide.py:decide",),
    "the action: the commit, and its call to Redis": ("repository.py:commit",),
    "the subscription": ("subscriptions.py:_run",),
    "bringing the other process's copy up to date": ("repository.py:read_after",),
    "views and their patches": ("read/live_view.py", "broadcast.py:_patch"),
    "encoding events for streams": ("broadcast.py:_events",),
    "the table's task, and waking its streams": (
        "read/fan_out.py",
        "core/threads.py",
        "events.py:_messages",
    ),
}


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with temporary_folder() as folder:
        samples = folder / "samples"
        settings = {"PYTHONPATH": str(ROOT / "bench/sampler"), "BENCH_SAMPLES": str(samples)}
        with theurgy_server(None, **settings) as server:
            for _ in range(plan.rounds):
                with ExitStack() as stack:
                    tables = live_tables(server.port, plan.scaled(TABLES, 2))
                    live = [LiveTable(stack, seats, ROLLS) for seats in tables]
                    start = time.monotonic()
                    server.timed(live, plan.seconds)
                    lines = [line.split("\t") for line in samples.read_text().splitlines()]
                    for table in live:
                        table.check()
                counts = Counter(_part(frames) for at, *frames in lines if float(at) > start)
                if not counts:
                    raise BenchError("The sampler recorded nothing.")
                for part in (*PARTS, REST):
                    add_round(figures, part, {SHARE: 100 * counts[part] / counts.total()})
    return figures


def _part(frames: list[str]) -> str:
    named = (part for frame in frames for part in PARTS if any(m in frame for m in PARTS[part]))
    return next(named, REST)


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    return iter(())
