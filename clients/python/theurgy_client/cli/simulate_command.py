"""simulate: many games by bots, and how they went."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich.progress import MofNCompleteColumn, Progress

from theurgy_client.bots.outcomes import HEADLINES
from theurgy_client.bots.own_outcomes import outcome_named
from theurgy_client.bots.simulation import (
    GameFailed,
    Played,
    Simulated,
    cores,
    local_client,
    played_locally,
)
from theurgy_client.bots.strategies import BUILT_IN, strategy_named
from theurgy_client.cli import fields, options, saved_games, simulation_report
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.cli.seat_commands import rule_fields
from theurgy_client.client import Client
from theurgy_client.errors import TheurgyError
from theurgy_client.games import DivineRightSeat
from theurgy_client.local_service import has_service_package, local_service
from theurgy_client.terminal import console

_SESSIONS = 6
_SESSIONS_IN_A_STORY = 3


@click.command(cls=Command)
@options.game
@click.option("--games", type=click.IntRange(1), default=20, show_default=True)
@click.option("--seed", default="0", show_default=True, help="The same seed gives the same games.")
@click.option(
    "--players", type=click.IntRange(1), default=3, show_default=True, help="Besides the host."
)
@click.option(
    "--length",
    type=click.IntRange(1, 100),
    help=f"Game sessions in Enemy Gods: {_SESSIONS} by default. In Divine Right, about a tenth of "
    "the Total.",
)
@click.option(
    "--total", help="Divine Right's Total: a number, short, typical (the default) or long."
)
@click.option(
    "--story",
    type=click.IntRange(1),
    help=f"Game sessions in a story of Enemy Gods: {_SESSIONS_IN_A_STORY} by default.",
)
@click.option(
    "--strategy",
    "strategies",
    metavar="[SEAT=]NAME",
    multiple=True,
    help="sensible (the default), random or MODULE:CLASS, for every seat or one. The host is 0.",
)
@options.house_rules
@click.option(
    "--compare",
    "changes",
    metavar="NAME[=VALUE]",
    multiple=True,
    help="Play each game again with this option, or with a strategy as --strategy takes it, and "
    "show what changes. Repeat it for more.",
)
@click.option(
    "--outcome",
    "outcomes",
    metavar="MODULE:FUNCTION",
    multiple=True,
    help="An outcome of your own: a function of a game's events.",
)
@click.option(
    "--save",
    "saves",
    metavar="GAME",
    multiple=True,
    help="Save a game as an export: longest, shortest, most:OUTCOME, least:OUTCOME or its number.",
)
@click.option(
    "--exports",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder for saved and failed games. Default: the current one.",
)
@options.no_gm
@click.option("--local", is_flag=True, help="Play on this machine's cores, instead of at --url.")
@click.option(
    "--processes", type=click.IntRange(1), help="With --local. Default: one for each core."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
@options.url
@options.api_key
def simulate(
    game: str,
    games: int,
    seed: str,
    players: int,
    length: int | None,
    total: str | None,
    story: int | None,
    strategies: tuple[str, ...],
    rules: tuple[str, ...],
    changes: tuple[str, ...],
    outcomes: tuple[str, ...],
    saves: tuple[str, ...],
    folder: Path,
    no_gm: bool,
    local: bool,
    processes: int | None,
    as_csv: bool,
    url: str,
    api_key: str | None,
    as_json: bool,
) -> None:
    """Have bots play many games, and show their length and outcomes. The tables are deleted."""
    if as_csv and as_json:
        raise click.UsageError("Choose one of --csv and --json.")
    if no_gm and game != "divine-right":
        raise click.UsageError("--no-gm is for Divine Right.")
    for name in outcomes:
        outcome_named(name)
    wanted = [saved_games.Wanted.parse(each, games) for each in saves]
    seats = _by_seat(strategies, ["sensible"] * (players + 1), game)
    first, table = _paced(game, seats, length, total, story), rule_fields(rules, no_gm)
    first = replace(first, table=table, outcomes=tuple(dict.fromkeys(outcomes)))
    new_strategies, changed = _split(changes)
    variant = replace(first, strategies=_by_seat(new_strategies, seats, game))
    if changed:
        variant = replace(variant, table=table | {"options": fields.parse_fields(rules) | changed})
    sides = [first, variant] if changes else [first]
    planned = [replace(side, seed=f"{seed}/{n}") for n in range(games) for side in sides]

    with ExitStack() as stack:
        if local and has_service_package():
            client: Client = local_client()
            playing = stack.enter_context(played_locally(planned, processes or cores()))
        else:
            client = connect(_slower_service(stack) if local else url, api_key)
            playing = (each.play(client) for each in planned)
        try:
            played = _with_progress(playing, len(planned))
        except GameFailed as failed:
            try:
                path = saved_games.write(failed.export, folder, "failed")
            except OSError as error:
                raise TheurgyError(f"{failed} Its table could not be saved: {error}") from failed
            command = ["theurgy-client", "reproduce", str(path), "end"]
            raise TheurgyError(f"{failed} To open that table: {shlex.join(command)}") from failed

        report = simulation_report.Report(played, len(sides))
        try:
            for each in wanted:
                report.saved += each.save(client, planned, played, report.outcomes, folder)
        finally:  # A long run's figures are worth having, even if a game cannot be saved.
            if as_json:
                compared = {"options": changed}
                print_json({"game": game, "seed": seed, **report.as_json(compared)})
            elif as_csv:
                report.print_csv()
            else:
                report.print_text(HEADLINES[game], " ".join(changes))


def _paced(
    game: str, strategies: tuple[str, ...], length: int | None, total: str | None, story: int | None
) -> Simulated:
    first = Simulated(game=game, seed="", strategies=strategies, length=length or _SESSIONS)
    if game != DivineRightSeat.game:
        if total is not None:
            raise click.UsageError("--total is for Divine Right. Give --length.")
        return replace(first, story=story or _SESSIONS_IN_A_STORY)
    if story or (length and total):
        raise click.UsageError("For Divine Right, give --total or --length, and no --story.")
    word = (total or "typical").strip().lower()
    if not (word.isdecimal() or word in ("short", "typical", "long")):
        raise click.UsageError("--total is a number, or short, typical or long.")
    return first if length else replace(first, total=int(word) if word.isdecimal() else word)


def _split(changes: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """A change is a strategy if it is written as `--strategy` takes one, and else an option."""
    strategies, changed = [], []
    for each in changes:
        before, _, after = each.strip().lower().partition("=")
        if before.strip() == "strategy":
            strategies.append(each.partition("=")[2])
        elif before.strip().isdecimal() or ":" in before or (before in BUILT_IN and not after):
            strategies.append(each)
        else:
            changed.append(each)
    return strategies, fields.parse_fields(changed)


def _by_seat(given: Sequence[str], others: Sequence[str], game: str) -> tuple[str, ...]:
    """A seat's own strategy holds wherever it stands among the options."""
    names, players = list(others), len(others) - 1
    for each in sorted(given, key=lambda each: "=" in each):
        seat, _, name = (part.strip() for part in each.rpartition("="))
        strategy_named(name, game)
        name = name if ":" in name else name.lower()
        if not seat:
            names = [name] * len(names)
        elif seat.isdecimal() and int(seat) <= players:
            names[int(seat)] = name
        else:
            raise click.UsageError(f"The strategy {each}: the seats are 0, the host, to {players}.")
    return tuple(names)


def _slower_service(stack: ExitStack) -> str:
    url = stack.enter_context(local_service())
    note = "The theurgy package is in another Python environment, so this is over HTTP, and slow."
    click.echo(note, err=True)
    return url


def _with_progress(games: Iterator[Played], count: int) -> list[Played]:
    errors, columns = console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, disable=not errors.is_terminal) as progress:
        return list(progress.track(games, count, description="Playing"))
