"""The `theurgy` command. Each subcommand imports only what it runs, so that it starts quickly."""

import os
import signal
import sys
import threading
from pathlib import Path

import click

from theurgy import __version__
from theurgy.cli.key_commands import keys
from theurgy.cli.operator_commands import OPERATOR_COMMANDS
from theurgy.cli.probe import probe
from theurgy.cli.repair import repair
from theurgy.cli.table_commands import TABLE_COMMANDS
from theurgy.core.logs import drop_repeated_warnings, start_logging
from theurgy.core.settings import CannotStart, Settings, from_environment
from theurgy.server.startup_checks import check_redis

_host = click.option("--host", default="127.0.0.1", show_default=True, help="The address to bind.")
_port = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
_data_dir = click.option(
    "--data-dir",
    default=".data",
    show_default=True,
    type=click.Path(path_type=Path, readable=False),
    help="Where Redis keeps the tables, unless REDIS_URL is set.",
)


@click.group(commands=[*OPERATOR_COMMANDS, *TABLE_COMMANDS, keys, probe, repair])
@click.version_option(__version__)
def theurgy() -> None:
    """The rules and game-state service for Divine Right and Enemy Gods."""


@theurgy.command()
@_host
@_port
@_data_dir
def serve(host: str, port: int, data_dir: Path) -> None:
    """Run Redis, the API and a worker."""
    from theurgy.server.supervisor import serve

    serve(_settings(), host, port, data_dir)


@theurgy.command()
@_host
@_port
def api(host: str, port: int) -> None:
    """Run the API alone, against REDIS_URL."""
    from gevent import monkey

    # gunicorn would patch after the fork: too late for what is imported once, before it.
    monkey.patch_all()
    from theurgy.server.api_process import run_api

    run_api(_settings(), host, port)


@theurgy.command()
def worker() -> None:
    """Run a worker alone, against REDIS_URL: payouts, deadlines and webhooks."""
    stopping = threading.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: stopping.set())
    settings = _settings()
    check_redis(settings)
    drop_repeated_warnings()

    from theurgy.bootstrap import Bootstrap

    Bootstrap(settings).work(stopping)


@theurgy.command()
@click.option("--core", is_flag=True, help="The small spec that plays every game.")
def openapi(core: bool) -> None:
    """Print openapi.yaml."""
    from theurgy.api.openapi import document
    from theurgy.api.openapi.core import core_openapi
    from theurgy.core.limits import Limits
    from theurgy.game_registry import rulebooks

    build = core_openapi if core else document.openapi
    sys.stdout.buffer.write(document.as_yaml(build(rulebooks().values(), Limits())).encode())


def _settings() -> Settings:
    settings = from_environment(os.environ)
    start_logging(settings.log_level)
    return settings


def main() -> None:
    try:
        theurgy(prog_name="theurgy")
    except CannotStart as reason:
        sys.exit(str(reason))
