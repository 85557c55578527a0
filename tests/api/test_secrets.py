"""Secrets, case by case. `test_planted_secrets` tries every route."""

import json
import re
from uuid import uuid4

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.stories import ROLL, in_play, in_session, of_type
from theurgy.store.formats import unpack, unpack_entry
from theurgy.tables.model.table_secrets import hash_token

WHISPER = "picks the warden's pocket"
GM_NOTE = "the warden is in league with"


def comparable(host, learnt):
    text = json.dumps(learnt).replace(host.table_id, "").replace(host.seated["join_code"], "")
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "", text)


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_whispers_and_the_gms_notes_stay_secret_and_survive_an_import(http, game):
    gm = http.create(game, faces=[])
    jun, pia = gm.join("Jun"), gm.join("Pia")
    gm.act("write-notes", notes="Fridays", gm_notes=GM_NOTE)
    gm.act("say", text=WHISPER, to_seat_ids=[jun.id])
    export = gm.get("/export").content
    copy = Seat(http, game, ok(http.post(f"/v1/{game}/imports", data=export), 201))

    def known(host, seat):
        paths = ("", "?at=5", "/events", "/export", "/transcript")
        text = "".join(host.get(path, headers={"Theurgy-Seat": seat.id}).text for path in paths)
        return "Fridays" in text, WHISPER in text, GM_NOTE in text

    for host in (gm, copy):
        assert host.view()["gm_notes"] == GM_NOTE
        assert known(host, gm) == (True, True, True)
        assert known(host, jun) == (True, True, False)
        assert known(host, pia) == (True, False, False)


@pytest.fixture
def secret_roll(http):
    host = http.create()
    jun, pia = host.join("Jun"), host.join("Pia")
    in_session(host, seat_id=jun.id)
    (event,) = jun.act("roll", secret=True, **ROLL)["events"]
    return host, jun, pia, event


def test_a_secret_roll_is_revealed_by_one_who_saw_it(secret_roll):
    host, jun, pia, event = secret_roll
    roll_id = event["roll"]["id"]
    refused(pia.attempt("reveal-roll", roll_id=roll_id), 422, "unknown_id")
    assert [secret["roll"] for secret in host.view()["secret_rolls"]] == [event["roll"]]

    jun.act("reveal-roll", roll_id=roll_id)

    revealed = pia.events()[-1]
    assert (revealed["roll"], revealed["secret_event_id"]) == (event["roll"], event["id"])
    assert host.view()["secret_rolls"] == []


def test_the_secret_seed_stays_hidden_while_a_roll_of_it_does(secret_roll):
    host, jun, _, event = secret_roll

    def streams_revealed(**body):
        events = host.act("reveal-seed", **body)["events"]
        return [each["seed"]["stream"] for each in of_type(events, "seed_revealed")]

    assert event["roll"]["proof"]["stream"] == "secret"
    assert streams_revealed() == ["open"]
    jun.act("reveal-roll", roll_id=event["roll"]["id"])
    assert streams_revealed() == ["open", "secret"]
    jun.act("roll", secret=True, **ROLL)
    assert streams_revealed(include_secrets=True) == ["open", "secret"]
    assert host.view()["secret_rolls"] == []


def test_undoing_a_secret_does_not_tell_it(secret_roll):
    host, jun, pia, event = secret_roll

    host.act("undo")

    assert pia.events()[-1]["summary"] == "Mara undoes: something secret"
    jun.act("reveal-roll", roll_id=event["roll"]["id"])
    assert pia.events()[-1]["summary"].endswith("(undone)")


def test_a_whisper_reaches_no_gm_later_gm_or_host_that_it_does_not_name(http):
    for table in ({"has_gm": False}, {}):
        host = http.create(DIVINE_RIGHT, **table)
        jun, kit, pia = (host.join(name) for name in ("Jun", "Kit", "Pia"))
        jun.act("say", text=WHISPER, to_seat_ids=[kit.id])
        host.act("hand-over", role="host" if table else "gm", seat_id=pia.id)
        heard = [WHISPER in seat.get("/events").text for seat in (host, pia, jun, kit)]
        assert heard == [False, False, True, True]
        masked = of_type(host.events(), "secret")
        assert [sorted(each) for each in masked] == [
            ["at", "headline", "id", "silent", "summary", "type", "version"]
        ]


def test_with_no_gm_the_host_neither_sees_nor_gives_away_a_secret_roll(http):
    host = http.create(DIVINE_RIGHT, has_gm=False)
    (event,) = host.join("Jun").act("roll-dice", count=1, sides=6, secret=True)["events"]
    assert host.view()["secret_rolls"] == []
    refused(host.attempt("reveal-roll", roll_id=event["roll"]["id"]), 422, "unknown_id")
    refused(host.attempt("reveal-seed", include_secrets=True), 403)


def test_a_batch_cannot_look_at_a_secret_and_then_take_the_look_back(http):
    host, jun, kit = in_play(http)
    host.act("hand-over", role="gm", seat_id=kit.id)
    batch = {"actions": [{"hand-over": {"role": "gm", "seat_id": host.id}}, {"undo": {}}]}
    refused(host.post("/batch", json=batch), 409, "cannot_undo")
    events = jun.act("roll-sacrifice", character_id="ada", size="small", secret=True)["events"]

    batch["actions"][1] = {"narrate": {"sacrifice_id": events[0]["sacrifice"]["id"]}}
    refused(host.post("/batch", json=batch), 422, "secret_before_the_end")


def test_a_past_view_hides_a_sacrifice_from_a_seat_that_only_stood_in_for_its_narrator(http):
    gm, jun, kit = in_play(http, dice={"mode": "entered"})
    jun.act("roll-sacrifice", character_id="ada", size="small", secret=True, faces=[3])
    gm.act("set-away", away=True, seat_id=jun.id)
    then = gm.act("set-away", away=True)["version"]
    kit.act("say", text="It falls to me")

    def face(**query):
        return kit.brief(**query)["owed_narrations"][0].get("face")

    assert (face(), face(at=then)) == (3, 3)
    gm.act("set-away", away=False)
    assert (face(), face(at=then)) == (None, None)


def test_a_former_host_learns_nothing_new_by_retrying_an_old_request(http):
    create = {"json": {"name": "T", "host_name": "M"}, "headers": {"Idempotency-Key": str(uuid4())}}
    host = Seat(http, "enemy-gods", ok(http.post("/v1/enemy-gods/tables", **create), 201))
    jun = host.join("Jun")
    send = {"json": {"name": "J"}, "headers": {"Idempotency-Key": "k", "Theurgy-Seat": jun.id}}
    first = ok(host.post("/actions/rename-seat", **send))
    host.act("hand-over", role="host", seat_id=jun.id)

    assert ok(host.post("/actions/rename-seat?include=table", **send)) == first
    assert "join_code" not in ok(http.post("/v1/enemy-gods/tables", **create), 201)


def test_a_seed_and_a_script_are_in_no_response_export_or_log_line(http, service):
    def everything(host):
        host.attempt("roll", hero_id="isa", base_dice=999)
        paths = ("", "/events", "/export", "/transcript")
        return "".join(host.get(path).text for path in paths) + service.apis[0].output()

    seeded = in_session(http.create(dice={"mode": "seeded", "seed": "open sesame"}))
    before = everything(seeded)
    seed = of_type(seeded.act("end-session")["events"], "seed_revealed")[0]["seed"]["value"]
    assert seed not in before
    assert "open sesame" not in everything(seeded)

    first, second = (in_session(http.create(faces=faces)) for faces in ([1, 2, 3], [6] * 50))
    said = [
        comparable(
            host,
            [host.view(), host.events(), host.attempt("roll", hero_id="isa", base_dice=99).text],
        )
        for host in (first, second)
    ]
    assert said[0] == said[1]


def test_neither_redis_nor_a_log_holds_a_token(http, service):
    headers = {"Idempotency-Key": "the-key-of-this-test"}
    body = {"name": "Friday", "host_name": "Mara"}
    sent = [ok(http.post("/v1/enemy-gods/tables", json=body, headers=headers), 201) for _ in "ab"]
    host = Seat(http, "enemy-gods", sent[0])
    jun = host.join("Jun")
    replaced = host.post(
        "/actions/new-token?include=table", json={"seat_id": jun.id}, headers=headers
    )
    ticket = ok(host.post("/stream-tickets"), 201)["ticket"]
    with host.stream(params={"ticket": ticket}) as stream:
        stream.take(1)
    http.get(f"/v1/enemy-gods/tables/{host.token}")

    with service.redis.client() as redis:
        prefix = redis.keys(f"*{host.table_id}:head")[0].removesuffix(b"head")
        packed = [*redis.hmget(prefix + b"head", "vault", "snapshot")]
        readable = [*map(unpack, packed), *map(unpack_entry, redis.lrange(prefix + b"log", 0, -1))]
    files = [path.read_bytes() for path in service.folder.glob("redis-*/**/*") if path.is_file()]
    leaked = b"".join([*readable, *files, service.apis[0].log.read_bytes()])

    assert hash_token(host.token).encode() in leaked
    for secret in (host.token, sent[1]["token"], jun.token, ok(replaced)["token"], ticket):
        assert secret.rpartition(".")[2].encode() not in leaked
    assert b"the-key-of-this-test" not in leaked
