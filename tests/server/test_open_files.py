import socket
from contextlib import ExitStack

import pytest
import requests

from testbed.processes import Api, eventually
from tests.support.http import Http, ok, refused

pytestmark = pytest.mark.slow

LIMIT = 128


def limited_api(stack, limit):
    api = Api(stack.folder, stack.environment(THEURGY_API_PROCESSES=1))
    api.command = ["sh", "-c", f'ulimit -n {limit} && exec "$@"', "sh", *api.command]
    return api


@pytest.fixture
def api(stack):
    return stack.add(limited_api(stack, LIMIT))


def test_idle_connections_past_the_limit_make_room_for_requests(api):
    with ExitStack() as held:
        for _ in range(2 * LIMIT):
            held.enter_context(socket.create_connection(("127.0.0.1", api.port), 30))

        # Far sooner than an idle connection times out.
        assert ok(requests.get(f"{api.url}/readyz", timeout=15))

    assert "Traceback" not in api.output()


def test_streams_and_waits_past_the_limit_are_told_to_retry_and_play_goes_on(api):
    http = Http(api.url)
    host = http.create()
    with ExitStack() as held:
        held.callback(http.close)
        first_lines = []
        for _ in range(LIMIT):
            response = held.enter_context(host.get("/stream", stream=True))
            held.callback((lines := response.iter_lines()).close)
            first_lines.append(next(lines))
        version = host.act("rename-seat", name="Mara")["version"]

        assert ok(http.get("/healthz"))
        refused(host.get(params={"since": version, "wait": 20}), 503, "too_many_waiting")

    kept = first_lines.count(b"retry: 1000")
    assert 0 < kept == LIMIT - first_lines.count(b"retry: 5000") < LIMIT
    assert f"{LIMIT} open files allows {kept} streams" in api.output()
    assert "Traceback" not in api.output()


def test_a_limit_too_low_to_serve_is_named_at_start(stack):
    api = stack.add(limited_api(stack, 40), wait=False)

    eventually(lambda: api.popen.poll() is not None)
    assert "The limit on open files is 40" in api.output()
    assert "Traceback" not in api.output()
