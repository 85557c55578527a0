"""Input as people really send it works. Bad input names its cause, and changes nothing."""

import json

import pytest

from tests.support.http import DIVINE_RIGHT, ok, refused
from tests.support.stories import EMBER, INSPIRE, ISA, ROLL, in_session

NAMED = '{\r\n  "name": "Zoë"\r\n}\r\n'


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (NAMED.encode(), "application/json; charset=utf-8"),
        (NAMED.encode(), "application/x-www-form-urlencoded"),
        (NAMED.encode(), None),
        (NAMED.encode("utf-8-sig"), "application/json"),
        (NAMED.encode("utf-16"), "application/json"),
        (NAMED.encode("utf-16-be"), "text/plain"),
        (NAMED.encode("utf-32"), "application/json"),
    ],
)
def test_json_however_it_was_saved_or_labelled(http, data, content_type):
    host = http.create()
    for body in (data, iter([data[:5], data[5:]])):
        answer = host.post(
            "/actions/rename-seat", data=body, headers={"Content-Type": content_type}
        )
        assert ok(answer)["events"][0]["seat"]["name"] == "Zoë"


def test_no_body_is_an_empty_one_and_a_trailing_slash_is_none(http):
    host = http.create()
    lower_case = {"Authorization": f"bearer  {host.token}"}

    assert ok(host.post("/actions/start-session/", headers=lower_case))["version"] == 2
    assert ok(host.get("/")) == host.view()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_blank_file_is_an_empty_body(http, encoding):
    assert ok(http.create().post("/actions/start-session", data="\r\n".encode(encoding)))["events"]


def test_null_is_absent_and_a_whole_float_is_whole(http):
    host = http.create(dice=None, options=None)
    host.act("add-god", seat_id=None, client_ref=None, expected_version=None, **EMBER)
    host.act("add-hero", **{**ISA, "hubris": None, "devotion": [{"god_id": "ember", "rank": 3.0}]})

    (isa,) = host.view()["heroes"]
    assert json.dumps([isa["hubris"], isa["devotion"][0]["rank"]]) == "[2, 3]"


@pytest.mark.parametrize("size", ["Mortal", " mortal ", "DEADLY"])
def test_words_codes_and_text_as_people_type_them(http, size):
    host = http.create(DIVINE_RIGHT, faces=[20])
    code = host.seated["join_code"].lower().replace("0", "o").replace("1", "l")
    jun = host.join("Jun", join_code=f" {code[:4]} - {code[4:]}\n")
    host.act("set-dilemma", theme="T", dilemma="D", total=9)
    jun.act("add-character", id="ada", name="Ada", concept="C", risks=[])
    host.act("start-session")
    (rolled,) = jun.act("roll-sacrifice", character_id="ada", size=size)["events"]
    text = "  Ça va, e\u0301 🎲 שָׁלוֹם \u202e\r\n\n\tend "

    jun.act("narrate", sacrifice_id=rolled["sacrifice"]["id"], text=text)

    assert rolled["sacrifice"]["declared"] == "mortal"
    assert [event["text"] for event in host.events() if event.get("text")] == [text]
    assert host.view()["characters"][0]["risks"] == []


def spend(value):
    return json.dumps({**INSPIRE, "spend": "?"}).replace('"?"', value).encode()


BAD = {
    "NaN": ("inspire", spend("NaN"), 422, "spend: Must be a whole number, not NaN"),
    "Infinity": ("inspire", spend("Infinity"), 422, "spend: Must be a whole number"),
    "a fraction": ("inspire", spend("3.7"), 422, "spend: Must be a whole number, not 3.7"),
    "a quoted count": ("inspire", spend('"3"'), 422, "spend: Must be a whole number, not the text"),
    "true for a count": ("inspire", spend("true"), 422, "spend: Must be a whole number, not true"),
    "a negative spend": ("inspire", spend("-1"), 422, "spend: Must be at least 1"),
    "5,000 digits": ("inspire", spend("9" * 5000), 422, "spend: Must be a whole number"),
    "a huge float": ("inspire", spend("1e308"), 422, "spend: Must be at most"),
    "5,000 arrays": ("inspire", spend("[" * 5000 + "]" * 5000), 422, "THEURGY_MAX_JSON_DEPTH"),
    "33 levels": ("inspire", spend("[" * 32 + "]" * 32), 422, "THEURGY_MAX_JSON_DEPTH"),
    "32 levels": ("inspire", spend("[" * 31 + "]" * 31), 422, "spend: Must be a whole number"),
    "yes": ("inspire", {**INSPIRE, "in_sphere": "yes"}, 422, "in_sphere: Must be true or false"),
    "a billion dice": ("roll", {"hero_id": "isa", "base_dice": 10**9}, 422, "base_dice"),
    "a surrogate": ("rename-seat", rb'{"name": "a\ud800"}', 422, "name: Holds a lone surrogate"),
    "one in a key": ("rename-seat", rb'{"\ud800": 1}', 422, "There is no such field"),
    "a NUL": ("rename-seat", {"name": "a\0"}, 422, "name: Holds a NUL"),
    "a blank name": ("rename-seat", {"name": " "}, 422, "name: Must not be blank"),
    "no name": ("rename-seat", {"name": None}, 422, "name: This field is required"),
    "Latin-1": ("rename-seat", NAMED.encode("latin-1"), 400, "not UTF-8: byte 16"),
    "half of UTF-16": ("rename-seat", NAMED.encode("utf-16")[:-1], 400, "not UTF-16-LE: byte"),
    "a raw surrogate": ("rename-seat", b'{"name": "\xed\xa0\x80"}', 422, "a lone surrogate"),
    "two bad fields": ("inspire", {"spend": "1"}, 422, "is required. spend: Must be a whole"),
    "cut short": ("rename-seat", b'{"name": "a"', 400, "line 1, column 13"),
    "a list": ("rename-seat", [], 422, "body: Must be a JSON object, not a list"),
    "misspelt": (
        "roll",
        {"hero": "isa"},
        422,
        "hero: There is no such field. Did you mean 'hero_id'",
    ),
    "misspelt inside": (
        "add-hero",
        {**ISA, "id": "bram", "devotion": [{"god_id": "ember", "rnk": 1}]},
        422,
        "devotion.0.rnk: There is no such field. Did you mean 'rank'",
    ),
    "a bad id": ("add-god", {**EMBER, "id": "frost\n"}, 422, "id: An id is 1 to 64"),
    "a repeated id": ("add-god", EMBER, 422, "id: The id 'ember' is already in use"),
    "an unknown id": ("roll", {**ROLL, "hero_id": "issa"}, 422, "Did you mean 'isa'"),
    "too much": ("inspire", {**INSPIRE, "spend": 4}, 409, "Ember"),
    "faces to a script": ("roll", {**ROLL, "faces": [2, 2, 2]}, 422, "faces: This table's dice"),
    "a 17 for a d6": ("add-faces", {"faces": [1, 17]}, 422, "faces.1: Enemy Gods rolls a d6"),
    "a short script": ("roll", {"hero_id": "isa", "base_dice": 4}, 409, "add-faces"),
    "no such action": ("rol", ROLL, 404, "Did you mean 'roll'"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_names_its_cause_and_changes_nothing(http, case):
    action, body, status, cause = BAD[case]
    host = in_session(http.create(faces=[2, 3, 4]))
    before = host.view()
    data = body if isinstance(body, bytes) else json.dumps(body)

    problem = refused(host.post(f"/actions/{action}", data=data), status)

    assert cause in problem["detail"]
    assert bool(problem.get("errors")) == (status == 422)
    assert host.view() == before
    dice = host.act("roll", **ROLL)["events"][0]["roll"]["dice"]
    assert [die["value"] for die in dice] == [2, 3, 4]


@pytest.mark.parametrize(
    ("dice", "field"),
    [
        ({"mode": "seeded"}, "dice.seed"),
        ({"mode": "fair", "seed": "x"}, "dice.seed"),
        ({"mode": "seeded", "seed": "x", "faces": [1]}, "dice.faces"),
        ({"mode": "scripted", "faces": [1, 17]}, "dice.faces.1"),
        ({"mode": "scripted", "faces": [0]}, "dice.faces.0"),
        ({"mode": "loaded"}, "dice.mode"),
    ],
)
def test_dice_that_make_no_sense(http, dice, field):
    body = {"name": "Friday", "host_name": "Mara", "dice": dice}

    problem = refused(http.post("/v1/enemy-gods/tables", json=body), 422)

    assert [error["field"] for error in problem["errors"]] == [field]


@pytest.mark.parametrize("cursor", ["nowhere", "99-0", "99", "1-99", "0-0", "-1", "9" * 500])
def test_a_cursor_from_nowhere(http, cursor):
    host = http.create()
    refused(host.get("/events", params={"after": cursor}), 422, "unknown_cursor")
    refused(host.get("/stream", headers={"Last-Event-ID": cursor}), 422, "unknown_cursor")


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "limit=ten", "wait=61", "aftr=1"])
def test_a_bad_query(http, query):
    problem = refused(http.create().get(f"/events?{query}"), 422)
    assert problem["errors"][0]["field"] == query.partition("=")[0]


def test_tokens_tables_and_routes_that_are_not_there(http):
    host, other = http.create(), http.create()

    assert http.get(host.path).headers["WWW-Authenticate"] == "Bearer"
    refused(http.get(host.path), 401, "missing_token")
    refused(host.with_token(other.token).get(), 401, "invalid_token")
    refused(host.with_token(other.token).post("/actions/roll", data="{"), 401, "invalid_token")
    headers = {"Authorization": f"Bearer {host.token}"}
    for path in (
        f"/v1/divine-right/tables/{host.table_id}",
        f"/v1/enemy-gods/tables/{'0' * 24}",
        "/v1/enemy-gods/tables/{nonsense}",
    ):
        refused(http.get(path, headers=headers), 404, "table_not_found")
    refused(host.get("/payouts/payout-9"), 404)
    refused(http.get("/v1/chess/tables"), 404, "not_found")
    wrong_method = host.get("/actions/roll")
    refused(wrong_method, 405, "method_not_allowed")
    assert "POST" in wrong_method.headers["Allow"]


def test_head_and_options(http):
    host = http.create()

    head = host.request("HEAD", headers={"Accept-Encoding": "identity"})

    assert (head.content, int(head.headers["Content-Length"])) == (b"", len(host.get().content))
    assert host.request("HEAD").headers["Content-Length"] == host.get().headers["Content-Length"]
    assert "DELETE" in host.request("OPTIONS").headers["Allow"]
