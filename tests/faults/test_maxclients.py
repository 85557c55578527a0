"""Redis refuses more clients."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.http import ok
from tests.support.processes import Stack, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def stack(tmp_path):
    with closing(Stack(tmp_path, "--maxclients", 20)) as own:
        yield own


def burst(server, seats):
    """The statuses of concurrent reads. Redis holds its replies back, so that they overlap."""
    server.client_pause(300)
    with ThreadPoolExecutor(len(seats)) as pool:
        return set(pool.map(lambda seat: seat.get("/events").status_code, seats))


def test_open_connections_are_used_and_room_is_left_for_another_process(stack, connect):
    with stack.redis.client() as server:
        server.ping()
        api = stack.api()
        hosts = [connect(api).create() for _ in range(24)]
        with ExitStack() as others:
            for _ in range(10):
                others.enter_context(stack.redis.client()).ping()
            for _ in range(4):
                assert burst(server, hosts) == {200}
            assert server.info("stats")["rejected_connections"] > 0

            ok(hosts[0].attempt("rename-seat", name="Jun"))
            assert hosts[0].via(connect(stack.api())).view()["version"] == 2


def test_one_open_connection_serves_a_burst_while_redis_takes_no_other(stack, connect):
    api = stack.api()
    hosts = [connect(api).create() for _ in range(24)]
    with stack.redis.client() as server:
        server.config_set("maxclients", 1)

        for _ in range(2):
            assert burst(server, hosts) == {200}
        assert server.info("stats")["rejected_connections"] > 0


def test_a_process_with_no_connection_recovers_when_redis_has_room(stack, connect):
    host = connect(stack.api()).create()
    with stack.redis.client() as server:
        server.config_set("maxclients", 1)
        server.client_kill_filter(_type="normal")
        assert host.get("/events").status_code == 503

        server.config_set("maxclients", 20)
        assert host.get("/events").status_code == 200


def test_a_pool_opens_no_more_connections_than_its_setting(stack, connect):
    api = stack.api(THEURGY_REDIS_POOL_SIZE=3)
    hosts = [connect(api).create() for _ in range(24)]
    with stack.redis.client() as server:
        assert burst(server, hosts) == {200}

        assert server.info("stats")["rejected_connections"] == 0
        eventually(lambda: len(server.client_list()) - 1 == 3)
