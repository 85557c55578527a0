"""Managing webhooks."""

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, ok, refused
from tests.support.receivers import Hook
from theurgy.webhooks.manage import default_format
from theurgy.webhooks.targets import target_of

NOWHERE = "https://receiver.invalid/hook"


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_managing_them_leaves_the_version_alone(http, other_http, game):
    host = http.create(game)
    hook = Hook(host, f" {NOWHERE}\n")

    shown_once = hook.created.pop("secret")
    assert shown_once.startswith("whsec_")
    assert hook.created.items() >= {"url": NOWHERE, "format": "standard", "cursor": "1"}.items()
    assert ok(host.via(other_http).get("/webhooks")) == {"webhooks": [hook.created]}
    assert hook.deliveries() == []

    assert host.request("DELETE", f"/webhooks/{hook.id}").status_code == 204
    assert ok(host.get("/webhooks")) == {"webhooks": []}
    refused(host.request("DELETE", f"/webhooks/{hook.id}"), 404, "webhook_not_found")
    refused(host.get(f"/webhooks/{hook.id}/deliveries"), 404, "webhook_not_found")
    assert host.view()["version"] == 1


def test_only_the_host_manages_the_tables(http):
    host = http.create()
    player = host.join("Jun")
    path = f"/webhooks/{Hook(host, NOWHERE).id}"
    stranger = host.with_token(http.create().token)

    for seat, status in ((player, 403), (stranger, 401)):
        refused(seat.post("/webhooks", json={"url": NOWHERE}), status)
        refused(seat.get(f"{path}/deliveries"), status)
        refused(seat.request("DELETE", path), status)
    refused(stranger.get("/webhooks"), 401)
    assert ok(player.get("/webhooks")) == {"webhooks": []}
    assert len(ok(host.get("/webhooks"))["webhooks"]) == 1


def test_a_seats_own_are_seen_and_deleted_by_no_other_seat(http):
    host = http.create()
    jun, kit = host.join("Jun"), host.join("Kit")
    hook = Hook(jun, NOWHERE, only="my_move")

    for other in (host, kit):
        assert ok(other.get("/webhooks")) == {"webhooks": []}
        refused(other.get(f"/webhooks/{hook.id}/deliveries"), 404)
        refused(other.request("DELETE", f"/webhooks/{hook.id}"), 404)
    assert hook.listed()["only"] == "my_move"
    assert jun.request("DELETE", f"/webhooks/{hook.id}").status_code == 204
    assert ok(jun.get("/webhooks")) == {"webhooks": []}


def test_a_seat_has_three_of_its_own_under_the_same_guards(http):
    host = http.create()
    jun, body = host.join("Jun"), {"url": NOWHERE, "only": "my_move"}
    # The table has no later event, so nothing could be sent there in any case.
    private = {**body, "url": "http://127.0.0.2/"}
    refused(jun.post("/webhooks", json=private), 422, "target_not_allowed")
    once = {"Idempotency-Key": "k"}
    first = ok(jun.post("/webhooks", json=body, headers=once), 201)
    assert ok(jun.post("/webhooks", json=body, headers=once), 201) == first
    for _ in range(2):
        Hook(jun, **body)

    problem = refused(jun.post("/webhooks", json=body), 422, "over_limit")
    assert "THEURGY_MAX_SEAT_WEBHOOKS" in problem["detail"]
    assert len([Hook(host, NOWHERE) for _ in range(10)] + [Hook(host, **body)]) == len(
        ok(host.get("/webhooks"))["webhooks"]
    )


@pytest.mark.parametrize(
    ("url", "chosen"),
    [
        ("https://ntfy.sh/friday", "text"),
        ("https://ptb.discord.com/api/webhooks/1/a", "discord"),
        ("https://not-ntfy.sh/friday", "standard"),
    ],
)
def test_the_format_follows_the_address(url, chosen):
    assert default_format(target_of(url)) == chosen


def test_a_retry_gets_the_same_webhook_and_secret(http, other_http):
    host, once = http.create(), {"Idempotency-Key": "k"}
    first = ok(host.post("/webhooks", json={"url": NOWHERE}, headers=once), 201)

    again = host.via(other_http).post("/webhooks", json={"url": NOWHERE}, headers=once)
    assert ok(again, 201) == first
    another = host.post("/webhooks", json={"url": f"{NOWHERE}2"}, headers=once)
    refused(another, 422, "idempotency_key_reused")
    assert len(ok(host.get("/webhooks"))["webhooks"]) == 1

    stranger = host.with_token(http.create().token)
    refused(stranger.post("/webhooks", json={"url": NOWHERE}, headers=once), 401)


def test_a_table_has_at_most_ten(http):
    host = http.create()
    hooks = [Hook(host, NOWHERE) for _ in range(10)]

    problem = refused(host.post("/webhooks", json={"url": NOWHERE}), 422, "over_limit")

    assert "THEURGY_MAX_WEBHOOKS" in problem["detail"]
    assert len({hook.secret for hook in hooks}) == 10


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({}, "url", "required"),
        ({"url": "receiver.invalid/hook"}, "url", "https://"),
        ({"url": NOWHERE + "a" * 2000}, "url", "2,000"),
        ({"url": NOWHERE, "format": "discrod"}, "format", "Did you mean 'discord'"),
        # This service allows only 127.0.0.1. The table has no later event to send in any case.
        ({"url": "http://127.0.0.2/"}, "url", "THEURGY_WEBHOOK_NETWORKS"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(http, body, field, cause):
    host = http.create()
    (error,) = refused(host.post("/webhooks", json=body), 422)["errors"]
    assert error["field"] == field
    assert cause in error["detail"]
    assert ok(host.get("/webhooks")) == {"webhooks": []}


def test_one_that_a_host_added_for_another_seat_goes_when_that_host_does(http):
    mara = http.create()
    jun, body = mara.join("Jun"), {"url": NOWHERE, "only": "my_move"}
    ok(mara.post("/webhooks", json=body, headers={"Theurgy-Seat": jun.id}), 201)
    own = Hook(jun, **body)
    mara.act("hand-over", role="host", seat_id=jun.id)
    assert len(ok(jun.get("/webhooks"))["webhooks"]) == 2

    jun.act("remove-seat", seat_id=mara.id)

    assert [each["id"] for each in ok(jun.get("/webhooks"))["webhooks"]] == [own.id]


def test_a_later_host_manages_the_tables_webhooks_and_does_not_learn_their_urls(http):
    mara = http.create()
    jun, url = mara.join("Jun"), NOWHERE.replace("//", "//mara:password@") + "?token=secret"
    hook = Hook(mara, url)
    assert hook.listed()["url"] == url
    mara.act("hand-over", role="host", seat_id=jun.id)

    (listed,) = ok(jun.get("/webhooks"))["webhooks"]
    assert listed["url"] == "/".join([*NOWHERE.split("/")[:3], "…"])
    assert jun.request("DELETE", f"/webhooks/{hook.id}").status_code == 204
