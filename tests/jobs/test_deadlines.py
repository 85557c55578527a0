import pytest

from tests.support.http import DIVINE_RIGHT, refused
from tests.support.processes import eventually
from tests.support.stories import by_the_service, with_a_window


@pytest.mark.slow
def test_deadlines_are_enforced_after_everything_has_been_killed(stack, connect):
    api = stack.api()
    http = connect(api)
    gods = with_a_window(http.create(faces=[2, 4]), deadline_seconds=1)
    patient = with_a_window(http.create(faces=[2, 4]), deadline_seconds=3600)
    voters = http.create(DIVINE_RIGHT)
    jun, _ = voters.join("Jun"), voters.join("Pia")
    jun.act("open-vote", id="v", question="Go on?", deadline_seconds=1)
    jun.act("cast-ballot", vote_id="v", option="yes")

    for process in (api, stack.redis):
        process.kill()
    stack.redis.start()
    api.start()
    stack.worker()

    (rolled,) = [event for event in eventually(lambda: by_the_service(gods)) if "roll" in event]
    assert rolled["roll"]["successes"] == 2
    eventually(lambda: by_the_service(voters))
    assert voters.view()["votes"] == []
    assert "deadline" in refused(gods.attempt("undo"), 409)["detail"]
    assert by_the_service(patient) == []


def test_a_window_that_closes_early_or_is_undone_leaves_the_outbox(http, service):
    host = with_a_window(http.create(), deadline_seconds=3600)

    def scheduled():
        with service.redis.client() as redis:
            entries = [
                e for key in redis.keys("theurgy:*:outbox") for e in redis.zrange(key, 0, -1)
            ]
        return sum(entry.startswith(host.table_id.encode()) for entry in entries)

    assert scheduled() == 1
    host.act("close-intervention")
    assert scheduled() == 0
    host.act("undo")
    assert scheduled() == 1
    host.act("undo")
    assert scheduled() == 0
