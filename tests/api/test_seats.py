"""Seats over a long campaign."""

import pytest

from tests.support.http import DIVINE_RIGHT, ok, refused
from tests.support.stories import EMBER, ISA, ROLL, in_session


@pytest.fixture
def group(http):
    host = http.create()
    return host, host.join("Jun"), host.join("Sam", role="spectator")


def roles(seat):
    return {each["name"]: each["role"] for each in seat.view()["seats"]}


def test_a_spectator_watches_and_holds_nothing(group):
    host, _, sam = group
    in_session(host)

    assert sam.events() == host.events()
    assert "join_code" not in sam.view()
    assert {each["group"] for each in sam.view()["legal_actions"]} == {"table"}
    refused(sam.attempt("add-god", name="Frost", sphere="cold"), 403)
    refused(host.attempt("add-god", name="Frost", sphere="cold", seat_id=sam.id), 422)


def test_a_seat_renames_itself_and_the_host_renames_any(group):
    host, jun, sam = group
    jun.act("rename-seat", name="June")
    host.act("rename-seat", name="Samuel", seat_id=sam.id)

    refused(jun.attempt("rename-seat", name="X", seat_id=host.id), 403)
    assert list(roles(host)) == ["Mara", "June", "Samuel"]


@pytest.mark.parametrize("how", ["leave", "remove-seat"])
def test_what_a_departed_seat_held_goes_to_the_gm_and_nothing_waits_on_it(group, how):
    host, jun, _ = group
    host.act("add-god", **EMBER)
    jun.act("add-god", id="frost", name="Frost", sphere="cold", seat_id=jun.id)
    devotion = [{"god_id": "ember", "rank": 3}, {"god_id": "frost", "rank": 3}]
    host.act("add-hero", **{**ISA, "devotion": devotion, "seat_id": jun.id})
    host.act("start-session")
    host.act("intervene", god_id="ember", size="small", spend=1, in_sphere=True)
    assert jun.id in [each["seat_id"] for each in host.view()["waiting_on"]]

    jun.act("leave") if how == "leave" else host.act("remove-seat", seat_id=jun.id)

    refused(jun.get(), 401, "invalid_token")
    assert jun.get().json()["seat_gone"] is True
    assert jun.id not in [each["seat_id"] for each in host.view()["waiting_on"]]
    assert host.attempt("roll", **ROLL).ok
    refused(host.attempt("roll", headers={"Theurgy-Seat": jun.id}, **ROLL), 422)


def test_a_leave_can_be_retried_though_it_ended_its_token(group):
    _, jun, _ = group
    path, headers = "/actions/leave?include=table", {"Idempotency-Key": "k"}

    assert ok(jun.post(path, headers=headers)) == ok(jun.post(path, headers=headers))
    refused(jun.attempt("leave", key="another"), 401)


def test_the_host_and_the_gm_hand_over_separately(group):
    host, jun, sam = group
    refused(host.attempt("leave"), 409, "host_must_stay")
    refused(host.attempt("hand-over", role="gm", seat_id=sam.id), 422)

    host.act("hand-over", role="gm", seat_id=jun.id)
    assert roles(host) == {"Mara": "player", "Jun": "gm", "Sam": "spectator"}
    refused(host.attempt("start-session"), 403)
    jun.act("start-session")
    refused(jun.attempt("hand-over", role="host", seat_id=jun.id), 403)

    host.act("hand-over", role="host", seat_id=jun.id)
    assert jun.view()["join_code"] == host.seated["join_code"]
    refused(host.attempt("remove-seat", seat_id=sam.id), 403)
    host.act("leave")


def test_when_the_gm_goes_the_host_takes_over(group):
    host, jun, _ = group
    host.act("hand-over", role="gm", seat_id=jun.id)

    jun.act("leave")

    assert roles(host) == {"Mara": "gm", "Sam": "spectator"}


def test_a_table_with_no_gm_cannot_gain_one(http):
    host = http.create(DIVINE_RIGHT, has_gm=False)

    refused(host.attempt("hand-over", role="gm", seat_id=host.join("Jun").id), 409, "no_gm")
    assert (host.view()["has_gm"], host.view()["you"]["role"]) == (False, "player")


def test_a_new_join_code_ends_the_old_one(group, http):
    host, jun, _ = group
    refused(jun.attempt("new-join-code"), 403)

    code = host.act("new-join-code")["join_code"]

    old = {"join_code": host.seated["join_code"], "name": "Late"}
    refused(http.post(f"{host.path}/seats", json=old), 403, "join_code_replaced")
    assert host.join("Late", join_code=code).view()["you"]["name"] == "Late"


def test_a_lost_phone_loses_its_seat_and_cannot_win_it_back_by_retrying(http):
    host = http.create()
    join = {
        "json": {"join_code": host.seated["join_code"], "name": "Jun"},
        "headers": {"Idempotency-Key": "k"},
    }
    seated = ok(http.post(f"{host.path}/seats", **join), 201)
    phone = host.with_token(seated["token"], seated["seat_id"])

    fresh = phone.with_token(host.act("new-token", seat_id=phone.id)["token"])

    assert fresh.view()["you"]["id"] == phone.id
    refused(phone.get(), 401)
    refused(http.post(f"{host.path}/seats", **join), 401)
    refused(fresh.attempt("new-token", seat_id=host.id), 403)


def test_a_host_whose_new_token_was_lost_on_the_way_is_not_locked_out(http):
    host = http.create()
    host.act("new-token", key="k")

    again = host.act("new-token", key="k")

    assert host.with_token(again["token"]).view()["version"] == again["version"] == 2


def test_only_the_host_deletes_a_table_and_all_its_keys_go(group, service, other_http):
    host, jun, _ = group
    host.act("add-god", key="k", **EMBER)
    host.via(other_http).view()
    refused(jun.request("DELETE"), 403)

    assert host.request("DELETE").status_code == 204

    refused(host.via(other_http).attempt("start-session"), 404, "table_not_found")
    with service.redis.client() as redis:
        assert redis.keys(f"*{host.table_id}*") == []
