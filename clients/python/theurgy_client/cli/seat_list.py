"""The saved seats, each with where its table stands."""

from dataclasses import asdict

from rich.table import Table
from rich.text import Text

from theurgy_client.cli.options import connect, print_json
from theurgy_client.cli.saved_seats import SavedSeat
from theurgy_client.errors import TheurgyError
from theurgy_client.generated.shapes import TableSummary
from theurgy_client.retries import Retries
from theurgy_client.terminal import print_line, print_table, styled


def print_seats(saved: list[SavedSeat], as_json: bool) -> None:
    summaries = _summaries(saved)
    if as_json:
        rows = [{**asdict(each), "summary": summaries.get(each)} for each in saved]
        print_json([{name: row[name] for name in row if name != "token"} for row in rows])
    elif not saved:
        print_line("You have no seats.")
    else:
        table = Table("--seat", "Table", "Game", "Service", "Now", box=None)
        table.columns[0].no_wrap = True
        for each in saved:
            summary = summaries.get(each)
            name = summary.get("name", each.table_name) if summary else each.table_name
            table.add_row(*map(styled, (each.handle, name, each.game, each.url)), _now(summary))
        print_table(table)


def _summaries(saved: list[SavedSeat]) -> dict[SavedSeat, TableSummary]:
    """A service that is down, or too old to have summaries, must not hold up the list."""
    found: dict[SavedSeat, TableSummary] = {}
    for url in {each.url for each in saved}:
        seats = [each for each in saved if each.url == url]
        try:
            client = connect(url, retries=Retries(attempts=1), timeout=5)
            found |= zip(seats, client.summaries(seats), strict=True)
        except TheurgyError:
            continue
    return found


def _now(summary: TableSummary | None) -> Text:
    if summary is None:
        return styled("No answer", "dim")
    if error := summary.get("error"):
        return styled(error["message"], "bold")
    if summary["your_move"]:
        reasons = "; ".join(move["reason"] for move in summary["moves"])
        until = f", until {summary['deadline']}" if "deadline" in summary else ""
        return styled(f"Your move {reasons}{until}", "bold cyan")
    return styled(summary["last_line"], "dim")
