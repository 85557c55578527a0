"""With no key, only this computer may create, import, fork or read the metrics."""

from contextlib import closing

import pytest
import requests

from testbed.caddy import Caddy
from testbed.nginx import Nginx
from tests.support.http import Http, ok, refused
from tests.support.operator import operate
from tests.support.processes import Stack
from theurgy.api.local_requests import is_local

NEW_TABLE = {"name": "Friday", "host_name": "Mara"}
TABLES = "/v1/enemy-gods/tables"


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with closing(Stack(tmp_path_factory.mktemp("bare"))) as stack:
        stack.url = stack.api().url
        yield stack


@pytest.fixture(scope="module")
def host(bare):
    with closing(Http(bare.url)) as http:
        yield http.create()


def attempts(host, url, headers):
    as_host = {"Authorization": f"Bearer {host.token}", **headers}
    return [
        requests.post(url + TABLES, json=NEW_TABLE, headers=headers),
        requests.post(f"{url}/v1/enemy-gods/imports", host.get("/export").content, headers=headers),
        requests.post(f"{url}{host.path}/forks", headers=as_host),
        requests.get(f"{url}/metrics", headers=headers),
    ]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "LocalHost:8000"},
        {"Host": "[::1]:8000", "Origin": "http://[::1]:8000"},
        {"Host": "theurgy.localhost."},
        {"Origin": "null", "Sec-Fetch-Site": "same-origin"},
        {"Origin": "http://localhost:30000", "Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_this_computers_programs_and_pages_may(bare, host, headers):
    assert [each.status_code for each in attempts(host, bare.url, headers)] == [201, 201, 201, 200]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://blog.example"},
        {"Origin": "http://localhost.example"},
        {"Origin": "http://127.0.0.1.example"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "blog.example:8000", "Sec-Fetch-Site": "same-origin"},
        # The server's own page, through a proxy that rewrites Host and adds no header.
        {"Origin": "https://club.example", "Sec-Fetch-Site": "same-origin"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"Forwarded": "for=192.0.2.1"},
        {"X-Real-IP": "192.0.2.1"},
        {"Via": "1.1 proxy"},
    ],
    ids=str,
)
def test_any_other_is_told_what_to_set(bare, host, headers):
    with bare.redis.client() as redis:
        before = set(redis.keys("*:head"))
        *creations, metrics = attempts(host, bare.url, headers)
        assert set(redis.keys("*:head")) == before

    assert "THEURGY_API_KEY" in refused(metrics, 403, "operator_only")["detail"]
    for each in creations:
        detail = refused(each, 403, "operator_only")["detail"]
        assert all(s in detail for s in ("THEURGY_API_KEY", "THEURGY_OPEN_CREATION", "keys add"))


@pytest.mark.parametrize(
    ("peer", "local"),
    [("::1", True), ("::ffff:127.0.0.1", True), ("192.168.1.7", False), ("", False)],
)
def test_another_computer_gains_nothing_by_naming_localhost(peer, local):
    assert is_local({"REMOTE_ADDR": peer, "HTTP_HOST": "localhost:8000"}) == local


def test_opening_creation_does_not_open_the_metrics(http):
    page = {"Origin": "https://vtt.example"}
    ok(http.post(TABLES, json=NEW_TABLE, headers=page), 201)
    refused(http.get("/metrics", headers=page), 403, "operator_only")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["nginx", "caddy", "nginx with no header"])
def test_behind_a_proxy_players_join_and_only_a_key_creates(bare, host, kind):
    proxy = (Caddy if kind == "caddy" else Nginx)(bare.folder, bare.url)
    if kind == "nginx with no header":
        only = f"location /theurgy/ {{ proxy_pass {bare.url}/; }}"
        (proxy.folder / "theurgy.conf").write_text(only)
    bare.add(proxy)

    for each in attempts(host, proxy.url, {}):
        refused(each, 403, "operator_only")
    joining = {"join_code": host.seated["join_code"], "name": kind}
    ok(requests.post(f"{proxy.url}{host.path}/seats", json=joining), 201)
    key = {"Authorization": f"Bearer {operate(bare, 'keys', 'add', kind).split()[-1]}"}
    ok(requests.post(proxy.url + TABLES, json=NEW_TABLE, headers=key), 201)
