"""An app seats its own users by `external_id`."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused


def attempt(app, key=None, **body):
    headers = {"Idempotency-Key": key} if key else {}
    return app.post("/seats", json={"name": "Jun", **body}, headers=headers)


def sign_in(app, external_id, **body):
    return Seat(app.http, app.game, ok(attempt(app, external_id=external_id, **body), 201))


def external_ids(seat, **options):
    return [each.get("external_id") for each in ok(seat.get(**options))["seats"]]


@pytest.fixture
def app(http):
    return http.create(host_role="app", host_name="Club")


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_the_same_external_id_gives_the_same_seat_and_another_token(http, other_http, game):
    app = http.create(game, host_role="app")
    phone = sign_in(app, "user-1")
    tablet = sign_in(app.via(other_http), "user-1", name="Other", role="spectator")
    assert (tablet.id, tablet.seated["version"]) == (phone.id, phone.seated["version"])
    assert tablet.token != phone.token
    for device in (phone, tablet):
        assert device.brief()["you"] == {"id": phone.id, "name": "Jun", "role": "player"}
    assert sign_in(app, "User-1").id != phone.id
    assert app.events()[-1]["by_seat_id"] == app.id


def test_two_sign_ins_at_once_make_one_seat(app, other_http):
    with ThreadPoolExecutor(4) as pool:
        seats = pool.map(lambda each: sign_in(each, "user-1").id, [app, app.via(other_http)] * 2)
    assert len(set(seats)) == 1


def test_the_oldest_token_makes_way_for_a_sign_in(app):
    oldest, *later = [sign_in(app, "user-1") for _ in range(11)]
    refused(oldest.get(), 401)
    assert len(ok(later[0].get("/tokens"))["tokens"]) == 10


def test_a_retried_sign_in_adds_no_device_and_revives_none(app):
    sign_in(app, "user-1")
    first, again = (sign_in(app, "user-1", key="k") for _ in range(2))
    assert len(ok(first.get("/tokens"))["tokens"]) == len(ok(again.get("/tokens"))["tokens"]) == 2
    refused(attempt(app, "k", external_id="user-2"), 422, "idempotency_key_reused")
    first.act("new-token")
    refused(attempt(app, "k", external_id="user-1"), 409, "token_revoked")


def test_only_an_app_seats_others(http, app):
    assert ok(attempt(app), 201)["seat_id"] != app.id
    for seat in (sign_in(app, "user-1"), http.create(), http.create(faces=[])):
        refused(attempt(seat, external_id="user-1"), 403, "not_an_app")
        refused(attempt(seat), 403, "not_an_app")
    body = {"name": "Kit", "join_code": app.seated["join_code"], "external_id": "user-1"}
    refused(http.post(f"{app.path}/seats", json=body), 401, "missing_token")
    problem = refused(http.post(f"{app.path}/seats", json={"name": "Kit"}), 422)
    assert [each["field"] for each in problem["errors"]] == ["join_code"]
    for blank in ("", " "):
        refused(attempt(app, external_id=blank), 422)


def test_only_the_app_sees_an_external_id(app):
    jun = sign_in(app, "PLANTED")
    assert external_ids(app) == [None, "PLANTED"]
    assert external_ids(app, headers={"Theurgy-Seat": jun.id}) == [None, None]
    assert "PLANTED" not in json.dumps(app.events())
    app.act("hand-over", role="gm", seat_id=jun.id)
    for _ in ("as the GM", "as the host"):
        for path in ("", "/events", "/export", "/transcript", "/tokens"):
            assert "PLANTED" not in jun.get(path).text
        app.attempt("hand-over", role="host", seat_id=jun.id)
    refused(attempt(app, external_id="PLANTED"), 403, "not_an_app")


def test_a_removed_user_has_no_seat_until_the_app_gives_a_new_one(app):
    jun = sign_in(app, "user-1")
    app.act("remove-seat", seat_id=jun.id)
    refused(jun.get(), 401)
    assert sign_in(app, "user-1").id != jun.id


def imported(seat, **query):
    export = seat.get("/export").content
    headers = {"Content-Type": "application/json"}
    answer = seat.http.post(f"/v1/{seat.game}/imports", data=export, params=query, headers=headers)
    return Seat(seat.http, seat.game, ok(answer, 201))


def test_an_apps_copies_of_its_table_keep_its_users(app):
    jun, kit = sign_in(app, "user-1"), sign_in(app, "user-2")
    fork = Seat(app.http, app.game, ok(app.post("/forks", json={"at": jun.seated["version"]}), 201))
    assert external_ids(fork) == [None, "user-1"]
    assert sign_in(imported(app), "user-2").id == kit.id
    assert external_ids(imported(jun)) == [None, None, None]


def test_a_player_can_import_an_apps_table_as_its_host(app):
    copy = imported(sign_in(app, "user-1"), as_exporter="true")
    assert [each["role"] for each in copy.brief()["seats"]] == ["spectator", "gm"]
    assert copy.brief()["host_sees_all"] is False


def test_a_copied_cast_gives_an_app_nothing_to_hold(http):
    source = http.create(DIVINE_RIGHT, starter="winter-guests", has_gm=False)
    source.act("pick-part", part_id=source.brief()["free_parts"][0]["id"])
    cast_from = {"table_id": source.table_id, "token": source.token}
    view = http.create(DIVINE_RIGHT, host_role="app", cast_from=cast_from).brief()
    assert view["characters"]
    assert [each for each in view["characters"] if "seat_id" in each] == []
