import pytest

from tests.support.http import ok, refused
from tests.support.stories import EMBER, INSPIRE, ISA, ROLL, SEEDED, STORY_FACES, earned, in_session


def batch(seat, *actions, headers=None, **extras):
    return seat.post("/batch", json={"actions": actions, **extras}, headers=headers)


def test_a_whole_story_in_one_request(http):
    host = http.create(faces=STORY_FACES)
    story = [
        {"add-god": EMBER},
        {"add-hero": ISA},
        {"start_session": {}},
        {"inspire": INSPIRE, "roll": None},
        {"roll": {**ROLL, "client_ref": "fifth"}},
        {"mark-moment": {"roll_id": "roll-6"}},
        {"end-story": {}},
    ]

    answer = ok(batch(host, *story, headers={"Idempotency-Key": "k"}))

    assert answer["version"] == 1 + len(story)
    assert [e["version"] for e in answer["events"] if "client_ref" in e] == [6]
    host.paid(answer["payout_id"])
    assert earned(host) == 4
    assert ok(batch(host, *story, headers={"Idempotency-Key": "k"})) == answer


def test_a_refusal_names_its_action_and_nothing_is_kept(http):
    host = in_session(http.create(faces=[2, 4, 6, 1, 1, 1]))
    before = host.view()

    problem = refused(batch(host, {"roll": ROLL}, {"inspire": {**INSPIRE, "spend": 4}}), 409)

    assert problem["batch_index"] == 1
    assert problem["rule"].startswith("EG-1")
    assert host.view() == before
    assert host.act("roll", **ROLL)["events"][0]["roll"]["successes"] == 3


def test_the_host_mixes_seats_and_no_one_else_can(http):
    host = http.create(faces=[1] * 20)
    jun = host.join("Jun")
    in_session(host, seat_id=jun.id)

    answer = ok(batch(host, {"inspire": INSPIRE}, {"seat_id": jun.id, "roll": ROLL}))

    assert [event["seat_id"] for event in answer["events"]] == [host.id, jun.id]
    problem = refused(batch(jun, {"roll": ROLL}, {"seat_id": host.id, "end-story": {}}), 403)
    assert problem["batch_index"] == 1


def test_nobody_can_try_fair_dice_and_take_them_back(http):
    host = http.create()
    jun = host.join("Jun")
    in_session(host, seat_id=jun.id)
    stir = {"add-entropy": {"entropy": "again"}}

    for seat in (host, jun):
        roll = {"roll": ROLL, "seat_id": jun.id}
        refused(batch(seat, roll, stir), 422, "roll_before_the_end")
        ok(batch(seat, stir, roll))


def test_a_hundred_actions_and_no_more(http):
    host = in_session(http.create(dice=SEEDED))

    assert len(ok(batch(host, *[{"roll": ROLL}] * 100))["events"]) == 100
    problem = refused(batch(host, *[{"roll": ROLL}] * 101), 422, "over_limit")
    assert "THEURGY_MAX_BATCH_ACTIONS" in problem["detail"]
    refused(batch(host, {"roll": ROLL}, expected_version=1), 412)


@pytest.mark.parametrize(
    ("item", "field"),
    [
        ({"rol": ROLL}, "actions.1.rol"),
        ({"roll": {**ROLL, "tn": "2"}}, "actions.1.roll.tn"),
        ({"roll": ROLL, "undo": {}}, "actions.1"),
        ({}, "actions.1"),
        ("roll", "actions.1"),
        ({"roll": []}, "actions.1.roll"),
        ({"new-token": {}}, "actions.1.new-token"),
        ({"roll": {**ROLL, "expected_version": 4}}, "actions.1.roll.expected_version"),
        ({"roll": ROLL, "seat_id": 7}, "actions.1.seat_id"),
    ],
)
def test_a_bad_item_is_named(http, item, field):
    problem = refused(batch(in_session(http.create()), {"roll": ROLL}, item), 422)

    assert (problem["batch_index"], problem["errors"][0]["field"]) == (1, field)
