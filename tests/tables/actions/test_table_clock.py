from datetime import UTC, datetime, timedelta

import pytest

from tests.support.http import DIVINE_RIGHT, Seat, ok, refused
from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver
from tests.support.stories import by_the_service, of_type, with_a_window

DAY = 86_400


def with_votes(http, *deadlines):
    host = http.create(DIVINE_RIGHT, faces=[])
    jun, _ = host.join("Jun"), host.join("Pia")
    for number, seconds in enumerate(deadlines):
        jun.act("open-vote", id=f"v{number}", question="Go on?", deadline_seconds=seconds)
    return host


def with_a_miracle(http, seconds):
    return with_a_window(http.create(faces=[2, 4]), deadline_seconds=seconds)


def outline(events):
    """All but the times, and the version that `advance-clock` itself takes."""
    return [
        (e["type"], e["action"], e["summary"], e.get("roll", {}).get("dice"), sorted(e))
        for e in events
    ]


def test_deadlines_give_the_events_and_webhooks_that_real_ones_do(http):
    real = [with_votes(http, 1), with_a_miracle(http, 1)]
    for waited, skipping in zip(
        real, (with_votes(http, DAY), with_a_miracle(http, DAY)), strict=True
    ):
        with Receiver() as receiver, Hook(skipping, receiver.url) as hook:
            advanced, *fired = skipping.act("advance-clock", seconds=DAY)["events"]
            hook.caught_up()

        assert [post.json["data"] for post in receiver.posts] == [advanced, *fired]
        assert outline(fired) == outline(eventually(lambda seat=waited: by_the_service(seat)))
        assert "deadline" in refused(skipping.attempt("undo"), 409)["detail"]


def test_deadlines_fire_earliest_first_and_only_once_they_are_due(http):
    host = with_votes(http, 2 * DAY, 5 * DAY, DAY)

    assert len(host.act("advance-clock", seconds=DAY - 600)["events"]) == 1
    answer = host.act("advance-clock", seconds=2 * DAY, key="once")

    assert [event["vote_id"] for event in answer["events"][1:]] == ["v2", "v0"]
    assert [event["version"] for event in answer["events"]] == [8, 9, 10]
    assert host.act("advance-clock", seconds=2 * DAY, key="once") == answer
    assert [vote["id"] for vote in host.brief()["votes"] if "deadline" in vote] == ["v1"]


@pytest.mark.slow
def test_the_clock_runs_on_so_the_worker_enforces_a_deadline_that_was_brought_near(http):
    host = with_a_miracle(http, DAY)

    host.act("advance-clock", seconds=DAY - 2)

    assert eventually(lambda: by_the_service(host))[0]["roll"]["successes"] == 2


def test_a_deadline_that_lacks_faces_waits_for_them(http):
    host = with_a_window(http.create(faces=[]), deadline_seconds=DAY)

    assert len(host.act("advance-clock", seconds=DAY)["events"]) == 1
    host.act("add-faces", faces=[2, 4])

    assert eventually(lambda: by_the_service(host))[0]["roll"]["successes"] == 2


def test_a_batch_acts_on_the_new_time(http):
    host = with_votes(http, DAY)
    actions = [{"advance-clock": {"seconds": DAY}}, {"rename-table": {"name": "Saturday"}}]

    answer = ok(host.post("/batch", json={"actions": actions}))

    assert [event["version"] for event in answer["events"]] == [5, 6, 7]


def test_the_time_survives_an_import_and_a_fork(http):
    host = with_votes(http, 2 * DAY)
    host.act("advance-clock", seconds=DAY)
    imported = http.post("/v1/divine-right/imports", data=host.get("/export").content)

    for response in (imported, host.post("/forks")):
        copy = Seat(http, DIVINE_RIGHT, ok(response, 201))
        assert copy.brief()["clock_offset_seconds"] == DAY
        at = datetime.fromisoformat(copy.act("say", text="Now")["events"][0]["at"])
        assert abs(at - datetime.now(UTC) - timedelta(days=1)) < timedelta(minutes=1)
        assert copy.act("advance-clock", seconds=DAY)["events"][1]["vote_id"] == "v0"


@pytest.mark.parametrize("mode", ["fair", "entered"])
def test_other_tables_keep_real_time(http, mode):
    host = http.create(dice={"mode": mode})

    refused(host.attempt("advance-clock", seconds=1), 409, "no_test_clock")
    assert host.legal("advance-clock") == []
    assert "clock_offset_seconds" not in host.brief()


def test_only_the_host_advances_it_and_only_ahead_and_only_so_far(http):
    host = http.create(faces=[])
    refused(host.join("Jun").attempt("advance-clock", seconds=1), 403)
    for seconds in (0, -5, 367 * DAY):
        refused(host.attempt("advance-clock", seconds=seconds), 422)

    ok(host.post("/batch", json={"actions": [{"advance-clock": {"seconds": 366 * DAY}}] * 100}))

    assert "100 years" in refused(host.attempt("advance-clock", seconds=1), 422)["detail"]
    assert len(of_type(host.events(), "clock_advanced")) == 100
