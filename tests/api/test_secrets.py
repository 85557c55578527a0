"""A planted secret reaches no other seat, through any channel."""

import json
import re
from contextlib import ExitStack
from uuid import uuid4

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.receivers import Hook, Receiver
from tests.support.stories import EMBER, ISA, ROLL, in_session, of_type
from theurgy.store.formats import unpack, unpack_entry
from theurgy.tables.model.table_secrets import hash_token

WHISPER = "picks the warden's pocket"
GM_NOTE = "the warden is in league with"


def channels(seat):
    """All that this seat can find out, by channel."""
    log = seat.events()
    with seat.stream() as stream:
        streamed = stream.take(len(log))
    heroes = ("isa", "bram")
    odds = [f"roll?hero_id={hero}&base=hubris&tn=1" for hero in heroes]
    odds += [f"smiting?god_id=ember&hero_id={hero}&spend=1" for hero in heroes] + ["payout"]
    attempts = [
        *(("reveal-roll", {"roll_id": f"roll-{version}"}) for version in range(10, 22)),
        *(("mark-moment", {"roll_id": f"roll-{version}x"}) for version in range(10, 16)),
        *(("call-flaw", {"god_id": "ember", "hero_id": hero}) for hero in heroes),
        *(("end-ordeal", {"hero_id": hero}) for hero in heroes),
        ("spring-flaw", {"call_id": "dare"}),
        ("undo", {}),
        *(("withdraw-speech", {"speech_id": f"speech-{version}"}) for version in range(10, 22)),
        ("write-notes", {"gm_notes": "x"}),
    ]
    errors = [seat.attempt(action, **body) for action, body in attempts]
    assert not any(error.ok for error in errors)
    return {
        "view": seat.view(),
        "brief view": (brief := seat.brief()),
        "past views": [seat.view(at=version) for version in range(1, brief["version"])],
        "legal actions": [
            seat.legal(each["action"], subject)
            for each in brief["legal_actions"]
            for subject in (None, "isa", "bram", "kit")
        ],
        "events": log,
        "stream": streamed,
        "export": {**ok(seat.get("/export")), "checksum": ""},
        "transcript": seat.get("/transcript").text,
        "odds": [seat.get(f"/odds/{query}").text for query in odds],
        "errors": [error.text for error in errors],
    }


def planted(http, target, faces):
    """Jun calls a Flaw, rolls and whispers, all in secret, and the GM writes notes of its own.

    Gives what every seat and a webhook learnt.
    """
    host = http.create(faces=faces * 2)
    gm, jun, player = host.join("Gil"), host.join("Jun"), host.join("Pia")
    spectator = host.join("Sam", role="spectator")
    host.act("hand-over", role="gm", seat_id=gm.id)
    player.act("add-god", **EMBER, seat_id=player.id)
    jun.act("add-god", id="frost", name="Frost", sphere="cold", seat_id=jun.id)
    frost = {"patron_id": "frost", "devotion": [{"god_id": "frost", "rank": 5}]}
    cast = [{**ISA, "seat_id": player.id}, {**ISA, "id": "bram", "name": "Bram"}]
    cast.append({**frost, "id": "kit", "name": "Kit", "seat_id": jun.id})
    ok(gm.post("/batch", json={"actions": [{"add-hero": hero} for hero in cast]}))
    gm.act("start-session")
    outsiders = {"host": host, "player": player, "spectator": spectator}
    with (
        Receiver() as receiver,
        Hook(host, receiver.url),
        Hook(host, receiver.url, format="discord"),
        ExitStack() as opened,
    ):
        streams = [opened.enter_context(seat.live()) for seat in outsiders.values()]
        events = jun.act(
            "call-flaw", id="dare", god_id="frost", hero_id=target, secret=True, client_ref=target
        )["events"]
        for stream in streams:
            stream.until(events[-1]["version"])
        secret = {"secret": True, "text": f"{WHISPER} {faces}", "client_ref": WHISPER}
        events += jun.act("roll", hero_id="kit", base="hubris", tn=1, **secret)["events"]
        events += jun.act("roll-dice", count=2, sides=6, **secret)["events"]
        words = f"{WHISPER} of {target}"
        events += jun.act("say", text=words, as_id="kit", to_seat_ids=[gm.id])["events"]
        speech = {"speech_id": events[-1]["speech_id"]}
        events += jun.act("correct-speech", text=f"{words}!", **speech)["events"]
        events += jun.act("say", text=words, to_seat_ids=[gm.id])["events"]
        events += gm.act("withdraw-speech", **speech)["events"]
        for about in ({}, {"hero_id": target}, {"god_id": "ember"}):
            events += gm.act("write-notes", gm_notes=f"{GM_NOTE} {target}", **about)["events"]
        # The standard format has a message for each event, and Discord one for each move.
        messages = len(events) + 2
        delivered = [post.body.decode() for post in receiver.received(messages)]
        for stream in streams:
            stream.until(events[-1]["version"])

    learnt = {name: channels(seat) for name, seat in outsiders.items()}
    learnt["patches"] = [stream.patches for stream in streams]
    learnt["webhooks"] = sorted(delivered)
    learnt["insiders"] = [gm.events(), jun.events()]
    return host, learnt


def comparable(host, learnt):
    text = json.dumps(learnt).replace(host.table_id, "").replace(host.seated["join_code"], "")
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "", text)


def test_two_tables_with_different_secrets_look_the_same_from_outside(http):
    first_host, first = planted(http, "isa", [2, 4])
    second_host, second = planted(http, "bram", [1, 3])

    insiders = first.pop("insiders")
    assert comparable(first_host, insiders) != comparable(second_host, second.pop("insiders"))
    assert all(WHISPER in json.dumps(events) for events in insiders)
    assert [GM_NOTE in json.dumps(events) for events in insiders] == [True, False]
    assert WHISPER not in json.dumps(first)
    assert GM_NOTE not in json.dumps(first)
    assert comparable(first_host, first) == comparable(second_host, second)
    hidden = of_type(first["player"]["events"], "secret")
    assert [event.pop("silent", False) for event in hidden] == [False] * 2 + [True] * 8
    assert [sorted(event) for event in hidden] == [["at", "id", "summary", "type", "version"]] * 10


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
