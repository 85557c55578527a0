"""Reads what `record_club` recorded. The README in each recording says what it holds."""

import functools
import json
import lzma
import time

from tests.releases.freeze import HERE, RELEASES, restore
from tests.support.http import Seat, ok

CLUBS = [release for release in RELEASES if (HERE / f"{release}-club").exists()]
WEBHOOK_PORT = 11_820
"""In the recorded webhooks' URLs. It is below the ports that `free_port` gives."""


def told_to(seat):
    """All that a seat can read."""
    return {
        "view": seat.brief(),
        "events": seat.events(),
        "export": ok(seat.get("/export")),
        "transcript": seat.get("/transcript").text,
        "devices": ok(seat.get("/tokens"))["tokens"],
        "webhooks": ok(seat.get("/webhooks"))["webhooks"],
    }


class Club:
    def __init__(self, release):
        self.release = release
        self.folder = HERE / f"{release}-club"
        self.told = json.loads(lzma.decompress((self.folder / "told.json.xz").read_bytes()))
        self.tables = self.told["tables"]

    def backup(self):
        return lzma.decompress((self.folder / "backup.xz").read_bytes())

    def put_into(self, redis):
        """Writes the release's keys, with its receipts as if they were today's."""
        today = f":receipts:{int(time.time() // 86_400)}"
        for key, value in self.told["keys"].items():
            table, is_receipts, _ = key.partition(":receipts:")
            restore(redis, {table + today if is_receipts else key: value})

    def seats(self, http, table):
        """The seats that are still at this table, by name."""
        told = self.tables[table]
        host = Seat(http, told["game"], told["seated"])
        names = {s["id"]: s["name"] for s in told["seats"][host.id]["view"]["seats"]}
        return {names[id]: host.with_token(seat["token"], id) for id, seat in told["seats"].items()}


club_of = functools.cache(Club)
