"""Terminal output. Players' text is escaped, so it cannot inject control codes, markup or lines."""

import io
import re
import signal
import sys
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

# Control characters, line separators, lone surrogates, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_DICE_SHOWN = 40
_UNLIMITED_WIDTH = 100_000


def escape_controls(text: object) -> str:
    """The text on one line, with control characters written as backslash escapes."""
    return _UNSAFE.sub(lambda m: " " if m[0] in "\t\r\n" else ascii(m[0])[1:-1], str(text))


def styled(text: object, style: str = "") -> Text:
    return Text(escape_controls(text), style)


def keep_output_whole() -> None:
    """A file or a pipe gets UTF-8. A terminal gets an escape for what its encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_table(table: Table) -> None:
    """No cell is cut short: a terminal folds it, and a file or a pipe has no width to keep to."""
    output = console()
    if not output.is_terminal:
        output.width = _UNLIMITED_WIDTH
    for column in table.columns:
        column.overflow = "fold"
    output.print(table)


def print_line(*parts: object) -> None:
    """One line, which is left for the terminal to wrap so that `grep` and copying work."""
    line = Text.assemble(*(part if isinstance(part, Text) else styled(part) for part in parts))
    console().print(line, soft_wrap=True)


def format_dice(roll: Mapping[str, Any]) -> Text:
    """Successes are in brackets and misses in parentheses, so that it reads without colour."""
    faces = [
        styled(f"[{die['value']}]", "bold green")
        if die["kept"]
        else styled(f"({die['value']})", "dim")
        for die in roll["dice"][:_MAX_DICE_SHOWN]
    ]
    if (more := len(roll["dice"]) - len(faces)) > 0:
        faces.append(styled(f"and {more} more", "dim"))
    return Text(" ").join(faces)


def print_event(event: Mapping[str, Any]) -> None:
    parts = [styled(f"{event['id']:>7}  ", "dim"), styled(event["headline"])]
    if roll := event.get("roll"):
        parts += [Text("  "), format_dice(roll), styled(f"  {roll['id']}", "dim")]
    if "audience" in event:
        parts.append(styled("  secret", "magenta"))
    print_line(*parts)
    for edit in event.get("edits", ()):
        print_line(" " * 9, edit)
    for line in event.get("prose", "").strip().splitlines():
        print_line(styled(f"{'>':>10} ", "dim"), line)


def exit_on_sigterm() -> None:
    """Raise SystemExit on SIGTERM, so that cleanup stops any service that this program started."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
