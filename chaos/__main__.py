"""`python -m chaos`. It exits with 1 if a promise was broken, and then keeps the logs."""

import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from chaos.mutants import SAFEGUARDS
from chaos.plan import STORES, Plan
from chaos.promises import PROMISES
from chaos.run import Outcome
from chaos.stacks import run_stacks

_EXAMPLES = 3


@click.command()
@click.option("--tables", default=Plan.tables, type=click.IntRange(1), help="In play at a time.")
@click.option("--faults", default=Plan.faults, type=click.IntRange(0))
@click.option(
    "--stacks",
    default=1,
    type=click.IntRange(1),
    help="Independent deployments that share the tables, the faults and the pace.",
)
@click.option(
    "--pace",
    default=Plan.pace,
    type=click.FloatRange(0, min_open=True),
    help="The most moves a second that the bots make, on average.",
)
@click.option(
    "--fill-disks/--no-fill-disks",
    "fills_disks",
    default=True,
    help="It needs Linux's user namespaces.",
)
@click.option(
    "--store",
    "stores",
    multiple=True,
    type=click.Choice(STORES),
    help="One Redis by default. With several, the stacks take them in turn.",
)
@click.option("--seed", default=Plan.seed, help="For the games and the order of the faults.")
@click.option("--without", type=click.Choice(SAFEGUARDS), help="A safeguard to take out.")
def main(stacks: int, stores: tuple[str, ...], **options: Any) -> None:
    """Play both games through faults, then check what the clients were told against Redis."""
    # Without a safeguard, games and streams may never end.
    plan = Plan(**options, grace_seconds=10 if options["without"] else Plan.grace_seconds)
    stacks = max(stacks, len(stores))
    if stacks > plan.tables:
        raise click.UsageError("Each stack needs a table: raise --tables.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Every stream is three open files here, and the usual soft limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    folder, started = Path(tempfile.mkdtemp(prefix="theurgy-chaos-")), time.monotonic()
    click.echo(f"Playing {plan.tables} tables through {plan.faults} faults. Logs: {folder}")
    outcome = run_stacks(plan, stacks, folder, stores)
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
