"""The text format. ntfy shows a body as a message if it is UTF-8 of under 4,096 bytes."""

import json
import time
from datetime import datetime
from http.client import HTTPMessage

import pytest

from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver, answer
from tests.support.stories import in_play
from theurgy.store import keys
from theurgy.webhooks.formats import text
from theurgy.webhooks.http_post import ReceiverResponse

QUOTA = b'{"code": 42908, "http": 429, "error": "limit reached: daily message quota reached"}'


def test_a_move_is_a_sentence_with_its_deadline(http):
    gm, jun, _ = in_play(http, name="Zoë's\n*night*")
    with Receiver() as receiver:
        Hook(jun, receiver.url, only="my_move", format="text")
        (opened,) = gm.act("open-vote", question="Rest?", deadline_seconds=600)["events"]
        (post,) = receiver.received(1)

    closes = f"{datetime.fromisoformat(opened['vote']['deadline']):%-d %b %H:%M} UTC"
    assert post.body.decode() == f"Zoë's *night* is waiting for you to vote: Rest?\nCloses {closes}"
    assert post.headers["content-type"] == "text/plain; charset=utf-8"


def test_a_long_action_is_still_a_message_and_not_a_file(http):
    host = http.create()
    with Receiver() as receiver:
        Hook(host, receiver.url, format="text")
        host.act("say", text="🎲" * 8000)
        (post,) = receiver.received(1)
    assert 2000 < len(post.body) < 4096
    assert post.body.decode().endswith("🎲…")


def test_a_refusals_words_reach_the_seat_and_no_log(service, http):
    gm, jun, _ = in_play(http)
    said = json.dumps({"code": 40301, "http": 403, "error": "forbidden at /quiet-topic"}).encode()
    with (
        Receiver(then=answer(403, body=said)) as receiver,
        Hook(jun, receiver.url, only="my_move", format="text") as hook,
    ):
        gm.act("announce-threat", points=1)
        error = eventually(lambda: hook.listed().get("error"))
    assert error == 'The receiver answered 403. It said: "forbidden at /quiet-topic"'
    logs = "".join(process.output() for process in service.processes)
    assert hook.id in logs
    assert "quiet-topic" not in logs


def test_past_the_daily_quota_it_says_so_and_does_not_try_again_soon(service, http):
    gm, jun, _ = in_play(http)
    with (
        Receiver(then=answer(429, body=QUOTA)) as receiver,
        Hook(jun, receiver.url, only="my_move", format="text") as hook,
        service.redis.client() as redis,
    ):
        gm.act("announce-threat", points=1)
        assert "this whole server shares" in eventually(lambda: hook.listed().get("error"))

        def is_put_off():
            jobs = redis.zrange(keys.outbox(keys.shard_of(gm.table_id)), 0, -1, withscores=True)
            (due,) = (due for job, due in jobs if gm.table_id.encode() in job)
            return due > time.time() + 50

        eventually(is_put_off)
        gm.act("open-vote", question="Rest?")
        assert is_put_off()
    assert len(receiver.posts) == 1


def test_the_quota_is_waited_out_until_just_after_midnight_utc(monkeypatch):
    def pause(body):
        return text.result_of(ReceiverResponse(429, HTTPMessage(), body)).retry_after

    monkeypatch.setattr(time, "time", datetime.fromisoformat("2027-01-08T23:30:00Z").timestamp)
    assert pause(QUOTA) == pytest.approx(35.5 * 60, abs=4.5 * 60)
    assert pause(QUOTA.replace(b"42908", b"42901")) == 0
