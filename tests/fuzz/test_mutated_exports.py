"""Hypothesis damages real exports. Each one imports as it was, or is refused with its cause."""

import json
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.api.routes.test_documents import resealed
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok
from tests.support.wandering import wandered
from theurgy.tables.transfer.export_table import export

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("FUZZ_SEED", 1))
fuzzing = settings(
    max_examples=15 * int(os.environ.get("FUZZ_EXAMPLES", 4)),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=9)
)
junk = (
    scalars
    | st.lists(scalars, max_size=2)
    | st.dictionaries(st.text(max_size=4), scalars, max_size=2)
)


@cache
def original(game):
    """As the host exports it, so that it holds only what the host of its import can read."""
    table = wandered(game, SEED, 70)
    return b"".join(export(table.rulebook, "0" * 24, table.table, table.actor(), table.log))


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def mutate(document, data):
    everywhere = list(places(document))
    spot = st.integers(0, len(everywhere) - 1).map(everywhere.__getitem__)
    node, key = data.draw(spot)
    match data.draw(st.sampled_from(["drop", "junk", "nudge", "borrow", "repeat"])):
        case "drop":
            del node[key]
        case "nudge" if isinstance(node[key], int):
            node[key] += data.draw(st.sampled_from([-1000, -1, 1, 1000]))
        case "repeat" if isinstance(node, list):
            node.insert(key, node[key])
        case "borrow":
            other, other_key = data.draw(spot)
            node[key] = json.loads(json.dumps(other[other_key]))
        case _:
            node[key] = data.draw(junk)


def import_or_refusal(http, game, body):
    response = http.post(f"/v1/{game}/imports", data=body)
    if response.status_code == 201:
        return Seat(http, game, response.json())
    problem = response.json()
    assert response.status_code in (400, 422), problem
    assert problem["code"] in (
        "malformed_json",
        "damaged_export",
        "partial_export",
        "newer_format",
        "wrong_game",
    )
    return None


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
@seed(SEED)
@fuzzing
@given(data=st.data())
def test_a_changed_export_gives_the_same_game_or_none(http, game, data):
    body = original(game)
    if data.draw(st.booleans()):
        start = data.draw(st.integers(0, len(body) - 1))
        body = (
            body[:start]
            + data.draw(st.binary(max_size=3))
            + body[start + data.draw(st.sampled_from([0, 1, 40, len(body)])) :]
        )
    else:
        mutate(document := json.loads(body), data)
        body = json.dumps(document)

    if host := import_or_refusal(http, game, body):
        events = json.loads(original(game))["events"]
        assert host.events()[: len(events)] == events


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
@seed(SEED)
@fuzzing
@given(data=st.data())
def test_a_forged_export_with_a_true_checksum_gives_a_working_table_or_none(http, game, data):
    document = json.loads(original(game))
    mutate(document["events"], data)
    resealed(document)

    if host := import_or_refusal(http, game, json.dumps(document)):
        for seat in host.view()["seats"]:
            ok(host.get(headers={"Theurgy-Seat": seat["id"]}))
        ok(host.get("/export"))
        assert host.get("/transcript").ok
        assert host.attempt("reveal-seed").status_code < 500
