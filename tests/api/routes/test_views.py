"""Patches on the stream, waiting for a view, past views, and reading the log backward."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, ok, refused
from tests.support.random_play import fill
from tests.support.stories import EMBER, ISA, ROLL, SEEDED, in_session

_CHANGES_RIGHTS = ("hand-over", "reassign", "new-join-code", "new-token", "leave", "remove-seat")


def batch(seat, actions):
    for start in range(0, len(actions), 100):
        ok(seat.post("/batch", json={"actions": actions[start : start + 100]}))


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
@pytest.mark.slow
def test_in_a_random_game_patches_and_past_views_give_the_fetched_views(http, other_http, game):
    rng, played = random.Random(1), []
    host = http.create(game, dice={"mode": "seeded", "seed": "live"})
    seats = [host, host.join("Jun"), host.join("Pia").via(other_http)]
    fetched = []
    with ExitStack() as opened:
        streams = [opened.enter_context(seat.live()) for seat in seats]
        for _ in range(70):
            seat = rng.choice([host, *seats])
            legal = [e for e in seat.brief()["legal_actions"] if e["action"] not in _CHANGES_RIGHTS]
            (entry,) = rng.choices(legal, [1 / (1 + played.count(e["action"])) ** 3 for e in legal])
            subject = rng.choice([*entry["subject_ids"], *entry.get("other_ids", ()), None])
            offer = rng.choice(seat.legal(entry["action"], subject))
            answer = seat.act(entry["action"], **fill(offer["inputs"], rng))
            if "payout_id" in answer:
                seat.paid(answer["payout_id"])
            played.append(entry["action"])
            for each, stream in zip(seats, streams, strict=True):
                view = each.brief()
                assert stream.until(view["version"]) == view
                fetched.append((each, view))
    assert "undo" in played
    erasures = (e["version"] for e in host.events() if e.get("action", "").endswith("-speech"))
    last_erasure = max(erasures, default=0)
    for seat, view in fetched:
        past = seat.brief(at=view["version"])
        if view["version"] < last_erasure:
            past, view = without_amendments(past), without_amendments(view)
        assert past == view


def without_amendments(view):
    """A past view does not offer a speech whose words have since been erased."""
    legal = [each for each in view["legal_actions"] if not each["action"].endswith("-speech")]
    return {**view, "legal_actions": legal}


def test_patches_follow_a_payout_a_change_of_role_and_a_reconnect(http, other_http):
    host = http.create()
    jun = host.join("Jun")
    in_session(host)
    roll = host.act("roll", secret=True, **ROLL)["events"][0]["roll"]
    with jun.live() as stream, host.live() as hosts:
        assert stream.until(1)["secret_rolls"] == []
        version = host.act("hand-over", role="gm", seat_id=jun.id)["version"]
        assert [each["roll"] for each in stream.until(version)["secret_rolls"]] == [roll]
        assert hosts.until(version) == host.brief()
        assert hosts.view["secret_rolls"] == []

        jun.act("add-moment", hero_id="isa", value=4, note="Held the gate", reason="Written in")
        ended = jun.act("end-story")
        assert stream.until(ended["version"] + 1) == jun.brief()
        assert stream.view["heroes"][0]["moments"][0]["paid"]

    missed = jun.act("roll", **ROLL)
    with jun.via(other_http).live(after=stream.events[-1]["id"]) as resumed:
        assert resumed.until(1) == jun.brief()
        last = jun.act("roll", **ROLL)
        assert resumed.until(last["version"]) == jun.brief()
        assert resumed.events == missed["events"] + last["events"]


def test_a_patch_follows_a_deadline(http):
    host = http.create(DIVINE_RIGHT)
    host.join("Jun")
    version = host.act("open-vote", question="Go on?", deadline_seconds=1)["version"]
    with host.live() as stream:
        assert stream.until(version + 1) == host.brief()
        assert stream.events[-1]["version"] == version + 1
        assert all(vote["status"] != "open" for vote in stream.view["votes"])


def test_a_roll_costs_each_seat_under_1500_bytes(http):
    host = in_session(http.create())
    version = host.act("roll", **ROLL)["version"]
    with host.live(after=version) as stream:
        stream.until(version)
        stream.received.clear()
        stream.until(host.act("roll", **ROLL)["version"])
        assert 0 < sum(len(frame) + 2 for frame in stream.received) < 1500


def test_a_view_waits_for_a_change(http, other_http):
    host = http.create()
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(host.via(other_http).brief, since=1, wait=20)
        assert host.brief(since=1, wait=1)["version"] == 1
        assert not waiting.done()
        host.act("add-god", **EMBER)
        assert waiting.result() == host.brief()
    assert host.brief(since=1, wait=60)["version"] == 2


def test_a_waiting_view_ends_when_its_token_is_revoked(http):
    host = http.create()
    jun = host.join("Jun")
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(jun.get, params={"since": 2, "wait": 20})
        host.act("remove-seat", seat_id=jun.id)
        refused(waiting.result(), 401)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("at=0", "at"),
        ("at=2", "at"),
        ("at=1&since=0", "at"),
        ("wait=5", "since"),
        ("since=1&wait=61", "wait"),
        ("inputs=maybe", "inputs"),
        ("input=false", "input"),
    ],
)
def test_a_bad_query_names_its_field(http, query, field):
    assert refused(http.create().get(f"?{query}"), 422)["errors"][0]["field"] == field


def test_a_view_takes_the_query_that_gets_past_a_cache(http):
    host = http.create()
    assert host.view(_="1700000000") == host.view()


def test_past_views_of_a_long_log_come_from_any_snapshot(http):
    host = http.create()
    batch(host, [{"rename-seat": {"name": f"Name {version}"}} for version in range(2, 1121)])
    for version in (1050, 1050, 1000, 999, 501, 500, 2, 1119, 1120):
        view = host.brief(at=version)
        assert (view["version"], view["you"]["name"]) == (version, f"Name {version}")


@pytest.mark.slow
def test_past_views_that_are_asked_for_at_once_share_one_replay(stack, connect):
    host = connect(stack.api()).create()
    batch(host, [{"rename-seat": {"name": "Mara"}}] * 2100)
    with stack.redis.client() as redis, ThreadPoolExecutor(8) as threads:
        redis.config_resetstat()
        redis.client_pause(300)
        views = list(threads.map(lambda _: host.brief(at=2001), range(8)))
        reads = redis.info("commandstats")["cmdstat_lrange"]["calls"]
    assert [view["version"] for view in views] == [2001] * 8
    # A replay from the start reads the log 17 times, and one from a checkpoint twice.
    assert reads < 2 * 17


def test_a_past_view_hides_what_the_seat_may_no_longer_see(http):
    host = http.create()
    jun, pia = host.join("Jun"), host.join("Pia")
    in_session(host)
    jun.act("add-god", id="frost", name="Frost", sphere="cold")
    host.act("correct-god", god_id="frost", session_dice=9, reason="A gift")
    jun.act("call-flaw", god_id="frost", hero_id="isa", secret=True)
    version = host.act("roll", secret=True, text="the key is under the mat", **ROLL)["version"]
    assert host.view(at=version)["secret_rolls"]
    assert jun.view(at=version)["flaw_calls"][0]["hero_id"] == "isa"

    host.act("reassign", god_id="frost", seat_id=pia.id)
    host.act("hand-over", role="gm", seat_id=pia.id)
    host.act("hand-over", role="host", seat_id=pia.id)
    late = host.join("Late")
    for seat in (host, jun, late):
        view = seat.view(at=version)
        assert (view["version"], view["you"]["id"]) == (version, seat.id)
        assert view["secret_rolls"] == view["legal_actions"] == []
        assert "hero_id" not in view["flaw_calls"][0]
        assert "join_code" not in view


@pytest.mark.parametrize("query", ["include=table", "include=table&inputs=false"])
def test_a_retry_gets_its_view_again_and_the_receipt_does_not_hold_it(http, service, query):
    host = in_session(http.create(dice=SEEDED))

    def roll():
        return ok(host.post(f"/actions/roll?{query}", json=ROLL, headers={"Idempotency-Key": "k"}))

    first = roll()
    assert first["table"] == (host.brief() if "inputs" in query else host.view())
    batch(host, [{"roll": ROLL}] * 60)
    assert roll() == first
    with service.redis.client() as redis:
        (key,) = redis.keys(f"*{host.table_id}:receipts:*")
        assert redis.memory_usage(key) < 400


def test_a_revoked_tokens_retry_does_not_show_a_newer_join_code(http):
    host = http.create()

    def replace_token():
        return ok(host.post("/actions/new-token?include=table", headers={"Idempotency-Key": "k"}))

    first = replace_token()
    assert first["table"]["join_code"] == host.seated["join_code"]
    newer = host.with_token(first["token"]).act("new-join-code")["join_code"]

    again = replace_token()
    assert again["table"]["version"] == first["version"]
    assert newer not in json.dumps(again)


def test_inputs_are_narrowed_to_a_subject(http):
    host = in_session(http.create())
    host.act("add-hero", **{**ISA, "id": "bram", "name": "Bram"})
    (smite,) = (e for e in host.brief()["legal_actions"] if e["action"] == "smite")
    assert (smite["inputs"], smite["subject_ids"]) == ([], ["ember", "isa", "bram"])

    assert host.legal("smite") == [
        e for e in host.view()["legal_actions"] if e["action"] == "smite"
    ]
    (entry,) = host.legal("smite", "bram")
    (hero,) = (each for each in entry["inputs"] if each["name"] == "hero_id")
    assert hero["choices"] == [{"value": "bram", "label": "Bram"}]
    assert host.legal("smite", "nobody") == host.legal("start-session") == []
    assert "'smite'" in refused(host.get("/legal-actions?action=smit"), 422)["detail"]


def test_a_crowded_table_still_offers_every_healing_and_every_move(http):
    host = in_session(http.create())
    heroes = [f"hero{n}" for n in range(8)]
    batch(host, [{"add-place": {"id": f"place{n}", "name": "Town"}} for n in range(10)])
    batch(host, [{"add-hero": {**ISA, "id": hero}} for hero in heroes])
    batch(
        host,
        [{"wound": {"hero_id": hero, "id": f"cut-{hero}", "reason": "Cut"}} for hero in heroes],
    )

    def offered(entries, name):
        by_name = ({i["name"]: i.get("choices") for i in entry["inputs"]} for entry in entries)
        pairs = ((h, c) for e in by_name for h in e.get("hero_id", ()) for c in e.get(name, ()))
        return {(hero["value"], choice["value"]) for hero, choice in pairs}

    entries = host.legal("intervene")
    assert offered(entries, "heal_wound_ids") == {(hero, f"cut-{hero}") for hero in heroes}
    assert len(offered(entries, "move_to_place_id")) == 9 * 10
    assert json.dumps(entries).count("place9") < 8
    for entry in host.legal("intervene", "hero0"):
        assert offered([entry], "heal_wound_ids")
        assert offered([entry], "move_to_place_id")


def test_a_full_view_past_its_limit_is_refused_and_names_the_brief_one(stack, connect):
    host = in_session(connect(stack.api(THEURGY_MAX_LEGAL_ACTIONS_BYTES=5000)).create())
    version = host.brief()["version"]

    detail = refused(host.get(), 413, "view_too_large")["detail"]
    assert "inputs=false" in detail
    assert "THEURGY_MAX_LEGAL_ACTIONS_BYTES" in detail
    for _ in range(2):
        key = {"Idempotency-Key": "k"}
        answer = ok(host.post("/actions/roll?include=table", json=ROLL, headers=key))
        assert (answer["version"], "table" in answer) == (version + 1, False)
    assert host.legal("smite")
    assert ok(host.post("/actions/roll?include=table&inputs=false", json=ROLL))["table"]


def test_the_log_reads_backward(http):
    host = in_session(http.create(dice=SEEDED))
    batch(host, [{"roll": ROLL}] * 9)
    log = host.events()

    page = ok(host.get("/events?last=5"))
    assert page["events"] == log[-5:]
    assert (page["next_cursor"], page["has_more"]) == (log[-1]["id"], False)
    for size in (1, 3):
        read, page = [], {"has_earlier": True}
        while page["has_earlier"]:
            before = read[0]["id"] if read else None
            page = ok(host.get("/events", params={"last": size, "before": before}))
            assert page["has_more"] == bool(read)
            read = page["events"] + read
        assert read == log
    assert ok(host.get("/events?last=1000"))["events"] == log
    assert ok(host.get("/events?last=1&before=1-0"))["events"] == []
    assert ok(host.get(f"/events?last=9&after={log[-3]['id']}"))["events"] == log[-2:]
    assert ok(host.get("/events?last=2&before=%20"))["events"] == log[-2:]
    refused(host.get("/events?last=5&before=999"), 422, "unknown_cursor")
    refused(host.get("/events?last=5&wait=1"), 422)


@pytest.mark.parametrize("path", ["", "/events", "/export", "/legal-actions?action=intervene"])
def test_large_answers_are_compressed_for_those_who_ask(http, path):
    host = in_session(http.create(dice=SEEDED))
    batch(host, [{"roll": ROLL}] * 5)
    plain = host.get(path, headers={"Accept-Encoding": "identity"})
    packed = host.get(path, headers={"Accept-Encoding": "gzip"})

    assert "Content-Encoding" not in plain.headers
    assert "Content-Encoding" not in host.get(path, headers={"Accept-Encoding": "gzip;q=0"}).headers
    assert packed.headers["Content-Encoding"] == "gzip"
    assert packed.content == plain.content
    assert packed.headers.get("ETag") == plain.headers.get("ETag")


def test_the_web_table_is_compressed_and_a_stream_is_not(http):
    page = http.session().get(f"{http.url}/docs/swagger-ui-bundle.js")
    assert (page.headers["Content-Encoding"], page.headers["Vary"]) == ("gzip", "Accept-Encoding")
    assert "Accept-Ranges" not in page.headers
    again = http.session().get(page.url, headers={"If-None-Match": page.headers["ETag"]})
    assert again.status_code == 304
    with http.create().live() as stream:
        assert "Content-Encoding" not in stream.response.headers
        assert stream.until(1)
