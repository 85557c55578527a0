"""Redis applies a write, and its reply never arrives."""

from contextlib import closing

import pytest

from testbed.local_cluster import redis_call
from tests.faults.checks import write_to
from tests.support.http import Http, Seat, ok, refused
from tests.support.processes import Stack
from tests.support.stories import ROLL, in_session, of_type
from theurgy_client.relay import TcpRelay

pytestmark = pytest.mark.slow

TABLES = "/v1/enemy-gods/tables"
A_CREATION = b"\xaaenemy-gods"
"""The game, as a MessagePack string. Only the script that creates a table is sent it."""


@pytest.fixture(scope="module")
def lossy(tmp_path_factory):
    with (
        closing(Stack(tmp_path_factory.mktemp("lossy"))) as stack,
        TcpRelay(stack.redis.port) as proxy,
        closing(Http(stack.api(REDIS_URL=f"redis://127.0.0.1:{proxy.port}").url)) as http,
    ):
        # So that the reply which is lost is never a NOSCRIPT.
        http.create().join("Jun")
        yield stack.redis, proxy, http


@pytest.fixture(params=["no key", "a key", "a key, and the resend's reply is lost too"])
def despite_loss(request, lossy):
    """Sends a request whose write loses its reply. Gives the answer that the client ends with."""
    _, proxy, _ = lossy
    headers = {} if request.param == "no key" else {"Idempotency-Key": request.node.name}

    def send(marker, post, path, **body):
        faults = [proxy.lose_answer(marker) for _ in range(1 + ("too" in request.param))]
        answer = post(path, json=body, headers=headers)
        assert all(fault.triggered.is_set() for fault in faults)
        if len(faults) == 1:
            return answer
        refused(answer, 503, "store_unavailable")
        return post(path, json=body, headers=headers)

    return send


def test_an_action_is_applied_once(lossy, despite_loss):
    host = in_session(lossy[2].create())

    answer = ok(despite_loss(write_to(host), host.post, "/actions/roll", **ROLL))

    assert of_type(host.events(), "hero_rolled") == answer["events"]
    assert host.view()["version"] == answer["version"]


def test_a_table_is_created_once(lossy, despite_loss):
    redis, _, http = lossy
    before = set(redis_call(redis, "KEYS", "*:head"))

    seated = ok(despite_loss(A_CREATION, http.post, TABLES, name="Friday", host_name="Mara"), 201)

    (head,) = set(redis_call(redis, "KEYS", "*:head")) - before
    assert seated["table_id"].encode() in head
    assert Seat(http, "enemy-gods", seated).view()["version"] == 1


def test_a_seat_is_taken_once(lossy, despite_loss):
    http = lossy[2]
    host = http.create()
    joining = {"join_code": host.seated["join_code"], "name": "Jun"}

    seated = ok(despite_loss(write_to(host), http.post, f"{host.path}/seats", **joining), 201)

    seats = Seat(http, "enemy-gods", seated).view()["seats"]
    assert [seat["name"] for seat in seats] == ["Mara", "Jun"]
