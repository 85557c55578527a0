"""What `simulate` prints: tables, charts in text, and CSV."""

import csv
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click
from rich.table import Column, Table

from theurgy_client.bots.intervals import Row, differences, summary
from theurgy_client.bots.outcomes import Outcome
from theurgy_client.bots.own_outcomes import with_zeros
from theurgy_client.bots.simulation import Played
from theurgy_client.plurals import pluralize
from theurgy_client.terminal import console, escape_controls, print_line, print_table, styled

_MOST_BARS = 10
_LONGEST_BAR = 40
_HALF_AXIS = 20
_AXIS_ENDS = (0.1, 0.2, 0.5, 1)


class Report:
    def __init__(self, played: Sequence[Played], sides: int) -> None:
        """With two `sides`, each game of the base is followed by the same seed's variant."""
        self._sides = [played[side::sides] for side in range(sides)]
        outcomes = with_zeros([(game.outcome, game.keys) for game in played])
        self.outcomes = [outcomes[side::sides] for side in range(sides)]
        """For each side, those of its games."""
        self._base, self._variant = self.outcomes[0], self.outcomes[-1] if sides > 1 else []
        self._rows = differences(self._base, self._variant) if sides > 1 else summary(self._base)
        self.saved: list[str] = []
        """The paths of the games that were saved."""

    def as_json(self, changed: Mapping[str, object]) -> dict[str, object]:
        base, *variant = (
            {"summary": summary(games), "games": games, "strategies": _strategies(side)}
            for side, games in zip(self._sides, self.outcomes, strict=True)
        )
        compared = {**changed, "differences": self._rows}
        return {**base, "saved": self.saved} | (
            {"compare": compared | variant[0]} if variant else {}
        )

    def print_csv(self) -> None:
        writer = csv.DictWriter(sys.stdout, ["outcome", *self._rows["moves"]], lineterminator="\n")
        writer.writeheader()
        writer.writerows({"outcome": name, **row} for name, row in self._rows.items())
        for note in self._notes():
            click.echo(escape_controls(note), err=True)

    def print_text(self, headline: str, change: str) -> None:
        if self._variant:
            print_differences(self._rows, len(self._base), change)
        else:
            print_summary(self._rows, self._base, headline)
        for note in self._notes():
            print_line(note)

    def _notes(self) -> Iterator[str]:
        names = {name for side in self.outcomes for game in side for name in game}
        if unpaired := ", ".join(map(_label, sorted(names.difference(self._rows)))):
            yield f"Not compared, since no pair of games has both: {unpaired}."
        sides = (" in the base", " in the variant") if self._variant else ("",)
        for where, side in zip(sides, self._sides, strict=True):
            for name, each in _strategies(side).items():
                moves, fallbacks = each["moves"], each["fallbacks"]
                if not fallbacks:
                    yield f"{name} made {pluralize(moves, 'move')}{where}, all its own."
                    continue
                listed = ", ".join(f"{action} {count:,}" for action, count in fallbacks.items())
                yield (
                    f"{sum(fallbacks.values()):,} of the {moves:,} moves of {name}{where} were not "
                    f"its own. It passed, and the game needed these, made at random: {listed}."
                )
        yield from (f"Saved {path}" for path in self.saved)


def _strategies(played: Sequence[Played]) -> dict[str, dict[str, Any]]:
    """Each strategy's moves in play, and by action those among them that it did not choose."""
    found: dict[str, dict[str, Any]] = {}
    choices = Counter[tuple[str, str | None]]()
    for game in played:
        choices.update(game.choices)
    for (name, action), count in choices.most_common():
        each = found.setdefault(name, {"moves": 0, "fallbacks": {}})
        each["moves"] += count
        if action:
            each["fallbacks"][action] = count
    return found


def print_summary(rows: Mapping[str, Row], games: Sequence[Outcome], headline: str) -> None:
    title = f"In each of {len(games):,} games" if len(games) > 1 else "In 1 game"
    _print_table(title, rows, ("min", "median", "mean", "max"), "mean's 95%", len(games))
    for name in ("moves", headline):
        print_line(styled(f"Games, by {_label(name)}", "bold"))
        bars, block = histogram_bins([int(game[name]) for game in games]), _drawn("█", "#")
        for label, count in bars.items():
            bar = block * -(-count * _LONGEST_BAR // max(bars.values()))
            print_line(f"{label:>9}  ", styled(bar, "cyan"), f" {count}" if count else "0")


def print_differences(rows: Mapping[str, Row], games: int, change: str) -> None:
    print_line(styled(f"The variant has {change}.", "bold"))
    title = f"In {games:,} pairs of games" if games > 1 else "In 1 pair of games"
    _print_table(title, rows, ("base", "variant", "difference"), "95%", games)
    shares = {name: _as_shares(row) for name, row in rows.items()}
    widest = max(abs(share) for each in shares.values() for share in each)
    end = next((end for end in _AXIS_ENDS if widest <= end), _AXIS_ENDS[-1])
    width = max(len(name) for name in rows)
    print_line(styled("Each difference and its 95% interval, as a share of the base", "bold"))
    print_line(f"{'':{width}}  {f'-{end:.0%}':{_HALF_AXIS}}0{f'+{end:.0%}':>{_HALF_AXIS}}")
    for name, (low, difference, high) in shares.items():
        line = _interval_line(low / end, difference / end, high / end)
        print_line(
            f"{_label(name):>{width}}  ", styled(line, "dim" if low <= 0 <= high else "cyan")
        )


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


def _print_table(
    title: str, rows: Mapping[str, Row], columns: Sequence[str], interval: str, games: int
) -> None:
    headings = (Column(name, justify="right", no_wrap=True) for name in (*columns, interval))
    table = Table(Column(title, overflow="fold"), *headings)
    for name, row in rows.items():
        label = _label(name) + (f" (in {row['games']:,})" if row["games"] != games else "")
        bounds = "" if row["low"] is None else f"{_number(row['low'])} to {_number(row['high'])}"
        table.add_row(label, *(_number(row[column]) for column in columns), bounds)
    print_table(table)


def _as_shares(row: Row) -> tuple[float, float, float]:
    """A figure that was always 0 is measured against what it became."""
    whole, difference = abs(row["base"] or row["variant"] or 1), row["difference"] or 0
    low, high = (difference if end is None else end for end in (row["low"], row["high"]))
    return low / whole, difference / whole, high / whole


def _interval_line(low: float, middle: float, high: float) -> str:
    """The axis runs from -1 to 1, and an arrow marks what lies beyond it."""
    first, at, last = (round(_HALF_AXIS * (1 + max(-1, min(x, 1)))) for x in (low, middle, high))
    cells = [" "] * (2 * _HALF_AXIS + 1)
    cells[first : last + 1] = _drawn("─", "-") * (last + 1 - first)
    cells[_HALF_AXIS] = _drawn("┼", "+") if first <= _HALF_AXIS <= last else _drawn("│", "|")
    cells[at] = "<" if middle < -1 else ">" if middle > 1 else _drawn("●", "o")
    return "".join(cells).rstrip()


def _drawn(sign: str, in_ascii: str) -> str:
    return sign if console().encoding.startswith("utf") else in_ascii


def _number(value: float | None) -> str:
    assert value is not None
    return f"{round(value, 3 if abs(value) < 1 else 2 if abs(value) < 10 else 1) + 0:g}"


def _label(name: str) -> str:
    return name.replace("_", " ")
