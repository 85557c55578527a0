import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Stream, ok, refused


def add(seat, **body):
    answer = seat.act("add-token", **body)
    return seat.with_token(answer["token"]), answer["events"][0]["token_id"]


def listed(seat, **options):
    return ok(seat.get("/tokens", **options))["tokens"]


def revoke(seat, token_id, **options):
    return seat.request("DELETE", f"/tokens/{token_id}", **options)


def ticketed(seat):
    ticket = ok(seat.post("/stream-tickets"), 201)["ticket"]
    query = {"ticket": ticket, "after": seat.brief()["cursor"]}
    return lambda: seat.http.get(f"{seat.path}/stream", stream=True, params=query)


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_revoking_a_token_ends_its_streams_and_tickets_and_no_others(http, other_http, game):
    host = http.create(game)
    phone = host.join("Jun").via(other_http)
    tablet, tablet_id = add(phone, name="Jun's tablet")
    shown = [(each.get("name"), each["current"]) for each in listed(tablet)]
    assert shown == [(None, False), ("Jun's tablet", True)]
    assert "tablet" not in host.get("/export").text

    lost, kept = ticketed(tablet), ticketed(phone)
    with (
        tablet.stream(params={"after": host.brief()["cursor"]}) as by_token,
        Stream(lost(), game) as by_ticket,
        Stream(kept(), game) as other,
    ):
        assert revoke(phone.via(http), tablet_id).status_code == 204
        assert list(by_token) == list(by_ticket) == []
        said = phone.act("say", text="Still here")["events"]
        assert other.take(1) == said
    refused(tablet.get(), 401)
    refused(lost(), 401)
    refused(revoke(phone, tablet_id), 404, "token_not_found")


def test_retries_give_tokens_that_work_and_are_one_entry_and_push_no_other_out(http):
    host = http.create()
    laptop, _ = add(host, name="Laptop")
    tries = [add(host, name="Tablet", key="k") for _ in range(20)]
    (first, token_id), (last, _) = tries[0], tries[-1]
    assert [each.get("name") for each in listed(last)] == [None, "Laptop", "Tablet"]
    assert first.brief()["version"] == host.brief()["version"] == laptop.brief()["version"] == 3

    revoke(host, token_id)
    for copy, _ in tries:
        refused(copy.get(), 401)
    refused(host.attempt("add-token", name="Tablet", key="k"), 409, "token_revoked")


def test_the_tokens_of_a_retried_join_are_one_entry_and_can_be_revoked(http):
    host = http.create()
    joining = {"join_code": host.seated["join_code"], "name": "Jun"}

    def join():
        seated = ok(
            http.post(f"{host.path}/seats", json=joining, headers={"Idempotency-Key": "k"}), 201
        )
        return host.with_token(seated["token"], seated["seat_id"])

    first = join()
    tablet, _ = add(first)
    second = join()
    began_with, _ = listed(tablet)
    assert revoke(tablet, began_with["id"]).status_code == 204
    assert [each.get().status_code for each in (first, second, tablet)] == [401, 401, 200]


def test_only_the_seat_and_the_host_manage_its_tokens_and_the_last_stays(http):
    host = http.create()
    jun, kit = host.join("Jun"), host.join("Kit", role="spectator")
    _, token_id = add(jun)
    as_jun = {"headers": {"Theurgy-Seat": jun.id}}
    refused(revoke(kit, token_id), 404)
    refused(kit.attempt("add-token", replaces_id=token_id), 422, "unknown_id")
    for response in (revoke(kit, token_id, **as_jun), kit.get("/tokens", **as_jun)):
        refused(response, 403)

    assert revoke(host, token_id, **as_jun).status_code == 204
    (only,) = listed(host, **as_jun)
    refused(revoke(jun, only["id"]), 409, "last_token")


def test_a_seat_at_its_limit_can_exchange_a_token_and_retry_that(http):
    host = http.create()
    link, link_id = [add(host, name=f"Device {number}") for number in range(9)][-1]
    assert "THEURGY_MAX_TOKENS" in refused(host.attempt("add-token"), 422)["detail"]

    add(link, replaces_id=link_id, key="k")
    refused(link.get(), 401)
    device, _ = add(link, replaces_id=link_id, key="k")
    tokens = listed(device)
    assert (len(tokens), tokens[-1]["name"], tokens[-1]["current"]) == (10, "Device 8", True)


def test_new_token_and_removal_revoke_them_all(http):
    host = http.create()
    jun = host.join("Jun")
    tablet, _ = add(jun)
    fresh = jun.with_token(tablet.act("new-token")["token"])
    assert len(listed(fresh)) == 1
    laptop, _ = add(fresh)
    assert [each.get().status_code for each in (jun, tablet, laptop)] == [401, 401, 200]
    host.act("remove-seat", seat_id=jun.id)
    refused(laptop.get(), 401)
