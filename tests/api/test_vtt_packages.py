import io
import json
import zipfile

import pytest
import requests

BEHIND_TLS = {
    "X-Forwarded-Proto": "https, http",
    "X-Forwarded-Host": "games.example:8443, inner",
    "X-Forwarded-Prefix": "/theurgy",
}


def test_the_foundry_module_installs_through_the_manuals_proxy(nginx):
    address = f"{nginx.url}/foundry/module.json"
    manifest = requests.get(address).json()
    assert manifest["manifest"] == address
    assert manifest["flags"] == {"theurgy": {"service": nginx.url}}
    assert manifest["download"].startswith(f"{nginx.url}/")
    with zipfile.ZipFile(io.BytesIO(requests.get(manifest["download"]).content)) as archive:
        assert json.loads(archive.read("module.json")) == manifest
        assert all(archive.read(name) for name in manifest["esmodules"] + manifest["styles"])


def test_the_owlbear_extension_loads_through_the_manuals_proxy(nginx):
    origin = {"Origin": "https://vtt.example"}
    answer = requests.get(f"{nginx.url}/owlbear/manifest.json", headers=origin)
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    manifest = answer.json()
    action = manifest["action"]
    for url in (manifest["icon"], manifest["background_url"], action["icon"], action["popover"]):
        assert url.startswith(f"{nginx.url}/")
        assert requests.get(url).status_code == 200


@pytest.mark.parametrize(
    ("headers", "url"),
    [
        (BEHIND_TLS, "https://games.example:8443/theurgy"),
        ({"Host": "games.example", "X-Forwarded-Proto": "HTTPS"}, "https://games.example"),
        ({"Host": "games.example:443", "X-Forwarded-Proto": "https"}, "https://games.example"),
        ({"Host": "[::1]:8000"}, "http://[::1]:8000"),
    ],
)
def test_manifests_give_the_address_that_the_caller_used(http, headers, url):
    foundry = requests.get(f"{http.url}/foundry/module.json", headers=headers)
    owlbear = requests.get(f"{http.url}/owlbear/manifest.json", headers=headers)
    assert foundry.json()["download"] == f"{url}/foundry/theurgy.zip"
    assert owlbear.json()["action"]["popover"] == f"{url}/web/owlbear/index.html"
    assert foundry.headers["Cache-Control"] == owlbear.headers["Cache-Control"] == "no-store"


def test_a_forwarded_host_that_is_no_host_is_refused(http):
    headers = {"X-Forwarded-Host": 'games.example/"path'}
    answer = requests.get(f"{http.url}/owlbear/manifest.json", headers=headers)
    assert answer.status_code == 400
    assert "X-Forwarded-Host" in answer.json()["detail"]
