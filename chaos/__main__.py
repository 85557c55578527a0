"""`python -m chaos`. It exits with 1 if a promise was broken, and then keeps the logs."""

import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from chaos.checker import PROMISES
from chaos.mutants import MUTATIONS
from chaos.run import Outcome, Plan, run

_EXAMPLES = 3


@click.command()
@click.option("--tables", default=Plan.tables, type=click.IntRange(1), help="In play at a time.")
@click.option("--faults", default=Plan.faults, type=click.IntRange(0))
@click.option("--cluster", is_flag=True, help="On a Redis Cluster, waiting for one replica.")
@click.option("--seed", default=Plan.seed, help="For the games and the order of the faults.")
@click.option("--without", type=click.Choice(list(MUTATIONS)), help="A safeguard to take out.")
def main(tables: int, faults: int, cluster: bool, seed: int, without: str | None) -> None:
    """Play both games through faults, then check what the clients were told against Redis."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Every stream is three open files here, and the usual soft limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    folder, started = Path(tempfile.mkdtemp(prefix="theurgy-chaos-")), time.monotonic()
    click.echo(f"Playing {tables} tables through {faults} faults. The logs are in {folder}.")
    # Without a safeguard, games and streams may never end.
    grace_seconds = 10 if without else Plan.grace_seconds
    outcome = run(
        Plan(tables, faults, cluster, seed, grace_seconds=grace_seconds, without=without), folder
    )
    _report(outcome)
    click.echo(f"\nIt took {time.monotonic() - started:.0f} s.")
    if outcome.findings:
        sys.exit(1)
    shutil.rmtree(folder)


def _report(outcome: Outcome) -> None:
    faults = Counter({f"{target}: {kind}": n for (target, kind), n in outcome.faults.items()})
    sections = {
        f"{faults.total()} faults": faults,
        f"{outcome.tries.total():,} requests, by answer": outcome.tries,
        "Checked": outcome.checked,
    }
    for title, counts in sections.items():
        click.echo(f"\n{title}")
        for name, number in sorted(counts.items()):
            click.echo(f"{number:9,}  {name}")
    click.echo()
    for kind, promise in PROMISES.items():
        details = [finding.detail for finding in outcome.findings if finding.kind == kind]
        click.echo(f"BROKEN ({len(details)}): {promise}" if details else f"held: {promise}")
        for detail in details[:_EXAMPLES]:
            click.echo(f"    {detail}")


main()
