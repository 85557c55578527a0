"""Streams of one table share their work, and each is still told only and all that is its own."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from testbed.local_cluster import FAST_REPLICATION, is_in_sync, redis_call
from tests.support.http import LiveStream, ok, refused
from tests.support.processes import Redis, eventually
from tests.support.stories import ROLL, SEEDED, in_session
from theurgy.tables.read.fan_out import FanOut, _WatchedTable


def live(seat, after, headers=None):
    query = {"include": "table", "after": after}
    return LiveStream(seat.get("/stream", stream=True, params=query, headers=headers), seat.game)


@pytest.mark.parametrize("host_first", [True, False])
def test_a_host_looking_as_a_seat_shares_none_of_its_secrets(http, other_http, host_first):
    host = http.create()
    jun, ada = host.join("Jun"), host.join("Ada")
    after = host.view()["cursor"]
    readers = [(host, {"Theurgy-Seat": jun.id}), (jun, None), (jun, None)]
    with ExitStack() as opened:
        streams = []
        for seat, headers in readers[:: 1 if host_first else -1]:
            stream = opened.enter_context(live(seat.via(other_http), after, headers))
            stream.until(0)
            streams.append((seat, headers, stream))
        ada.act("say", text="The key is under the mat", to_seat_ids=[jun.id])
        version = ada.act("say", text="Hello, all")["version"]

        for seat, headers, stream in streams:
            assert stream.until(version) == ok(seat.get("?inputs=false", headers=headers))
            assert (
                stream.events == ok(seat.get(f"/events?after={after}", headers=headers))["events"]
            )
            assert (b"under the mat" in b"".join(stream.received)) == (seat is jun)


def test_streams_that_join_during_play_or_far_behind_miss_nothing(http, other_http):
    host = in_session(http.create(dice=SEEDED))
    seats = [host, host.via(other_http)]

    def play(seat):
        for _ in range(2):
            ok(seat.post("/batch", json={"actions": [{"roll": ROLL}] * 70}))
            for _ in range(10):
                seat.act("roll", **ROLL)

    with ExitStack() as opened, ThreadPoolExecutor() as pool:
        players = [pool.submit(play, seat) for seat in seats]
        streams = [opened.enter_context(live(seats[n % 2], "0")) for n in range(6)]
        for player in players:
            player.result()
        streams.append(opened.enter_context(live(host, "0")))
        streams[-1].until(0)
        version = host.act("roll", **ROLL)["version"]

        view, log = host.brief(), host.events()
        for stream in streams:
            assert stream.until(version) == view
            assert stream.events == log


def test_a_tables_task_may_run_as_soon_as_it_is_started(monkeypatch):
    """A queue's `put` may switch greenlets, and one that met a held native lock would hang."""
    fan_out, held = FanOut(None, None, None, 15), []
    table = _WatchedTable(fan_out, "table")
    monkeypatch.setattr(fan_out.threads, "start", lambda _: held.append(table._lock.locked()))
    table.notify(None)
    table.notify(None)
    assert held == [False]


@pytest.mark.slow
def test_heartbeats_start_again_after_a_process_has_had_no_stream(stack, connect):
    http = connect(stack.api(THEURGY_HEARTBEAT_SECONDS=1, THEURGY_API_PROCESSES=1))
    host = http.create()
    for _ in range(2):
        with host.stream(params={"after": "1"}) as stream:
            assert [next(stream.frames) for _ in range(2)] == [b"retry: 1000", b": heartbeat"]
        eventually(lambda: "\ntheurgy_open_streams 0.0" in http.get("/metrics").text)
        time.sleep(0.2)  # The timer stops at its next check.


@pytest.mark.slow
def test_a_seat_has_a_limit_of_its_own_and_closing_a_stream_frees_a_place(stack, connect):
    http = connect(stack.api(THEURGY_MAX_SEAT_STREAMS=2, THEURGY_HEARTBEAT_SECONDS=1))
    host = http.create()
    jun, waiting = host.join("Jun"), {"since": 99, "wait": 1}
    ticket = ok(jun.post("/stream-tickets"), 201)["ticket"]
    with jun.stream():
        with jun.stream():
            refused(jun.get("/stream"), 429, "too_many_streams")
            refused(jun.get(params=waiting), 429, "too_many_streams")
            by_ticket = http.get(f"{jun.path}/stream", params={"ticket": ticket})
            assert by_ticket.text == "retry: 5000\n\n"
            with host.stream() as stream:
                assert stream.take(1)
        eventually(lambda: jun.get(params=waiting).ok, every=0.5)


@pytest.mark.slow
def test_nobody_is_shown_a_move_that_a_replica_lacks(stack, connect):
    redis_call(stack.redis, "CONFIG", "SET", "repl-diskless-sync-delay", 0)
    following = ("--replicaof", "127.0.0.1", stack.redis.port, *FAST_REPLICATION)
    replica = stack.add(Redis(stack.folder, *following))
    eventually(lambda: is_in_sync(replica) and is_in_sync(stack.redis))
    processes = [connect(stack.api()) for _ in range(2)]
    host = processes[0].create()
    after = {"after": host.view()["cursor"]}
    with ExitStack() as opened:
        streams = [opened.enter_context(host.via(p).stream(params=after)) for p in processes]
        confirmed = host.act("rename-seat", name="Mara")["events"]
        assert [stream.take(1) for stream in streams] == [confirmed] * 2

        replica.pause()
        refused(host.attempt("rename-seat", name="Unconfirmed"), 503)

        assert [list(stream) for stream in streams] == [[], []]
