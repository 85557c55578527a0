"""Deliveries, through the API, Redis, RQ and the worker."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import standardwebhooks

from tests.support.http import ok
from tests.support.processes import ROOT, eventually
from tests.support.receivers import Hook, Receiver, answer, hang
from tests.support.stories import ROLL, in_session, with_a_moment
from theurgy.store import keys


def is_idle(stack, host):
    """Whether nothing of this table's is left in the outbox."""
    with stack.redis.client() as redis:
        scheduled_jobs = redis.zrange(keys.outbox(keys.shard_of(host.table_id)), 0, -1)
    return not any(job.startswith(host.table_id.encode()) for job in scheduled_jobs)


def test_the_standardwebhooks_package_verifies_every_event_in_order(service, http):
    host = with_a_moment(http)
    with Receiver() as receiver:
        hook = Hook(host, receiver.url)
        host.join("Zoë 🎲")
        host.paid(host.act("end-story")["payout_id"])
        events = hook.caught_up()

    verifier = standardwebhooks.Webhook(hook.secret)
    about = {"game": host.game, "table_id": host.table_id}
    assert [verifier.verify(post.body, post.headers) for post in receiver.posts] == [
        {"type": event["type"], "timestamp": event["at"], **about, "data": event}
        for event in events
    ]
    ids = [post.headers["webhook-id"] for post in receiver.posts]
    assert len(set(ids)) == len(events) > 2
    assert [(each["id"], each["outcome"]) for each in hook.deliveries()] == [
        (each, "delivered") for each in ids
    ]
    eventually(lambda: is_idle(service, host))


def test_the_manuals_example_receives_an_event(http, capsys):
    manual = (ROOT / "docs/integrating/webhooks.md").read_text()
    shown = json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1])
    example = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], example)
    host = http.create()
    with Receiver() as receiver:
        hook = Hook(host, receiver.url)
        host.join("Jun")
        (post,) = receiver.received(1)

    for _ in range(2):
        example["receive"](hook.secret, post.body, post.headers)
    assert capsys.readouterr().out == shown["data"]["summary"] + "\n"
    assert (post.json.keys(), post.json["data"].keys()) == (shown.keys(), shown["data"].keys())
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        example["receive"](hook.secret, post.body.replace(b"Jun", b"Ada"), post.headers)


def test_a_failure_is_retried_under_the_same_id_before_any_later_event(service, http):
    host = http.create()
    with Receiver(answer(503, {"Retry-After": 1}), hang) as receiver:
        hook = Hook(host, receiver.url + "/private-path")
        host.join("Jun")
        host.join("Ada")
        receiver.received(2)
        listed = hook.listed()
        assert (listed["status"], listed["error"]) == ("retrying", "The receiver answered 503.")
        receiver.released.set()
        hook.caught_up()

    first, second, _ = receiver.posts
    assert [post.event_id for post in receiver.posts] == ["2-0", "2-0", "3-0"]
    assert (second.headers["webhook-id"], second.body) == (first.headers["webhook-id"], first.body)
    assert second.at - first.at >= 1
    assert second.headers["webhook-timestamp"] > first.headers["webhook-timestamp"]
    assert [(d["attempt"], d["http_status"]) for d in hook.deliveries()] == [
        *((1, 503), (2, 204), (1, 204))
    ]
    assert hook.listed()["status"] == "active"

    logs = "".join(process.output() for process in service.processes)
    assert hook.id in logs
    for text in (logs, *(host.get(path).text for path in ("", "/export", "/transcript"))):
        assert "private-path" not in text
        assert hook.secret.removeprefix("whsec_") not in text


def test_a_410_disables_it(service, http):
    host = http.create()
    with Receiver(answer(410)) as receiver:
        hook = Hook(host, receiver.url)
        host.join("Jun")
        eventually(lambda: hook.listed()["status"] == "disabled")
        host.join("Ada")
        eventually(lambda: is_idle(service, host))

    assert len(receiver.posts) == 1
    assert "410" in hook.listed()["error"]


def test_deleting_it_stops_a_sender_that_has_more_to_send(service, http):
    host = http.create()
    with Receiver(hang) as receiver, Receiver() as witness:
        with Hook(host, receiver.url) as hook:
            renames = [{"rename-seat": {"name": name}} for name in "ABC"]
            ok(host.post("/batch", json={"actions": renames}))
            receiver.received(1)
        receiver.released.set()
        later = Hook(host, witness.url)
        host.join("Jun")
        later.caught_up()
        eventually(lambda: is_idle(service, host))

    assert len(receiver.posts) == 1
    with service.redis.client() as redis:
        assert hook.id not in str(redis.hkeys(keys.TableKeys(host.table_id).deliveries))


@pytest.mark.parametrize("form", ["standard", "discord"])
def test_its_events_are_redacted_as_for_a_spectator(http, form):
    host = in_session(http.create())
    spectator = host.join("Oru", role="spectator")
    with Receiver() as receiver:
        hook = Hook(host, receiver.url, format=form)
        host.act("roll", **ROLL, secret=True, client_ref="the ambush")
        assert "the ambush" in json.dumps(hook.caught_up())

    seen = spectator.events(hook.created["cursor"])
    assert "secret" in [event["type"] for event in seen]
    if form == "standard":
        assert [(p.json["type"], p.json["data"]) for p in receiver.posts] == [
            (event["type"], event) for event in seen
        ]
    else:
        assert [post.json["content"] for post in receiver.posts] == [e["summary"] for e in seen]


def test_an_event_written_while_the_last_is_in_flight_is_not_stranded(http):
    host = http.create()
    with Receiver(hang) as receiver:
        hook = Hook(host, receiver.url)
        host.join("Jun")
        receiver.received(1)
        host.join("Ada")
        receiver.released.set()
        hook.caught_up()
    assert [post.event_id for post in receiver.posts] == ["2-0", "3-0"]


@pytest.mark.slow
def test_hanging_and_dead_receivers_delay_neither_payouts_nor_other_webhooks(stack, connect):
    # No attempt times out within this test, so whatever waited behind one would never arrive.
    stack.settings |= {"THEURGY_WEBHOOK_NETWORKS": "127.0.0.1", "THEURGY_WEBHOOK_SECONDS": 600}
    worker = stack.worker()
    http = connect(stack.api(THEURGY_MAX_WEBHOOKS=200))
    host = with_a_moment(http)
    with Receiver(then=hang) as hanging, Receiver(then=lambda _: None) as dead, Receiver() as good:
        for receiver in [hanging] * 70 + [dead] * 5:
            Hook(host, receiver.url)
        host.join("Jun")
        hanging.received(70)

        hook = Hook(host, good.url)
        host.paid(host.act("end-story")["payout_id"])
        events = hook.caught_up()
        assert [post.event_id for post in good.posts] == [event["id"] for event in events]
        assert len(hanging.posts) == 70

        # On SIGTERM it finishes the attempts in flight, and begins no more.
        worker.popen.terminate()
        with stack.redis.client() as redis:
            eventually(lambda: not redis.scard("rq:workers"))
        assert worker.popen.poll() is None
        hanging.released.set()
        assert worker.popen.wait(40) == 0

    listed = ok(host.get("/webhooks"))["webhooks"]
    assert {each["cursor"] for each in listed[:70]} == {hanging.posts[0].event_id}
    assert len(hanging.posts) == 70
    assert {each["error"] for each in listed[70:75]} == {
        "The connection failed: closed with no answer."
    }


@pytest.mark.slow
def test_two_workers_and_a_killed_one_never_send_for_a_webhook_at_once(stack, connect):
    stack.settings |= {"THEURGY_WEBHOOK_NETWORKS": "127.0.0.1", "THEURGY_WEBHOOK_SECONDS": 600}
    doomed = stack.worker(THEURGY_WEBHOOK_SECONDS=2)
    host = connect(stack.api()).create()
    busy, overlaps = threading.Lock(), []

    def alone(request):
        if not busy.acquire(blocking=False):
            overlaps.append(request.path)
            return
        request.server.released.wait(0.005)
        busy.release()
        answer(204)(request)

    with Receiver(hang, then=alone) as receiver:
        hook = Hook(host, receiver.url)
        host.join("Jun")
        receiver.received(1)
        doomed.kill()
        stack.worker(), stack.worker()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda n: host.act("rename-seat", name=f"Mara {n}"), range(55)))
            receiver.received(2)
            list(pool.map(lambda n: host.act("rename-seat", name=f"Mara {n}"), range(55, 80)))
        events = hook.caught_up()

    cut_off, *sent = receiver.posts
    assert [post.event_id for post in sent] == [event["id"] for event in events]
    assert sent[0].headers["webhook-id"] == cut_off.headers["webhook-id"]
    assert overlaps == []
