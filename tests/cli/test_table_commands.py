"""Showing, exporting, deleting and restoring one table, and letting its host back in."""

import json
import os

import pytest

from tests.support.http import ok, refused
from tests.support.operator import operate, traces
from tests.support.stories import ROLL, in_session, with_a_moment
from theurgy.store import formats
from theurgy.store.keys import TableKeys
from theurgy_client.verifier import verify

pytestmark = pytest.mark.slow


def test_the_list_has_each_tables_sizes(site):
    small, large = site.http.create(), site.http.create()
    for _ in range(10):
        large.act("say", text=os.urandom(4000).hex())

    listed = map(json.loads, operate(site, "tables", "--json").splitlines())
    sizes = {each["table_id"]: each for each in listed}

    assert (
        sizes[small.table_id]["memory_bytes"]
        < 10_000
        < 40_000
        < sizes[large.table_id]["memory_bytes"]
    )
    exported = len(large.get("/export").content)
    assert sizes[large.table_id]["export_bytes"] == pytest.approx(exported, rel=0.01)


def test_show_has_the_seats_and_what_is_pending_and_no_secret(site):
    host = with_a_moment(site.http)
    host.join("Jun\x1b[2J")
    payout_id = host.act("end-story")["payout_id"]

    said = operate(site, "show", f" {host.table_id.upper()}")
    shown = operate(site, "show", host.table_id, "--json")

    for words in ("Friday", "gm, host: Mara\n", "player: Jun�[2J\n", payout_id, "scripted"):
        assert words in said
    assert [seat["name"] for seat in json.loads(shown)["roster"]] == ["Mara", "Jun\x1b[2J"]
    assert host.seated["join_code"] not in said + shown


def test_an_export_is_whole_and_can_be_imported(site, file):
    host = in_session(site.http.create())
    host.act("roll", **ROLL, secret=True)

    operate(site, "export", host.table_id, file)

    export = json.loads(file.read_bytes())
    assert (export["events"], verify(export).faults) == (host.events(), [])
    assert file.stat().st_mode & 0o777 == 0o600
    ok(site.http.post(f"/v1/{host.game}/imports", data=file.read_bytes()), 201)


def test_the_present_host_gets_a_new_token_and_loses_the_others(site):
    mara = site.http.create()
    jun = mara.join("Jun")
    mara.act("hand-over", role="host", seat_id=jun.id)
    tablet = jun.with_token(jun.act("add-token")["token"])

    with jun.stream(params={"after": "4"}) as stream:
        token = operate(site, "host-token", mara.table_id).splitlines()[-1]
        assert list(stream) == []

    for lost in (jun, tablet):
        refused(lost.get(), 401)
    assert mara.view()["version"] == 4
    jun.with_token(token).act("remove-seat", seat_id=mara.id)


@pytest.mark.parametrize(
    "damage",
    [lambda *_: None, lambda r, head: r.hset(head, "vault", "?"), lambda r, head: r.delete(head)],
)
def test_delete_leaves_nothing_of_a_table_even_a_damaged_one(site, damage):
    host, other = with_a_moment(site.http), site.http.create()
    host.act("end-story", key="once")
    damage(site.client, TableKeys(host.table_id).head)

    assert "--yes" in operate(site, "delete", host.table_id, status=2)
    assert traces(site, host.table_id)
    operate(site, "delete", host.table_id, "--yes")

    assert traces(site, host.table_id) == []
    refused(host.get(), 404)
    other.view()


@pytest.mark.parametrize("words", [["show"], ["export"], ["host-token"], ["delete", "--yes"]])
def test_a_table_that_a_command_cannot_work_on_is_said_to_be_so(site, words):
    newer, damaged = site.http.create().table_id, site.http.create().table_id
    site.client.hset(TableKeys(newer).head, "format", formats.FORMAT + 1)
    site.client.hset(TableKeys(damaged).head, "snapshot", "?")

    assert "24 hexadecimal digits" in operate(site, *words, "Friday", status=2)
    assert "no such table" in operate(site, *words, "0" * 24, status=1)
    assert "newer Theurgy" in operate(site, *words, newer, status=1)
    if "delete" not in words:
        assert "is damaged" in operate(site, *words, damaged, status=1)


def test_one_table_is_taken_back_to_a_backup(site, file):
    wanted, *others = (site.http.create() for _ in range(3))
    operate(site, "backup", file)
    wanted.join("Jun")
    restore = ("restore", file, "--table", wanted.table_id)

    assert "delete it first" in operate(site, *restore, status=1)
    for each in (wanted, *others):
        operate(site, "delete", each.table_id, "--yes")
    assert "has no table 0000" in operate(site, *restore, "--table", "0" * 24, status=1)
    assert operate(site, *restore) == "Restored 1 table.\n"

    assert [seat["name"] for seat in wanted.view()["seats"]] == ["Mara"]
    assert [traces(site, each.table_id) for each in others] == [[], []]


def test_a_new_host_token_drops_the_seat_webhooks_that_the_host_added(site):
    mara = site.http.create()
    jun, body = mara.join("Jun"), {"url": "https://receiver.invalid/hook", "only": "my_move"}
    for seat in (mara, jun):
        ok(mara.post("/webhooks", json=body, headers={"Theurgy-Seat": seat.id}), 201)
    own = ok(jun.post("/webhooks", json=body), 201)

    mara = mara.with_token(operate(site, "host-token", mara.table_id).splitlines()[-1])

    assert ok(mara.get("/webhooks"))["webhooks"] == []
    assert [each["id"] for each in ok(jun.get("/webhooks"))["webhooks"]] == [own["id"]]
