"""What the spec says of events and webhook payloads, against what the service sends."""

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS
from tests.support.receivers import Hook, Receiver
from tests.support.spec import check_body, spec
from tests.support.wandering import wandered
from theurgy.tables.rulebook import pascal

pytestmark = pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])


def check_parts(game, event):
    flat = spec()["components"]["schemas"][f"{pascal(game)}Event"]
    types = flat["x-event-types"]
    any_part = {name for each in types.values() for names in each.values() for name in names}
    own = types[event["type"]]
    assert {*own["always"]} <= any_part & event.keys() <= {*own["always"], *own["sometimes"]}


def test_real_deliveries_fit_the_callback(http, game):
    creating = spec()["paths"][f"/v1/{game}/tables/{{table_id}}/webhooks"]["post"]
    (callback,) = creating["callbacks"]["delivery"].values()
    starter = http.get(f"/v1/{game}/starters").json()["starters"][0]
    host = http.create(game, starter=starter["id"])
    jun = host.join("Jun")
    jun.act("pick-part", part_id=starter["parts"][0]["id"])
    with Receiver() as receiver, Hook(host, receiver.url), Hook(jun, receiver.url, only="my_move"):
        host.act("roll-dice", count=2, sides=6)
        host.act("roll-dice", count=1, sides=6, secret=True)
        host.act("set-metadata", metadata={"scene": "Harbour"})
        host.act("undo")
        posts = receiver.received(5)

    sent = {post.json["type"] for post in posts}
    assert sent == {"dice_rolled", "secret", "metadata_set", "action_undone", "your_move"}
    for post in posts:
        check_body(
            callback["post"]["requestBody"]["content"]["application/json"]["schema"], post.json
        )
        check_parts(game, post.json["data"])
        assert {each["name"] for each in callback["post"]["parameters"]} <= post.headers.keys()


def test_an_event_has_the_parts_that_its_type_always_has_and_no_other_types(game):
    events = wandered(game, 1, 80).events()
    assert len({event["type"] for event in events}) > 30
    for event in events:
        check_parts(game, event)
