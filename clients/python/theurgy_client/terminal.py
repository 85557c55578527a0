"""Printing for people. Players' text stays text: no escapes, no markup, no forged lines."""

import io
import re
import signal
import sys
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.text import Text

# Control characters, line separators, lone surrogates, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_DICE_SHOWN = 40


def safe(text: object) -> str:
    """On one line, with whatever a terminal would obey spelt out instead."""
    return _UNSAFE.sub(lambda m: " " if m[0] in "\t\r\n" else ascii(m[0])[1:-1], str(text))


def plain(text: object, style: str = "") -> Text:
    return Text(safe(text), style)


def console(*, stderr: bool = False) -> Console:
    file = sys.stderr if stderr else sys.stdout
    if isinstance(file, io.TextIOWrapper):
        file.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(*parts: object) -> None:
    """One line, which is left for the terminal to wrap so that `grep` and copying work."""
    line = Text.assemble(*(part if isinstance(part, Text) else plain(part) for part in parts))
    console().print(line, soft_wrap=True)


def dice(roll: Mapping[str, Any]) -> Text:
    """Successes are in brackets and misses in parentheses, so that it reads without colour."""
    faces = [
        plain(f"[{die['value']}]", "bold green")
        if die["kept"]
        else plain(f"({die['value']})", "dim")
        for die in roll["dice"][:_MOST_DICE_SHOWN]
    ]
    if (more := len(roll["dice"]) - len(faces)) > 0:
        faces.append(plain(f"and {more} more", "dim"))
    return Text(" ").join(faces)


def say_event(event: Mapping[str, Any]) -> None:
    parts = [plain(f"{event['id']:>7}  ", "dim"), plain(event["summary"])]
    if roll := event.get("roll"):
        parts += [Text("  "), dice(roll), plain(f"  {roll['id']}", "dim")]
    if "audience" in event:
        parts.append(plain("  secret", "magenta"))
    say(*parts)


def unwind_on_sigterm() -> None:
    """So that a service that this program started is stopped with it."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
