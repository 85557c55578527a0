"""The `probe` commands, for a container's supervisor."""

import os

import click

from theurgy.core.settings import from_environment


@click.group()
def probe() -> None:
    """Exit with 1 unless the API or the worker on this machine is healthy."""


@probe.command()
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def api(port: int) -> None:
    """Whether /readyz passes, on loopback."""
    from theurgy.server.health_checks import check_api

    check_api(port)


@probe.command()
def worker() -> None:
    """Whether a worker on this machine is listening on every queue."""
    from theurgy.server.health_checks import check_worker

    check_worker(from_environment(os.environ))
