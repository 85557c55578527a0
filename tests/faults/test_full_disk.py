"""A disk that really fills up, and a power cut's zeros, under `theurgy serve`."""

import resource
import subprocess
import tempfile
import time
from contextlib import closing

import pytest

from testbed.small_disk import SmallDisk
from tests.support.http import Http, ok, refused
from tests.support.processes import THEURGY, clean_environment, eventually, free_port
from tests.support.serving import Serve, refusal
from tests.support.stories import earned, with_a_moment
from theurgy.core.settings import CannotStart
from theurgy.server.disk_space import check_room

pytestmark = pytest.mark.slow


@pytest.fixture
def disk():
    """pytest's own folders have paths too long for a socket."""
    with tempfile.TemporaryDirectory() as folder, closing(SmallDisk(folder)) as small:
        yield small


def test_one_line_names_the_disk_and_play_goes_on_when_it_has_room(disk, tmp_path):
    # On most small servers, the system's temporary folder is on the same disk.
    serve = Serve(tmp_path, disk.path / "data", TMPDIR="", TEMP=disk.path)
    with serve, closing(Http(serve.url)) as http:
        host = with_a_moment(http)
        disk.fill()
        for number in range(100):
            answer = host.attempt("rename-seat", name=f"Mara {number}", key=f"rename {number}")
            if not answer.ok:
                break
        refused(answer, 503, "store_unavailable")
        eventually(lambda: f"{disk.path}/data is full" in serve.output())
        time.sleep(2.5)  # Long enough for two restarts, which must not happen.
        refused(http.get("/readyz"), 503)
        refused(host.get(), 503)
        assert ok(http.get("/healthz"))
        assert serve.output().count("Redis stopped") == 1

        disk.free()
        eventually(lambda: http.get("/readyz").ok, every=0.2)

        host.act("rename-seat", name=f"Mara {number}", key=f"rename {number}")
        renames = [event for event in host.events() if event["type"] == "seat_renamed"]
        assert len(renames) == number + 1
        assert all(f"Mara {n}" in event["summary"] for n, event in enumerate(renames))
        host.paid(host.act("end-story")["payout_id"])
        assert earned(host) == 4
        assert "Traceback" not in serve.output()
        assert "SIGBUS" not in serve.output()


@pytest.mark.parametrize("full", ["--data-dir", "TMPDIR"])
def test_a_start_on_a_full_disk_names_it(disk, tmp_path, full):
    places = {"--data-dir": tmp_path, "TMPDIR": tmp_path, full: disk.path}
    (disk.path / "last block").write_text("x")
    disk.fill()
    (disk.path / "last block").unlink()

    start = ("serve", "--port", free_port(), "--data-dir", places["--data-dir"])
    assert f"The disk that holds {disk.path} is full" in refusal(*start, TMPDIR=places["TMPDIR"])


def test_a_limit_on_file_size_is_named(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10**9, before[1]))
    try:
        check_room(tmp_path, file_size=10**6)
        with pytest.raises(CannotStart, match="ulimit -f"):
            check_room(tmp_path, file_size=10**9)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_the_command_that_the_refusal_names_repairs_a_power_cut(disk):
    def theurgy(*words):
        command = [*THEURGY, *words, "--data-dir", disk.path]
        return subprocess.run(command, env=clean_environment(), capture_output=True, text=True)

    (disk.path / "appendonly.aof").write_bytes(b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n" + bytes(4096))
    assert f"run `theurgy repair --data-dir {disk.path}`" in theurgy("tables").stderr

    disk.fill()
    assert "is full" in theurgy("repair").stderr
    assert list(disk.path.glob("before-repair-*")) == []
    disk.free()

    repaired = theurgy("repair")
    (copy,) = disk.path.glob("before-repair-*")
    assert (repaired.returncode, repaired.stderr) == (0, "")
    assert f"kept in {copy}.\nThe folder opens." in repaired.stdout
