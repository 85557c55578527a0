"""Listing, backing up, restoring and checking tables."""

import io
import json
import os
import re
import subprocess
import sys
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.http import DIVINE_RIGHT, ok
from tests.support.operator import operate, traces
from tests.support.processes import (
    ROOT,
    THEURGY,
    Api,
    clean_environment,
    eventually,
)
from tests.support.receivers import Hook, Receiver
from tests.support.stories import ROLL, SEEDED, earned, in_session, of_type, with_a_moment
from theurgy.store import formats
from theurgy.store.backup.backup_file import BadBackup, read_backup
from theurgy.store.backup.raw_tables import RawTables
from theurgy.store.keys import TableKeys
from theurgy_client.verifier import verify

pytestmark = pytest.mark.slow


@contextmanager
def until_stopped(process):
    try:
        yield process
    finally:
        process.stop()


def renamed(host, times):
    ok(host.post("/batch", json={"actions": [{"rename-seat": {"name": "Mara"}}] * times}))
    return host


def test_tables_are_listed_and_a_name_stays_text(site):
    host = site.http.create(DIVINE_RIGHT, name="Één\x1b[2J\nnacht")
    host.join("Jun")
    damaged = site.http.create()
    site.client.hset(TableKeys(damaged.table_id).head, "snapshot", "?")

    rows = {row.split()[0]: row for row in operate(site, "tables").splitlines()}
    listed = [json.loads(line) for line in operate(site, "tables", "--json").splitlines()]

    assert rows.keys() == {"TABLE", host.table_id, damaged.table_id}
    assert re.search(r" divine-right +2 +2  \S+Z +\d+K +\d+K  Één�\[2J�nacht$", rows[host.table_id])
    assert "unreadable" in rows[damaged.table_id]
    assert {each.get("name") for each in listed} == {"Één\x1b[2J\nnacht", None}


def test_restored_tables_go_on_where_they_were(site, file):
    gods = renamed(with_a_moment(site.http), 60)
    voters = site.http.create(DIVINE_RIGHT, faces=[])
    jun, _ = voters.join("Jun"), voters.join("Pia")
    seeded = in_session(site.http.create(dice=SEEDED))
    with Receiver() as receiver:
        hook = Hook(gods, receiver.url)
        ended = gods.act("end-story", key="once")
        jun.act("open-vote", id="v", question="Go on?", deadline_seconds=3600)
        jun.act("cast-ballot", vote_id="v", option="yes")
        voters.act("advance-clock", seconds=3597)
        before = [(seat.view(), seat.events()) for seat in (gods, jun, seeded)]

        assert operate(site, "backup", file) == "Backed up 3 tables.\n"
        rolled = seeded.act("roll", **ROLL)["events"][0]["roll"]
        site.client.flushall()
        assert operate(site, "restore", file) == "Restored 3 tables.\n"

        assert [(seat.view(), seat.events()) for seat in (gods, jun, seeded)] == before
        assert gods.act("end-story", key="once") == ended
        assert seeded.act("roll", **ROLL)["events"][0]["roll"] == rolled
        seeded.join("Ada")
        with until_stopped(site.worker()):
            gods.paid(ended["payout_id"])
            eventually(lambda: voters.view()["votes"] == [])
            events = hook.caught_up()

        assert earned(gods) == 4
        assert [post.event_id for post in receiver.posts] == [event["id"] for event in events]
    assert file.stat().st_mode & 0o777 == 0o600
    assert gods.token.encode() not in file.read_bytes()
    assert site.client.ttl(TableKeys(gods.table_id).log) == -1

    operate(site, "backup", file)
    site.client.flushall()
    operate(site, "restore", file)
    assert hook.listed()["cursor"] == events[-1]["id"]
    assert operate(site, "check") == "Checked 3 tables: none failed.\n"


@pytest.mark.parametrize("mode", ["fair", "entered"])
def test_a_restored_table_never_rolls_with_a_seed_that_was_revealed_since(site, file, mode):
    host = renamed(site.http.create(dice={"mode": mode}), 60)
    before, old = host.events(), {each["seed"]["commitment"] for each in seeds_committed(host)}
    operate(site, "backup", file)
    site.client.flushall()

    operate(site, "restore", file)

    assert host.events()[: len(before)] == before
    new = seeds_committed(host)[2:]
    assert [each["seed"]["stream"] for each in new] == ["open", "secret"]
    assert old.isdisjoint(each["seed"]["commitment"] for each in new)
    assert of_type(host.events(), "seed_revealed") == []
    host.act("roll-dice", count=10, sides=20, faces=[1] * 10 if mode == "entered" else None)
    host.act("reveal-seed")
    assert verify(ok(host.get("/export"))).faults == []
    assert operate(site, "check") == "Checked 1 table: none failed.\n"


def seeds_committed(host):
    return of_type(host.events(), "seed_committed")


def test_a_table_whose_log_is_rewritten_during_a_backup_is_copied_again(site, file, monkeypatch):
    host = site.http.create(dice=SEEDED)
    (said,) = host.act("say", text="A slip")["events"]
    read_head, withdrawals = RawTables.head, [said["speech_id"]]

    def head_and_then_withdraw(raw_tables, table_id):
        head = read_head(raw_tables, table_id)
        if withdrawals:
            host.act("withdraw-speech", speech_id=withdrawals.pop())
        return head

    with monkeypatch.context() as patch:
        patch.setattr(RawTables, "head", head_and_then_withdraw)
        assert operate(site, "backup", file) == "Backed up 1 table.\n"
    before = host.events()
    site.client.flushall()

    assert operate(site, "restore", file) == "Restored 1 table.\n"
    assert host.events() == before
    assert operate(site, "check") == "Checked 1 table: none failed.\n"


def test_a_backup_taken_during_play_has_each_table_as_it_was_at_one_moment(site, file, monkeypatch):
    played, deleted = renamed(site.http.create(dice=SEEDED), 40), site.http.create()
    before, read_head = played.events(), RawTables.head

    def head_and_then_play(raw_tables, table_id):
        head = read_head(raw_tables, table_id)
        if table_id == played.table_id:
            renamed(played, 30).act("rename-seat", name="Late", key="late")
        else:
            assert deleted.request("DELETE").status_code == 204
        return head

    with monkeypatch.context() as patch:
        patch.setattr(RawTables, "head", head_and_then_play)
        assert operate(site, "backup", file) == "Backed up 1 table.\n"
    site.client.flushall()

    assert operate(site, "restore", file) == "Restored 1 table.\n"
    assert played.events() == before
    assert played.act("rename-seat", name="Late", key="late")["version"] == 42
    assert traces(site, deleted.table_id) == []
    operate(site, "check")


def test_a_restore_leaves_existing_tables_as_they_are(site, file):
    moved_on, newer, lost = (site.http.create() for _ in range(3))
    operate(site, "backup", file)
    moved_on.join("Jun")
    site.client.hset(TableKeys(newer.table_id).head, "format", formats.FORMAT + 1)
    lost.request("DELETE")
    kept = [key for each in (moved_on, newer) for key in site.client.keys(f"*{each.table_id}*")]
    kept = [key for key in kept if not key.endswith(b":rates")]
    before = list(map(site.client.dump, kept))

    said = operate(site, "restore", file)

    assert said == "Restored 1 table. Left 2 existing tables untouched.\n"
    assert list(map(site.client.dump, kept)) == before
    assert lost.view()["version"] == 2


def test_a_failed_backup_leaves_the_last_one(site, file):
    host = site.http.create()
    operate(site, "backup", file)
    last = file.read_bytes()
    site.client.hset(TableKeys(host.table_id).head, "format", formats.FORMAT + 1)

    assert f"newer Theurgy wrote table {host.table_id}" in operate(site, "backup", file, status=1)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (last, [file])
    assert "no such file" in operate(site, "backup", file.parent / "no/where", status=1)
    assert "is not a file" in operate(site, "backup", file.parent, status=1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1], "is cut short"),
        (lambda data: data[:-60] + bytes([data[-60] ^ 1]) + data[-59:], "is damaged"),
        (lambda data: data + data, "something follows its end"),
        (lambda data: data.replace(b"backup 2", b"backup 3", 1), "is in format 3"),
        (lambda _: b'{"format": "theurgy-export"}', "is not a backup"),
        (lambda _: b"", "is empty"),
    ],
)
def test_a_bad_backup_restores_nothing_and_says_why(site, file, spoil, cause):
    site.http.create(), site.http.create()
    operate(site, "backup", file)
    site.client.flushall()
    file.write_bytes(spoil(file.read_bytes()))

    said = operate(site, "restore", file, status=1)

    assert cause in said
    assert said.endswith("Nothing was restored.")
    assert site.client.keys() == []


def test_a_table_from_a_newer_release_is_not_restored(site, file, monkeypatch):
    site.http.create()
    operate(site, "backup", file)
    site.client.flushall()
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT - 1)

    assert "in a newer format" in operate(site, "restore", file, status=1)
    assert site.client.keys() == []


def test_a_change_to_any_byte_or_a_cut_at_any_byte_is_noticed(site, file):
    site.http.create().act("rename-seat", name="Ma", key="k")
    operate(site, "backup", file)
    data = file.read_bytes()
    assert len(list(read_backup(io.BytesIO(data)))) == 5

    for at in range(len(data)):
        for spoilt in (data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]):
            with pytest.raises(BadBackup):
                list(read_backup(io.BytesIO(spoilt)))


def test_memory_does_not_grow_with_a_log(site, file):
    keys = TableKeys(site.http.create(dice=SEEDED).table_id)
    operate(site, "backup", file)
    site.client.rpush(keys.log, *(os.urandom(500) for _ in range(20_000)))
    site.client.hset(keys.head, "snapshot_version", 20_001)

    tracemalloc.start()
    try:
        operate(site, "backup", file)
        site.client.flushall()
        operate(site, "restore", file)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert site.client.llen(keys.log) == 20_001
    assert peak < file.stat().st_size / 5


def with_more_hubris(redis, keys):
    snapshot = formats.unpack(redis.hget(keys.head, "snapshot"))
    redis.hset(keys.head, "snapshot", formats.pack(snapshot.replace(b'hubris":2', b'hubris":3')))


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (with_more_hubris, "differs from its log, in game.heroes"),
        (lambda r, keys: r.hset(keys.head, "snapshot", "?"), "cannot be read"),
        (lambda r, keys: r.lset(keys.log, 6, "?"), "Entry 7 of its log cannot be replayed"),
        (lambda r, keys: r.rpush(keys.log, r.lindex(keys.log, -1)), "is for version 64"),
        (lambda r, keys: r.ltrim(keys.log, 0, 9), "its log ends at 10"),
        (lambda r, keys: r.delete(keys.head), "its keys are missing"),
    ],
)
def test_check_finds_a_damaged_table(site, damage, fault):
    host, other = renamed(in_session(site.http.create()), 60), site.http.create()
    assert operate(site, "check") == "Checked 2 tables: none failed.\n"
    damage(site.client, TableKeys(host.table_id))

    found, total = operate(site, "check", status=1).splitlines()

    assert found.startswith(f"{host.table_id}: ")
    assert fault in found
    assert other.table_id not in found
    assert total == "Checked 2 tables: 1 failed."


def test_check_passes_a_table_that_was_undone_and_imported(site):
    host = renamed(in_session(site.http.create()), 45)
    for _ in range(4):
        host.act("roll", **ROLL, secret=True)
    host.act("undo")
    ok(site.http.post(f"/v1/{host.game}/imports", data=host.get("/export").content), 201)
    assert operate(site, "check") == "Checked 2 tables: none failed.\n"


def test_a_damaged_table_does_not_keep_the_others_from_being_restored(site, file):
    damaged, sound = site.http.create(), site.http.create()
    site.client.hset(TableKeys(damaged.table_id).head, "vault", "?")
    operate(site, "backup", file)
    site.client.flushall()

    assert f"{damaged.table_id}: It was damaged" in operate(site, "restore", file)
    assert sound.view()["version"] == 2


def test_redis_url_and_a_data_folder_together_are_refused(site, tmp_path):
    assert "leave one" in operate(site, "tables", "--data-dir", tmp_path, status=1)


def test_the_manuals_commands_on_a_folder_that_is_served_and_one_that_is_not(tmp_path, connect):
    environment = clean_environment(
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        THEURGY_API_PROCESSES=1,
    )

    def shell(script):
        command = ["bash", "-e", "-o", "pipefail", "-c", script]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    mistyped = shell("theurgy backup --data-dir dta lost.backup")
    assert (mistyped.returncode, os.listdir(tmp_path)) == (1, [])
    assert mistyped.stderr == "dta is not a data folder: give --data-dir or REDIS_URL.\n"

    script = re.search(r"```sh\n(.*?)```", (ROOT / "docs/operating/backups.md").read_text(), re.S)[
        1
    ]
    server = Api(tmp_path, environment)
    server.command = [*THEURGY, "serve", "--port", server.port, "--data-dir", tmp_path / ".data"]
    with until_stopped(server.start()):
        host = connect(server).create()
        done = shell(script)
    assert (done.returncode, done.stderr) == (0, "")
    assert host.table_id in done.stdout

    piped = shell("theurgy backup --data-dir new - | theurgy restore --data-dir 'a copy' -")
    assert (piped.stdout, piped.stderr) == ("Restored 1 table.\n", "Backed up 1 table.\n")
