import json

import pytest

from tests.games.enemy_gods.shorthand import refused
from tests.support.random_play import check_replay


@pytest.mark.parametrize(
    ("ids", "among"),
    [
        ({}, None),
        ({"hero_id": "isa"}, "heroes"),
        ({"hero_id": "warden"}, "npcs"),
        ({"god_id": "ember"}, "gods"),
        ({"place_id": "gate"}, "places"),
    ],
)
def test_notes_are_open_and_gm_notes_are_the_gms(seated, ids, among):
    def noted(seat):
        view = seated.view(seat)
        thing = view[among][0] if among else view
        return thing.get("notes"), thing.get("gm_notes")

    seated.add_hero("warden", None)
    seated.act("write-notes", notes="Open", **ids)
    before = seated.view(seated.jun)["legal_actions"]
    seated.act("write-notes", gm_notes="Hush", **ids)
    assert seated.view(seated.jun)["legal_actions"] == before
    assert noted(seated.host) == ("Open", "Hush")
    for seat in (seated.jun, seated.join("Max", "spectator")):
        assert noted(seat) == ("Open", None)
        assert "Hush" not in json.dumps([seated.view(seat), seated.events(seat)])
    seated.act("write-notes", gm_notes="", **ids)
    assert noted(seated.host) == ("Open", None)
    check_replay(seated)


def test_a_player_writes_only_open_notes_on_what_they_hold(seated):
    (written,) = seated.act("write-notes", seated.jun, god_id="ember", notes="Proud")
    assert written["changed"] == [{"field": "notes", "old": "", "new": "Proud"}]
    for body in ({}, {"god_id": "frost"}, {"hero_id": "isa", "gm_notes": "Mine"}):
        with refused("not_your_move"):
            seated.act("write-notes", seated.jun, notes="Mine", **body)
    for body in ({"hero_id": "isa"}, {"counters": []}):
        with refused("invalid_field"):
            seated.act("write-notes", seated.jun, god_id="ember", **body)


def test_counters_and_gm_notes_can_be_written_together(story):
    counters = [{"name": "Fate Points", "value": 2}]
    story.act("write-notes", hero_id="isa", counters=counters, gm_notes="Doomed")
    assert (story.hero("isa")["counters"], story.hero("isa")["gm_notes"]) == (counters, "Doomed")
