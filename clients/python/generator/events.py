"""A TypedDict for each type of event, which has that type's parts and no others."""

from collections.abc import Iterator

from generator.formatting import Node, annotation, declaration


def event_types(prefix: str, flat: Node) -> Iterator[str]:
    """The lines of one game's module, from its flat event schema."""
    types: Node = flat["x-event-types"]
    parts = {name for each in types.values() for name in (*each["always"], *each["sometimes"])}

    def field(name: str, *, required: bool) -> list[str]:
        kind = annotation(flat["properties"][name], module="shapes.")
        return declaration(f"{name}: {kind if required else f'NotRequired[{kind}]'}", 1)

    yield from ("from typing import Literal, NotRequired, TypedDict", "")
    yield from ("from theurgy_client.generated import shapes", "", "")
    yield "class _Envelope(TypedDict):"
    for name in flat["properties"]:
        if name != "type" and name not in parts:
            yield from field(name, required=name in flat["required"])
    for kind, own in types.items():
        yield from ("", "", f"class {_class_name(kind)}(_Envelope):")
        yield f'    type: Literal["{kind}"]'
        for name in (*own["always"], *own["sometimes"]):
            yield from field(name, required=name in own["always"])
    first, *others = map(_class_name, types)
    yield from ("", "", f"Known{prefix}Event = (", f"    {first}")
    yield from (f"    | {name}" for name in others)
    yield ")"


def _class_name(kind: str) -> str:
    return kind.title().replace("_", "")
