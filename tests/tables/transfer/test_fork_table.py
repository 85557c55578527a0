"""Forks, of a live table and of an export."""

import json
import random
from datetime import datetime

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.random_play import fill
from tests.support.receivers import Hook, Receiver
from tests.support.stories import ROLL, earned, in_session, of_type, with_a_moment
from tests.support.wandering import export_of, wandered
from theurgy_client.verifier import verify

SEEDED = {"mode": "seeded", "seed": "any text"}


def fork(host, key=None, **body):
    response = host.post("/forks", json=body, headers={"Idempotency-Key": key})
    return Seat(host.http, host.game, ok(response, 201))


def imported(http, export, game=ENEMY_GODS, **query):
    return Seat(http, game, ok(http.post(f"/v1/{game}/imports", data=export, params=query), 201))


def timeless(events):
    return [{name: value for name, value in each.items() if name != "at"} for each in events]


def faces(answer):
    return [die["value"] for die in answer["events"][0]["roll"]["dice"]]


def roll(seat, count=20, **body):
    return faces(seat.act("roll-dice", count=count, sides=6, **body))


def play(host, requests):
    """What each request was answered. A refusal is its code."""
    answers = []
    for action, body in requests:
        answer = host.attempt(action, **body).json()
        answers.append(answer.get("code") or timeless(answer["events"]))
    return answers


D6 = ("roll-dice", {"count": 2, "sides": 6})
SECRET_D6 = ("roll-dice", {"count": 2, "sides": 6, "secret": True})
SEEDED_REQUESTS = [
    *(D6, SECRET_D6, ("add-entropy", {"entropy": "rain"}), D6, ("reveal-seed", {}), D6),
    *(("rename-table", {"name": "Sunday"}), SECRET_D6, ("undo", {})),
    *(("reveal-seed", {"include_secrets": True}), SECRET_D6, D6),
]
SCRIPTED_REQUESTS = [
    *(D6, D6, ("add-faces", {"faces": [4, 5, 6, 1]}), SECRET_D6),
    *(("add-faces", {"faces": [2, 2, 3], "replace": True}), D6, D6),
    *(("add-faces", {"faces": [5, 6, 6]}), D6, D6, D6),
]


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
@pytest.mark.parametrize(
    ("dice", "requests"),
    [(SEEDED, SEEDED_REQUESTS), ({"mode": "scripted", "faces": [1, 2, 3]}, SCRIPTED_REQUESTS)],
    ids=["seeded", "scripted"],
)
def test_from_every_version_the_same_requests_get_the_same_answers(http, game, dice, requests):
    host = http.create(game, dice=dice)
    answers = play(host, requests)
    versions = [1 + sum(isinstance(a, list) for a in answers[:n]) for n in range(len(answers))]

    for done, version in list(enumerate(versions))[game == DIVINE_RIGHT :: 2]:
        forked = fork(host, at=version)

        assert forked.seated["version"] == version
        assert play(forked, requests[done:]) == answers[done:]
        assert timeless(forked.events()) == timeless(host.events())


def test_a_script_is_as_it_was_even_where_the_original_dropped_it_and_in_a_fork_of_a_fork(http):
    host = http.create(faces=[1, 2, 3, 4])
    roll(host, 1)
    host.act("add-faces", faces=[6, 6], replace=True)
    roll(host, 1)

    for forked in (fork(host, at=2), fork(fork(host), at=2)):
        assert roll(forked, 3) == [2, 3, 4]
        refused(forked.attempt("roll-dice", count=1, sides=6), 409, "script_exhausted")


@pytest.mark.parametrize("revealed", [False, True])
def test_a_fair_fork_has_fresh_dice_holds_no_seed_of_the_originals_and_both_verify(http, revealed):
    host = http.create()
    roll(host)
    later = roll(host)
    if revealed:
        host.act("reveal-seed")

    forked = fork(host, at=2)

    assert roll(forked) != later
    for seat in (host, forked):
        seat.act("reveal-seed")
    ours, theirs = ok(forked.get("/export")), ok(host.get("/export"))
    assert [e for e in ours["events"] if e["version"] <= 2] == theirs["events"][
        : -len(host.events("2"))
    ]
    for event in of_type(theirs["events"], "seed_revealed"):
        assert event["seed"]["value"] not in json.dumps(ours)
    assert verify(theirs).complete
    findings = verify(ours)
    assert (findings.faults, findings.rolls, findings.verified_rolls) == ([], 2, 1)


def test_a_fork_with_entered_dice_keeps_its_ids_and_gets_a_fresh_seed(http):
    host = http.create(dice={"mode": "entered"})
    entered = [("roll-dice", {"count": 1, "sides": 6, "faces": [5]})]
    answers = play(host, entered)

    forked = fork(host, at=1)

    assert play(forked, entered) == answers
    assert forked.brief()["dice"]["commitment"] != host.brief()["dice"]["commitment"]
    assert verify(ok(forked.get("/export"))).faults == []


def test_a_payout_that_was_pending_is_paid_once_more_with_the_same_dice(http):
    host = with_a_moment(http)
    ended = host.act("end-story")
    paid = host.paid(ended["payout_id"])

    forked = fork(host, at=ended["version"])

    assert forked.paid(ended["payout_id"]) == paid
    assert (earned(forked), earned(host), earned(fork(host))) == (4, 4, 4)


def test_a_deadline_that_has_since_passed_is_open_again_for_as_long_as_it_was(http):
    table = wandered(DIVINE_RIGHT, 0, 1)
    table.now = datetime.fromisoformat("2001-01-01T00:00:00Z")
    table.act(
        "open-vote", seat=table.table.roster.players[0].id, question="?", deadline_seconds=600
    )
    at = table.table.version
    first = imported(http, export_of(table), DIVINE_RIGHT, at=at)
    first.act("advance-clock", seconds=700)

    for forked in (fork(first, at=at), imported(http, export_of(table), DIVINE_RIGHT, at=at)):
        assert forked.act("advance-clock", seconds=500)["version"] == at + 1
        assert forked.act("advance-clock", seconds=100)["version"] == at + 3
        assert "deadline" not in forked.brief()["votes"][0]


def test_only_the_host_forks_and_nothing_that_opens_the_original_opens_the_fork(http):
    host = http.create(dice=SEEDED)
    jun = host.join("Jun")
    with Receiver() as receiver, Hook(host, receiver.url):
        forked = fork(host, seat_tokens=True)

    refused(jun.post("/forks"), 403, "not_the_host")
    refused(forked.with_token(host.token).get(), 401)
    refused(forked.with_token(jun.token).get(), 401)
    refused(host.with_token(forked.token).get(), 401)
    assert forked.seated["join_code"] != host.seated["join_code"]
    assert ok(forked.get("/webhooks"))["webhooks"] == []
    (other,) = forked.seated["seat_tokens"]
    view = forked.with_token(other["token"]).brief()
    assert (view["you"]["id"], other["seat_id"], view["version"]) == (jun.id, jun.id, 2)


def test_a_host_who_is_not_the_gm_forks_the_secrets_and_does_not_see_them(http):
    host = http.create(dice=SEEDED)
    jun = host.join("Jun")
    host.act("hand-over", role="gm", seat_id=jun.id)
    roll(jun, secret=True)

    forked = fork(host)

    assert forked.events() == host.events()
    assert (forked.events()[-1]["type"], forked.brief()["secret_rolls"]) == ("secret", [])
    assert len(ok(forked.get(headers={"Theurgy-Seat": jun.id}))["secret_rolls"]) == 1


def test_the_caller_gets_the_seat_that_was_the_host_then(http):
    first = http.create(dice=SEEDED)
    jun = first.join("Jun")
    first.act("hand-over", role="host", seat_id=jun.id)

    assert (fork(jun, at=1).id, fork(jun).id) == (first.id, jun.id)


def test_a_retry_gets_the_same_fork_though_the_original_has_moved_on(http, other_http):
    host = http.create()
    host.join("Jun")
    first = fork(host, "key", seat_tokens=True)
    roll(host)

    again = fork(host.via(other_http), "key", seat_tokens=True)

    assert (again.table_id, again.seated["version"]) == (first.table_id, first.seated["version"])
    for each in (first, again):
        assert each.brief()["you"]["name"] == "Mara"
        assert (
            each.with_token(each.seated["seat_tokens"][0]["token"]).brief()["you"]["name"] == "Jun"
        )
    reused = host.post("/forks", json={"at": 1}, headers={"Idempotency-Key": "key"})
    refused(reused, 422, "idempotency_key_reused")
    assert fork(http.create(), "key").table_id != first.table_id


@pytest.mark.parametrize("at", [0, -1, 2, 1.5, "1"])
def test_a_version_that_the_table_never_had_is_refused(http, at):
    assert refused(http.create().post("/forks", json={"at": at}), 422)["errors"][0]["field"] == "at"


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_an_import_onto_the_later_faces_replays_a_fair_game_ids_included(http, game):
    host, rng = http.create(game, starter=starter_of(http, game)), random.Random(3)
    host.act("start-session")
    at, requests, answers = host.brief()["version"], [], []
    while len(requests) < 25:
        offers = [each for each in host.view()["legal_actions"] if each["group"] == "play"]
        rolling = [each for each in offers if "roll" in each["action"]]
        offer = rng.choice(rolling if rng.random() < 0.6 else offers)
        requests.append((offer["action"], fill(offer["inputs"], rng)))
        answers += play(host, requests[-1:])

    copy = imported(http, host.get("/export").content, game, at=at, repeat_dice="true")

    for events in answers:
        for event in events:
            event.get("roll", {}).pop("proof", None)
    assert sum("roll" in event for events in answers for event in events) > 5
    assert play(copy, requests) == answers
    assert copy.brief()["dice"]["mode"] == "scripted"
    export = copy.get("/export")
    assert verify(export.json()).faults == []
    assert imported(http, export.content, game).brief()["dice"]["mode"] == "scripted"


def starter_of(http, game):
    return ok(http.get(f"/v1/{game}/starters"))["starters"][0]["id"]


def test_an_import_with_its_own_seed_rolls_what_the_original_does(http):
    host = http.create(dice=SEEDED)
    host.act("reveal-seed")
    first, export = roll(host), host.get("/export").content

    assert roll(imported(http, export, seed="any text")) == roll(host)
    assert roll(imported(http, export, seed="any text", at=2)) == first
    assert roll(imported(http, export, seed="another", at=2)) != first


def test_an_import_up_to_a_version_can_undo_and_still_checks_the_whole_export(http):
    host = in_session(http.create(faces=[2, 3, 4]))
    host.act("roll", **ROLL)
    document = ok(host.get("/export"))

    copy = imported(http, json.dumps(document), at=3)

    assert copy.act("undo")["events"][0]["undone"] == {"version": 3}
    document["events"][-1]["summary"] = "x"
    damaged = http.post("/v1/enemy-gods/imports?at=3", json=document)
    refused(damaged, 422, "damaged_export")


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("at=2", "at"),
        ("at=0", "at"),
        ("repeat_dice=true", "at"),
        ("at=1&seed=x", "seed"),
        ("at=1&repeat_dice=true&seed=x", "seed"),
    ],
)
def test_an_import_that_asks_the_impossible_is_refused(http, query, field):
    response = http.post(
        f"/v1/enemy-gods/imports?{query}", data=http.create().get("/export").content
    )

    assert refused(response, 422)["errors"][0]["field"] == field


@pytest.mark.parametrize("kind", ["fork", "import"])
def test_a_retry_gets_only_the_seat_tokens_that_were_granted_and_still_work(http, kind):
    host = http.create()
    jun, kit = host.join("Jun"), host.join("Kit")
    export = host.get("/export").content

    def copy(key, **asked):
        headers = {"Idempotency-Key": f"{host.table_id} {key}"}
        if kind == "fork":
            return host.post("/forks", json=asked, headers=headers)
        query = dict.fromkeys(asked, "true")
        return http.post(f"/v1/{host.game}/imports", data=export, params=query, headers=headers)

    ok(copy("without"), 201)
    refused(copy("without", seat_tokens=True), 422, "idempotency_key_reused")
    first = Seat(http, host.game, ok(copy("with", seat_tokens=True), 201))
    tokens = {each["seat_id"]: each["token"] for each in first.seated["seat_tokens"]}
    assert list(tokens) == [jun.id, kit.id]
    first.with_token(tokens[kit.id]).act("new-token")
    first.join("Lee")

    (again,) = ok(copy("with", seat_tokens=True), 201)["seat_tokens"]

    assert first.with_token(again["token"]).brief()["you"]["id"] == again["seat_id"] == jun.id
