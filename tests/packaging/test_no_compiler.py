"""`make run` on a machine with no C compiler."""

import shutil
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.support.http import Http
from tests.support.processes import ROOT, Process, clean_environment, eventually, free_port
from tests.support.stories import earned, with_a_moment


@pytest.mark.packaging
def test_it_sets_up_and_plays(tmp_path):
    for name in ("requirements", "service", "clients/python"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "Makefile", tmp_path)
    # pip's cache may hold a wheel that was built with a compiler, and an index may have one.
    pip = {"PIP_NO_CACHE_DIR": 1, "PIP_NO_BINARY": "gunicorn-h1c", "PIP_NO_COMPILE": 1}
    environment = clean_environment(CC="/nonexistent", MAKEFLAGS="", **pip)
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    make = ["make", "-C", tmp_path, "run", f"PORT={port}", f"PYTHON={sys.executable}"]

    with ExitStack() as cleanup:
        server = Process(make, tmp_path / "log", environment).start()
        cleanup.callback(server.stop)
        eventually(lambda: url in server.output() or server.popen.poll() is not None, 600, 0.2)
        assert url in server.output()
        assert "its Python one will be used" in server.output()
        assert subprocess.run([tmp_path / ".venv/bin/pip", "check"]).returncode == 0

        host = with_a_moment(cleanup.enter_context(closing(Http(url))))
        host.paid(host.act("end-story")["payout_id"])
        assert earned(host) == 4
