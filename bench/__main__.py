"""`make bench`.

Each scenario is saved as JSON in build/bench/, so separate runs can be recorded together, and
ONLY=none shows what is saved. A run with QUICK, SCALE, fewer than three rounds or turns under a
second goes to build/bench/trial/, and is never recorded. The command fails when a scenario cannot
be measured or a check fails. A missed target does not fail it.
"""

import resource
import signal
import subprocess
import sys
import time
from http.client import HTTPException
from pathlib import Path

import click
import redis

from bench import report
from bench.chart import draw
from bench.plan import MIN_ROUNDS, BenchError, Plan
from bench.processes import ROOT
from bench.registry import CURVE, QUICK_SCENARIOS, SCENARIOS
from bench.results import SAVED, TRIALS, Result, result_of, save, saved

PAGE = ROOT / "docs/operating/performance.md"
DETAILS = ROOT / "bench" / "measurements.md"
CHART = "throughput.png"
NONE = "none"

_FAILURES = (BenchError, OSError, HTTPException, subprocess.SubprocessError, redis.RedisError)
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _interrupt(*_: object) -> None:
    """Raise, so that cleanup stops the servers. make repeats signals, so ignore later ones."""
    for each in _STOP_SIGNALS:
        signal.signal(each, lambda *_: None)
    raise KeyboardInterrupt


def _scenarios(only: str, *, quick: bool) -> list[str]:
    names = only.lower().replace(",", " ").split() or list(QUICK_SCENARIOS if quick else SCENARIOS)
    if unknown := [name for name in names if name not in (*SCENARIOS, NONE)]:
        raise click.UsageError(
            f"There is no scenario {unknown[0]}. ONLY takes {', '.join(SCENARIOS)}."
        )
    return [name for name in SCENARIOS if name in names]


@click.command()
@click.option("--only", default="", help=f"Any of {', '.join(SCENARIOS)}; or {NONE}.")
@click.option("--rounds", default=Plan.rounds, type=click.IntRange(1, 50))
@click.option("--seconds", default=float(Plan.seconds), type=click.FloatRange(0.1, 20))
@click.option("--scale", default=1.0, type=click.FloatRange(0.001, 1), help="Shrinks the counts.")
@click.option("--full", default=False, type=bool, help="Fill all 10,000 idle tables.")
@click.option("--quick", default=False, type=bool, help="Measure Theurgy alone.")
@click.option("--record", default=False, type=bool, help="Write the saved results into the manual.")
def bench(
    only: str, rounds: int, seconds: float, scale: float, full: bool, quick: bool, record: bool
) -> None:
    """Measure Theurgy beside boardgame.io."""
    plan, scenarios = Plan(rounds, seconds, scale, full, quick), _scenarios(only, quick=quick)
    if record and plan.is_trial:
        raise click.UsageError(
            f"RECORD=1 needs {MIN_ROUNDS} rounds or more, of 1 s or more, and no QUICK or SCALE."
        )
    if sys.platform != "linux":
        raise click.ClickException("The benchmark needs Linux, where it reads memory from /proc.")
    for each in _STOP_SIGNALS:
        signal.signal(each, _interrupt)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    folder = TRIALS if plan.is_trial else SAVED
    results = _measure(scenarios, plan, folder)
    print(report.targets(results if scenarios else saved(folder)))
    if CURVE in results:
        draw(results[CURVE].figures, folder / "throughput.png")
        print(f"\nThe chart is {folder.relative_to(ROOT)}/throughput.png.")
    if plan.scale < 1:
        print(f"\nEvery count was {plan.scale:g} of what its scenario names, so no verdict holds.")
    if failed := [scenario for scenario in scenarios if scenario not in results]:
        raise click.ClickException(f"Could not measure {', '.join(failed)}.")
    if record:
        _record(saved(SAVED))


def _measure(scenarios: list[str], plan: Plan, folder: Path) -> dict[str, Result]:
    results = {}
    for scenario in scenarios:
        print(f"Measuring {scenario}... ", end="", flush=True)
        start = time.monotonic()
        try:
            results[scenario] = result_of(SCENARIOS[scenario].measure(plan), plan)
        except _FAILURES as failure:
            print(f"failed: {failure}\n", flush=True)
            continue
        save(folder, scenario, results[scenario])
        table = report.details(scenario, results[scenario].figures)
        print(f"{time.monotonic() - start:.0f} s\n\n{table}\n", flush=True)
    return results


def _record(results: dict[str, Result]) -> None:
    if not results:
        raise click.ClickException("No results are saved yet. Run make bench first.")
    blocks = {PAGE: report.summary(results), DETAILS: report.all_details(results, CHART)}
    for page, paragraphs in blocks.items():
        page.write_text(report.replace_block(page.read_text("utf-8"), paragraphs), "utf-8")
    if CURVE in results:
        draw(results[CURVE].figures, DETAILS.parent / CHART)
    print(f"\nRecorded in {PAGE.relative_to(ROOT)} and {DETAILS.relative_to(ROOT)}.")


if __name__ == "__main__":
    bench(prog_name="python -m bench")
