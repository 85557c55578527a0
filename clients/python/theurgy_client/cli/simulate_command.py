"""simulate: many games by bots, and how they went."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

import click
from rich.progress import MofNCompleteColumn, Progress

from theurgy_client.bots.intervals import differences, summary
from theurgy_client.bots.outcomes import HEADLINES, Outcome
from theurgy_client.bots.simulation import Simulated, cores, played_locally
from theurgy_client.bots.strategies import strategy_named
from theurgy_client.cli import fields, options, simulation_report
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.cli.seat_commands import rule_fields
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
    help="Play each game again with this option, and show what changes. Repeat it for more.",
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
    table, changed = rule_fields(rules, no_gm), fields.parse_fields(changes)
    tables = [table]
    if changed:
        tables.append(table | {"options": fields.parse_fields(rules) | changed})
    first = _paced(game, _by_seat(strategies, players, game), length, total, story)
    planned = [replace(first, seed=f"{seed}/{n}", table=t) for n in range(games) for t in tables]

    with ExitStack() as stack:
        if local and has_service_package():
            playing = stack.enter_context(played_locally(planned, processes or cores()))
        else:
            client = connect(_slower_service(stack) if local else url, api_key)
            playing = (each.play(client) for each in planned)
        outcomes = _with_progress(playing, len(planned))

    base, variant = outcomes[:: len(tables)], outcomes[1::2]
    rows = differences(base, variant) if changed else summary(base)
    if as_json:
        document = {"game": game, "seed": seed, "summary": summary(base), "games": base}
        compared = {"options": changed, "differences": rows, "games": variant}
        print_json(document | ({"compare": compared} if changed else {}))
    elif as_csv:
        simulation_report.print_csv(rows)
    elif changed:
        simulation_report.print_differences(rows, games, " ".join(changes))
    else:
        simulation_report.print_summary(rows, base, HEADLINES[game])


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


def _by_seat(given: Sequence[str], players: int, game: str) -> tuple[str, ...]:
    """A seat's own strategy holds wherever it stands among the options."""
    names = ["sensible"] * (players + 1)
    for each in sorted(given, key=lambda each: "=" in each):
        seat, _, name = (part.strip() for part in each.rpartition("="))
        strategy_named(name, game)
        name = name if ":" in name else name.lower()
        if not seat:
            names = [name] * len(names)
        elif seat.isdecimal() and int(seat) <= players:
            names[int(seat)] = name
        else:
            raise click.UsageError(f"--strategy {each}: the seats are 0, the host, to {players}.")
    return tuple(names)


def _slower_service(stack: ExitStack) -> str:
    url = stack.enter_context(local_service())
    note = "The theurgy package is in another Python environment, so this is over HTTP, and slow."
    click.echo(note, err=True)
    return url


def _with_progress(outcomes: Iterator[Outcome], count: int) -> list[Outcome]:
    errors, columns = console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, disable=not errors.is_terminal) as progress:
        return list(progress.track(outcomes, count, description="Playing"))
