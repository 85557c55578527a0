import random
import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

from tests.support.processes import eventually
from tests.support.receivers import Receiver, answer, hang
from theurgy_client import Client, Unauthenticated, streams
from theurgy_client.relay import Fault

AWKWARD = "one\u2028two\n\ndata: {}\r\n🎲"


def write(gm, count):
    for number in range(count):
        gm.set_laws(text=f"{number} {AWKWARD}")


def test_a_stream_that_is_cut_at_random_gives_exactly_the_log(
    theurgy_table, relayed_client, theurgy_relay, monkeypatch
):
    monkeypatch.setattr(streams.Cancellation, "sleep", lambda *_: None)
    gm, rng, breaks = theurgy_table("enemy-gods"), random.Random(1), []
    theurgy_relay.choose = lambda request: Fault("cut", after_bytes=rng.randrange(2500))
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
    monkeypatch.setattr(streams.Cancellation, "sleep", lambda _, pause: pauses.append(pause))
    script = answer(200, kind, b"retry: 5000\n\n"), answer(503, {"Retry-After": 2})
    event = answer(200, kind, b': hello\r\n\r\ndata: {"id":\r\ndata: "1-0"}\r\n\r\n')
    with (
        Receiver(*script, then=event) as server,
        Client(server.url) as client,
        closing(client.enemy_gods.seat("t", "k").stream()) as events,
    ):
        assert next(events) == {"id": "1-0"}
    assert [int(pause) for pause in pauses] == [5, 2]


def _go_silent(request):
    request.send_response(200)
    request.send_header("Content-Type", "text/event-stream")
    request.end_headers()
    request.wfile.write(b'data: {"id": "1-0"}\n\n')
    request.server.released.wait()


@pytest.mark.parametrize(
    ("respond", "events_sent", "breaks_expected"),
    [(hang, 0, 0), (_go_silent, 1, 0), (answer(503, {"Retry-After": 3600}), 0, 1)],
    ids=["connecting", "reading", "backing off"],
)
def test_another_thread_can_close_a_waiting_stream(respond, events_sent, breaks_expected):
    seen, breaks = [], []
    with Receiver(then=respond) as server, Client(server.url) as client:
        events = client.enemy_gods.seat("t", "k").stream(silence=3600, on_break=breaks.append)
        reader = threading.Thread(target=seen.extend, args=(events,), daemon=True)
        reader.start()
        expected = (1, events_sent, breaks_expected)
        eventually(lambda: (len(server.posts), len(seen), len(breaks)) == expected)
        events.close()
        reader.join(20)
        assert not reader.is_alive()
        assert (len(server.posts), len(seen), len(breaks)) == expected
    assert isinstance(events, Generator)
    assert list(events) == []
