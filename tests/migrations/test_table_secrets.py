"""Tokens, webhooks and mentions that release 0.2.0 stored."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.releases.club import club_of
from tests.releases.freeze import restore
from tests.support.http import ENEMY_GODS, Http, Seat, ok, refused
from tests.support.processes import Stack

CLUB = club_of("0.2.0")
DEPARTURES = json.loads((Path(__file__).parent / "played/departures-0.2.0.json").read_bytes())


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """With no worker, so the recorded webhooks are sent nothing."""
    stack = Stack(tmp_path_factory.mktemp("secrets"))
    with closing(stack), closing(Http(stack.api().url)) as http, stack.redis.client() as redis:
        CLUB.put_into(redis)
        restore(redis, DEPARTURES["keys"])
        yield http


def tokens(seat):
    return ok(seat.get("/tokens"))["tokens"]


def webhooks(seat):
    return ok(seat.get("/webhooks"))["webhooks"]


def test_what_a_seated_host_added_works_until_she_is_removed(old):
    seats = CLUB.seats(old, "two-gms")
    mara, jun, kit = seats["Mara"], seats["Jun"], seats["Kit"]
    joined = next(each["at"] for each in kit.events() if each.get("seat", {}).get("id") == kit.id)
    assert tokens(kit)[0]["created_at"] == joined
    assert [each.get("name") for each in tokens(kit)] == [None, "Added by the host"]
    assert [len(webhooks(each)) for each in (mara, jun, kit)] == [4, 1, 1]

    mara.act("hand-over", role="host", seat_id=jun.id)
    jun.act("remove-seat", seat_id=mara.id)
    assert [each.get("name") for each in tokens(kit)] == [None]
    assert [len(webhooks(each)) for each in (jun, kit)] == [1, 0]


def test_a_push_ends_with_any_token_that_may_have_set_it_up(old):
    jun = CLUB.seats(old, "no-gm")["Jun"]
    assert ok(jun.get("/webhooks"))["discord_user_id"] == "100000000000000001"
    phone = next(each for each in tokens(jun) if each.get("name") == "Phone")
    jun.request("DELETE", f"/tokens/{phone['id']}")
    assert ok(jun.get("/webhooks")) == {"webhooks": []}


@pytest.mark.parametrize(("how", "urls"), [("removed", ["jun"]), ("left", ["mara", "jun"])])
def test_the_tokens_that_a_departed_host_added_end_and_no_others(old, how, urls):
    table = DEPARTURES["tables"][how]
    jun = Seat(old, ENEMY_GODS, table["seated"])
    for name, token in table["tokens"].items():
        answer = jun.with_token(token).get("/tokens")
        refused(answer, 401) if name in ("added by Mara", "made with that") else ok(answer)

    # The tablet is newer than both webhooks, so it cannot have set them up.
    assert jun.request("DELETE", f"/tokens/{tokens(jun)[1]['id']}").status_code == 204
    assert [each["url"].rpartition("/")[2] for each in webhooks(jun)] == urls
