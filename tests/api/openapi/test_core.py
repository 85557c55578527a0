"""The core spec is small, and true. `tests.support.spec` holds every response to it as well."""

import subprocess

import pytest
import yaml

from tests.support.http import ok
from tests.support.processes import THEURGY
from tests.support.spec import check_body, core_spec, spec


def test_it_is_served_within_its_limits(http):
    served = http.get("/openapi-core.yaml").content
    document = yaml.load(served, yaml.CSafeLoader)

    assert document == core_spec()
    assert len(served) <= 80_000
    assert sum(len(methods) for methods in document["paths"].values()) <= 25
    printed = subprocess.run([*THEURGY, "openapi", "--core"], capture_output=True, check=True)
    assert printed.stdout == served


def test_it_lists_the_games_and_has_no_path_or_schema_of_one(http):
    games = ok(http.get("/v1/games"))["games"]

    assert {each["game"]: each["title"] for each in games} == {
        "divine-right": "Divine Right",
        "enemy-gods": "Enemy Gods",
    }
    schemas = core_spec()["components"]["schemas"]
    assert schemas["GameName"]["enum"] == [each["game"] for each in games]
    assert not [name for name in schemas if name.startswith(("DivineRight", "EnemyGods"))]
    for path, methods in core_spec()["paths"].items():
        for game in games:
            assert methods.keys() <= spec()["paths"][path.replace("{game}", game["game"])].keys()


@pytest.mark.parametrize(
    ("spec", "game"), [(spec, "enemy-gods"), (spec, "divine-right"), (core_spec, "{game}")]
)
def test_the_streams_messages_are_as_described(http, spec, game):
    messages = spec()["paths"][f"/v1/{game}/tables/{{table_id}}/stream"]["get"]["x-messages"]
    host = http.create(game.replace("{game}", "enemy-gods"))

    with host.live(after=host.brief()["cursor"]) as stream:
        first = stream.until(1)
        stream.until(host.act("rename-table", name="Saturday")["version"])

    (event,), (patch,) = stream.events, stream.patches
    check_body(messages["message"], event, spec)
    check_body(messages["patch"], patch, spec)
    check_body(messages["table"], first, spec)
