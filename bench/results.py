"""A scenario's figures and their provenance, saved so that separate runs can be recorded as one."""

import os
import platform
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import psutil

from bench.figures import Figures
from bench.plan import Plan
from bench.processes import ROOT

SAVED = ROOT / "build" / "bench"
TRIALS = SAVED / "trial"


class Result(msgspec.Struct):
    figures: Figures
    plan: Plan
    day: str
    commit: str
    machine: str


def result_of(figures: Figures, plan: Plan) -> Result:
    git = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(git, cwd=ROOT, capture_output=True, text=True, timeout=30).stdout
    return Result(figures, plan, str(datetime.now(UTC).date()), commit.strip(), _machine())


def _machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Python {platform.python_version()}"
    )


def save(folder: Path, scenario: str, result: Result) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{scenario}.json").write_bytes(msgspec.json.format(msgspec.json.encode(result)))


def saved(folder: Path) -> dict[str, Result]:
    files = folder.glob("*.json")
    return {file.stem: msgspec.json.decode(file.read_bytes(), type=Result) for file in files}
