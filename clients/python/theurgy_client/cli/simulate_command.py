"""simulate: many games by bots, and how they went."""

from collections import Counter
from contextlib import nullcontext
from statistics import fmean, median

import click
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from theurgy_client.bots import Bots
from theurgy_client.bots.outcomes import outcome
from theurgy_client.cli import options
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.cli.seat_commands import rule_fields
from theurgy_client.local_service import local_service
from theurgy_client.terminal import console, print_line, styled

_MOST_BARS = 10
_LONGEST_BAR = 40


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
    default=2,
    show_default=True,
    help="Game sessions in Enemy Gods. In Divine Right, about a tenth of the Total.",
)
@options.house_rules
@options.no_gm
@click.option("--local", is_flag=True, help="Start a throwaway service, instead of using --url.")
@options.url
@options.api_key
def simulate(
    game: str,
    games: int,
    seed: str,
    players: int,
    length: int,
    rules: tuple[str, ...],
    no_gm: bool,
    local: bool,
    url: str,
    api_key: str | None,
    as_json: bool,
) -> None:
    """Have bots play many games, and show their length and outcomes. The tables are deleted."""
    chosen, outcomes, errors = rule_fields(rules, no_gm), [], console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        local_service() if local else nullcontext(url) as address,
        Progress(*columns, console=errors, disable=not errors.is_terminal) as progress,
    ):
        client = connect(address, api_key)
        for number in progress.track(range(games), description="Playing"):
            bots = Bots.at_new_table(
                client, game, seed=f"{seed}/{number}", players=players, length=length, table=chosen
            )
            try:
                outcomes.append(outcome(bots.play()))
            finally:
                bots.host.delete()
    figures = {name: [each[name] for each in outcomes] for name in outcomes[0]}
    summary = {name: _summary(values) for name, values in figures.items()}
    if as_json:
        print_json({"game": game, "seed": seed, "summary": summary, "games": outcomes})
        return
    headings = [Column(name, justify="right") for name in summary["moves"]]
    table = Table(f"In each of {games} games" if games > 1 else "In 1 game", *headings)
    for name, row in summary.items():
        table.add_row(_label(name), *(f"{round(value, 1):g}" for value in row.values()))
    console().print(table)
    length_in, *_, headline = figures
    for name in (length_in, headline):
        print_line(styled(f"Games, by {_label(name)}", "bold"))
        _histogram(figures[name])


def histogram_bins(values: list[int]) -> dict[str, int]:
    """How many values fall in each of a few equal ranges."""
    least = min(values)
    width = (max(values) - least) // _MOST_BARS + 1
    counts = Counter((value - least) // width for value in values)
    starts = {nth: least + nth * width for nth in range(max(counts) + 1)}
    return {
        f"{start}-{start + width - 1}" if width > 1 else str(start): counts[nth]
        for nth, start in starts.items()
    }


def _histogram(values: list[int]) -> None:
    bars, block = histogram_bins(values), "█" if console().encoding.startswith("utf") else "#"
    for label, count in bars.items():
        bar = block * -(-count * _LONGEST_BAR // max(bars.values()))
        print_line(f"{label:>9}  ", styled(bar, "cyan"), f" {count}" if count else "0")


def _summary(values: list[int]) -> dict[str, float]:
    return {"min": min(values), "median": median(values), "mean": fmean(values), "max": max(values)}


def _label(name: str) -> str:
    return name.replace("_", " ")
