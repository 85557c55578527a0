"""export, import and verify."""

from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

import click

from theurgy_client import verifier
from theurgy_client.cli import options, seat_book
from theurgy_client.cli.options import Command, connect, fail, print_json
from theurgy_client.cli.saved_files import parse_json
from theurgy_client.cli.seating import welcome
from theurgy_client.errors import TheurgyError
from theurgy_client.terminal import plain, safe, say
from theurgy_client.wording import counted

_MOST_FAULTS_SHOWN = 20


@click.command(cls=Command)
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--transcript", is_flag=True, help="The story as Markdown instead.")
@options.seat
def export(file: str | None, transcript: bool, seat_name: str | None, as_json: bool) -> None:
    """Save the table to FILE, or print it. Only the GM's export has every secret."""
    data = seat_book.recall(seat_name).open().download("/transcript" if transcript else "/export")
    if file and file != "-":
        Path(file).write_bytes(data)
        if as_json:
            print_json({"file": file, "bytes": len(data)})
        else:
            say(f"Saved {file}.")
    elif not transcript:
        # As ASCII, which no shell's redirection can garble.
        print_json(parse_json(data, "The export"))
    elif as_json:
        print_json({"transcript": data.decode()})
    else:
        for line in data.decode().split("\n"):
            say(safe(line))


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
    seat_book.ready_folder()
    client = connect(url, api_key)
    welcome(client.url, client.tables(document["game"]).import_table(document, seed=seed), as_json)


@click.command(cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option("--complete", is_flag=True, help="Also fail if anything could not be checked.")
def verify(file: BinaryIO, complete: bool, as_json: bool) -> None:
    """Recompute the dice in an export, offline."""
    found = verifier.verify(parse_json(file.read(), _name(file)))
    if as_json:
        print_json({"ok": found.ok, "complete": found.complete, **asdict(found)})
    else:
        _report(found)
    if not found.ok:
        fail(f"This export does not check out: {counted(len(found.faults), 'fault')}.")
    if complete and not found.complete:
        fail("Not everything could be checked.")


def _report(found: verifier.Findings) -> None:
    rolls, dice = counted(found.rolls, "roll"), counted(found.verified_dice, "die", "dice")
    say(f"Recomputed and matched {found.verified_rolls:,} of {rolls} ({dice}).")
    for number, commitment in enumerate(found.commitments, start=1):
        say(plain(f"Seed {number} was committed as {commitment}", "dim"))
    if found.dice_mode == "seeded":
        say("The dice are seeded: whoever chose the seed could have known them.")
    for sentence in found.unchecked:
        say(plain("Not checked: ", "yellow"), sentence)
    for sentence in found.faults[:_MOST_FAULTS_SHOWN]:
        say(plain("Fault: ", "bold red"), sentence)
    if found.ok:
        verdict = "Every roll checks out." if found.complete else "No fault in what was checked."
        say(plain(verdict, "bold green" if found.complete else "bold"))


def _name(file: BinaryIO) -> str:
    return str(getattr(file, "name", "The input"))
