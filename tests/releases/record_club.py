"""Records a release's data folder, backup and exports, with every feature in use.

    .venv/bin/python -m tests.releases.record_club NAME CHECKOUT

CHECKOUT is that release's source. The result is in NAME-club, and `club.py` reads it.
"""

import json
import lzma
import subprocess
import sys
import tarfile
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

import redis

from tests.releases.club import WEBHOOK_PORT, told_to
from tests.releases.club_tables import play
from tests.releases.freeze import HERE, dump
from tests.releases.record_data_folder import anonymous, kill_all
from tests.support.http import UncheckedHttp, ok
from tests.support.processes import THEURGY, clean_environment, eventually
from tests.support.receivers import Receiver, answer
from tests.support.serving import Serve
from tests.support.stories import with_a_moment
from theurgy.server.local_redis import URL_FILE


class _RecordingHttp(UncheckedHttp):
    """Gives every POST an idempotency key, and keeps the accepted ones with their answers."""

    def __init__(self, url, create_key):
        super().__init__(url)
        self.create_key, self.requests = create_key, []

    def request(self, method, path, **options):
        if method != "POST":
            return super().request(method, path, **options)
        headers = {"Idempotency-Key": str(uuid.uuid4()), **options.get("headers", {})}
        if path.partition("?")[0].endswith(("/tables", "/imports")):
            headers["Authorization"] = f"Bearer {self.create_key}"
        sent = {"path": path, "headers": headers, "json": options["json"]}
        response = super().request(method, **sent)
        if response.ok:
            body = response.json() if response.content else None
            self.requests.append({"sent": sent, "status": response.status_code, "answer": body})
        return response

    def tokens_at(self, host):
        """Every token that was given out for this table, revoked ones included."""
        for each in self.requests:
            body = each["answer"] or {}
            if host.table_id == body.get("table_id") and "token" in body:
                yield body["token"]
                yield from (other["token"] for other in body.get("seat_tokens", ()))
            elif host.path in each["sent"]["path"] and "token" in body and "table_id" not in body:
                yield body["token"]


def _table(http, host):
    seats, tokens = {}, {}
    for token in http.tokens_at(host):
        seat = host.with_token(token, token.partition(".")[0])
        tokens[token] = seat.get("/tokens").ok
        if tokens[token] and seat.id not in seats:
            seats[seat.id] = {"token": token, **told_to(seat)}
    return {"game": host.game, "seated": host.seated, "tokens": tokens, "seats": seats}


def _has_sent_everything(host):
    cursor = host.events()[-1]["id"]
    webhooks = ok(host.get("/webhooks"))["webhooks"]
    return all(each["cursor"] == cursor for each in webhooks if each["url"].endswith("/standard"))


def _restored(http, operate, backup):
    """A table with fair dice, which was taken back to a backup and has rolled since."""
    host = http.create()
    # A backup leaves out the idempotency key of a create, so that request cannot be retried.
    http.requests[-1]["is_forgotten"] = True
    host.act("roll-dice", count=1, sides=6)
    operate("backup", backup)
    operate("delete", host.table_id, "--yes")
    operate("restore", backup, "--table", host.table_id)
    host.act("roll-dice", count=1, sides=6)
    return host


def _play(serve, http, receiver, restored):
    hosts = {**play(http, receiver.url), "restored": restored}
    for name in ("two-gms", "no-gm"):
        eventually(lambda name=name: _has_sent_everything(hosts[name]))
    time.sleep(2)
    (worker,) = (child for child in serve.family() if "worker" in child.cmdline())
    worker.suspend()
    hosts["two-gms"].act("say", text="Not yet sent to the webhooks")
    hosts["owing"] = with_a_moment(http)
    payout_id = hosts["owing"].act("end-story")["payout_id"]
    return {
        "tables": {name: _table(http, host) for name, host in hosts.items()},
        "payout_id": payout_id,
        "requests": http.requests,
    }


def _receive(request):
    answer(410 if request.path.endswith("/gone") else 204)(request)


def record(release, checkout):
    source = {"PYTHONPATH": Path(checkout).resolve() / "service"}
    settings = {"THEURGY_RATE_LIMIT": 100_000, "THEURGY_WEBHOOK_NETWORKS": "127.0.0.1", **source}
    result = HERE / f"{release}-club"
    with tempfile.TemporaryDirectory() as name, Receiver(then=_receive, port=WEBHOOK_PORT) as hooks:
        data_dir = Path(name) / "data"

        def operate(*words):
            command = [*THEURGY, *words, "--data-dir", data_dir]
            return subprocess.check_output(command, env=clean_environment(**source))

        serve = Serve(Path(name), data_dir, THEURGY_API_KEY=uuid.uuid4(), **settings).start()
        try:
            keys = {k: operate("keys", "add", k).decode().split()[-1] for k in ("live", "revoked")}
            operate("keys", "revoke", "revoked")
            with closing(_RecordingHttp(serve.url, keys["live"])) as http:
                restored = _restored(http, operate, Path(name) / "earlier.backup")
                told = {
                    **_play(serve, http, hooks, restored),
                    "create_keys": keys,
                    "at": time.time(),
                }
            backup = operate("backup", "-")
            with redis.Redis.from_url((data_dir / URL_FILE).read_text(), protocol=2) as client:
                told["keys"] = dump(client, expiring=True)
        finally:
            kill_all(serve)
        result.mkdir(exist_ok=True)
        with tarfile.open(result / "data.tar.xz", "x:xz") as archive:
            archive.add(data_dir, "data", filter=anonymous)
    (result / "backup.xz").write_bytes(lzma.compress(backup))
    (result / "told.json.xz").write_bytes(lzma.compress(json.dumps(told).encode()))


if __name__ == "__main__":
    record(*sys.argv[1:])
