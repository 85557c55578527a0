"""Whispers and amended speech, in the tables, exports and backup that release 0.2.0 wrote."""

import json
import re
from contextlib import closing

import pytest

from tests.releases.club import club_of
from tests.support.http import Http, Seat, ok, refused
from tests.support.operator import operate
from tests.support.processes import Stack
from tests.support.stored import stored_text

CLUB = club_of("0.2.0")
AMENDED = re.compile("(?:Withdrawn|Mistaken|Replaced) (?:speech|whisper)|Whisper that Mara amends")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """With no worker, so the recorded webhooks are sent nothing."""
    stack = Stack(tmp_path_factory.mktemp("club"))
    with closing(stack), closing(Http(stack.api().url)) as http, stack.redis.client() as redis:
        stack.http, stack.client = http, redis
        yield stack


@pytest.fixture
def site(shared):
    shared.client.flushall()
    CLUB.put_into(shared.client)
    return shared


def readers_of(seats, words):
    return {name for name, seat in seats.items() if words in json.dumps(seat.events())}


def test_a_whisper_keeps_the_gm_or_host_of_its_time(site):
    seats = CLUB.seats(site.http, "two-gms")
    assert readers_of(seats, "Kept whisper under Mara") == {"Jun", "Kit", "Mara"}
    assert readers_of(seats, "Final whisper under Pia") == {"Jun", "Kit", "Pia"}
    assert readers_of(seats, "Secret roll under Mara") == {"Jun", "Pia"}
    seats = CLUB.seats(site.http, "no-gm")
    assert readers_of(seats, "Kept whisper with no GM") == {"Jun", "Kit", "Mara"}
    assert readers_of(seats, "Secret free roll with no GM") == {"Jun", "Mara"}


@pytest.mark.parametrize("name", ["two-gms", "no-gm"])
def test_amended_words_are_in_no_read_and_leave_redis_at_the_first_write(site, name):
    seats = CLUB.seats(site.http, name)
    jun = seats["Jun"]
    assert AMENDED.search(stored_text(site, jun.table_id))

    for seat in seats.values():
        text = "".join(seat.get(path).text for path in ("", "/export", "/transcript"))
        assert "Final speech" in text
        assert not AMENDED.search(text)
    jun.act("say", text="Hello again")
    assert not AMENDED.search(stored_text(site, jun.table_id))


def test_they_are_in_no_new_backup_and_no_table_restored_from_an_old_one(site, tmp_path):
    table_id = CLUB.seats(site.http, "two-gms")["Jun"].table_id
    operate(site, "backup", new := tmp_path / "new")
    (old := tmp_path / "old").write_bytes(CLUB.backup())
    for file in (old, new):
        site.client.flushall()
        operate(site, "restore", file)
        assert "Final speech" in (text := stored_text(site, table_id))
        assert not AMENDED.search(text)


def test_old_exports_import_without_them(site):
    told = CLUB.tables["two-gms"]
    exports = {each["view"]["you"]["name"]: each["export"] for each in told["seats"].values()}
    path = f"/v1/{told['game']}/imports"
    assert AMENDED.search(json.dumps(exports["Pia"]))

    copy = Seat(site.http, told["game"], ok(site.http.post(path, json=exports["Pia"]), 201))

    assert "Final whisper under Mara" in json.dumps(copy.events())
    assert not AMENDED.search(stored_text(site, copy.table_id))
    # That release did not say which masked events no rule reads.
    first = next(each["version"] for each in exports["Jun"]["events"] if each["type"] == "secret")
    refused(site.http.post(path, json=exports["Jun"]), 422, "partial_export")
    ok(site.http.post(path, json=exports["Jun"], params={"at": first - 1}), 201)
