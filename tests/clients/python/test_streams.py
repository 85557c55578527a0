import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import pytest

from tests.support.receivers import Receiver, answer
from theurgy_client import Client, Unauthenticated, streams

AWKWARD = "one\u2028two\n\ndata: {}\r\n🎲"


def write(gm, count):
    for number in range(count):
        gm.set_laws(text=f"{number} {AWKWARD}")


def test_a_stream_that_is_cut_at_random_gives_exactly_the_log(
    theurgy_table, relayed_client, relay, monkeypatch
):
    monkeypatch.setattr(streams, "time", SimpleNamespace(sleep=lambda _: None))
    gm, rng, breaks = theurgy_table("enemy-gods"), random.Random(1), []
    relay.cut = lambda request: rng.randrange(2500)
    total = len(list(gm.events())) + 30
    events = relayed_client.enemy_gods.seat(gm.table_id, gm.token).stream(on_break=breaks.append)
    with ThreadPoolExecutor() as pool, closing(events):
        writing = pool.submit(write, gm, 30)
        seen = list(islice(events, total))
        writing.result()
    assert seen == list(gm.events(page_size=7))
    assert seen[-1]["text"] == f"29 {AWKWARD}"
    assert len(breaks) >= 3


def test_long_polling_gives_what_follows_a_cursor(theurgy_table):
    gm = theurgy_table("enemy-gods")
    cursor = gm.view()["cursor"]
    with ThreadPoolExecutor() as pool:
        pool.submit(write, gm, 3)
        seen = list(islice(gm.poll(cursor), 3))
    assert [event["text"][0] for event in seen] == ["0", "1", "2"]


def test_a_removed_seats_stream_ends_with_the_reason(theurgy_table):
    gm = theurgy_table("enemy-gods")
    jun = theurgy_table.join(gm, "Jun")
    events = jun.stream()
    next(events)
    gm.remove_seat(seat_id=jun.seat_id)
    with pytest.raises(Unauthenticated):
        list(events)


def test_a_stream_that_is_turned_away_waits_as_asked(monkeypatch):
    pauses, kind = [], {"Content-Type": "text/event-stream"}
    monkeypatch.setattr(streams, "time", SimpleNamespace(sleep=pauses.append))
    script = answer(200, kind, b"retry: 5000\n\n"), answer(503, {"Retry-After": 2})
    event = answer(200, kind, b': hello\r\n\r\ndata: {"id":\r\ndata: "1-0"}\r\n\r\n')
    with (
        Receiver(*script, then=event) as server,
        Client(server.url) as client,
        closing(client.enemy_gods.seat("t", "k").stream()) as events,
    ):
        assert next(events) == {"id": "1-0"}
    assert [int(pause) for pause in pauses] == [5, 2]
