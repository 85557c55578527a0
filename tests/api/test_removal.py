"""Removed means out: no token, invitation or webhook lets a removed seat back in."""

import pytest

from tests.support.http import Seat, ok, refused


def as_seat(seat):
    return {"Theurgy-Seat": seat.id}


def hook(seat, headers=None, **body):
    body = {"url": "http://127.0.0.1:9/unused", **body}
    return ok(seat.post("/webhooks", json=body, headers=headers), 201)["id"]


def hooks(seat, **options):
    return [each["id"] for each in ok(seat.get("/webhooks", **options))["webhooks"]]


def device(seat, **body):
    return seat.with_token(seat.act("add-token", **body)["token"])


def test_a_playing_host_cannot_add_a_token_for_another_seat(http):
    mara = http.create()
    jun = mara.join("Jun")
    refused(mara.attempt("add-token", headers=as_seat(jun)), 403, "not_an_app")
    assert len(ok(jun.get("/tokens"))["tokens"]) == 1


@pytest.mark.parametrize("table", [{"host_role": "app"}, {"faces": []}], ids=["app", "test"])
@pytest.mark.parametrize("leaves", [False, True], ids=["removed", "leaves"])
def test_what_a_host_added_ends_with_its_seat(http, table, leaves):
    host = http.create(**table)
    jun = host.join("Jun")
    added = jun.with_token(host.act("add-token", headers=as_seat(jun))["token"])
    made_with_it = device(added)
    hook(host), hook(host, as_seat(jun), only="my_move"), hook(added, only="my_move")
    own = hook(jun, only="my_move")
    host.act("hand-over", role="host", seat_id=jun.id)
    assert len(hooks(jun)) == 4

    host.act("leave") if leaves else jun.act("remove-seat", seat_id=host.id)
    for gone in (host, added, made_with_it):
        refused(gone.get(), 401)
    assert hooks(jun) == [own]


def test_a_seat_that_was_handed_back_outlasts_the_host_once_it_is_claimed(http):
    mara = http.create()
    jun, kit, lee = (mara.join(name) for name in ("Jun", "Kit", "Lee"))
    answer = mara.act("new-token", seat_id=kit.id)
    assert answer["events"][0]["summary"] == "Mara hands back Kit's seat, with a new link"
    unclaimed = kit.with_token(answer["token"])
    link = lee.with_token(mara.act("new-token", seat_id=lee.id)["token"])
    claimed = lee.with_token(link.act("new-token")["token"])
    mara.act("hand-over", role="host", seat_id=jun.id)
    jun.act("remove-seat", seat_id=mara.id)
    refused(unclaimed.get(), 401)
    assert claimed.brief()["you"]["name"] == "Lee"


def test_a_removal_does_not_lock_the_host_out(http):
    mara = http.create()
    jun = mara.join("Jun")
    jun = jun.with_token(mara.act("new-token", seat_id=jun.id)["token"])
    mara.act("hand-over", role="host", seat_id=jun.id)
    refused(jun.attempt("remove-seat", seat_id=mara.id), 409, "last_token")
    jun.with_token(jun.act("new-token")["token"]).act("remove-seat", seat_id=mara.id)


def test_a_forks_seat_tokens_are_in_its_log_and_end_with_its_host(http):
    mara = http.create()
    jun, _ = mara.join("Jun"), mara.join("Kit")
    fork = Seat(http, mara.game, ok(mara.post("/forks", json={"seat_tokens": True}), 201))
    assert [each["seat"]["name"] for each in fork.events()[-2:]] == ["Jun", "Kit"]
    link, kit = (fork.with_token(each["token"]) for each in fork.seated["seat_tokens"])
    fork.act("hand-over", role="host", seat_id=jun.id)
    link.with_token(link.act("new-token")["token"]).act("remove-seat", seat_id=fork.id)
    refused(kit.get(), 401)


def test_removing_a_seat_replaces_the_join_code_and_leaving_does_not(http):
    mara = http.create()
    mara.join("Kit").act("leave")
    jun, old = mara.join("Jun"), mara.seated["join_code"]
    new = mara.act("remove-seat", seat_id=jun.id)["join_code"]
    assert new == mara.brief()["join_code"] != old

    def join(code):
        return http.post(f"{mara.path}/seats", json={"name": "Jun", "join_code": code})

    refused(join(f"{old[:4]}-{old[4:]}".lower()), 403, "join_code_replaced")
    refused(join("AAAA2222"), 403, "wrong_join_code")
    ok(join(new), 201)


@pytest.mark.parametrize("how", ["revoked", "replaced"])
def test_a_tokens_pushes_end_with_it(http, how):
    phone = http.create()
    tablet = device(phone)
    kept = hook(tablet, only="my_move")
    hook(phone), hook(phone, only="my_move")
    ok(phone.post("/mention", json={"discord_user_id": "80351110224678912"}))
    lost, _ = ok(tablet.get("/tokens"))["tokens"]
    if how == "revoked":
        assert tablet.request("DELETE", f"/tokens/{lost['id']}").status_code == 204
    else:
        device(tablet, replaces_id=lost["id"])
    assert hooks(tablet) == [kept]
    assert "discord_user_id" not in ok(tablet.get("/webhooks"))
    assert hooks(tablet.with_token(tablet.act("new-token")["token"])) == []


def test_a_playing_host_sees_only_the_webhooks_that_it_added_for_a_seat(http):
    mara = http.create()
    jun = mara.join("Jun")
    own, added = hook(jun, only="my_move"), hook(mara, as_seat(jun), only="my_move")
    assert (hooks(jun), hooks(mara, headers=as_seat(jun))) == ([own, added], [added])
    refused(mara.get(f"/webhooks/{own}/deliveries", headers=as_seat(jun)), 404)


def test_each_token_lists_when_it_was_made(http):
    jun = http.create().join("Jun")
    device(jun)
    made = [each["at"] for each in jun.events()[-2:]]
    assert [each["created_at"] for each in ok(jun.get("/tokens"))["tokens"]] == made


def test_a_token_that_a_removal_ended_is_not_told_the_join_code(http):
    mara = http.create(faces=[])
    jun = mara.join("Jun")
    kept_by_mara = jun.with_token(mara.act("add-token", headers=as_seat(jun))["token"])
    mara.act("hand-over", role="host", seat_id=jun.id)
    assert "join_code" not in kept_by_mara.act("remove-seat", seat_id=mara.id, key="out")
    jun.act("new-join-code")
    assert "join_code" not in kept_by_mara.act("remove-seat", seat_id=mara.id, key="out")
