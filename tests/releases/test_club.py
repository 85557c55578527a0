"""A server that used every feature of its release is taken over, whole.

What each seat is told is compared with what that release told it.
"""

import json
import os
import re
import tarfile
import time
from contextlib import closing

import pytest

from tests.releases.club import CLUBS, WEBHOOK_PORT, club_of, told_to
from tests.releases.freeze import is_before, load
from tests.releases.intended_differences import DIFFERENCES, Reader, as_today, check_same
from tests.support.http import Http, Seat, UncheckedHttp, ok, refused
from tests.support.operator import operate
from tests.support.processes import ROOT, eventually
from tests.support.receivers import Receiver
from tests.support.serving import Serve, path_of
from tests.support.stories import earned, of_type
from theurgy_client.verifier import verify

NEW_TABLE = {"name": "Monday", "host_name": "Mara"}


def log_of(table):
    """Every event, as whichever seat could read it was told it."""
    copies = zip(*(seat["events"] for seat in table["seats"].values()), strict=True)
    return [min(each, key=lambda event: event["type"] == "secret") for each in copies]


def expected(club, table, seat_id, without=None):
    told, reader = table["seats"][seat_id], Reader(club.release, seat_id, log_of(table))
    return as_today(reader, told["view"], told["events"], without)


def check_reworded_transcript(old, new, events):
    """Its lines differ only by the events that this seat can now read, or no longer can."""
    pairs = zip(old["events"], events, strict=True)
    changed = [each for pair in pairs if pair[0]["type"] != pair[1]["type"] for each in pair]
    words = [each.get("prose") or each.get("summary") for each in changed]
    # The line that names the players now says whom they played, and has those who left.
    was, now = (each["transcript"].splitlines() for each in (old, new))
    names = re.search(r"with (.*)\.", was.pop(2))[1].replace(" (GM)", "").split(", ")
    players = now.pop(2)
    assert [name for name in names if name not in players] == []
    if now[3:4] and now[3].startswith("> "):  # The notes that the table began with.
        del now[3:5]
    if changed:
        others = [x for x in set(was) ^ set(now) if not any(w and w in x for w in words)]
        assert others == []
    else:
        assert now == was


def check_seat(club, table, seat, is_restored):
    old, new = table["seats"][seat.id], told_to(seat)
    view, events = expected(club, table, seat.id)
    rewritten = ["events"]
    if old["export"]["format_version"] < new["export"]["format_version"]:
        rewritten += ["format_version", "checksum", "is_partial"]
    if is_restored and view["dice"]["mode"] in ("fair", "entered"):
        # A seed may have been revealed since the backup, so the table commits to new ones.
        assert new["view"]["dice"]["commitment"] != view["dice"]["commitment"]
        assert {each["version"] for each in new["events"][len(events) :]} == {view["version"] + 1}
        view = {name: view[name] for name in view.keys() - {"version", "cursor", "dice"}}
        rewritten += ["version", "event_count", "checksum"]
    check_same(view, new["view"])
    check_same(events, new["events"][: len(events)])
    assert new["export"]["events"] == new["events"]
    check_same(old["export"], new["export"], *rewritten)
    assert verify(old["export"]).faults == verify(new["export"]).faults == []
    check_same(old["devices"], new["devices"])
    check_same(old["webhooks"], new["webhooks"])
    if is_before(club.release, "0.3.0"):
        check_reworded_transcript(old, new, events)
    else:
        assert new["transcript"] == old["transcript"]


def check_whole(club, http, is_restored=False):
    for name, table in club.tables.items():
        for seat in club.seats(http, name).values():
            check_seat(club, table, seat, is_restored)
        working = {token: seat.with_token(token).get("/tokens").ok for token in table["tokens"]}
        assert working == table["tokens"]


def check_create_keys(club, http):
    def create(key):
        headers = {"Authorization": f"Bearer {club.told['create_keys'][key]}"}
        return http.post("/v1/enemy-gods/tables", json=NEW_TABLE, headers=headers)

    ok(create("live"), 201)
    refused(create("revoked"), 401)


def write_as(seat):
    role = seat.brief()["you"]["role"]
    if role == "app":
        seat.act("rename-table", name="Still here")
    elif role != "spectator":
        seat.act("say", text="Still here")


def check_plays_on(club, http):
    """With a worker, once the deadlines have passed."""
    for name in club.tables:
        for seat in club.seats(http, name).values():
            write_as(seat)
    owing = club.seats(http, "owing")["Mara"]
    assert owing.paid(club.told["payout_id"])["moments"][0]["roll"]["successes"] == 4
    assert (earned(owing), len(of_type(owing.events(), "moment_paid"))) == (4, 1)
    voters, gods = club.seats(http, "no-gm")["Mara"], club.seats(http, "scripted")["Mara"]
    eventually(lambda: voters.brief()["votes"] == [])
    eventually(lambda: "intervention" not in gods.brief())
    # The seed in use was committed to, and partly used, by the old release.
    (rolled,) = voters.act("roll-dice", count=1, sides=6)["events"]
    assert rolled["roll"]["proof"]["counter"] > 0


def was_renamed(tables, sent, answer):
    """An old receipt's hash cannot be compared, so a create or a join is known by its name."""
    if not sent["path"].endswith(("/tables", "/seats")):
        return False
    view = tables[answer["table_id"]]["seats"][answer["seat_id"]]["view"]
    return sent["json"]["name"] not in (view["name"], view["you"]["name"])


def clock_at(seconds, folder):
    """Settings for a process whose clock has stopped there."""
    (clock := folder / "clock").touch()
    os.utime(clock, (seconds, seconds))
    return {"PYTHONPATH": ROOT / "tests/support/stopped_clock", "CLOCK_FILE": clock}


@pytest.fixture(params=CLUBS)
def club(request):
    return club_of(request.param)


@pytest.fixture
def taken_over(club, stack):
    """An API on the release's keys. The comparisons are stricter than the spec's check."""
    with stack.redis.client() as redis:
        club.put_into(redis)
    with closing(UncheckedHttp(stack.api(THEURGY_API_KEY="k" * 32).url)) as http:
        yield http


@pytest.mark.parametrize("words", DIFFERENCES)
def test_each_intended_difference_is_one(words):
    """In the recordings of the last release before it."""
    made_in, _ = DIFFERENCES[words]
    release = [each for each in CLUBS if is_before(each, made_in)][-1]
    club = club_of(release)

    def told(without=None):
        seats = ((table, id) for table in club.tables.values() for id in table["seats"])
        yield from (expected(club, table, seat_id, without) for table, seat_id in seats)
        stored, export = (load(release, f"enemy-gods.{each}") for each in ("stored", "export"))
        reader = Reader(release, stored["seated"]["seat_id"], export["events"])
        yield as_today(reader, stored["view"], export["events"], without)

    assert any(map(tuple.__ne__, told(), told(words)))


def test_every_seat_is_told_what_it_was(club, taken_over):
    check_whole(club, taken_over)
    check_create_keys(club, taken_over)


def test_its_tables_are_summarised_before_their_first_write(club, taken_over):
    """A client forgets a seat whose summary says `invalid_token`."""
    for table in club.tables.values():
        seats = [{"table_id": table["seated"]["table_id"], "token": t} for t in table["tokens"]]
        for _ in ("computed", "cached"):
            rows = ok(taken_over.post("/v1/summaries", json={"seats": seats}))["summaries"]
            assert [row.get("error", {}).get("code") for row in rows] == [
                None if works else "invalid_token" for works in table["tokens"].values()
            ]
            assert all("last_event" in row for row in rows if "error" not in row)


@pytest.mark.slow
def test_a_retry_of_each_of_its_requests_counts_once(club, stack, taken_over):
    tables = {table["seated"]["table_id"]: table for table in club.tables.values()}
    revoked = {token for t in tables.values() for token, works in t["tokens"].items() if not works}
    for request in (each for each in club.told["requests"] if not each.get("is_forgotten")):
        sent, first = request["sent"], request["answer"] or {}
        again = taken_over.request("POST", **sent)
        if revoked & {sent["headers"].get("Authorization", "")[7:], first.get("token")}:
            assert not again.ok or sent["path"].endswith("/leave")
            continue
        if is_before(club.release, "0.3.0") and was_renamed(tables, sent, first):
            refused(again, 422, "idempotency_key_reused")
            continue
        if is_before(club.release, "0.3.0") and "reach" in sent["json"]:
            # An intended break: the body is refused before its receipt is looked for.
            assert "reach" in refused(again, 422)["detail"]
            continue
        assert again.status_code == request["status"], (sent["path"], again.text)
        second = again.json() if again.content else {}
        same = ("version", "table_id", "seat_id", "payout_id", "id", "secret")
        check_same({name: first.get(name) for name in same}, second)
        assert [e["id"] for e in second.get("events", ())] == [
            e["id"] for e in first.get("events", ())
        ]

    # A retry that gives a token is a write, so most tables are now in today's format.
    check_whole(club, taken_over)
    assert len(operate(stack, "tables", "--json").splitlines()) == len(tables)
    operate(stack, "check")


@pytest.mark.slow
def test_every_export_that_was_whole_imports_with_all_its_secrets(club, http):
    for table in club.tables.values():
        for seat_id, told in table["seats"].items():
            if told["export"].get("is_partial"):
                continue
            imports = f"/v1/{table['game']}/imports?as_exporter=true"
            copy = Seat(http, table["game"], ok(http.post(imports, json=told["export"]), 201))
            if copy.id == seat_id:
                _, events = expected(club, table, seat_id)
                check_same(events, copy.events()[: len(events)])
            write_as(copy)
            assert not re.search("Withdrawn (sp|wh)|Mistaken|Replaced ", copy.get("/export").text)
            assert copy.request("DELETE").ok


@pytest.mark.slow
def test_its_backup_restores_and_plays_on(club, stack, connect, tmp_path):
    (file := tmp_path / "tables.backup").write_bytes(club.backup())
    operate(stack, "restore", file)
    operate(stack, "check")
    http = connect(stack.api(THEURGY_API_KEY="k" * 32))

    check_whole(club, http, is_restored=True)
    check_create_keys(club, http)
    stack.worker(**clock_at(max(club.told["at"], time.time()) + 3600, tmp_path))
    check_plays_on(club, http)
    operate(stack, "check")


@pytest.mark.slow
def test_its_data_folder_is_taken_over_with_all_that_it_owed(club, tmp_path):
    with tarfile.open(club.folder / "data.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    settings = {"THEURGY_WEBHOOK_NETWORKS": "127.0.0.1", "THEURGY_API_KEY": "k" * 32}
    settings |= {"PATH": path_of("redis-8.8"), **clock_at(club.told["at"] + 3600, tmp_path)}

    with (
        Receiver(port=WEBHOOK_PORT) as receiver,
        Serve(tmp_path, tmp_path / "data", THEURGY_RATE_LIMIT=0, **settings) as serve,
        closing(Http(serve.url)) as http,
    ):
        check_create_keys(club, http)
        for name, table in club.tables.items():
            for seat in club.seats(http, name).values():
                _, events = expected(club, table, seat.id)
                check_same(events, seat.events()[: len(events)])

        def posted_to(name):
            return [post.body for post in receiver.posts if f"/hook/{name}" in post.path]

        for name in ("standard", "discord", "text"):
            eventually(lambda name=name: b"Not yet sent" in b"".join(posted_to(name)))
        check_plays_on(club, http)
        table_id = club.tables["two-gms"]["seated"]["table_id"]
        first = next(p for p in map(json.loads, posted_to("standard")) if p["table_id"] == table_id)
        assert first["data"]["prose"] == "Not yet sent to the webhooks"
        assert posted_to("gone") == []
        assert '"level":"warning"' not in serve.output()
