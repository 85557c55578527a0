"""In random games, a patched view is the fetched one, and the brief view agrees with the full."""

import json
from uuid import uuid4

import jsonpatch
import msgspec
import pytest
from werkzeug.test import Client

from tests.support.wandering import wander
from theurgy.core.limits import Limits
from theurgy.core.records import replace
from theurgy.game_registry import rulebooks
from theurgy.local.service import LocalService
from theurgy.tables.read.legal_actions import full_entries
from theurgy.tables.read.live_view import LiveViews

HOUSE_RULES = {"temples": True, "repartee": True, "any_god_inspires": True}
GAMES = [
    ("enemy-gods", 1, {}),
    pytest.param("enemy-gods", 2, {"options": HOUSE_RULES}, marks=pytest.mark.slow),
    pytest.param("enemy-gods", 3, {"limits": Limits(pool_dice=12)}, marks=pytest.mark.slow),
    ("divine-right", 1, {}),
    ("divine-right", 2, {"has_gm": False, "options": {"under_pressure": True}}),
]


def plain(value):
    return json.loads(msgspec.json.encode(value))


def choices(entries, names):
    inputs = (each for entry in entries for each in entry["inputs"] if each["name"] in names)
    return {choice["value"] for each in inputs for choice in each.get("choices", ())}


@pytest.mark.parametrize(("slug", "seed", "body"), GAMES)
def test_each_seats_patched_view_is_its_fetched_one(slug, seed, body):
    table_id, mirrors = uuid4().hex, {}
    for table, _, _ in wander(slug, seed, 250, **body):
        views = LiveViews(replace(table.cached, table_id=table_id))
        for seat in table.table.roster.seats:
            actor = table.actor(seat.id)
            if seat.id not in mirrors:
                first = views.draw(actor)
                mirrors[seat.id] = first, json.loads(first.json())
            old, mirror = mirrors[seat.id]
            mirrors[seat.id] = (new := views.draw(actor, old)), mirror
            jsonpatch.apply_patch(mirror, plain(views.patch(old, new)), in_place=True)
            assert mirror == {**table.view(seat.id, brief=True), "table_id": table_id}


@pytest.mark.parametrize(("slug", "seed", "body"), GAMES)
def test_the_brief_view_has_the_full_views_actions_and_subjects(slug, seed, body):
    rulebook = rulebooks()[slug]
    subject_inputs = rulebook.game.subject_inputs
    for step, (table, seat, full) in enumerate(wander(slug, seed, 250, **body)):
        brief = table.view(seat, brief=True)["legal_actions"]
        assert [each["action"] for each in brief] == list({e["action"]: 0 for e in full})
        for each in brief:
            entries = [entry for entry in full if entry["action"] == each["action"]]
            assert each["inputs"] == []
            assert each["awaited"] == any(entry["awaited"] for entry in entries)
            # What an edit can only set, such as a Hero's patron, is not what it acts on.
            acted_on = [
                {"inputs": [i for i in e["inputs"] if i["required"] or not e.get("edit")]}
                for e in entries
            ]
            assert set(each["subject_ids"]) == choices(acted_on, subject_inputs), each["action"]

            action = rulebook.actions[each["action"]]
            for subject in [*each["subject_ids"], *each.get("other_ids", ())][step % 7 :: 7]:
                found = full_entries(rulebook.game, action, table.table, table.actor(seat), subject)
                narrowed = plain(list(found))
                assert narrowed, (each["action"], subject)
                for entry in narrowed:
                    assert any(choices([entry], [i["name"]]) == {subject} for i in entry["inputs"])


def test_a_roll_redraws_none_of_a_players_legal_actions():
    """An entry that reads what every roll changes is drawn again for each seat on each move."""
    service = LocalService(Exception)
    client, base = Client(service), "/v1/enemy-gods/tables"
    made = client.post(base, json={"name": "Table", "host_name": "Host"}).json
    path, host = f"{base}/{made['table_id']}", {"Authorization": f"Bearer {made['token']}"}
    jun = client.post(f"{path}/seats", json={"join_code": made["join_code"], "name": "Jun"}).json

    def after(action, earlier=None, **body):
        assert client.post(f"{path}/actions/{action}", json=body, headers=host).status_code == 200
        cached = service._services.repository.read(made["table_id"])
        return LiveViews(cached).draw(cached.actor(jun["seat_id"]), earlier)

    after("add-god", id="war", name="War", sphere="war")
    after("add-hero", id="isa", name="Isa", patron_id="war", flaw="Proud")
    after("start-session")
    first = after("roll", hero_id="isa", base_dice=3)

    assert after("roll", first, hero_id="isa", base_dice=3).entries is first.entries
