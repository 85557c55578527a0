"""The manual's nginx and Caddy examples, each in front of the real service."""

import json
import socket
import time

import pytest
import requests

from testbed.caddy import Caddy
from testbed.nginx import PREFIX
from theurgy.core.limits import Limits

NEW_TABLE = {"name": "Friday", "host_name": "Mara"}


@pytest.fixture(scope="module")
def caddy(service):
    proxy = Caddy(service.folder, service.apis[0].url).start()
    yield proxy
    proxy.kill()


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request):
    return request.getfixturevalue(request.param)


@pytest.mark.slow
def test_nginx_passes_the_address_on_with_no_host_header_as_over_http_3(nginx):
    """Debian's nginx has no HTTP/3. A whole URL in the request line leaves $http_host empty too."""
    address = f"http://games.example:{nginx.port}{PREFIX}"
    with socket.create_connection(("127.0.0.1", nginx.port), 30) as link:
        link.sendall(f"GET {address}/foundry/module.json HTTP/1.0\r\n\r\n".encode())
        with link.makefile("rb") as answer:
            manifest = json.loads(answer.read().partition(b"\r\n\r\n")[2])
    assert manifest["flags"]["theurgy"]["service"] == address


@pytest.mark.slow
class TestThroughEach:
    def test_the_page_and_location_have_the_prefix(self, proxy):
        assert f'"{PREFIX}/web/table.js"' in requests.get(proxy.url).text
        made = requests.post(f"{proxy.url}/v1/enemy-gods/tables", json=NEW_TABLE)
        assert made.headers["Location"].startswith(f"{PREFIX}/v1/")

    def test_it_admits_the_largest_import(self, proxy, http):
        export = http.create().get("/export").content
        url, largest = f"{proxy.url}/v1/enemy-gods/imports", Limits().largest_export
        assert requests.post(url, data=export.ljust(largest)).status_code == 201

    def test_each_event_arrives_before_the_next_is_made(self, proxy, http):
        host, give_up_at = http.create(), time.monotonic() + 30
        url = f"{proxy.url}{host.path}/stream?after=1"
        token = {"Authorization": f"Bearer {host.token}"}
        with requests.get(url, headers=token, stream=True, timeout=30) as response:
            lines = response.iter_lines(decode_unicode=True, chunk_size=None)
            for name in ("Åsa", "Jun\u2028Li"):
                host.join(name)
                while not (line := next(lines)).startswith("data: "):
                    assert time.monotonic() < give_up_at
                assert json.loads(line.removeprefix("data: "))["seat"]["name"] == name

    def test_its_etag_can_be_sent_back(self, proxy, http):
        host = http.create()
        url, token = proxy.url + host.path, {"Authorization": f"Bearer {host.token}"}
        headers = token | {"If-Match": requests.get(url, headers=token).headers["ETag"]}
        sent = [requests.post(f"{url}/actions/new-join-code", headers=headers) for _ in range(2)]
        assert [each.status_code for each in sent] == [200, 412]
