"""relay."""

import threading

import click

from theurgy_client.cli import options
from theurgy_client.cli.options import Command, print_json
from theurgy_client.relay import FaultRelay
from theurgy_client.terminal import print_line, styled


@click.command(cls=Command)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@options.url
def relay(port: int, url: str, as_json: bool) -> None:
    """Relay an app's requests to the service, with the faults that you order over HTTP."""
    with FaultRelay(url, port=port) as running:
        if as_json:
            print_json({"url": running.url})
        else:
            print_line("Point your app at ", styled(running.url, "cyan"), ". To lose an answer:")
            print_line(f"  curl -X POST {running.url}/_relay/lose-answer")
        threading.Event().wait()
