"""Holds responses to both OpenAPI documents, and more strictly than they hold clients."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs

from theurgy.api.openapi.core import core_openapi
from theurgy.api.openapi.document import openapi
from theurgy.core.limits import Limits
from theurgy.game_registry import rulebooks

_PROBLEM = {"$ref": "#/components/schemas/ProblemDetails"}
_OPEN = ("TableView", "CommonEvent")
"""These have only what all games share."""
_PAGES = re.compile(r"/|/openapi(-core)?\.yaml|/reference|/docs.*|/web/.*")


@cache
def spec():
    """What openapi.yaml holds. A test of its own fails when the committed file differs."""
    return json.loads(json.dumps(openapi(rulebooks().values(), Limits())))


@cache
def core_spec():
    return json.loads(json.dumps(core_openapi(rulebooks().values(), Limits())))


@cache
def _routes():
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), path) for path in spec()["paths"]]


@cache
def _validator(schema, spec):
    """A field that the spec does not describe is a fault here, though clients must allow one."""
    schemas = spec()["components"]["schemas"]
    closed = {
        name: {**each, "additionalProperties": name in _OPEN} for name, each in schemas.items()
    }
    document = {"allOf": [json.loads(schema)], "components": {"schemas": closed}}
    return jsonschema_rs.Draft4Validator(document, validate_formats=True)


@cache
def listed_codes():
    """Each error code that the spec lists, with its status."""
    code = spec()["components"]["schemas"]["ProblemDetails"]["properties"]["code"]
    return {(c, int(s)) for c, s in re.findall(r"^- `(\w+)` \((\d+)\)", code["description"], re.M)}


def check_body(schema, body, spec=spec):
    _validator(json.dumps(schema), spec).validate(body)


def check_response(response, *, streamed=False):
    method, path = response.request.method.lower(), urlsplit(response.url).path.rstrip("/") or "/"
    if method in ("options", "head") or (_PAGES.fullmatch(path) and response.ok):
        return
    template = next((template for route, template in _routes() if route.fullmatch(path)), None)
    operation = spec()["paths"].get(template, {}).get(method)
    if operation is None:
        assert response.status_code in (404, 405)
        documented = {"content": {"application/problem+json": {"schema": _PROBLEM}}}
    else:
        documented = operation["responses"].get(str(response.status_code))
        assert documented, f"{method} {template} gave {response.status_code}: {response.text}"
    if "$ref" in documented:
        documented = spec()["components"]["responses"][documented["$ref"].rpartition("/")[2]]
    if "content" not in documented:
        assert response.content == b""
        return
    media_type = response.headers["Content-Type"].partition(";")[0]
    schema = documented["content"][media_type]["schema"]
    if media_type.endswith("json") and not streamed:
        check_body(schema, body := response.json())
        in_core = re.sub(r"^/v1/[^/]+/", "/v1/{game}/", template or "")
        if core := core_spec()["paths"].get(in_core, {}).get(method):
            problem = core_spec()["components"]["responses"]["Problem"]
            documented = core["responses"][str(response.status_code)] if response.ok else problem
            check_body(documented["content"][media_type]["schema"], body, core_spec)
    if media_type == "application/problem+json":
        assert response.json()["code"] in {code for code, _ in listed_codes()}, response.text
