"""deploy/theurgy.service, as far as it can be tried where systemd is not running."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.confined import confined
from tests.support.http import Seat, ok, refused
from tests.support.processes import ROOT, Api
from theurgy.server.redis_binary import redis_server

pytestmark = pytest.mark.slow

NEW_TABLE = {"name": "Friday", "host_name": "Mara"}
UNIT = (ROOT / "deploy/theurgy.service").read_text()
UNIT = UNIT.replace("/opt/theurgy/.venv/bin", str(Path(sys.executable).parent))


def test_systemd_finds_no_fault_in_it_and_would_find_one(tmp_path):
    def faults(unit):
        (file := tmp_path / "theurgy.service").write_text(unit)
        done = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
        return done.returncode, [line for line in done.stderr.splitlines() if "theurgy" in line]

    assert faults(UNIT) == (0, [])
    assert faults(UNIT.replace("KillMode", "KilMode"))[1]


def test_its_command_serves_a_club_whose_operator_works_with_it_running_or_not(
    tmp_path_factory, connect
):
    # A socket's path must be short.
    folder = tmp_path_factory.mktemp("u")
    own = {"/var/lib/theurgy": folder / "data", "/run/theurgy": folder / "run"}
    unit = UNIT
    for real, stand_in in own.items():
        unit = unit.replace(real, str(stand_in))
        stand_in.mkdir()
    (homes := folder / "home").mkdir(mode=0)
    user = {"HOME": f"{homes}/theurgy", "PATH": f"{redis_server().parent}:{os.defpath}"}
    settings = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.M))
    server = Api(folder, user | settings | {"THEURGY_API_KEY": "k"})
    command = re.search(r"^ExecStart=(.*)", unit, re.M)[1]
    program, *words = shlex.split(command.replace("--port 8000", f"--port {server.port}"))
    server.command = confined([program, *words], writable=own.values())

    def succeeds(*words):
        command = confined(words, writable=own.values())
        return subprocess.run(command, env=user, capture_output=True).returncode == 0

    assert succeeds("touch", folder / "run/file")
    assert not succeeds("touch", folder / "file")
    assert not succeeds("ls", homes)

    def last_line(*words):
        """As `sudo -u theurgy` runs it: with that home, and a temporary folder of its own."""
        (temporary := folder / "tmp").mkdir(exist_ok=True)
        command = [program, *words, "--data-dir", folder / "data"]
        command = confined(command, writable=[folder / "data", temporary])
        environment = user | {"TMPDIR": temporary}
        return subprocess.check_output(command, env=environment, text=True).split()[-1]

    server.start()
    try:
        http, key = connect(server), {"Authorization": f"Bearer {last_line('keys', 'add', 'Mara')}"}
        refused(http.post("/v1/enemy-gods/tables", json=NEW_TABLE), 401)
        made = http.post("/v1/enemy-gods/tables", json=NEW_TABLE, headers=key)
        host = Seat(http, "enemy-gods", ok(made, 201))
        assert server.stop() == 0

        token = last_line("host-token", host.table_id)
        server.start()
        assert host.with_token(token).view()["you"]["name"] == "Mara"
        refused(host.get(), 401)
    finally:
        server.stop()
        homes.chmod(0o700)
