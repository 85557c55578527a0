import inspect
import sys
from pathlib import Path
from typing import get_type_hints

import pytest

from tests.support.processes import ROOT
from theurgy_client import DivineRightSeat, EnemyGodsSeat
from theurgy_client.generated import shapes


@pytest.fixture(scope="module")
def generator():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [str(ROOT / "clients" / "python"), *sys.path])
        from generator import modules

        return modules


@pytest.fixture(scope="module")
def spec(generator):
    return generator.read_spec()


def test_what_is_generated_is_not_stale(generator, spec):
    committed = {p.name: p.read_text("utf-8") for p in Path(generator.GENERATED).glob("*.py")}
    fresh = generator.modules(spec)
    stale = [name for name in {*fresh, *committed} if fresh.get(name) != committed.get(name)]
    assert stale == [], "Run make openapi."


@pytest.mark.parametrize("seat", [DivineRightSeat, EnemyGodsSeat])
def test_every_action_has_a_method_that_sends_each_of_its_fields(seat, spec):
    class Spy:
        def act(self, action, body, **extras):
            return action, {**body, **extras}

    paths = [verbs for path, verbs in spec["paths"].items() if f"/{seat.game}/" in path]
    actions = [verbs["post"] for verbs in paths if "x-action" in verbs.get("post", {})]
    assert len(actions) > 30
    for operation in actions:
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        schema = spec["components"]["schemas"][name.rpartition("/")[2]]
        body = {field: f"<{field}>" for field in schema["properties"]}
        method = getattr(seat, operation["x-action"].replace("-", "_"))
        assert method(Spy(), **body) == (operation["x-action"], body)
        declared = inspect.signature(method).parameters.values()
        required = {p.name for p in declared if p.kind is p.KEYWORD_ONLY and p.default is p.empty}
        assert required == set(schema.get("required", ()))


def test_the_result_types_resolve_at_run_time():
    assert get_type_hints(shapes.Roll)["dice"] == list[shapes.Die]
    assert shapes.Roll.__required_keys__ == {"id", "dice"}
