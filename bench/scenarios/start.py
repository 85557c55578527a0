"""How soon `make run` is ready on an empty data folder, beside importing Flask, redis and RQ."""

import subprocess
import sys
import time
from collections.abc import Iterator

from bench.figures import Figures, TargetCheck, add_round, ratios, within
from bench.ours.server import READY
from bench.plan import Plan
from bench.processes import ROOT, free_port, running, temporary_folder

MAKE_RUN, IMPORTS = "`make run`", "importing Flask, redis and RQ"
SECONDS = "seconds"


def _make_run() -> float:
    with temporary_folder() as folder:
        command = ["make", "-C", str(ROOT), "run", f"PORT={free_port()}", f"DATA_DIR={folder}"]
        start = time.perf_counter()
        with running(command, READY):
            return time.perf_counter() - start


def _imports() -> float:
    start = time.perf_counter()
    # With a pipe to read, the wait ends at once. Without one, a timeout makes it poll.
    subprocess.check_output([sys.executable, "-c", "import flask, redis, rq"], timeout=60)
    return time.perf_counter() - start


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    # Once untimed, so that the bytecode is compiled and the files are cached.
    _imports()
    _make_run()
    for _ in range(plan.rounds):
        add_round(figures, IMPORTS, {SECONDS: _imports()})
        add_round(figures, MAKE_RUN, {SECONDS: _make_run()})
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    times = ratios(figures[MAKE_RUN][SECONDS], figures[IMPORTS][SECONDS])
    yield within(f"{MAKE_RUN}, already set up: ready, against {IMPORTS}", times, 5)
