"""What the commands share: their options, and how they fail."""

import json
import re
import sys
from typing import Any, NoReturn

import click
import requests

from theurgy_client.client import DEFAULT_URL, GAMES, Client
from theurgy_client.connection import base_url
from theurgy_client.errors import Problem, TheurgyError
from theurgy_client.terminal import escape_controls


class Command(click.Command):
    """It takes `--json`, and fails with one sentence and exit code 1."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        flag = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, for scripts.")
        self.params.append(flag)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (TheurgyError, OSError) as error:
            message = str(error)
            # Other problems are about the names, ids and tokens that were typed, as `detail` is.
            if isinstance(error, Problem) and (
                error.status == 409 or error.code == "not_your_move"
            ):
                message = f"{error.message} ({error.rule})" if error.rule else error.message
            if isinstance(error, OSError) and error.filename:
                message = f"{error.filename}: {error.strerror}."
            if ctx.params["as_json"]:
                own = {"code": "client_error", "detail": message}
                print_json(error.details if isinstance(error, Problem) else own)
            fail(message)


class _Game(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return re.sub(r"[\s_]+", "-", str(choice).strip().lower())


game = click.argument("game", type=_Game(GAMES))
url = click.option(
    "--url", envvar="THEURGY_URL", default=DEFAULT_URL, show_default=True, show_envvar=True
)
api_key = click.option(
    "--api-key",
    envvar="THEURGY_API_KEY",
    show_envvar=True,
    help="The operator's key, if the service wants one.",
)
seat = click.option(
    "--seat",
    "seat_name",
    metavar="NAME[@TABLE]",
    envvar="THEURGY_SEAT",
    show_envvar=True,
    help="A remembered seat. Default: the latest.",
)
for_seat = click.option("--for", "for_seat_id", metavar="SEAT_ID", help="As host, be this seat.")
house_rules = click.option(
    "--option",
    "rules",
    metavar="NAME[=VALUE]",
    multiple=True,
    help="A variant or house rule, such as mortal_dilemma. Repeat it for more.",
)
no_gm = click.option("--no-gm", is_flag=True, help="Divine Right with no GM.")


def connect(url: str, api_key: str | None = None, **patience: Any) -> Client:
    """A client that closes with the command. `patience` is its `retries` and `timeout`."""
    # requests would scan the environment for proxies and certificates on every request, which
    # is much of the CPU time of `simulate`. A command's environment does not change.
    session = requests.Session()
    settings = session.merge_environment_settings(base_url(url), {}, None, None, None)
    session.proxies, session.verify = settings["proxies"], settings["verify"]
    session.trust_env = False
    client = Client(url, api_key=api_key, session=session, **patience)
    return click.get_current_context().with_resource(client)


def fail(message: str) -> NoReturn:
    click.echo(escape_controls(message), err=True)
    sys.exit(1)


def print_json(value: object) -> None:
    """In ASCII, so that it is as safe on a terminal as in a pipe."""
    click.echo(json.dumps(value))
