"""The results as Markdown, for the terminal and for the manual."""

import json
from collections.abc import Mapping, Sequence
from statistics import median

from bench.figures import RATE, Figures, TargetCheck, format_number, format_spread
from bench.ours.server import THEURGY
from bench.plan import BenchError
from bench.registry import CURVE, SCENARIOS
from bench.results import Result

BEGIN = "<!-- results: `make bench RECORD=1` rewrites this block -->"
END = "<!-- end of results -->"

MAIN_MEASURES = (
    "live moves, durable",
    "live moves, durable, against its FlatFile",
    "live moves, durable, against the floor",
    "sent to each seat for a roll, event included",
    "10,000 streams with patches: memory in all",
    "single actions, durable",
    "single actions, durable, against its FlatFile",
    "single actions, durable, against its Postgres",
    "actions in batches of 100, durable",
    "act at 100,000 events, against 100",
    "`simulate enemy-gods --local`: moves",
)
"""Those that the manual gives. The page of measurements has them all."""

_STATUS = {True: "met", False: "**missed**", None: ""}


def _table(header: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *lines, strict=True)]
    return "\n".join(
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(line, widths, strict=True))} |"
        for line in (header, ["-" * width for width in widths], *lines)
    )


def _checks(results: Mapping[str, Result]) -> list[TargetCheck]:
    return [
        check
        for name, scenario in SCENARIOS.items()
        if name in results
        for check in scenario.check_targets(results[name].figures)
    ]


def targets(results: Mapping[str, Result]) -> str:
    lines = [(c.measure, c.target, c.measured, _STATUS[c.met]) for c in _checks(results)]
    return _table(("measure", "target", "measured", "verdict"), lines) if lines else ""


def details(scenario: str, figures: Figures) -> str:
    names = list(dict.fromkeys(name for each in figures.values() for name in each))
    if scenario == CURVE:
        lines = [
            [subject, *map(format_number, point)]
            for subject, each in figures.items()
            for point in zip(*each.values(), strict=True)
        ]
    else:
        lines = [
            [subject, *(format_spread(each[name]) if name in each else "" for name in names)]
            for subject, each in figures.items()
        ]
    return _table([f"`{scenario}`", *names], lines)


def _provenance(results: Mapping[str, Result]) -> str:
    runs: dict[str, list[str]] = {}
    for name in SCENARIOS:
        how = "not measured"
        if result := results.get(name):
            how = (
                f"{result.day}, commit {result.commit or 'unknown'}, "
                f"`ROUNDS={result.plan.rounds} SECONDS={result.plan.seconds:g}`, {result.machine}"
            )
        runs.setdefault(how, []).append(f"`{name}`")
    return "\n".join(f"- {', '.join(names)}: {how}." for how, names in runs.items())


def _bar_chart(live: Figures) -> str:
    """In Mermaid, which GitHub draws."""
    names = [name for name in live if name == THEURGY or name.startswith("boardgame.io")]
    rates = [round(median(live[name][RATE])) for name in names]
    return (
        f"```mermaid\nxychart-beta\n    x-axis {json.dumps(names)}\n"
        f'    y-axis "Live moves a second" 0 --> {max(rates)}\n    bar {rates}\n```'
    )


def summary(results: Mapping[str, Result]) -> list[str]:
    """The paragraphs of the manual's block."""
    lines = [(c.measure, c.measured) for c in _checks(results) if c.measure in MAIN_MEASURES]
    machines = " and ".join(dict.fromkeys(result.machine for result in results.values()))
    return [
        f"Measured on {machines}.",
        _table(("measure", "measured"), lines),
        _bar_chart(results["live"].figures) if "live" in results else "",
    ]


def all_details(results: Mapping[str, Result], chart_path: str) -> list[str]:
    """Every target, and a table for each scenario. The chart stands in for the curve's."""
    names = [name for name in SCENARIOS if name in results and name != CURVE]
    chart = f"![Throughput against latency, by number of clients]({chart_path})"
    return [
        _provenance(results),
        targets(results),
        chart if CURVE in results else "",
        *(details(name, results[name].figures) for name in names),
    ]


def replace_block(page: str, paragraphs: Sequence[str]) -> str:
    """The page with its results block rewritten."""
    before, _, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise BenchError(f"The page needs a line {BEGIN} and then a line {END}.")
    return before + "\n\n".join([BEGIN, *filter(None, paragraphs), END]) + after
