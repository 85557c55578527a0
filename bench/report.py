"""The results as Markdown, for the terminal and for the manual."""

from collections.abc import Mapping, Sequence
from statistics import median

from bench.figures import RATE, Figures, format_number, format_spread
from bench.ours.server import THEURGY
from bench.ours.tables import BATCH
from bench.plan import BenchError
from bench.registry import CURVE, SCENARIOS
from bench.results import Result

BEGIN = "<!-- results: `make bench RECORD=1` rewrites this block -->"
END = "<!-- end of results -->"

_STATUS = {True: "met", False: "**missed**", None: ""}


def _table(header: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *lines, strict=True)]
    return "\n".join(
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(line, widths, strict=True))} |"
        for line in (header, ["-" * width for width in widths], *lines)
    )


def targets(results: Mapping[str, Result]) -> str:
    lines = [
        (check.measure, check.target, check.measured, _STATUS[check.met])
        for name, scenario in SCENARIOS.items()
        if name in results
        for check in scenario.check_targets(results[name].figures)
    ]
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


def _headline(results: Mapping[str, Result]) -> str:
    rates = [
        f"**{format_number(median(results[name].figures[THEURGY][RATE]))} {what} a second** {how}"
        for name, what, how in (
            ("live", "live moves", "shown to all five seats of a table"),
            ("single", "actions", "sent singly"),
            ("batch", "actions", f"in batches of {BATCH}"),
        )
        if name in results
    ]
    if not rates:
        return ""
    listed = ", and ".join(filter(None, [", ".join(rates[:-1]), rates[-1]]))
    return f"Theurgy handles {listed}, each synced to disk before the response."


def summary(results: Mapping[str, Result], chart_path: str) -> list[str]:
    """The paragraphs of the manual's block."""
    chart = f"![Throughput against latency, by number of clients]({chart_path})"
    return [
        _headline(results),
        targets(results),
        _provenance(results),
        chart if CURVE in results else "",
    ]


def all_details(results: Mapping[str, Result]) -> list[str]:
    """A table for each scenario. The chart stands in for the curve's."""
    names = [name for name in SCENARIOS if name in results and name != CURVE]
    return [_provenance(results), *(details(name, results[name].figures) for name in names)]


def replace_block(page: str, paragraphs: Sequence[str]) -> str:
    """The page with its results block rewritten."""
    before, _, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise BenchError(f"The page needs a line {BEGIN} and then a line {END}.")
    return before + "\n\n".join([BEGIN, *filter(None, paragraphs), END]) + after
