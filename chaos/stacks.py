"""Several runs at once, each in its own process. A run spends most of its time waiting."""

import multiprocessing
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from chaos.plan import Plan
from chaos.promises import Finding
from chaos.run import Outcome, run


def run_stacks(plan: Plan, stacks: int, folder: Path, stores: Sequence[str] = ()) -> Outcome:
    """The total of their outcomes."""
    context, total = multiprocessing.get_context("spawn"), Outcome()
    # One starts at a time, or two might choose the same free port.
    starting = context.Lock()
    with ExitStack() as cleanup:
        results = {}
        for share in plan.split(stacks, stores):
            (own := folder / f"seed-{share.seed}").mkdir()
            results[own.name], sender = context.Pipe(duplex=False)
            process = context.Process(target=_run_one, args=(share, own, starting, sender))
            process.start()
            sender.close()
            cleanup.callback(process.join)
            cleanup.callback(process.terminate)
        for name, receiver in results.items():
            with receiver:
                outcome: Outcome = receiver.recv()
            total.faults += outcome.faults
            total.tries += outcome.tries
            total.checked += outcome.checked
            total.findings += [Finding(kind, f"{name}: {why}") for kind, why in outcome.findings]
    return total


def _run_one(
    plan: Plan, folder: Path, starting: AbstractContextManager[Any], result: Connection
) -> None:
    # Only the parent's SIGTERM stops it, so that no second signal interrupts its clean-up.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        outcome = run(plan, folder, starting)
    except Exception as error:
        traceback.print_exc()
        outcome = Outcome(findings=[Finding("stopped", f"{type(error).__name__}: {error}")])
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    result.send(outcome)
