"""openapi.yaml is current, valid, and within what Kotlin, Swift and Dart generators get right."""

import subprocess

import pytest
import yaml
from openapi_spec_validator import OpenAPIV30SpecValidator

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, ok
from tests.support.processes import ROOT, THEURGY
from tests.support.spec import check_body, core_spec, spec

COMMITTED = (ROOT / "openapi.yaml").read_text()


both_specs = pytest.mark.parametrize("spec", [spec, core_spec])


def operations(spec):
    return [(path, each) for path, item in spec()["paths"].items() for each in item.values()]


def nodes(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from nodes(inner)


def schemas_below(spec, node):
    """Every schema in the named ones that a part of the document leads to."""
    names, found = set(), []
    pending = [node]
    while pending:
        for each in nodes(pending.pop()):
            found.append(each)
            if (name := each.get("$ref")) and name not in names:
                names.add(name)
                _, _, section, key = name.split("/")
                pending.append(spec()["components"][section][key])
    return found


def test_the_committed_file_is_not_stale(http):
    written = subprocess.run([*THEURGY, "openapi"], capture_output=True, check=True).stdout.decode()

    assert written == COMMITTED or pytest.fail("openapi.yaml is stale: run `make openapi`")
    assert http.get("/openapi.yaml").text == COMMITTED
    assert yaml.load(COMMITTED, yaml.CSafeLoader) == spec()


@pytest.mark.slow
@both_specs
def test_it_is_valid_openapi(spec):
    assert list(OpenAPIV30SpecValidator(spec()).iter_errors()) == []


@both_specs
def test_it_has_nothing_that_breaks_a_generator(spec):
    schemas = spec()["components"]["schemas"]

    assert spec()["openapi"] == "3.0.3"
    assert not {"Character", "Error", "Response", "ValidationError"} & set(schemas)
    for node in nodes(schemas):
        assert not {"oneOf", "anyOf", "allOf", "discriminator"} & set(node)
        assert not {"enum", "default"} <= set(node)
        assert "$ref" not in node or len(node) == 1
        is_map_of_strings = node.get("additionalProperties") == {"type": "string"}
        assert node.get("type") != "object" or is_map_of_strings or node["properties"]
        for name, field in node.get("properties", {}).items():
            assert name not in ("cast", "additional_properties", "from_dict", "to_dict")
            if name in ("id", "cursor", "next_cursor") or name.endswith("_id"):
                assert field["type"] == "string"


@both_specs
def test_responses_are_open_to_what_a_later_release_adds(spec):
    for node in schemas_below(spec, [operation["responses"] for _, operation in operations(spec)]):
        assert "enum" not in node
        assert node.get("additionalProperties") in (None, {"type": "string"})


@both_specs
def test_every_operation_is_named_and_has_an_example_that_fits(spec):
    assert len({each["operationId"] for _, each in operations(spec)}) == len(operations(spec))
    for _, operation in operations(spec):
        assert operation["tags"]
        assert operation["summary"]
        for content in operation.get("requestBody", {}).get("content", {}).values():
            check_body(content["schema"], content["example"], spec)
        for parameter in operation.get("parameters", ()):
            assert "example" in parameter or not parameter.get("required"), operation["operationId"]


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_the_examples_that_every_table_has_work(http, game):
    """Each game's own tests play the examples of its own actions."""

    def example(path):
        operation = spec()["paths"][f"/v1/{game}/{path}"]["post"]
        return operation["requestBody"]["content"]["application/json"]["example"]

    for path in ("tables", "imports"):
        ok(http.post(f"/v1/{game}/{path}", json=example(path)), 201)
    shared = ("rename-seat", "remove-seat", "hand-over", "new-token", "new-join-code")
    scripted = ("add-faces", "advance-clock")
    talk = ("say", "correct-speech", "withdraw-speech")
    shared += ("set-away", "rename-table", "roll-dice", "set-metadata", "add-token", *talk)
    for name in (*shared, "add-entropy", "reveal-seed", *scripted, "batch", "forks", "moves"):
        host = http.create(game, faces=[] if name in scripted else None)
        host.join(**{**example("tables/{table_id}/seats"), "join_code": host.seated["join_code"]})
        if name in talk:
            host.act("say", text="Hold on!")
        path = name if name in ("batch", "forks", "moves") else f"actions/{name}"
        response = host.post(f"/{path}", json=example(f"tables/{{table_id}}/{path}"))
        ok(response, 201 if name == "forks" else 200)
