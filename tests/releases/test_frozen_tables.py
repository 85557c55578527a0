"""Each release's long random game of either kind keeps opening, from Redis and from its export."""

import pytest

from tests.releases.freeze import RELEASES, load, restore
from tests.releases.intended_differences import Reader, as_today, check_same
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok
from tests.support.processes import eventually


@pytest.mark.parametrize("release", RELEASES)
def test_stored_tables_and_exports_open_whole_and_play_on(release, stack, connect):
    http, hosts = connect(stack.api()), []
    for game in (ENEMY_GODS, DIVINE_RIGHT):
        stored, export = load(release, f"{game}.stored"), load(release, f"{game}.export")
        with stack.redis.client() as redis:
            restore(redis, stored["keys"])
        host = Seat(http, game, stored["seated"])
        reader = Reader(release, host.id, export["events"])
        view, events = as_today(reader, stored["view"], export["events"])
        check_same(view, host.view())
        check_same(events, host.events())
        assert [each["current"] for each in ok(host.get("/tokens"))["tokens"]] == [True]
        (webhook,) = ok(host.get("/webhooks"))["webhooks"]
        assert host.request("DELETE", f"/webhooks/{webhook['id']}").ok

        copied = Seat(http, game, ok(http.post(f"/v1/{game}/imports", json=export), 201))
        check_same(view, copied.view(), "table_id", "version", "cursor", "join_code", "dice")
        check_same(events, copied.events()[: len(events)])
        hosts += [(seat, seat.view()["cursor"]) for seat in (host, copied)]

    stack.worker()

    for host, cursor in hosts:
        (owed, *_) = eventually(lambda host=host, cursor=cursor: host.events(cursor))
        assert "seat_id" not in owed
        host.act("reveal-seed")
