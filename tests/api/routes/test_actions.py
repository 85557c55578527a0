"""The one write path: races, retries and versions, through two API processes."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.support.http import DIVINE_RIGHT, Seat, ok, refused
from tests.support.stories import EMBER, INSPIRE, ISA, ROLL, SEEDED, in_session, of_type


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


def test_twenty_clients_on_one_table_each_get_every_roll_once(http, other_http):
    host = in_session(http.create())
    start = host.view()["version"]

    def client(number):
        seat = host.via([http, other_http][number % 2])
        return [ok(seat.attempt("roll", client_ref=f"{number}.{n}", **ROLL)) for n in range(25)]

    answers = [a for mine in at_once(*(lambda n=n: client(n) for n in range(20))) for a in mine]

    answers.sort(key=lambda answer: answer["version"])
    assert [answer["version"] for answer in answers] == list(range(start + 1, start + 501))
    logged = of_type(host.events(), "hero_rolled")
    assert logged == [answer["events"][0] for answer in answers]
    assert len({event["client_ref"] for event in logged}) == 500
    assert [event["roll"]["proof"]["counter"] for event in logged[1:]] == [
        event["roll"]["proof"]["next_counter"] for event in logged[:-1]
    ]


@pytest.mark.parametrize("attempt", range(5))
def test_two_requests_for_a_gods_last_die(http, other_http, attempt):
    host = in_session(http.create())
    host.act("inspire", **{**INSPIRE, "spend": 2})

    answers = at_once(
        *(lambda h=h: host.via(h).attempt("inspire", **INSPIRE) for h in (http, other_http))
    )

    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert host.view()["gods"][0]["divinity"]["total"] == 0


def test_a_process_with_an_old_copy_of_the_table_does_not_refuse_on_it(http, other_http):
    host = http.create()
    host.via(other_http).view()
    in_session(host)

    assert host.via(other_http).attempt("roll", **ROLL).status_code == 200


def test_a_process_that_is_many_snapshots_behind_catches_up(http, other_http):
    host = in_session(http.create(dice=SEEDED))
    host.via(other_http).view()
    for _ in range(3):
        ok(host.post("/batch", json={"actions": [{"roll": ROLL}] * 70}))

    assert host.via(other_http).view() == host.view()


def test_a_resent_action_gives_the_first_answer_and_one_roll(http, other_http):
    host = in_session(http.create())
    send = {"json": ROLL, "headers": {"Idempotency-Key": "k"}}
    first = host.post("/actions/roll?include=table", **send)
    host.act("inspire", **INSPIRE)

    again = host.via(other_http).post("/actions/roll?include=table", **send)

    assert (again.status_code, again.content) == (200, first.content)
    assert ok(first)["table"]["version"] == ok(first)["version"]
    assert len(of_type(host.events(), "hero_rolled")) == 1


def test_copies_sent_at_once_make_one_roll(http, other_http):
    host = in_session(http.create())
    seats = [host.via(each) for each in (http, other_http) * 4]

    answers = at_once(
        *(lambda seat=seat: ok(seat.attempt("roll", key="k", **ROLL)) for seat in seats)
    )

    assert all(answer == answers[0] for answer in answers)
    assert of_type(host.events(), "hero_rolled") == answers[0]["events"]


def test_a_key_with_another_body_or_action_is_refused(http):
    host = in_session(http.create())
    first = host.act("roll", key="k", **ROLL)

    refused(host.attempt("roll", key="k", tn=2, **ROLL), 422, "idempotency_key_reused")
    refused(host.attempt("end-story", key="k"), 422, "idempotency_key_reused")
    assert host.act("roll", key="k", tn=None, **dict(reversed(ROLL.items()))) == first


def test_keys_are_per_seat(http):
    host = http.create()
    jun = host.join("Jun")

    versions = [seat.act("rename-seat", key="k", name="X")["version"] for seat in (host, jun)]
    for_jun = host.act("rename-seat", key="k", name="X", headers={"Theurgy-Seat": jun.id})

    assert len({*versions, for_jun["version"]}) == 3


def test_a_receipt_is_shown_only_to_a_valid_token(http):
    host = in_session(http.create())
    host.act("roll", key="k", **ROLL)

    refused(host.with_token(f"{host.id}.guess").attempt("roll", key="k", **ROLL), 401)


def test_a_refused_request_does_not_use_up_its_key(http):
    host = http.create()
    refused(host.attempt("roll", key="k", **ROLL), 409)
    in_session(host)

    assert host.attempt("roll", key="k", **ROLL).status_code == 200


def test_receipts_last_at_least_a_day(http, service):
    host = http.create()
    host.act("add-god", key="k", **EMBER)

    with service.redis.client() as redis:
        (receipts,) = redis.keys(f"*{host.table_id}:receipts:*")
        assert redis.ttl(receipts) >= 86_400 - 60


def test_the_key_is_looked_up_before_the_version(http):
    host = in_session(http.create())
    version = host.view()["version"]
    for how in ({"expected_version": version}, {"headers": {"If-Match": f'"{version + 1}"'}}):
        key = str(uuid4())
        assert host.act("roll", key=key, **how, **ROLL) == host.act("roll", key=key, **how, **ROLL)


def test_a_retried_create_or_join_gives_the_same_seat_and_a_working_token(http, other_http):
    def twice(path, body):
        headers = {"Idempotency-Key": str(uuid4())}
        sent = at_once(
            *(lambda h=h: h.post(path, json=body, headers=headers) for h in (http, other_http))
        )
        first, second = (ok(response, 201) for response in sent)
        assert {**first, "token": ""} == {**second, "token": ""}
        for seated in (first, second):
            assert Seat(http, DIVINE_RIGHT, seated).view()["you"]["id"] == first["seat_id"]
        changed = http.post(path, json={**body, "name": "Other"}, headers=headers)
        refused(changed, 422, "idempotency_key_reused")
        return Seat(http, DIVINE_RIGHT, first)

    host = twice("/v1/divine-right/tables", {"name": "One-shot", "host_name": "Mara"})
    twice(f"{host.path}/seats", {"join_code": host.seated["join_code"], "name": "Jun"})

    assert [seat["name"] for seat in host.view()["seats"]] == ["Mara", "Jun"]
    assert host.view()["version"] == 2


@pytest.mark.parametrize("spelling", ['"{}"', "{}", 'W/"{}"', '"0", "{}"'])
def test_if_match_and_if_none_match(http, spelling):
    host = http.create()
    tag = spelling.format(host.view()["version"])
    assert host.get(headers={"If-None-Match": tag}).status_code == 304

    assert host.get(headers={"If-None-Match": "*"}).status_code == 304

    answer = host.attempt("add-god", headers={"If-Match": tag}, **EMBER)

    assert answer.headers["ETag"] == host.get().headers["ETag"] == f'"{ok(answer)["version"]}"'
    refused(host.attempt("add-hero", headers={"If-Match": tag}, **ISA), 412, "stale_version")
    refused(host.attempt("add-hero", expected_version=1, **ISA), 412, "stale_version")
    assert ok(host.get(headers={"If-None-Match": tag}))["heroes"] == []


def test_the_host_acts_for_a_seat_and_the_log_shows_both(http):
    host = http.create()
    jun = host.join("Jun")
    in_session(host, seat_id=jun.id)
    refused(host.attempt("roll", **ROLL), 403, "not_your_move")

    (event,) = host.act("roll", headers={"Theurgy-Seat": jun.id}, client_ref="r1", **ROLL)["events"]

    assert (event["seat_id"], event["by_seat_id"], event["client_ref"]) == (jun.id, host.id, "r1")
    own = jun.view()
    own["legal_actions"] = [each for each in own["legal_actions"] if each["action"] != "add-token"]
    assert ok(host.get(headers={"Theurgy-Seat": jun.id})) == own
    refused(jun.attempt("end-story", headers={"Theurgy-Seat": host.id}), 403, "not_the_host")
    refused(host.attempt("roll", headers={"Theurgy-Seat": "seat-9"}, **ROLL), 422, "unknown_id")
