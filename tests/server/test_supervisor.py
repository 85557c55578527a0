"""`theurgy serve`, which is what `make run` starts, and the README's walk-through against it."""

import json
import re
import signal
import socket
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.support.http import Http
from tests.support.processes import ROOT, eventually, free_port
from tests.support.serving import Serve, refusal
from tests.support.stories import earned, with_a_moment


@pytest.fixture
def serve(tmp_path):
    process = Serve(tmp_path).start()
    yield process
    process.stop()


def all_gone(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_alive, processes))


def test_the_readmes_walk_through_gives_its_numbers(serve):
    readme = (ROOT / "README.md").read_text()
    script, promised = re.search(
        r"```bash\n(API=.*?)```.*?```json\n(.*?)```", readme, re.S
    ).groups()
    script = script.replace("http://127.0.0.1:8000", serve.url)

    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], capture_output=True, text=True, timeout=60
    )

    assert done.returncode == 0, done.stderr
    shown = done.stdout.splitlines()
    assert json.loads(shown[-1]) == json.loads(promised) == {"session": 2, "earned": 4, "total": 6}
    assert "Isa rolls 6 dice: 2 successes" in done.stdout


@pytest.mark.slow
def test_every_table_is_there_after_ctrl_c_sigterm_or_kill_9(serve):
    with closing(Http(serve.url)) as http:
        host = with_a_moment(http)
        assert "Another Theurgy" in refusal("serve", "--port", free_port(), *serve.arguments)
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            host.act("rename-seat", name=ending.name)
            log, family = host.events(), serve.family()
            assert any("redis" in child.name() or "valkey" in child.name() for child in family)

            serve.signal(ending)
            if ending is signal.SIGKILL:
                for child in family:
                    child.kill()
            assert serve.popen.wait(40) == (-9 if ending is signal.SIGKILL else 0)
            eventually(lambda family=family: all_gone(family))
            assert "Traceback" not in serve.output()
            http.close()

            serve.start()
            assert host.events() == log

        host.paid(host.act("end-story")["payout_id"])
        assert earned(host) == 4


def test_a_child_that_dies_is_started_again(serve):
    with closing(Http(serve.url)) as http:
        host = with_a_moment(http)
        for child in serve.family():
            if "api" not in child.cmdline():
                child.kill()

        answer = eventually(lambda: host.attempt("end-story", key="k") or None, every=0.2)

        assert host.paid(answer.json()["payout_id"])["moments"][0]["roll"]["successes"] == 4


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", "--port", port, "--data-dir", tmp_path)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"

    assert f"{folder} cannot be written" in refusal(
        "serve", "--port", free_port(), "--data-dir", folder
    )


@pytest.mark.parametrize("command", ["serve", "api", "worker"])
def test_a_redis_that_cannot_be_reached(command):
    where = f"127.0.0.1:{free_port()}"
    port = [] if command == "worker" else ["--port", free_port()]

    sentence = refusal(command, *port, REDIS_URL=f"redis://:hunter2@{where}")

    assert f"{where}, from REDIS_URL, cannot be reached" in sentence
    assert "hunter2" not in sentence


def test_a_bad_setting():
    assert refusal("serve", THEURGY_RATE_LIMIT="fast").startswith(
        "THEURGY_RATE_LIMIT must be a whole"
    )
