"""A payout goes through the outbox and RQ, and pays exactly once whatever goes wrong."""

from rq import Queue
from rq.serializers import JSONSerializer

from tests.support.http import ok
from tests.support.processes import eventually
from tests.support.stories import STORY_FACES, earned, with_a_moment
from theurgy.jobs.queues import GAME_QUEUE, Queues


def payout_rolls(seat):
    return [event for event in seat.events() if "roll" in event and "seat_id" not in event]


def is_drained(redis):
    return not redis.keys("theurgy:*:outbox") and not redis.keys("theurgy:*:owed")


def test_the_story_gives_its_numbers(http):
    host = with_a_moment(http)
    payout = host.paid(ok(host.attempt("end-story"), 202)["payout_id"])

    (moment,) = payout["moments"]
    assert (moment["god_id"], moment["roll"]["successes"]) == ("ember", 4)
    assert [die["value"] for die in moment["roll"]["dice"]] == STORY_FACES[6:]
    view = host.view()
    assert view["gods"][0]["divinity"] == {"session": 2, "earned": 4, "total": 6}
    assert [(m["value"], m["paid"]) for m in view["heroes"][0]["moments"]] == [(6, True)]


def test_ending_the_story_twice_pays_once(http):
    host = with_a_moment(http)
    first, second = (host.act("end-story")["payout_id"] for _ in range(2))

    assert len(host.paid(first)["moments"]) == 1
    assert host.paid(second)["moments"] == []
    assert earned(host) == 4


def test_a_payout_waits_for_a_worker_and_pays_once_however_its_job_fares(stack, connect):
    http = connect(stack.api())
    with stack.redis.client() as redis:
        queue = Queue(GAME_QUEUE, connection=redis, serializer=JSONSerializer)
        lost = with_a_moment(http)
        ended = {lost: lost.act("end-story")["payout_id"]}
        assert queue.count == 1
        queue.empty()
        for _ in range(2):
            host = with_a_moment(http)
            ended[host] = host.act("end-story")["payout_id"]
        Queues(redis).enqueue(*queue.jobs[-1].args)
        assert queue.count == 3
        for host, payout_id in ended.items():
            assert ok(host.get(f"/payouts/{payout_id}"))["status"] == "pending"

        stack.worker()
        for host, payout_id in ended.items():
            host.paid(payout_id)
        eventually(lambda: queue.count == 0 and is_drained(redis))

    for host in ended:
        assert earned(host) == 4
        assert len(payout_rolls(host)) == 1


def test_a_payout_whose_script_ran_out_is_paid_when_it_is_topped_up(http):
    host = with_a_moment(http)
    host.act("add-faces", faces=[2], replace=True)
    payout_id = host.act("end-story")["payout_id"]
    assert ok(host.get(f"/payouts/{payout_id}"))["status"] == "pending"

    host.act("add-faces", faces=[2, 2, 2, 2, 1])

    assert host.paid(payout_id)["moments"][0]["roll"]["successes"] == 5
