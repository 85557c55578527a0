"""A TypedDict for each schema that a method takes or gives."""

import re
from collections.abc import Iterator

from generator.formatting import Node, annotation, bracketed, declaration, docstring


def reachable(schemas: Node, source: str) -> list[str]:
    """The schemas that `source` names, and all that those name in turn."""
    found: set[str] = set()
    pending = set(re.findall(r"\bshapes\.(\w+)", source))
    while pending:
        found.add(name := pending.pop())
        pending |= set(re.findall(r"#/components/schemas/(\w+)", str(schemas[name]))) - found
    return sorted(found)


def typed_dict(name: str, schema: Node) -> Iterator[str]:
    sent = name.endswith(("Input", "Request")) and name != "ActionInput"
    properties: Node = schema.get("properties", {})
    if not all(field.isidentifier() for field in properties):
        fields = [f'"{field}": "{annotation(each)}"' for field, each in properties.items()]
        yield from (f"{name} = TypedDict(", f'    "{name}",')
        yield from bracketed("{", fields, "},", 1)
        yield from ("    total=False,", ")")
        return
    yield f"class {name}(TypedDict):"
    yield from docstring([schema.get("description") or f"The spec's {name}."], 1)
    if properties:
        yield ""
    for field, each in properties.items():
        kind = annotation(each, sent=sent)
        if "[" in kind or kind[0].isupper():
            kind = _quoted_forward(kind)
        is_required = field in schema.get("required", ())
        yield from declaration(f"{field}: {kind if is_required else f'NotRequired[{kind}]'}", 1)
        yield from docstring([each.get("description", "")], 1)


def _quoted_forward(kind: str) -> str:
    """Only the schema's name is quoted, so that `NotRequired` still counts at run time."""
    if "Literal[" in kind:
        return kind
    return re.sub(r"\b(?!Sequence\b|Mapping\b)([A-Z]\w+)", r'"\1"', kind)
