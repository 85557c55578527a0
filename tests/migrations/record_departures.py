"""Records two tables whose first host has gone, with release 0.2.0's own server.

.venv/bin/python -m tests.migrations.record_departures CHECKOUT > played/departures-0.2.0.json
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.freeze import dump
from tests.support.http import UncheckedHttp, ok
from tests.support.processes import Stack


def _table(http, how):
    mara = http.create()
    jun, kit, lee = map(mara.join, ("Jun", "Kit", "Lee"))
    ok(mara.post("/webhooks", json={"url": "http://127.0.0.1:9/mara"}), 201)
    ok(jun.post("/webhooks", json={"url": "http://127.0.0.1:9/jun", "only": "my_move"}), 201)
    added = mara.act("add-token", headers={"Theurgy-Seat": kit.id})["token"]
    tokens = {
        "host": jun.token,
        "second device": jun.act("add-token", name="Tablet")["token"],
        "own": kit.token,
        "added by Mara": added,
        "made with that": kit.with_token(added).act("add-token")["token"],
        "handed back by Mara": mara.act("new-token", seat_id=lee.id)["token"],
    }
    mara.act("hand-over", role="host", seat_id=jun.id)
    jun.act("remove-seat", seat_id=mara.id) if how == "removed" else mara.act("leave")
    return {"seated": jun.seated, "tokens": tokens}


def record(checkout):
    source = Path(checkout).resolve() / "service"
    with tempfile.TemporaryDirectory() as folder, closing(Stack(Path(folder))) as stack:
        api = stack.api(PYTHONPATH=source, THEURGY_WEBHOOK_NETWORKS="127.0.0.1")
        with closing(UncheckedHttp(api.url)) as http, stack.redis.client() as redis:
            tables = {how: _table(http, how) for how in ("removed", "left")}
            return {"tables": tables, "keys": dump(redis)}


if __name__ == "__main__":
    print(json.dumps(record(sys.argv[1])))
