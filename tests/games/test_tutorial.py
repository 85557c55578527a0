"""Follows docs/adding-a-game.md on a copy of the service, and plays the game over HTTP."""

import json
import re
import shutil

import requests
import yaml
from openapi_spec_validator import OpenAPIV30SpecValidator

from tests.games.tutorial import PAGE, REGISTRATION, RULES
from tests.support.http import ok
from tests.support.processes import ROOT


def service_with_the_game(folder):
    shutil.copytree(ROOT / "service" / "theurgy", folder / "service" / "theurgy")
    rules, registry = (folder / path for path in re.findall(r"`(service/\S+\.py)`", PAGE))
    rules.write_text(RULES)
    source, replaced = re.subn(r"^GAMES = .*", REGISTRATION, registry.read_text(), flags=re.M)
    assert replaced == 1
    registry.write_text(source)
    return folder / "service"


def test_the_game_plays_as_the_tutorial_says(stack, tmp_path):
    url = stack.api(PYTHONPATH=service_with_the_game(tmp_path)).url
    path, body = re.search(r"^POST (\S+) +(.*)", PAGE, re.M).groups()
    seated = ok(requests.post(url + path, json=json.loads(body), timeout=30), 201)
    table = f"{url}{path}/{seated['table_id']}"
    seat = {"headers": {"Authorization": f"Bearer {seated['token']}"}, "timeout": 30}

    moves = re.findall(r"^\| `(\S+)` \| `(\{.*\})` \| (\d+) \| (\d+) \|$", PAGE, re.M)
    assert moves
    for action, body, status, score in moves:
        ok(requests.post(f"{table}/actions/{action}", json=json.loads(body), **seat), int(status))
        view = ok(requests.get(table, **seat))
        assert view["score"] == int(score)
        legal = [each["action"] for each in view["legal_actions"]]
        assert ("advance" in legal) == ("winner_id" not in view)

    export = ok(requests.get(f"{table}/export", **seat))
    imported = ok(requests.post(f"{url}/v1/race/imports", json=export, timeout=30), 201)
    seat["headers"] = {"Authorization": f"Bearer {imported['token']}"}
    assert ok(requests.get(f"{url}{path}/{imported['table_id']}", **seat))["score"] == view["score"]

    spec = yaml.load(requests.get(f"{url}/openapi.yaml", timeout=30).text, yaml.CSafeLoader)
    paths = {path: each for path, each in spec["paths"].items() if path.startswith("/v1/race/")}
    assert f"{path}/{{table_id}}/actions/advance" in paths
    OpenAPIV30SpecValidator({**spec, "paths": paths}).validate()
