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
def baseline_path() -> Iterator[str]:
    """The PYTHONPATH of its service and its Python client."""
    folders = "service", "clients/python"
    archive = subprocess.run(["git", "archive", COMMIT, *folders], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise BenchError(f"This clone lacks commit {COMMIT}. Run git fetch --unshallow.")
    with temporary_folder() as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        yield ":".join(str(folder / each) for each in folders)


@contextmanager
def baseline_server() -> Iterator[TheurgyServer]:
    with baseline_path() as path, theurgy_server(PYTHONPATH=path) as server:
        yield server
