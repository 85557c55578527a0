"""The last release with an older format shares this one's Redis, as in an upgrade or a rollback."""

import io
import re
import subprocess
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.releases.club import club_of
from tests.releases.freeze import HERE, RELEASES, load
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, UncheckedHttp, ok, refused
from tests.support.operator import operate
from tests.support.processes import ROOT, THEURGY, eventually
from tests.support.receivers import Hook, Receiver
from tests.support.stories import ROLL, earned, in_play, in_session, of_type, with_a_moment
from theurgy.migrations import FORMAT

pytestmark = pytest.mark.slow

COMMITS = {"0.1.0": "777d496", "0.2.0": "696bca9"}
LAST = [
    release
    for release in RELEASES
    if (HERE / release / "shapes.json.gz").exists()
    and load(release, "shapes")["store"]["format"] < FORMAT
][-1]


@pytest.fixture(scope="module")
def old_source(tmp_path_factory):
    return source_of(COMMITS[LAST], tmp_path_factory.mktemp("release"))


def source_of(commit, folder):
    """Settings that run a release, on this environment's libraries."""
    archive = subprocess.check_output(["git", "archive", commit, "service"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        opened.extractall(folder, filter="data")
    return {"PYTHONPATH": folder / "service"}


@pytest.fixture
def apis(stack, connect, old_source):
    stack.settings["THEURGY_WEBHOOK_NETWORKS"] = "127.0.0.1"
    old, new = stack.api(wait=False, **old_source), stack.api()
    with closing(UncheckedHttp(old.wait_until_ready().url)) as http:
        yield http, connect(new)


def test_an_export_imports_though_a_migration_doubles_its_size(stack, connect, tmp_path):
    """0.1.0 gave events no `prose`, so its full log has twice as much text when exported now."""
    limit = {"THEURGY_MAX_IMPORT_BYTES": 300_000}
    old = stack.api(**limit, **source_of(COMMITS["0.1.0"], tmp_path))
    with closing(UncheckedHttp(old.url)) as old_http:
        host = in_session(old_http.create())
        while (answer := host.attempt("roll", **ROLL, text="x" * 8000)).ok:
            pass
        refused(answer, 413, "table_full")
    host = host.via(http := connect(stack.api(**limit)))
    host.act("end-session")

    export = host.get("/export").content

    assert len(export) > 1.8 * 300_000
    ok(http.post(f"/v1/{host.game}/imports", data=export), 201)


def stored(stack, table_id):
    """A table's head, log and receipts, and where its webhooks have got to."""
    with stack.redis.client() as redis:
        hashes = (f"*{table_id}:{name}" for name in ("head", "receipts:*", "deliveries"))
        found = {key: redis.hgetall(key) for pattern in hashes for key in redis.keys(pattern)}
        return found | {key: redis.lrange(key, 0, -1) for key in redis.keys(f"*{table_id}:log")}


def requests_to(game):
    """Every operation on a table in the old spec. A body has only what is checked first."""
    bodies = {
        "/seats": {"join_code": "ABCDEFGH", "name": "Kit"},
        "/webhooks": {"url": "http://127.0.0.1:9/"},
        "/batch": {"actions": [{"say": {"text": "Hello"}}]},
    }
    for path, item in load(LAST, "openapi")["paths"].items():
        _, is_of_table, below = path.partition(f"/v1/{game}/tables/{{table_id}}")
        for method, operation in item.items() if is_of_table else ():
            content = operation.get("requestBody", {}).get("content", {})
            body = bodies.get(below) or content.get("application/json", {}).get("example")
            yield method.upper(), below.format_map(_AnyId()), body


class _AnyId(dict):
    def __missing__(self, name):
        return "x"


def test_a_table_that_this_release_only_reads_goes_on_in_the_last(stack, apis):
    old, new = apis
    club = club_of(LAST)
    with stack.redis.client() as redis:
        club.put_into(redis)
    host = club.seats(old, "two-gms")["Mara"]
    before = stored(stack, host.table_id)

    reader = host.via(new)
    for path in ("", "?at=30", "/events", "/export", "/transcript", "/tokens", "/webhooks"):
        assert reader.get(path).ok
    ok(
        new.post(
            "/v1/summaries", json={"seats": [{"table_id": host.table_id, "token": host.token}]}
        )
    )
    refused(reader.attempt("roll", hero_id="nobody"), 422)
    operate(stack, "check")
    operate(stack, "backup", stack.folder / "backup")

    assert stored(stack, host.table_id) == before
    with reader.live() as stream:
        stream.until(1)
        for number in range(60):  # Past a snapshot.
            version = host.act("say", text=f"Line {number}")["version"]
        assert stream.until(version) == reader.brief()
    said = host.act("say", text="Withdrawn in the last release")["events"][0]
    assert reader.events(str(version))[0]["prose"] == "Withdrawn in the last release"
    host.act("withdraw-speech", speech_id=said["speech_id"])
    assert "Withdrawn in" not in reader.get("/export").text
    assert reader.act("say", text="Upgraded")["version"] == version + 3
    operate(stack, "check")


WRITES = {
    "an action": lambda host: host.act("say", text="Upgraded"),
    "a mention": lambda host: host.post("/mention", json={"discord_user_id": "1" * 18}),
    "a webhook": lambda host: host.post("/webhooks", json={"url": "http://127.0.0.1:9/"}),
}


def test_after_one_write_the_last_release_refuses_every_request_and_changes_nothing(
    stack, apis, old_source
):
    old, new = apis
    hosts = [in_session(new.create()).via(old)]
    for game in (ENEMY_GODS, DIVINE_RIGHT):
        for write in WRITES.values():
            # The old process has this table in its cache, and this seat's summary in Redis.
            hosts.append(host := old.create(game))
            seats = {"seats": [{"table_id": host.table_id, "token": host.token}]}
            assert "error" not in ok(old.post("/v1/summaries", json=seats))["summaries"][0]
            assert write(host.via(new))

    for host in hosts:
        before = stored(stack, host.table_id)
        answers = {
            (method, path): host.request(method, path, json=body)
            for method, path, body in requests_to(host.game)
        }
        wrong = {
            asked: answer.text
            for asked, answer in answers.items()
            if (answer.status_code, answer.json().get("code")) != (503, "newer_format")
        }
        assert len(answers) > 70
        assert wrong == {}
        seat = {"table_id": host.table_id, "token": host.token}
        (summary,) = ok(old.post("/v1/summaries", json={"seats": [seat]}))["summaries"]
        assert summary["error"]["code"] == "newer_format"
        copy = {"name": "Copy", "host_name": "Mara", "cast_from": seat}
        refused(old.post(f"/v1/{host.game}/tables", json=copy), 503, "newer_format")
        export = ok(host.via(new).get("/export"))
        refused(old.post(f"/v1/{host.game}/imports", json=export), 422, "newer_format")
        assert stored(stack, host.table_id) == before

    operate(stack, "backup", backup := stack.folder / "backup")
    table_id = host.table_id
    for words in (
        ["delete", table_id, "--yes"],
        ["host-token", table_id],
        ["backup", stack.folder / "old backup"],
        ["restore", backup],
    ):
        environment = stack.environment(**old_source)
        done = subprocess.run([*THEURGY, *words], env=environment, capture_output=True, text=True)
        assert done.returncode == 1
        assert re.search("newer Theurgy|is in format", done.stderr), done.stderr
        assert stored(stack, table_id) == before


def test_its_worker_leaves_an_upgraded_tables_jobs_for_this_release(stack, apis, old_source):
    old, new = apis
    with Receiver() as receiver:
        story = with_a_moment(old)
        hook = Hook(story, receiver.url)
        story = story.via(new)
        payout_id = story.act("end-story")["payout_id"]
        gm, jun, _ = in_play(old)
        jun.act("open-vote", id="v", question="Go on?", deadline_seconds=2)
        jun.via(new).act("cast-ballot", vote_id="v", option="yes")
        gm, idle, own = gm.via(new), old.create(), with_a_moment(old)
        # So that retention finds them all too old, but for the one that is played.
        with stack.redis.client() as redis:
            for key in redis.keys("*}:tables"):
                redis.zadd(key, {seat.table_id: 1 for seat in (story, gm, idle)}, xx=True)
        before = [stored(stack, seat.table_id) for seat in (story, gm)]

        worker = stack.worker(THEURGY_RETENTION_DAYS=1, **old_source)
        eventually(lambda: idle.get().status_code in (401, 404))
        own.paid(own.act("end-story")["payout_id"])
        time.sleep(4)  # The deadline passes, and the relay queues each job again.
        assert worker.stop() == 0

        for seat, was in zip((story, gm), before, strict=True):
            # The old worker takes a webhook's lease before it reads the table, which then runs out.
            now = stored(stack, seat.table_id)
            assert {key: now[key] for key in now if not key.endswith(b":deliveries")} == was
        assert receiver.posts == []
        stack.worker()
        story.paid(payout_id)
        assert (earned(story), len(of_type(story.events(), "moment_paid"))) == (4, 1)
        eventually(lambda: gm.brief()["votes"] == [])
        hook.host = story
        sent = [event["id"] for event in hook.caught_up()]
        assert [post.event_id for post in receiver.posts] == sent


def test_both_releases_play_at_once_and_no_acknowledged_move_is_lost(stack, apis):
    old, new = apis
    for _ in range(10):
        host = in_session(old.create())

        def roll(http, host=host):
            return host.via(http).attempt("roll", **ROLL)

        with ThreadPoolExecutor(4) as threads:
            answers = list(threads.map(roll, [old] * 6 + [new, old] * 6))

        assert {each.json().get("code") for each in answers} <= {None, "newer_format"}
        accepted = sorted((each.json()["events"][0] for each in answers if each.ok), key=_version)
        logged = of_type(host.via(new).events(), "hero_rolled")
        assert [each["roll"] for each in logged] == [each["roll"] for each in accepted]
        assert len(logged) > 6
    operate(stack, "check")


def _version(event):
    return event["version"]
