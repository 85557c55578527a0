"""export, import and verify."""

from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

import click

from theurgy_client import verifier
from theurgy_client.cli import options, saved_seats
from theurgy_client.cli.json_input import parse_json
from theurgy_client.cli.options import Command, connect, fail, print_json
from theurgy_client.cli.seat_commands import save_and_print_seat
from theurgy_client.errors import TheurgyError
from theurgy_client.plurals import pluralize
from theurgy_client.terminal import escape_controls, print_line, styled

_MOST_FAULTS_SHOWN = 20


@click.command(cls=Command)
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--transcript", is_flag=True, help="The story as Markdown instead.")
@options.seat
def export(file: str | None, transcript: bool, seat_name: str | None, as_json: bool) -> None:
    """Save the table to FILE, or print it. Only the GM's export has every secret."""
    data = (
        saved_seats.find_seat(seat_name).open().download("/transcript" if transcript else "/export")
    )
    if file and file != "-":
        Path(file).write_bytes(data)
        if as_json:
            print_json({"file": file, "bytes": len(data)})
        else:
            print_line(f"Saved {file}.")
    elif not transcript:
        # As ASCII, which no shell's redirection can garble.
        print_json(parse_json(data, "The export"))
    elif as_json:
        print_json({"transcript": data.decode()})
    else:
        for line in data.decode().split("\n"):
            print_line(escape_controls(line))


@click.command("import", cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option("--seed", help="For a table with seeded dice: its new seed.")
@options.url
@options.api_key
def import_(file: BinaryIO, seed: str | None, url: str, api_key: str | None, as_json: bool) -> None:
    """Make a new table from an export, as its host."""
    document = parse_json(file.read(), _name(file))
    if not isinstance(document, dict) or "game" not in document:
        raise TheurgyError(f"{_name(file)} is not a Theurgy export.")
    saved_seats.ensure_folder()
    client = connect(url, api_key)
    save_and_print_seat(
        client.url, client.tables(document["game"]).import_table(document, seed=seed), as_json
    )


@click.command(cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option("--complete", is_flag=True, help="Also fail if anything could not be checked.")
def verify(file: BinaryIO, complete: bool, as_json: bool) -> None:
    """Recompute the dice in an export, offline."""
    findings = verifier.verify(parse_json(file.read(), _name(file)))
    if as_json:
        print_json({"ok": findings.ok, "complete": findings.complete, **asdict(findings)})
    else:
        _report(findings)
    if not findings.ok:
        fail(f"This export does not check out: {pluralize(len(findings.faults), 'fault')}.")
    if complete and not findings.complete:
        fail("Not everything could be checked.")


def _report(findings: verifier.Findings) -> None:
    rolls, dice = (
        pluralize(findings.rolls, "roll"),
        pluralize(findings.verified_dice, "die", "dice"),
    )
    print_line(f"Recomputed and matched {findings.verified_rolls:,} of {rolls} ({dice}).")
    for number, commitment in enumerate(findings.commitments, start=1):
        print_line(styled(f"Seed {number} was committed as {commitment}", "dim"))
    if findings.dice_mode == "seeded":
        print_line("The dice are seeded: whoever chose the seed could have known them.")
    for message in findings.unchecked:
        print_line(styled("Not checked: ", "yellow"), message)
    for message in findings.faults[:_MOST_FAULTS_SHOWN]:
        print_line(styled("Fault: ", "bold red"), message)
    if findings.ok:
        conclusion = (
            "Every roll checks out." if findings.complete else "No fault in what was checked."
        )
        print_line(styled(conclusion, "bold green" if findings.complete else "bold"))


def _name(file: BinaryIO) -> str:
    return str(getattr(file, "name", "The input"))
