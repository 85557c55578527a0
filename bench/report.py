"""The results as Markdown, for the terminal and for the manual."""

from collections.abc import Mapping, Sequence

from bench.catalogue import CURVE, ROWS
from bench.figures import Figures, spread, written
from bench.plan import BenchError
from bench.results import Result

BEGIN = "<!-- results: `make bench RECORD=1` rewrites this block -->"
END = "<!-- end of results -->"

_VERDICTS = {True: "met", False: "**missed**", None: ""}


def _table(header: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *lines, strict=True)]
    return "\n".join(
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(line, widths, strict=True))} |"
        for line in (header, ["-" * width for width in widths], *lines)
    )


def targets(results: Mapping[str, Result]) -> str:
    lines = [
        (verdict.measure, verdict.target, verdict.measured, _VERDICTS[verdict.met])
        for name, row in ROWS.items()
        if name in results
        for verdict in row.judge(results[name].figures)
    ]
    return _table(("measure", "target", "measured", "verdict"), lines) if lines else ""


def details(row: str, figures: Figures) -> str:
    names = list(dict.fromkeys(name for each in figures.values() for name in each))
    if row == CURVE:
        lines = [
            [subject, *map(written, point)]
            for subject, each in figures.items()
            for point in zip(*each.values(), strict=True)
        ]
    else:
        lines = [
            [subject, *(spread(each[name]) if name in each else "" for name in names)]
            for subject, each in figures.items()
        ]
    return _table([f"`{row}`", *names], lines)


def _provenance(results: Mapping[str, Result]) -> str:
    runs: dict[str, list[str]] = {}
    for name in ROWS:
        how = "not measured"
        if result := results.get(name):
            how = (
                f"{result.day}, commit {result.commit or 'unknown'}, "
                f"`ROUNDS={result.plan.rounds} SECONDS={result.plan.seconds:g}`, {result.machine}"
            )
        runs.setdefault(how, []).append(f"`{name}`")
    return "\n".join(f"- {', '.join(names)}: {how}." for how, names in runs.items())


def recorded(page: str, results: Mapping[str, Result], chart_path: str) -> str:
    """The page with its results block rewritten."""
    before, _, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise BenchError(f"The page needs a line {BEGIN} and then a line {END}.")
    parts = [targets(results), _provenance(results)]
    if CURVE in results:
        parts.append(f"![Throughput against latency, by number of clients]({chart_path})")
    parts += [details(row, results[row].figures) for row in ROWS if row in results and row != CURVE]
    return before + "\n\n".join([BEGIN, *filter(None, parts), END]) + after
