"""A method for each operation of one game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from generator.formatting import Node, annotation, bracketed, docstring, schema_name, snake

TABLE = "/tables/{table_id}"

HANDWRITTEN = {
    *("join_table", "import_table", "fork_table", "get_table", "delete_table", "batch"),
    *("list_events", "stream_events", "list_legal_actions", "export_table", "get_transcript"),
    "make_move",
}
"""These are the same for every game, and live in `Seat` and `Tables`."""

_EXTRAS = ("client_ref", "expected_version")


@dataclass(frozen=True)
class Argument:
    name: str
    schema: Node
    required: bool
    description: str

    def declared(self) -> str:
        kind = annotation(self.schema, module="shapes.", sent=True)
        return f"{self.name}: {kind}" if self.required else f"{self.name}: {kind} | None = None"


class GameMethods:
    def __init__(self, spec: Node, slug: str) -> None:
        self.slug = slug
        self.prefix = slug.title().replace("-", "")
        self._schemas = spec["components"]["schemas"]
        self._operations = {
            snake(operation["operationId"][len(self.prefix) :]): (verb.upper(), path, operation)
            for path, verbs in spec["paths"].items()
            if path.startswith(f"/v1/{slug}/")
            for verb, operation in verbs.items()
        }

    def seat_methods(self) -> Iterator[list[str]]:
        for name, (verb, path, operation) in self._operations.items():
            if "x-action" in operation:
                yield self._action(operation)
            elif name not in HANDWRITTEN and TABLE in path:
                yield self._request(name, verb, path.partition(TABLE)[2], operation)

    def create_method(self) -> list[str]:
        _, _, operation = self._operations["create_table"]
        body = self._body(operation)
        return [
            *_signature("create", [], body, ["idempotency_key: str | None = None"], "S", operation),
            *_mapping("body", body),
            "        return self.found(body, idempotency_key=idempotency_key)",
        ]

    def _action(self, operation: Node) -> list[str]:
        action = operation["x-action"]
        body = [each for each in self._body(operation) if each.name not in _EXTRAS]
        extras = ["**extras: Unpack[Extras]"]
        return [
            *_signature(snake(action), [], body, extras, _response_type(operation), operation),
            *_mapping("body", body),
            f'        return self.act("{action}", {"body" if body else "{}"}, **extras)',
        ]

    def _request(self, name: str, verb: str, path: str, operation: Node) -> list[str]:
        in_path, query = _parameters(operation, "path")[1:], _parameters(operation, "query")
        body, answer = self._body(operation), _response_type(operation)
        route = re.sub(r"{(\w+)}", r"{quote_segment(\1)}", path)
        sent = [f'"{verb}"', f'{"f" if in_path else ""}"{route}"']
        sent += [f"{part}={part}" for part, given in (("query", query), ("body", body)) if given]
        lines = [
            *_signature(name, in_path, [*query, *body], [], answer, operation),
            *_mapping("query", query),
            *_mapping("body", body),
        ]
        if answer == "None":
            return [*lines, *bracketed("self.request(", sent, ")", 2)]
        call = bracketed(f"answer: {answer} = self.request(", sent, ")", 2)
        return [*lines, *call, "        return answer"]

    def _body(self, operation: Node) -> list[Argument]:
        if "requestBody" not in operation:
            return []
        content = operation["requestBody"]["content"]["application/json"]
        schema = self._schemas[schema_name(content["schema"])]
        return [
            Argument(name, each, name in schema.get("required", ()), each.get("description", ""))
            for name, each in schema.get("properties", {}).items()
        ]


def _parameters(operation: Node, where: str) -> list[Argument]:
    return [
        Argument(each["name"], each["schema"], each["required"], each.get("description", ""))
        for each in operation.get("parameters", ())
        if each.get("in") == where
    ]


def _response_type(operation: Node) -> str:
    (done,) = (each for status, each in operation["responses"].items() if status.startswith("2"))
    if "content" not in done:
        return "None"
    return annotation(done["content"]["application/json"]["schema"], module="shapes.")


def _signature(
    name: str,
    positional: list[Argument],
    keywords: list[Argument],
    last: list[str],
    answer: str,
    operation: Node,
) -> list[str]:
    keywords = sorted(keywords, key=lambda each: not each.required)
    declared = ["self", *(each.declared() for each in positional)]
    declared += ["*", *(each.declared() for each in keywords), *last] if keywords else last
    notes = "\n".join(f"- {each.name}: {each.description}" for each in keywords if each.description)
    return [
        *bracketed(f"def {name}(", declared, f") -> {answer}:", 1),
        *docstring([f"{operation['summary']}.", operation.get("description", ""), notes], 2),
    ]


def _mapping(name: str, arguments: list[Argument]) -> list[str]:
    pairs = [f'"{each.name}": {each.name}' for each in arguments]
    return bracketed(f"{name} = {{", pairs, "}", 2) if pairs else []
