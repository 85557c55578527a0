"""Theurgy at an earlier commit, run on today's libraries."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from bench.ours.server import THEURGY, TheurgyServer, theurgy_server
from bench.plan import BenchError
from bench.processes import ROOT, temporary_folder

COMMIT = "696bca9"
"""There, each stream read, drew and encoded for itself."""

BASELINE = f"{THEURGY} at {COMMIT}"


@contextmanager
def baseline_server() -> Iterator[TheurgyServer]:
    archive = subprocess.run(["git", "archive", COMMIT, "service"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise BenchError(f"This clone lacks commit {COMMIT}. Run git fetch --unshallow.")
    with temporary_folder() as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        with theurgy_server(PYTHONPATH=str(folder / "service")) as server:
            yield server
