import pickle
from types import SimpleNamespace

import pytest

from tests.clients.python.stories import faces, in_session
from tests.support.processes import free_port
from tests.support.receivers import Receiver, answer
from tests.support.stories import ROLL
from theurgy_client import (
    Client,
    NotFound,
    Problem,
    Retries,
    TheurgyError,
    Throttled,
    Unauthenticated,
    Unavailable,
    Unreachable,
    connection,
)
from theurgy_client.relay import Fault

SEATED = answer(201, body=b'{"table_id": "t", "seat_id": "s", "token": "k", "version": 1}')
SCRIPTED = {
    "name": "A",
    "host_name": "B",
    "dice": {"mode": "scripted", "faces": [1, 2, 3, 4, 5, 6]},
}


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connection, "time", SimpleNamespace(sleep=taken.append))
    return taken


def create(url):
    with Client(url) as client:
        return client.enemy_gods.create(name="Friday", host_name="Mara")


def test_a_lost_answer_is_asked_for_again_and_rolls_once(theurgy_relay, relayed_client):
    theurgy_relay.lose_answer()
    gm = in_session(relayed_client.enemy_gods.create(**SCRIPTED))
    theurgy_relay.lose_answer(count=2)
    sent_before = len(theurgy_relay.requests)
    assert faces(gm.roll(**ROLL)) == [1, 2, 3]
    assert len(theurgy_relay.requests) - sent_before == 3
    assert faces(gm.roll(**ROLL)) == [4, 5, 6]


def test_an_answer_that_breaks_off_anywhere_is_asked_for_again(theurgy_relay, relayed_client):
    gm = relayed_client.enemy_gods.create(**SCRIPTED)
    for number, length in enumerate(range(1, 600, 13), start=2):
        cuts = iter([Fault("cut", after_bytes=length)])
        theurgy_relay.choose = lambda _, cuts=cuts: next(cuts, None)
        assert gm.set_laws(text="x" * 600)["version"] == number


def test_giving_up_tells_the_key_to_try_again_with(theurgy_relay, relayed_client):
    gm = in_session(relayed_client.enemy_gods.create(**SCRIPTED))
    theurgy_relay.lose_answer(count=7)
    with pytest.raises(Unreachable) as fault:
        gm.roll(**ROLL)
    assert faces(gm.roll(**ROLL, idempotency_key=fault.value.idempotency_key)) == [1, 2, 3]


def test_a_delete_whose_answer_was_lost_succeeds_and_a_second_does_not(
    theurgy_relay, relayed_client
):
    gm = relayed_client.enemy_gods.create(**SCRIPTED)
    theurgy_relay.lose_answer()
    gm.delete()
    with pytest.raises((NotFound, Unauthenticated)):
        gm.delete()


def test_it_waits_as_long_as_it_is_asked_to_and_keeps_its_key(pauses):
    script = answer(429, {"Retry-After": 7}), answer(503, {"Retry-After": "soon"}), answer(502)
    with Receiver(*script, then=SEATED) as server:
        assert create(server.url).token == "k"
    assert len({post.headers["idempotency-key"] for post in server.posts}) == 1
    assert 7 < pauses[0] <= 7.1
    assert 0.1 <= pauses[1] <= 0.2 <= pauses[2] <= 0.4


@pytest.mark.parametrize(
    ("given", "error", "tries", "words"),
    [
        (answer(503, body=b"<html>"), Unavailable, 7, "answered 503"),
        (answer(429, {"Retry-After": 600}), Throttled, 1, "answered 429"),
        (answer(500), Problem, 1, "answered 500"),
        (answer(308, {"Location": "/moved"}), Problem, 1, "redirects to /moved"),
        (answer(200, body=b"<html>"), TheurgyError, 1, "is not Theurgy"),
    ],
)
def test_what_is_retried_and_what_is_not(pauses, given, error, tries, words):
    with Receiver(then=given) as server, pytest.raises(error, match=words) as raised:
        create(server.url)
    assert len(server.posts) == tries
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_no_service_is_a_plain_sentence(pauses):
    with pytest.raises(Unreachable, match="does not answer at"):
        create(f"127.0.0.1:{free_port()}")
    assert len(pauses) == 6


def test_waits_are_jittered_and_capped():
    waits = {Retries().backoff(10_000) for _ in range(50)}
    assert len(waits) > 40
    assert 2.5 <= min(waits) <= max(waits) <= 5
