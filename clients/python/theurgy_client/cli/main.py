"""The command group and its entry point."""

import click

from theurgy_client.cli import (
    bots_command,
    export_commands,
    play_commands,
    relay_command,
    seat_commands,
    simulate_command,
)
from theurgy_client.cli.token_commands import tokens
from theurgy_client.terminal import exit_on_sigterm, keep_output_whole


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="theurgy-client")
def theurgy_client() -> None:
    """Play Divine Right and Enemy Gods on a Theurgy service.

    A command that gives you a seat remembers it, and the other commands use the latest one.
    """


for command in (
    *(seat_commands.create, seat_commands.join, seat_commands.seats, seat_commands.starters),
    *(play_commands.view, play_commands.act, play_commands.watch),
    *(export_commands.export, export_commands.import_, export_commands.verify),
    *(export_commands.fork, export_commands.reproduce, relay_command.relay),
    *(simulate_command.simulate, bots_command.bots),
    *(seat_commands.sign_in, tokens),
):
    theurgy_client.add_command(command)


def main() -> None:
    exit_on_sigterm()
    keep_output_whole()
    theurgy_client(prog_name="theurgy-client")
