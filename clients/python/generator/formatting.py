"""How the spec's names, types and descriptions are written in Python, as ruff would format them."""

import json
import re
import textwrap
from collections.abc import Iterable
from typing import Any

Node = dict[str, Any]

WIDTH = 100
_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower().replace("-", "_")


def schema_name(schema: Node) -> str | None:
    reference: str | None = schema.get("allOf", [schema])[0].get("$ref")
    return reference.rpartition("/")[2] if reference else None


def annotation(schema: Node, *, module: str = "", sent: bool = False) -> str:
    """What is sent may be any sequence. What comes back is a list."""
    if name := schema_name(schema):
        return module + name
    if schema["type"] == "array":
        item = annotation(schema["items"], module=module, sent=sent)
        return f"Sequence[{item}]" if sent else f"list[{item}]"
    if schema["type"] == "object":
        return "Mapping[str, str]" if sent else "dict[str, str]"
    if "enum" in schema:
        return f"Literal[{', '.join(json.dumps(word) for word in schema['enum'])}]"
    return _SCALARS[schema["type"]]


def docstring(paragraphs: Iterable[str], depth: int) -> list[str]:
    indent = " " * 4 * depth
    lines: list[str] = []
    for line in "\n\n".join(filter(None, paragraphs)).strip().splitlines():
        plain = line.replace("\\", "\\\\").replace('"', "'")
        hanging = "  " if line.startswith("- ") else ""
        lines += textwrap.wrap(plain, WIDTH - len(indent) - 6, subsequent_indent=hanging) or [""]
    if len(lines) <= 1:
        return [f'{indent}"""{line}"""' for line in lines]
    rest = [indent + line if line else "" for line in lines[1:]]
    return [f'{indent}"""{lines[0]}', *rest, f'{indent}"""']


def bracketed(opening: str, items: list[str], closing: str, depth: int) -> list[str]:
    """On one line if it fits, and otherwise an item to a line."""
    indent = " " * 4 * depth
    line = f"{indent}{opening}{', '.join(items)}{closing}"
    if len(line) <= WIDTH:
        return [line]
    lines = (line for item in items for line in declaration(f"{item},", depth + 1))
    return [indent + opening, *lines, indent + closing]


def declaration(text: str, depth: int) -> list[str]:
    """A `Literal` that is too long for its line has a word to a line."""
    if literal := re.fullmatch(r"(.*?Literal\[)(.*?)(\].*)", text):
        return bracketed(literal[1], literal[2].split(", "), literal[3], depth)
    return [" " * 4 * depth + text]
