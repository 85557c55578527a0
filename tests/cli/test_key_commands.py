"""Create keys: made, listed and revoked by the operator, and heeded by every API process."""

import json
from contextlib import closing

import pytest

from tests.support.http import Http, Seat, ok, refused
from tests.support.operator import operate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def closed(shared):
    """Two API processes that want a key."""
    apis = [shared.api(wait=False, THEURGY_API_KEY="the-operators-key") for _ in range(2)]
    first, second = (Http(each.wait_until_ready().url) for each in apis)
    with closing(first), closing(second):
        yield first, second


def added(site, name):
    return operate(site, "keys", "add", name).splitlines()[-1]


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def create(http, key):
    body = {"name": "Friday", "host_name": "Mara"}
    return http.post("/v1/enemy-gods/tables", json=body, headers=bearer(key))


def test_a_key_creates_imports_and_forks_and_no_more_until_it_is_revoked(site, closed):
    key, other = added(site, "Zoë"), added(site, "Jun")
    host = Seat(closed[0], "enemy-gods", ok(create(closed[0], key), 201))
    export = host.get("/export").content

    def statuses():
        for http in closed:
            yield create(http, key).status_code
            yield http.post("/v1/enemy-gods/imports", data=export, headers=bearer(key)).status_code
            yield host.via(http).post("/forks", json={"api_key": key}).status_code

    assert set(statuses()) == {201}
    refused(closed[0].get("/metrics", headers=bearer(key)), 401)
    for method, path in (("GET", ""), ("DELETE", ""), ("POST", "/forks")):
        refused(host.with_token(key).request(method, path), 401)
    refused(create(closed[0], key[:-1]), 401, "api_key_required")

    operate(site, "keys", "revoke", "zoe\u0308")

    assert set(statuses()) == {401}
    ok(create(closed[1], other), 201)
    host.view()


def test_keys_are_listed_and_namesakes_are_revoked_by_id(site):
    keys = [added(site, "Jun"), added(site, "Jun")]
    first, second = map(json.loads, operate(site, "keys", "list", "--json").splitlines())

    assert second["id"] in operate(site, "keys", "revoke", "Jun", status=1)
    operate(site, "keys", "revoke", first["id"])

    listed = operate(site, "keys", "list")
    assert [row.split()[2] == "no" for row in listed.splitlines()[1:]] == [False, True]
    assert not any(key in listed for key in keys)
    assert "No key in use" in operate(site, "keys", "revoke", first["id"], status=1)
    assert "whose key" in operate(site, "keys", "add", "\u3164", status=2)


def test_keys_are_backed_up_as_hashes_and_a_restore_revives_none(site, closed, file):
    kept, revoked = added(site, "Mara"), added(site, "Jun")
    stored = repr([site.client.hgetall(key) for key in site.client.keys("*create_keys")])
    operate(site, "backup", file)
    assert "Mara" in stored
    assert kept not in stored + repr(file.read_bytes())

    site.client.flushall()
    operate(site, "restore", file)
    ok(create(closed[0], revoked), 201)
    operate(site, "keys", "revoke", "Jun")
    operate(site, "restore", file)

    assert [create(closed[0], key).status_code for key in (kept, revoked)] == [201, 401]
