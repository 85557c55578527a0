"""`POST …/moves`: any action, from the strings of its form."""

import pytest

from tests.support.http import ok, refused
from tests.support.stories import SEEDED, in_session


def move(seat, action, values, query="", headers=None, **extras):
    body = {"action": action, "values": values, **extras}
    return seat.post(f"/moves{query}", json=body, headers=headers)


def isa(seat):
    return next(hero for hero in seat.brief()["heroes"] if hero["id"] == "isa")


def test_a_move_gives_what_its_action_gives(http):
    typed, form = (in_session(http.create(dice=SEEDED)) for _ in range(2))

    (expected,) = typed.act("roll", hero_id="isa", base_dice=3, client_ref="7")["events"]
    values = {"hero_id": "isa", "base_dice": "3", "tn": "", "bonus_ids": ""}
    response = move(form, "roll", values, "?include=table", client_ref="7")

    answer = ok(response)
    (event,) = answer["events"]
    assert event["summary"] == expected["summary"]
    assert event["roll"]["dice"] == expected["roll"]["dice"]
    assert event["client_ref"] == "7"
    assert response.headers["ETag"] == f'"{answer["table"]["version"]}"'


def test_a_move_is_retried_and_versioned_as_any_action_is(http):
    host = in_session(http.create())
    headers = {"Idempotency-Key": "one", "If-Match": str(host.brief()["version"])}
    values = {"hero_id": "isa", "base_dice": "3"}

    first = ok(move(host, "roll", values, headers=headers))

    assert ok(move(host, "roll", values, headers=headers)) == first
    refused(move(host, "roll", {**values, "base_dice": "4"}, headers=headers), 422)
    refused(move(host, "roll", values, headers={**headers, "Idempotency-Key": "two"}), 412)
    refused(move(host, "roll", values, expected_version=1), 412)
    refused(move(host, "roll", {**values, "expected_version": "1"}), 412)
    refused(move(host, "roll", {**values, "session_number": "2"}), 409)
    assert host.brief()["version"] == first["version"]


def test_a_queued_action_answers_202(http):
    host = in_session(http.create())

    assert ok(move(host, "end-story", None), 202)["payout_id"]


def test_numbers_and_lists_are_read_as_people_type_them(http):
    host = in_session(http.create(dice={"mode": "entered"}))
    spellings = [(" 3 ", "2 5 6"), ("+3", "2,5, 6,"), ("3.0", "[2, 5, 6]"), (3, '["2","5",6]')]

    for dice, faces in [*spellings, ("\uff13", "\uff12\u3001\uff15\u3000\uff16")]:
        answer = ok(move(host, "Roll", {"hero_id": " isa\n", "base_dice": dice, "faces": faces}))
        assert [die["value"] for die in answer["events"][0]["roll"]["dice"]] == [2, 5, 6]


def test_real_dice_are_asked_for(http):
    host = in_session(http.create(dice={"mode": "entered"}))
    values = {"hero_id": "isa", "base_dice": "2", "faces": ""}

    wanted = refused(move(host, "roll", values), 422)["faces_wanted"]

    assert [(each["count"], each["sides"]) for each in wanted] == [(2, 6)]
    ok(move(host, "roll", values, faces=[1, 2], faces_wanted=wanted))


def test_a_blank_clears_a_text_and_leaves_anything_else(http):
    host = in_session(http.create())
    counters = '[{"name": "Fate", "value": "3"}, {"name": "12", "value": 2}]'

    ok(move(host, "write-notes", {"hero_id": "isa", "notes": "007", "counters": counters}))
    assert isa(host)["notes"] == "007"
    ok(move(host, "write-notes", {"hero_id": "isa", "notes": "", "counters": " "}))
    assert not isa(host).get("notes")
    assert [(c["name"], c["value"]) for c in isa(host)["counters"]] == [("Fate", 3), ("12", 2)]
    ok(move(host, "write-notes", {"hero_id": "isa", "counters": "[]"}))
    assert not isa(host).get("counters")


@pytest.mark.parametrize("typed", ["a b, c", "a b\r\nc\r\n", '["a b", "c"]'])
def test_a_list_of_texts(http, typed):
    host = http.create("divine-right").join("Jun")

    ok(move(host, "add-character", {"name": "Isa", "concept": "A queen", "risks": typed}))

    assert host.brief()["characters"][0]["risks"] == ["a b", "c"]


@pytest.mark.parametrize("dice", ["three", "2.5", "1.000", "9" * 5000, "[" * 5000, "true", "-1"])
def test_errors_are_the_actions_own_by_input(http, dice):
    host = http.create()

    problem = refused(move(host, "roll", {"hero_id": "", "base_dice": dice}), 422)

    assert {each["field"] for each in problem["errors"]} == {"hero_id", "base_dice"}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "body"),
        ({}, "action"),
        ({"action": "rol"}, "action"),
        ({"action": "roll", "values": "x"}, "values"),
        ({"action": "roll", "hero_id": "isa"}, "hero_id"),
        ({"action": "roll", "values": {"hero": "isa"}}, "hero"),
        ({"action": "undo", "client_ref": "a", "values": {"client_ref": "b"}}, "client_ref"),
        ({"action": "write-notes", "values": {"hero_id": "a", "counters": "[" * 9000}}, "counters"),
        ({"action": "set-metadata", "values": {"metadata": "{"}}, "metadata"),
    ],
)
def test_a_wrong_body_names_its_field(http, body, field):
    host = http.create()

    assert refused(host.post("/moves", json=body), 422)["errors"][0]["field"] == field
    refused(host.with_token("wrong").post("/moves", json=body), 401)
