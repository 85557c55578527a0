"""Events by the page, by long polling and as a stream."""

import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.http import Stream, ok, refused
from tests.support.processes import eventually
from tests.support.stories import ROLL, SEEDED, in_session


def test_pages_of_any_size_add_up_to_the_log(http):
    host = in_session(http.create())
    log = host.events()
    for limit in (1, 2, 3, len(log)):
        pages = [{"has_more": True, "next_cursor": "", "events": []}]
        while pages[-1]["has_more"]:
            query = {"after": pages[-1]["next_cursor"], "limit": limit}
            pages.append(ok(host.get("/events", params=query)))
        assert [event for page in pages for event in page["events"]] == log
        assert all(0 < len(page["events"]) <= limit for page in pages[1:])

    last = log[-1]["id"]
    assert ok(host.get("/events", params={"after": last})) == {
        "events": [],
        "next_cursor": last,
        "has_more": False,
    }
    cursor = host.view()["cursor"]
    assert host.act("roll", **ROLL)["events"] == host.events(after=cursor)


def listeners(service, table_id):
    with service.redis.client() as redis:
        return redis.pubsub_numsub(f"theurgy:notice:{table_id}")[0][1]


def test_a_long_poll_answers_with_the_next_event_or_with_none(http, other_http, service):
    host = in_session(http.create())
    after = host.view()["cursor"]
    assert ok(host.get("/events", params={"after": after, "wait": 1}))["events"] == []
    eventually(lambda: not listeners(service, host.table_id))

    with ThreadPoolExecutor() as pool:
        poll = pool.submit(host.via(other_http).get, "/events", params={"after": after, "wait": 60})
        eventually(lambda: listeners(service, host.table_id))
        rolled = host.act("roll", **ROLL)

    assert ok(poll.result())["events"] == rolled["events"]


def test_a_stream_cut_at_random_and_resumed_elsewhere_is_exactly_the_log(http, other_http):
    host = in_session(http.create(dice=SEEDED))
    processes, rng = (http, other_http), random.Random(5)

    def write(number):
        seat = host.via(processes[number % 2])
        for _ in range(30):
            seat.act("roll", **ROLL)
            ok(seat.post("/batch", json={"actions": [{"roll": ROLL}, {"reveal-seed": {}}]}))

    total = len(host.events()) + 3 * 30 * 4
    seen, cuts = [], 0
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, number) for number in range(3)]
        while len(seen) < total:
            cuts += 1
            resume = {"Last-Event-ID": seen[-1]["id"]} if seen else {}
            with host.via(processes[cuts % 2]).stream(
                headers=resume, params={"after": "0"}
            ) as stream:
                seen += stream.take(min(rng.randint(1, 15), total - len(seen)))
        for writer in writers:
            writer.result()

    assert seen == host.events()
    assert cuts > 20


def test_an_idle_stream_has_heartbeats_and_then_the_next_event(http, other_http):
    host = in_session(http.create())
    with host.stream(params={"after": host.view()["cursor"]}) as stream:
        frames = [next(stream.frames) for _ in range(3)]
        rolled = host.via(other_http).act("roll", **ROLL)

        assert frames == [b"retry: 1000", b": heartbeat", b": heartbeat"]
        assert stream.take(1) == rolled["events"]


def test_text_cannot_forge_a_frame_or_reach_a_terminal(http):
    host = http.create()
    text = "a\n\ndata: {}\n\nid: 9-9\r\x1b[2J\x9b\u2028<script>"
    with host.stream(params={"after": "1"}) as stream:
        host.act("rename-seat", name=text)
        host.act("start-session")

        renamed, following = stream.take(2)

    assert renamed["seat"]["name"] == text
    assert renamed["summary"].isprintable()
    assert following["id"] == "3-0"


def test_a_ticket_opens_the_stream_and_nothing_else(http, other_http):
    host = http.create()
    jun = host.join("Jun")
    ticket = ok(jun.post("/stream-tickets"), 201)["ticket"]
    query = {"params": {"ticket": ticket}}

    with Stream(other_http.get(f"{host.path}/stream", stream=True, **query)) as stream:
        assert stream.take(1) == jun.events()[:1]
    refused(jun.with_token(ticket).get(), 401)
    refused(http.get(f"{http.create().path}/stream", **query), 401, "invalid_ticket")
    refused(http.get(f"{host.path}/stream", params={"ticket": jun.token}), 401, "invalid_ticket")
    host.act("new-token", seat_id=jun.id)
    refused(http.get(f"{host.path}/stream", **query), 401)


def test_a_stream_ends_when_its_token_or_table_does(http, other_http):
    host = http.create()
    for end in ("remove-seat", "new-token", "delete"):
        jun = host.join("Jun", join_code=host.brief()["join_code"]).via(other_http)
        with jun.stream(params={"after": host.view()["cursor"]}) as stream:
            if end == "delete":
                assert host.request("DELETE").status_code == 204
            else:
                host.act(end, seat_id=jun.id)
            assert list(stream) == []
        refused(jun.get("/stream"), 404 if end == "delete" else 401)


def raw_stream(api, seat, receive_buffer=None):
    link = socket.socket()
    if receive_buffer:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    link.settimeout(30)
    link.connect(("127.0.0.1", api.port))
    head = f"GET {seat.path}/stream HTTP/1.0\r\nAuthorization: Bearer {seat.token}\r\n\r\n"
    link.sendall(head.encode())
    return link


def read_until(link, wanted):
    data = b""
    while wanted not in data:
        received = link.recv(65536)
        assert received, data
        data += received


def open_streams(http):
    lines = http.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("theurgy_open_streams"))


@pytest.mark.slow
def test_redis_connections_do_not_grow_with_streams_and_a_stalled_reader_is_dropped(stack, connect):
    api = stack.api(THEURGY_STALL_SECONDS=2, THEURGY_HEARTBEAT_SECONDS=1)
    http = connect(api)
    hosts = [in_session(http.create(dice=SEEDED)) for _ in range(3)]
    with ExitStack() as opened, stack.redis.client() as redis:
        links = []
        for number in range(300):
            links.append(opened.enter_context(raw_stream(api, hosts[number % 3])))
            read_until(links[-1], b"session_started")
        for host in hosts:
            host.act("roll", **ROLL)
        for link in links:
            read_until(link, b"hero_rolled")

        assert open_streams(http) == 300
        assert len(redis.client_list()) < 15
    eventually(lambda: open_streams(http) == 0, every=0.2)

    host = hosts[0]
    with raw_stream(api, host, receive_buffer=4096) as stalled:
        read_until(stalled, b"hero_rolled")
        last_read = host.events()[-1]["id"]
        big = {"actions": [{"roll": {"hero_id": "isa", "base_dice": 1000}}] * 100}
        headers = {"Authorization": f"Bearer {host.token}"}
        for _ in range(3):
            assert http.post(f"{host.path}/batch", json=big, headers=headers, stream=True).content
        eventually(lambda: open_streams(http) == 0, every=0.2)

    with host.stream(headers={"Last-Event-ID": last_read}) as resumed:
        assert len(resumed.take(1)[0]["roll"]["dice"]) == 1000


def test_browsers_on_other_origins(http):
    host, origin = http.create(), {"Origin": "https://vtt.example"}
    asking = {"Access-Control-Request-Method": "POST", **origin}

    preflight = http.request("OPTIONS", f"{host.path}/actions/roll", headers=asking)

    assert preflight.status_code == 204
    allowed = preflight.headers["Access-Control-Allow-Headers"].split(", ")
    assert {"Authorization", "Idempotency-Key", "Theurgy-Seat", "If-Match"} <= set(allowed)
    for response in (
        host.get(headers=origin),
        http.get(host.path, headers=origin),
        http.get("/x", headers=origin),
    ):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        exposed = response.headers["Access-Control-Expose-Headers"].split(", ")
        assert {"Date", "ETag", "Location", "Retry-After"} <= set(exposed)
