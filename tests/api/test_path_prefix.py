"""The service behind the manual's nginx, and behind proxies that name their prefix otherwise."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from urllib.parse import urljoin

import pytest
import requests

from testbed.nginx import Nginx
from tests.support.processes import clean_environment
from theurgy_client import Client, JoinLink, TheurgyError

NEW_TABLE = {"name": "Friday", "host_name": "Mara"}
NOBODY = 65534


@pytest.mark.parametrize(
    ("header", "prefix"),
    [
        (None, ""),
        ("/", ""),
        ("/theurgy/", "/theurgy"),
        ("games", "/games"),
        ("/games, /theurgy", "/games/theurgy"),
        ("//elsewhere", "/elsewhere"),
        ("https://elsewhere", ""),
        ('/"><script>', ""),
    ],
)
def test_location_has_the_prefix_if_it_is_a_plain_path(http, header, prefix):
    made = http.post(
        "/v1/enemy-gods/tables", json=NEW_TABLE, headers={"X-Forwarded-Prefix": header}
    )
    assert made.headers["Location"] == f"{prefix}/v1/enemy-gods/tables/{made.json()['table_id']}"


@pytest.mark.parametrize("path", ["/", "/web/index.html", "/docs", "/docs/", "/docs/index.html"])
def test_pages_find_their_files_under_a_prefix_that_no_header_names(http, path):
    links = re.findall(r'(?:src|href)="(?!data:)(.+?)"', requests.get(http.url + path).text)
    assert len(links) == (6 if path.startswith("/docs") else 5)
    for link in links:
        asked_for = urljoin(f"/games{path}", link)
        assert asked_for.startswith("/games/")
        assert requests.head(http.url + asked_for.removeprefix("/games")).ok


@pytest.mark.slow
class TestBehindNginx:
    def test_the_spec_and_location_lead_back_through_it(self, nginx):
        spec = requests.get(f"{nginx.url}/openapi.yaml")
        assert "X-Forwarded-Prefix" in spec.headers["Vary"]
        server = urljoin(spec.url, re.search(r"^servers:\n- url: (.*)", spec.text, re.M)[1])
        assert server == nginx.url
        made = requests.post(f"{server}/v1/enemy-gods/tables", json=NEW_TABLE)
        token = {"Authorization": f"Bearer {made.json()['token']}"}
        table = requests.get(urljoin(made.url, made.headers["Location"]), headers=token)
        assert table.json()["name"] == "Friday"

    def test_a_join_link_seats_the_client_and_the_command(self, nginx, tmp_path):
        with Client(f"{nginx.url}/") as client:
            mara = client.divine_right.create(**NEW_TABLE)
            text = f"{nginx.url}/#/join/divine-right/{mara.table_id}/{mara.join_code}"
            link = JoinLink.parse(f"Join us (<{text}>).")
            assert link == JoinLink(nginx.url, "divine-right", mara.table_id, mara.join_code)
            with pytest.raises(TheurgyError, match="not a table's join link"):
                JoinLink.parse(nginx.url)
            with mara.live() as live:
                command = [sys.executable, "-m", "theurgy_client", "join", text, "--name", "Jun"]
                own = clean_environment(THEURGY_CLIENT_HOME=tmp_path)
                subprocess.run(command, env=own, check=True, capture_output=True)
                assert live.wait_until(lambda table: len(table["seats"]) == 2, timeout=30)

    def test_it_runs_without_root(self, http):
        # pytest's own folders are closed to other users.
        with tempfile.TemporaryDirectory() as folder:
            nginx = Nginx(folder, http.url)
            if os.geteuid() == 0:
                for path in (folder, nginx.folder):
                    shutil.chown(path, NOBODY)
                ids = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
                nginx.command = ["setpriv", *ids, *nginx.command]
            nginx.start()
            try:
                # A body that nginx has to keep in a file.
                body = json.dumps(NEW_TABLE).ljust(100_000)
                assert requests.post(f"{nginx.url}/v1/enemy-gods/tables", data=body).ok
            finally:
                nginx.kill()
