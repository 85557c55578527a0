"""Printing what players wrote, and sizes, on the operator's terminal."""

import json
import re

import click

# Players choose the names, and these could drive a terminal or reorder a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def print_line(text: str) -> None:
    click.echo(_UNSAFE.sub("\ufffd", text))


def print_json(record: object) -> None:
    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(record)))


def kibibytes(size: int | None) -> str:
    return "?" if size is None else f"{-(-size // 1024)}K"
