import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients.python.stories import in_session
from tests.support.processes import eventually
from tests.support.stories import ROLL
from theurgy_client import (
    Closed,
    NotFound,
    TheurgyError,
    TimedOut,
    Unauthenticated,
    streams,
)
from theurgy_client.bots import Bots
from theurgy_client.relay import Fault


@pytest.mark.parametrize("game", ["divine-right", "enemy-gods"])
def test_over_a_bad_link_it_holds_the_brief_view_and_gives_exactly_the_log(
    theurgy_client, relayed_client, theurgy_relay, monkeypatch, game
):
    monkeypatch.setattr(streams.Cancellation, "sleep", lambda *_: None)
    bots = Bots.at_new_table(theurgy_client, game, players=1, length=1)
    player, rng = bots.seats[1], random.Random(1)
    theurgy_relay.choose = lambda request: (
        Fault("cut", after_bytes=rng.randrange(16_000)) if b"/stream" in request else None
    )
    shown, events, breaks, start = [], [], [], player.brief_view()
    with (
        relayed_client.tables(game)
        .seat(player.table_id, player.token)
        .live(
            on_change=lambda view: shown.append((view, json.dumps(view))),
            on_event=events.append,
            on_break=breaks.append,
        )
    ) as live:
        while bots.moves < 25 and (move := bots.step()):
            assert live.wait_for_version(move.answer["version"], timeout=30) == player.brief_view()
        log = list(player.events(start["cursor"]))
        eventually(lambda: len(events) >= len(log))
    assert events == log
    assert breaks
    assert (shown[0][0], shown[-1][0]) == (start, live.view)
    versions = [view["version"] for view, _ in shown]
    assert versions == sorted(set(versions))
    assert [json.dumps(view) for view, _ in shown] == [text for _, text in shown]


def test_it_gives_earlier_events_if_asked_and_looks_as_another_seat(theurgy_table):
    gm, events = theurgy_table("enemy-gods"), []
    jun = theurgy_table.join(gm, "Jun")
    with gm.for_seat(jun.seat_id).live(after="0", on_event=events.append) as live:
        gm.add_place(name="Ford")
        assert live.wait_until(lambda view: view["places"], timeout=30) == jun.brief_view()
        eventually(lambda: events == list(jun.events()))


def test_a_wait_ends_when_its_time_is_up_or_another_thread_closes_the_table(theurgy_table):
    with ThreadPoolExecutor() as pool, theurgy_table("enemy-gods").live() as live:
        waiting, until_closed = pool.submit(live.wait_for_version, 2), pool.submit(live.wait_closed)
        with pytest.raises(TimedOut):
            live.wait_for_version(2, timeout=0.05)
        assert not until_closed.done()
        pool.submit(live.close)
        assert isinstance(waiting.exception(30), Closed)
        assert until_closed.result(30) is None
    assert live.view["version"] == 1


def test_it_ends_with_the_reason_when_its_seat_or_table_is_gone(theurgy_table):
    gm = theurgy_table("enemy-gods")
    jun = theurgy_table.join(gm, "Jun")
    with jun.live() as removed, gm.live() as deleted:
        gm.remove_seat(seat_id=jun.seat_id)
        with pytest.raises(Unauthenticated):
            removed.wait_for_version(99, timeout=30)
        gm.delete()
        with pytest.raises(NotFound):
            deleted.wait_closed()
    with pytest.raises(Unauthenticated):
        _ = removed.view
    with pytest.raises(NotFound):
        gm.live()


def test_a_callbacks_error_is_raised_even_if_no_one_waits(theurgy_table):
    gm = theurgy_table("enemy-gods")
    with pytest.raises(ZeroDivisionError), gm.live(on_change=lambda _: 1 / 0):
        pass


def test_a_callback_cannot_wait_for_its_own_table(theurgy_table):
    gm = theurgy_table("enemy-gods")
    with gm.live(on_event=lambda _: live.wait_for_version(99)) as live:
        gm.add_place(name="Ford")
        with pytest.raises(TheurgyError, match="callback cannot wait"):
            live.wait_for_version(99, timeout=30)


def test_a_seat_reads_brief_waiting_and_past_views_and_the_log_backward(theurgy_table):
    gm = in_session(theurgy_table("enemy-gods"))
    brief, full = gm.brief_view(), gm.view()
    assert not any(entry["inputs"] for entry in brief["legal_actions"])
    rolls = [entry for entry in full["legal_actions"] if entry["action"] == "roll"]
    assert gm.list_legal_actions("roll")["legal_actions"] == rolls != []
    assert gm.list_legal_actions("roll", "nobody")["legal_actions"] == []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(gm.brief_view, since=brief["version"], wait=30)
        assert gm.roll(**ROLL, include_table="brief")["table"] == waiting.result()
    assert (gm.brief_view(at=brief["version"]), gm.view(at=brief["version"])) == (brief, full)
    log, last = list(gm.events()), gm.last_events(2)
    assert (last["events"], last["has_earlier"]) == (log[-2:], True)
    earlier = gm.last_events(before=log[-2]["id"])
    assert (earlier["events"], earlier["has_earlier"]) == (log[:-2], False)
