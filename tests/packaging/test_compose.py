"""docker-compose.yml and the Dockerfile, as far as they can be tried with no container engine."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from redis import AuthenticationError, Redis

from testbed.nginx import PREFIX, Nginx
from tests.support.http import ENEMY_GODS, Seat, ok, refused
from tests.support.processes import ROOT, Api, Process, clean_environment, eventually, free_port
from theurgy.server.redis_binary import redis_server

pytestmark = pytest.mark.slow

COMPOSE = ROOT / "build/docker-compose/bin/docker-compose"
KEY = "a-key-for-this-test"
GATEWAY = "10.87.213.1"


def config(folder, dot_env):
    """From a copy, so that the developer's own .env plays no part."""
    assert COMPOSE.exists(), "Run `make compose-config` first."
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text(f"REDIS_PASSWORD=secret\n{dot_env}")
    # `config` needs no engine. This keeps it from so much as looking for one.
    environment = {"HOME": str(folder), "DOCKER_HOST": f"unix://{folder}/none"}
    command = [COMPOSE, "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    done = config(tmp_path, f"THEURGY_API_KEY={KEY}\nTHEURGY_API_PROCESSES=1\n")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_it_does_not_start_without_an_api_key(tmp_path):
    done = config(tmp_path, "")
    assert done.returncode != 0
    assert "THEURGY_API_KEY" in done.stderr


def test_a_redis_url_in_dot_env_is_used(tmp_path):
    url = "rediss://redis.example.org:6380"
    done = config(tmp_path, f"THEURGY_API_KEY={KEY}\nREDIS_URL={url}\n")
    services = json.loads(done.stdout)["services"]
    assert [services[name]["environment"]["REDIS_URL"] for name in ("api", "worker")] == [url, url]


@pytest.mark.parametrize(
    ("dot_env", "gateway", "trusted"),
    [
        ("", GATEWAY, GATEWAY),
        ("SUBNET=10.1.2", "10.1.2.1", "10.1.2.1"),
        ("THEURGY_TRUSTED_PROXIES=192.0.2.1", GATEWAY, "192.0.2.1"),
        ("PUBLISH=8000", GATEWAY, None),
        ("PUBLISH=8000\nTHEURGY_TRUSTED_PROXIES=192.0.2.1", GATEWAY, "192.0.2.1"),
    ],
)
def test_the_gateway_is_trusted_while_only_the_host_can_connect(
    tmp_path, dot_env, gateway, trusted
):
    whole = json.loads(config(tmp_path, f"THEURGY_API_KEY={KEY}\n{dot_env}\n").stdout)
    api = whole["services"]["api"]
    (network,) = api["networks"]
    assert [each["gateway"] for each in whole["networks"][network]["ipam"]["config"]] == [gateway]
    assert api["environment"].get("THEURGY_TRUSTED_PROXIES") == trusted


def join_from(address, proxy, host, code):
    with closing(HTTPConnection("127.0.0.1", proxy.port, 30, (address, 0))) as link:
        body = json.dumps({"join_code": code, "name": "Jun"})
        link.request("POST", f"{PREFIX}{host.path}/seats", body)
        return link.getresponse().status


def test_only_the_api_is_published_and_nothing_runs_as_root(services):
    lines = [line.split(maxsplit=1) for line in (ROOT / "Dockerfile").read_text().splitlines()]
    image = [line for line in lines if len(line) == 2]

    assert [name for name, each in services.items() if "ports" in each] == ["api"]
    assert [(p["host_ip"], p["target"]) for p in services["api"]["ports"]] == [("127.0.0.1", 8000)]
    assert [(v["type"], v["target"]) for v in services["redis"]["volumes"]] == [("volume", "/data")]
    assert [each.get("user") for each in services.values()].count(None) == 2
    assert services["redis"]["user"] == "redis"
    assert [int(rest) > 0 for word, rest in image if word == "USER"] == [True]
    assert json.loads(dict(image)["CMD"]) == services["api"]["command"]


def test_its_commands_and_health_checks_work_natively(services, tmp_path, connect):
    api, redis_port = Api(tmp_path, None), str(free_port())
    # What a container has to itself is here a free port on loopback, or a temporary folder.
    native = {
        "0.0.0.0": "127.0.0.1",
        GATEWAY: "127.0.0.1",
        "8000": str(api.port),
        "6379": redis_port,
        "redis://:secret@redis:6379": f"redis://:secret@127.0.0.1:{redis_port}",
        "/data": str(tmp_path),
    }
    path = [Path(sys.executable).parent, redis_server().parent, os.environ["PATH"]]

    def environment(name):
        own = {key: native.get(v, v) for key, v in services[name].get("environment", {}).items()}
        return clean_environment(**own, PATH=os.pathsep.join(map(str, path)), TMPDIR=tmp_path)

    def start(name, *more):
        command = [native.get(word, word) for word in services[name]["command"]]
        process = Process([*command, *more], tmp_path / f"{name}.log", environment(name)).start()
        running.callback(process.kill)
        return process

    def is_healthy(name):
        kind, *words = (native.get(word, word) for word in services[name]["healthcheck"]["test"])
        assert kind == "CMD"
        return not subprocess.run(words, env=environment(name), capture_output=True).returncode

    # Checked before anything starts, so that no default port or address is ever touched.
    assert {"0.0.0.0", "8000"} <= set(services["api"]["command"])
    assert "8000" in services["api"]["healthcheck"]["test"]
    assert "6379" in services["redis"]["healthcheck"]["test"]
    assert all(services[name]["environment"]["REDIS_URL"] in native for name in ("api", "worker"))

    with ExitStack() as running:
        on_loopback = ("--bind", "127.0.0.1", "--port", redis_port)
        redis = start("redis", *on_loopback)
        eventually(lambda: is_healthy("redis"))
        with Redis("127.0.0.1", redis_port) as stranger, pytest.raises(AuthenticationError):
            stranger.ping()
        assert not is_healthy("worker")
        server, worker = start("api"), start("worker")
        eventually(lambda: api.is_ready() and is_healthy("api"), 60)
        eventually(lambda: is_healthy("worker"), 60)
        assert "Redis" not in server.output(), "the API warns of a Redis that may lose tables"

        http, tables = connect(api), f"/v1/{ENEMY_GODS}/tables"
        body = {"name": "Friday", "host_name": "Mara"}
        refused(http.post(tables, json=body), 401, "api_key_required")
        created = http.post(tables, json=body, headers={"Authorization": f"Bearer {KEY}"})
        host = Seat(http, ENEMY_GODS, ok(created, 201))
        host.act("start-session")
        host.paid(host.act("end-story")["payout_id"])

        proxy = Nginx(tmp_path, api.url).start()
        running.callback(proxy.kill)
        assert 429 in [join_from("127.0.0.2", proxy, host, "WRONG") for _ in range(8)]
        assert join_from("127.0.0.3", proxy, host, host.seated["join_code"]) == 201
        before = host.view()

        assert worker.stop() == 0
        assert not is_healthy("worker")
        redis.kill()
        assert not is_healthy("redis")
        assert not is_healthy("api")
        start("redis", *on_loopback)
        eventually(lambda: is_healthy("redis"))
        assert host.view() == before
