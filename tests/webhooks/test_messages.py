"""A seat's own webhook: one delivery for each move that the table is still waiting for."""

import standardwebhooks

from tests.support.http import ok
from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver, answer
from tests.support.stories import in_play
from tests.webhooks.test_sender import is_idle
from theurgy.store.keys import TableKeys


def moves(receiver):
    return [
        [(m["action"], m.get("subject_id")) for m in p.json["data"]["moves"]]
        for p in receiver.posts
    ]


def refuse_once_released(request):
    request.server.released.wait()
    answer(503)(request)


def test_each_new_wait_is_sent_once(http):
    gm, jun, kit = in_play(http, faces=[14])
    with Receiver() as receiver:
        hook = Hook(jun, receiver.url, only="my_move")
        opened = gm.act("open-vote", id="rest", question="Rest?", deadline_seconds=600)["events"]
        gm.act("say", text="Anyone?")
        hook.caught_up()
        kit.act("cast-ballot", vote_id="rest", option="yes")
        jun.act("cast-ballot", vote_id="rest", option="yes")
        threat = {"announce-threat": {"points": 2}}
        ok(gm.post("/batch", json={"actions": [threat, {"withdraw-threat": {}}, threat]}))
        hook.caught_up()
        rolled = jun.act("roll-sacrifice", character_id="ada", size="eventful")["events"]
        hook.caught_up()

    roll, narrate = ("roll-sacrifice", "ada"), ("narrate", rolled[0]["sacrifice"]["id"])
    assert moves(receiver) == [[("cast-ballot", "rest")], [roll], [narrate]]
    first = receiver.posts[0]
    sent = standardwebhooks.Webhook(hook.secret).verify(first.body, first.headers)
    assert (sent["type"], sent["table_id"]) == ("your_move", gm.table_id)
    assert sent["data"]["summary"] == "Friday is waiting for you to vote: Rest?"
    assert sent["data"]["moves"][0]["deadline"] == opened[0]["vote"]["deadline"]


def test_a_webhook_that_fell_behind_a_snapshot_sends_only_the_wait_that_is_left(http):
    gm, jun, _ = in_play(http)
    threat, withdrawal = {"announce-threat": {"points": 1}}, {"withdraw-threat": {}}
    with Receiver(refuse_once_released) as receiver:
        hook = Hook(jun, receiver.url, only="my_move")
        gm.act("announce-threat", points=1)
        receiver.received(1)
        talk = [{"say": {"text": "Hush"}}] * 60
        ok(gm.post("/batch", json={"actions": [*talk, *[withdrawal, threat] * 5]}))
        receiver.released.set()
        hook.caught_up()

    start = int(hook.created["cursor"])
    assert [post.json["data"]["version"] - start for post in receiver.posts] == [1, 71]
    assert [(d["outcome"], d["attempt"]) for d in hook.deliveries()] == [
        ("skipped", 1),
        ("delivered", 1),
    ]


def test_a_move_that_was_made_before_the_retry_is_not_sent(http):
    gm, jun, _ = in_play(http)
    with Receiver(refuse_once_released) as receiver:
        hook = Hook(jun, receiver.url, only="my_move")
        gm.act("open-vote", id="rest", question="Rest?")
        receiver.received(1)
        jun.act("cast-ballot", vote_id="rest", option="yes")
        receiver.released.set()
        hook.caught_up()

    assert len(receiver.posts) == 1
    assert hook.listed()["status"] == "refused"
    assert "503. It was out of date" in hook.listed()["error"]


def test_a_secret_narration_is_told_to_its_narrator_alone_and_without_the_die(http):
    gm, jun, kit = in_play(http, faces=[14])
    with Receiver() as to_jun, Receiver() as to_kit:
        hooks = Hook(jun, to_jun.url, only="my_move"), Hook(kit, to_kit.url, only="my_move")
        jun.act("roll-sacrifice", character_id="ada", size="eventful", secret=True)
        gm.act("say", text="Psst", to_seat_ids=[jun.id])
        for hook in hooks:
            hook.caught_up()

    (post,) = to_jun.posts
    assert post.json["data"].keys() == {
        "headline",
        "id",
        "version",
        "at",
        "type",
        "summary",
        "table_name",
        "moves",
    }
    assert post.json["data"]["summary"] == "Friday is waiting for you to narrate Ada's sacrifice"
    assert to_kit.posts == []


def test_it_goes_when_its_seat_does(service, http):
    gm, jun, kit = in_play(http)
    with Receiver() as receiver, service.redis.client() as redis:
        hooks = [Hook(seat, receiver.url, only="my_move") for seat in (jun, kit)]
        gm.act("announce-threat", points=1)
        for hook in hooks:
            hook.caught_up()
        deliveries = TableKeys(gm.table_id).deliveries
        assert redis.exists(deliveries)
        jun.act("leave")
        gm.act("remove-seat", seat_id=kit.id)
        eventually(lambda: is_idle(service, gm) and not redis.exists(deliveries))
    assert len(receiver.posts) == 2
