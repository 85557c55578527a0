"""export, import, fork, reproduce and verify."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import click

from theurgy_client import verifier
from theurgy_client.cli import options, saved_seats
from theurgy_client.cli.json_input import parse_json
from theurgy_client.cli.options import Command, connect, fail, print_json
from theurgy_client.cli.seat_commands import save_and_print_seat
from theurgy_client.errors import TheurgyError
from theurgy_client.plurals import pluralize
from theurgy_client.seat import AnySeat
from theurgy_client.terminal import console, print_line, styled
from theurgy_client.verifier.document import normalize_export

_MOST_FAULTS_SHOWN = 20

_at = click.option("--at", type=click.IntRange(1), metavar="VERSION", help="Stop at this version.")


@click.command(cls=Command)
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--transcript", is_flag=True, help="The story as Markdown instead.")
@options.seat
def export(file: str | None, transcript: bool, seat_name: str | None, as_json: bool) -> None:
    """Save the table to FILE, or print it. It has only the secrets that you may see."""
    data = (
        saved_seats.find_seat(seat_name).open().download("/transcript" if transcript else "/export")
    )
    if file and file != "-":
        Path(file).touch(mode=0o600)  # It holds the secrets that this seat may read.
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
    elif console().is_terminal:
        for line in data.decode().split("\n"):
            print_line(line)
    else:
        click.echo(data, nl=False)


@click.command("import", cls=Command)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seed", help="For seeded dice: the table's own seed, for the same dice, or another."
)
@_at
@click.option("--repeat-dice", is_flag=True, help="With --at: script the faces that came after.")
@options.url
@options.api_key
def import_(
    file: BinaryIO,
    seed: str | None,
    at: int | None,
    repeat_dice: bool,
    url: str,
    api_key: str | None,
    as_json: bool,
) -> None:
    """Make a new table from an export, as its host."""
    document = _read_export(file)
    saved_seats.ensure_folder()
    client = connect(url, api_key)
    host = client.tables(document["game"]).import_table(
        document, seed=seed, at=at, repeat_dice=repeat_dice, seat_tokens=at is not None
    )
    _save_and_print_seats(client.url, host, as_json)


@click.command(cls=Command)
@_at
@options.seat
@options.api_key
def fork(at: int | None, seat_name: str | None, api_key: str | None, as_json: bool) -> None:
    """Make a new table from yours, as it is or as it was."""
    saved = saved_seats.find_seat(seat_name)
    original = connect(saved.url, api_key).tables(saved.game).seat(saved.table_id, saved.token)
    _save_and_print_seats(saved.url, original.fork(at, seat_tokens=True), as_json)


@click.command(cls=Command)
@click.argument("file", type=click.File("rb"))
@click.argument("move", required=False)
@options.url
@options.api_key
def reproduce(
    file: BinaryIO, move: str | None, url: str, api_key: str | None, as_json: bool
) -> None:
    """Make a table that stands just before a move in an export, and will roll the same faces.

    MOVE is a roll's id, an event's id, a version or `end`. Default: the last roll, or else the end.
    """
    document = _read_export(file)
    event = _first_event_of(move, document)
    saved_seats.ensure_folder()
    client = connect(url, api_key)
    host = client.tables(document["game"]).import_table(
        document,
        at=event["version"] - 1 if event else None,
        repeat_dice=bool(event),
        seat_tokens=True,
    )
    _save_and_print_seats(client.url, host, as_json, next_event=event)
    if event and not as_json:
        who = event.get("seat_id", "the service")
        print_line(f"Next, in version {event['version']}, {who} sent {event['action']}:")
        print_line(f"  {event['summary']}")


def _read_export(file: BinaryIO) -> dict[str, Any]:
    document = parse_json(file.read(), _name(file))
    if not isinstance(document, dict) or "game" not in document:
        raise TheurgyError(f"{_name(file)} is not a Theurgy export.")
    return document


def _first_event_of(move: str | None, document: dict[str, Any]) -> dict[str, Any] | None:
    """`None` stands for the move that would follow the export's last."""
    typed = (move or "").strip().lower()
    if typed == "end":
        return None
    # A roll's id, like an event's, holds the version that made it.
    named = re.fullmatch(r"(?:roll-)?(\d{1,10})(?:-\d+)?", typed)
    if typed and not named:
        raise TheurgyError(f"'{move}' is not a move. Give one as roll-12, 12-0, 12 or end.")
    events = normalize_export(document)["events"]
    rolls = [e.get("version") for e in events if "roll" in e and e.get("type") != "roll_revealed"]
    if not (named or rolls):
        return None
    version = int(named[1]) if named else rolls[-1]
    if typed.startswith("roll-") and version not in rolls:
        raise TheurgyError(f"This export has no {typed}.")
    event: dict[str, Any] | None = next((e for e in events if e.get("version") == version), None)
    if event is None or not isinstance(version, int) or version < 2:
        raise TheurgyError(f"This export's moves are versions 2 to {document.get('version')}.")
    return event


def _save_and_print_seats(url: str, host: AnySeat, as_json: bool, **more: object) -> None:
    if host.seat_tokens:
        more["seat_tokens"] = host.seat_tokens
    save_and_print_seat(url, host, as_json, **more)
    if host.seat_tokens and not as_json:
        print_line("The other seats' tokens:")
        for seat in host.brief_view()["seats"]:
            if token := host.seat_tokens.get(seat["id"]):
                print_line(f"  {seat['name']}  ", styled(token, "cyan"))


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
