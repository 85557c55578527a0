import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.processes import eventually
from theurgy_client import Client, Retries, Throttled, Unavailable, Unreachable
from theurgy_client.relay import FaultRelay


@pytest.fixture
def gm(theurgy_table):
    return theurgy_table("enemy-gods")


@pytest.fixture
def app(gm, theurgy_relay):
    """The GM's seat through the relay, with no retries."""
    with Client(theurgy_relay.url, retries=Retries(attempts=1)) as client:
        yield client.enemy_gods.seat(gm.table_id, gm.token)


def order(relay, name, **fields):
    return requests.post(f"{relay.url}/_relay/{name}", json=fields)


def test_a_lost_answer_has_acted_and_only_a_matching_request_loses_it(gm, app, theurgy_relay):
    assert order(theurgy_relay, "lose-answer", match="POST").json()["pending"] == 1
    app.brief_view()

    with pytest.raises(Unreachable):
        app.say(text="One")

    assert app.say(text="Two")["version"] == 3
    state = requests.get(f"{theurgy_relay.url}/_relay").json()
    assert (state["pending"], [each[:4] for each in state["requests"]]) == (
        0,
        ["GET ", "POST", "POST"],
    )


@pytest.mark.parametrize(("status", "error"), [(429, Throttled), (503, Unavailable)])
def test_a_refusal_has_not_acted_and_a_browser_can_read_it(app, theurgy_relay, status, error):
    order(theurgy_relay, "refuse", status=status, count=2, retry_after=7)
    assert requests.options(f"{theurgy_relay.url}/healthz").ok

    headers = requests.get(f"{theurgy_relay.url}/healthz").headers
    with pytest.raises(error):
        app.say(text="One")

    assert (headers["Retry-After"], headers["Access-Control-Allow-Origin"]) == ("7", "*")
    assert app.brief_view()["version"] == 1


def test_cutting_streams_ends_them_and_no_other_connection(gm, app, theurgy_relay):
    path = f"/v1/enemy-gods/tables/{gm.table_id}/stream"
    app.brief_view()
    headers = {"Authorization": f"Bearer {gm.token}"}
    with requests.get(theurgy_relay.url + path, headers=headers, stream=True, timeout=30) as stream:
        assert order(theurgy_relay, "cut-streams").json()["cut"] == 1
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            list(stream.iter_content(None))


@pytest.mark.parametrize(("name", "version"), [("hold_request", 1), ("hold_answer", 2)])
def test_what_is_held_goes_on_when_it_is_released(gm, app, theurgy_relay, name, version):
    held = getattr(theurgy_relay, name)()
    with ThreadPoolExecutor(1) as threads:
        saying = threads.submit(app.say, text="One")
        assert held.triggered.wait(30)
        assert (gm.brief_view()["version"], saying.done()) == (version, False)
        order(theurgy_relay, "release")
        assert saying.result(30)["version"] == 2


def test_a_body_sent_in_chunks_arrives_whole(theurgy_relay):
    chunks = iter([b'{"name": "GET /_relay ', b'\\r\\n", "host_name": "Mara"}'])

    assert requests.post(f"{theurgy_relay.url}/v1/enemy-gods/tables", chunks).status_code == 201


@pytest.mark.parametrize(
    ("name", "fields", "status", "cause"),
    [
        ("lose-anser", {}, 404, "lose-answer"),
        ("close", {}, 404, "lose-answer"),
        ("lose-answer", {"cuont": 2}, 422, "cuont"),
        ("lose-answer", {"count": "2"}, 422, "count must be"),
        ("lose-answer", {"match": 2}, 422, "match must be"),
        ("refuse", {}, 422, "status"),
        ("refuse", {"status": 4290}, 422, "status must be"),
    ],
)
def test_a_bad_order_says_why_and_orders_nothing(theurgy_relay, name, fields, status, cause):
    response = order(theurgy_relay, name, **fields)

    assert (response.status_code, theurgy_relay.pending) == (status, 0)
    assert cause in response.json()["detail"]


def test_a_fault_is_kept_while_the_service_is_down():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with FaultRelay(f"127.0.0.1:{unheard.getsockname()[1]}") as relay:
            relay.lose_answer()
            with pytest.raises(requests.ConnectionError):
                requests.get(relay.url)
            eventually(lambda: relay.pending == 1)
