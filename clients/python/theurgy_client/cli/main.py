"""The command's parts, put together."""

import click

from theurgy_client.cli import documents, playing, seating, simulating
from theurgy_client.terminal import unwind_on_sigterm


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="theurgy-client")
def theurgy_client() -> None:
    """Play Divine Right and Enemy Gods on a Theurgy service.

    create, join and import remember your seat, and the other commands use the latest one.
    """


for command in (
    *(seating.create, seating.join, seating.seats),
    *(playing.view, playing.act, playing.watch),
    *(documents.export, documents.import_, documents.verify),
    simulating.simulate,
):
    theurgy_client.add_command(command)


def main() -> None:
    unwind_on_sigterm()
    theurgy_client(prog_name="theurgy-client")
