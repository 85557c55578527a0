"""Builds the OpenAPI document from the same `Operation`s that Flask routes."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from theurgy import __version__
from theurgy.api.openapi.components import Components, Json
from theurgy.api.openapi.error_codes import described_codes
from theurgy.api.operations import Operation
from theurgy.api.request_context import LONGEST_KEY
from theurgy.api.responses import JSON, PROBLEM_JSON, Health, ProblemDetails
from theurgy.api.routes import operations_of, summaries
from theurgy.api.routes.documents import MARKDOWN, PLAIN_TEXT
from theurgy.api.routes.events import EVENT_STREAM
from theurgy.api.routes.games import GAMES_PATH, GameList
from theurgy.core.limits import Limits
from theurgy.core.shapes import fields_of
from theurgy.games.contract.game import Game
from theurgy.tables.rulebook import Rulebook, pascal

_DESCRIPTION = """\
The rules and game-state service for *Divine Right* (Zak Arntson) and *Enemy Gods* (John Wick). \
It is unofficial, and players need the games themselves.

{about}

Send a seat's `token` as a bearer token. Send an `Idempotency-Key` with every POST, and you can \
always retry it. In a request, `null` is the same as leaving a field out."""
_ABOUT = """\
This is the full spec, which types each game's actions, events and sheets. A table's view lists \
what your seat can do now in `legal_actions`. `/openapi-core.yaml` is a much smaller spec that \
can play every game."""

PROBLEMS = {
    400: ("Unreadable", "The body is not JSON, or the request is not HTTP."),
    401: ("NoValidToken", "There is no valid token."),
    403: ("NotThisSeats", "This is not this seat's to do."),
    404: ("NothingThere", "There is no such table, or no such thing at it."),
    409: ("Refused", "The rules refuse it now. `rule` says which."),
    412: ("StaleVersion", "The table is no longer at the version that was expected."),
    413: ("TooLarge", "The body, the table or its full view is past its size limit."),
    414: ("LongUrl", "The URL is over 4 KB."),
    415: ("UnsupportedEncoding", "The body's `Content-Encoding` is not gzip or deflate."),
    422: ("BadField", "A field is wrong, or names something unknown. `errors` says which."),
    429: ("SlowDown", "A rate limit was reached. Wait for `Retry-After` seconds."),
    431: ("LongHeader", "A header is over 8 KB."),
    503: ("Unavailable", "The store is not answering. Retry with the same `Idempotency-Key`."),
}
_HEADERS = {
    "Theurgy-Seat": "The host acts, or looks, as this seat.",
    "Idempotency-Key": "A random string. For 24 hours, a repeat gets the first answer again.",
    "If-Match": (
        "Refuse with 412 unless the table is at this version. A repeat still gets its first "
        'answer, so resend with `"0"` to learn whether a move landed without making it.'
    ),
    "If-None-Match": "Answer 304 if the table is still at this version.",
    "Last-Event-ID": "Resume after this event.",
}
_SIGNATURE_HEADERS = {
    "webhook-id": "The same for every attempt at one message.",
    "webhook-timestamp": "When this attempt was made, in Unix seconds.",
    "webhook-signature": "`v1,` and the base64 HMAC-SHA-256 of `id.timestamp.body`.",
}
_TEXT = {"type": "string"}
_SECURITY: dict[str, list[Json]] = {
    "seat": [{"token": []}],
    "seat or ticket": [{"token": []}, {}],
    "operator": [{"token": []}, {}],
    "anyone": [],
    "anyone or app": [{}, {"token": []}],
}


def openapi(rulebooks: Iterable[Rulebook], limits: Limits) -> Json:
    rulebooks = list(rulebooks)
    shared = Components({}, limits)
    paths: Json = {}
    for rulebook in rulebooks:
        game, components = rulebook.game, shared.for_game(rulebook)
        for each in operations_of(rulebook):
            described = describe_operation(each, f"{game.slug}-{each.name}", game.title, components)
            paths.setdefault(f"/v1/{game.slug}{each.path}", {})[each.method.lower()] = described
    paths |= games_paths(shared, "Service") | _service_paths(shared)
    tags = [*(rulebook.game.title for rulebook in rulebooks), "Service"]
    return whole_document("Theurgy", _ABOUT, tags, paths, shared, (r.game for r in rulebooks))


def whole_document(
    title: str,
    about: str,
    tags: Iterable[str],
    paths: Json,
    components: Components,
    games: Iterable[Game[Any]],
) -> Json:
    """`games` are those whose own error codes it lists."""
    schemas, description = components.schemas, _DESCRIPTION.format(about=about)
    problem = {PROBLEM_JSON: {"schema": components.ref(ProblemDetails)}}
    schemas["ProblemDetails"]["properties"]["code"]["description"] = described_codes(games)
    token = "A seat's token. To create or import: a create key or the API key, if one is needed."
    return {
        "openapi": "3.0.3",
        "info": {"title": title, "version": __version__, "description": description},
        "servers": [{"url": "/"}],
        "tags": [{"name": tag} for tag in tags],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": token}
            },
            "parameters": {name: _header(name) for name in _HEADERS},
            "responses": {
                name: {"description": description, "content": problem}
                for name, description in PROBLEMS.values()
            },
            "schemas": dict(sorted(schemas.items())),
        },
    }


def as_yaml(document: Json) -> str:
    import yaml  # Few processes ever need it, and it is slow to import.

    # Through JSON, so that no object stands twice and makes a YAML anchor.
    plain = msgspec.json.decode(msgspec.json.encode(document))
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    text: str = yaml.dump(plain, Dumper=dumper, sort_keys=False, allow_unicode=True, width=100)
    return "# Generated by `theurgy openapi`. Change the declarations, not this file.\n" + text


def describe_operation(operation: Operation, name: str, tag: str, components: Components) -> Json:
    identifier = pascal(name)
    described: Json = {
        "operationId": identifier[0].lower() + identifier[1:],
        "tags": [tag],
        "summary": operation.summary + (f" ({operation.rule})" if operation.rule else ""),
        "description": operation.description,
        "security": _SECURITY[operation.access],
        "parameters": _parameters(operation, components),
    }
    if operation.action:
        described["x-action"] = operation.action
    if operation.body:
        schema = components.ref(operation.body, request=True)
        described["requestBody"] = {
            "required": True,
            "content": {JSON: {"schema": schema, "example": dict(operation.example)}},
        }
    if operation.media_type == EVENT_STREAM:
        # OpenAPI 3.0 has no way to type the messages of a stream.
        messages = described["x-messages"] = components.stream_messages()
        described["description"] += "\n\n| `event` | Schema of `data` |\n|---|---|" + "".join(
            f"\n| `{event}` | `{schema['$ref'].rpartition('/')[2]}` |"
            for event, schema in messages.items()
        )
    if operation.delivers:
        described["callbacks"] = {"delivery": _delivery(components.ref(operation.delivers))}
    return {**described, "responses": _responses(operation, components)}


def _delivery(schema: Json) -> Json:
    headers = [
        {"name": name, "in": "header", "required": True, "description": means, "schema": _TEXT}
        for name, means in _SIGNATURE_HEADERS.items()
    ]
    post = {
        "summary": "A delivery in the `standard` format",
        "parameters": headers,
        "requestBody": {"required": True, "content": {JSON: {"schema": schema}}},
        "responses": {
            "2XX": {"description": "It is delivered."},
            "410": {"description": "The webhook is disabled."},
            "default": {"description": "It is sent again later."},
        },
    }
    return {"{$request.body#/url}": {"post": post}}


def _parameters(operation: Operation, components: Components) -> list[Json]:
    fields = {field.name: field for field in fields_of(operation.query)} if operation.query else {}
    examples = {"table_id": "3f9a1c0e7b2d4a6f8c5e1b09"}
    examples |= {} if operation.body else operation.example
    in_path = re.findall(r"{(\w+)}", operation.path)
    parameters = []
    for name in dict.fromkeys((*in_path, *fields)):
        field = fields.get(name)
        schema = components.property(field, request=True) if field else {"type": "string"}
        parameter: Json = {"name": name, "in": "path" if name in in_path else "query"}
        parameter["required"] = name in in_path or bool(field and field.required)
        if "description" in schema:
            parameter["description"] = schema.pop("description")
        parameter["schema"] = schema
        parameters.append(parameter | ({"example": examples[name]} if name in examples else {}))
    headers = [
        *(["Idempotency-Key"] if operation.method == "POST" else []),
        *(["Theurgy-Seat"] if operation.access.startswith("seat") else []),
        *operation.headers,
    ]
    return [*parameters, *({"$ref": f"#/components/parameters/{name}"} for name in headers)]


def _header(name: str) -> Json:
    schema = {"type": "string", **({"maxLength": LONGEST_KEY} if name == "Idempotency-Key" else {})}
    return {"name": name, "in": "header", "description": _HEADERS[name], "schema": schema}


def _responses(operation: Operation, components: Components) -> Json:
    queued = {"description": "Accepted: the worker finishes it."}
    success: Json = {**queued} if operation.status == 202 else {"description": "Done."}
    if operation.status != 204:
        schema = components.ref(operation.answers) if operation.answers else {"type": "string"}
        success["content"] = {operation.media_type: {"schema": schema}}
    if operation.media_type == MARKDOWN:
        success["content"][PLAIN_TEXT] = {"schema": schema}
    responses = {str(operation.status): success}
    if operation.may_queue:
        responses["202"] = success | queued
    if "If-None-Match" in operation.headers:
        responses["304"] = {"description": "The table has not changed."}
    statuses = {400, 401, 403, 404, 409, 414, 422, 429, 431, 503}
    statuses |= {413} if operation.body or operation.may_be_too_large else set()
    statuses |= {415} if operation.body else set()
    statuses |= {412} if "If-Match" in operation.headers else set()
    return responses | {str(status): _problem(status) for status in sorted(statuses)}


def _problem(status: int) -> Json:
    return {"$ref": f"#/components/responses/{PROBLEMS[status][0]}"}


def games_paths(components: Components, tag: str) -> Json:
    """The operations that span all games."""
    listed = _get("listGames", tag, "List the games", JSON, components.ref(GameList))
    return {GAMES_PATH: listed, summaries.PATH: {"post": _summaries(components, tag)}}


def _summaries(components: Components, tag: str) -> Json:
    asked = components.ref(summaries.HeldSeats, request=True)
    answer = {JSON: {"schema": components.ref(summaries.SummaryList)}}
    statuses = (400, 413, 414, 415, 422, 429, 431, 503)
    problems = {str(status): _problem(status) for status in statuses}
    return {
        "operationId": "listSummaries",
        "tags": [tag],
        "summary": "Summarize many tables",
        "description": summaries.DESCRIPTION,
        "security": _SECURITY["anyone"],
        "parameters": [{"$ref": "#/components/parameters/Idempotency-Key"}],
        "requestBody": {
            "required": True,
            "content": {JSON: {"schema": asked, "example": summaries.EXAMPLE}},
        },
        "responses": {"200": {"description": "Done.", "content": answer}, **problems},
    }


def _service_paths(components: Components) -> Json:
    health, tag = components.ref(Health), "Service"
    return {
        "/healthz": _get("getHealth", tag, "Whether this process is alive", JSON, health),
        "/readyz": _get("getReadiness", tag, "Whether it can store an action", JSON, health, 503),
        "/metrics": _get("getMetrics", tag, "Prometheus metrics", "text/plain", _TEXT, 401, 403),
    }


def _get(name: str, tag: str, summary: str, media_type: str, schema: Json, *problems: int) -> Json:
    success = {"description": "Done.", "content": {media_type: {"schema": schema}}}
    operation = {"operationId": name, "tags": [tag], "summary": summary}
    security = _SECURITY["operator" if 401 in problems else "anyone"]
    responses = {"200": success, **{str(status): _problem(status) for status in problems}}
    return {"get": {**operation, "security": security, "responses": responses}}
