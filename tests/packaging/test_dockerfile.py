"""The Dockerfile's steps, followed with no container engine, in a new Python environment."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from tests.support.confined import confined
from tests.support.http import ENEMY_GODS, Http, Seat, ok
from tests.support.processes import ROOT, Api, Process, Stack
from tests.support.stories import INSPIRE, ROLL, STORY_FACES, earned, in_session

pytestmark = pytest.mark.packaging


def instructions(name):
    lines = (ROOT / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def build_context(folder):
    everything, *let_in, caches = instructions(".dockerignore")
    assert (everything, caches) == ("*", "**/__pycache__")
    for name in (line.removeprefix("!") for line in let_in):
        copy(ROOT / name, folder / name)
    return folder


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def build(context, root):
    """The image's environment, and its last instruction of each kind."""
    image, environment = {}, {"PATH": f"{root}/python/bin:{os.defpath}"}
    # pip keeps this machine's way to its index.
    outside = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "VIRTUAL_ENV"))}
    for kind, rest in (line.split(maxsplit=1) for line in instructions("Dockerfile")):
        image[kind] = rest
        if kind == "FROM":
            assert rest.startswith("python:3.")
            subprocess.run([sys.executable, "-m", "venv", root / "python"], check=True)
        elif kind == "ENV":
            environment |= dict(pair.split("=") for pair in rest.split())
        elif kind == "WORKDIR":
            (here := root / rest.lstrip("/")).mkdir()
        elif kind == "COPY":
            source, target = rest.split()
            copy(context / source, here / target)
        elif kind == "RUN" and rest.startswith("useradd "):
            image["uid"] = rest.partition("--uid ")[2].split()[0]
        elif kind == "RUN":
            assert rest.startswith("pip install "), "This would change the machine that runs it."
            subprocess.run(rest, shell=True, cwd=here, env=outside | environment, check=True)
        else:
            assert kind in ("USER", "EXPOSE", "CMD")
    return environment, image


def test_what_it_installs_plays_a_story_as_its_user(tmp_path):
    environment, image = build(build_context(tmp_path / "context"), tmp_path / "image")
    assert image["USER"] == image["uid"] != "0"
    (temporary := tmp_path / "tmp").mkdir()

    def as_its_user(*command):
        return confined(command, writable=[temporary], uid=image["USER"])

    with closing(Stack(tmp_path)) as stack:
        environment |= {"HOME": "/nonexistent", "TMPDIR": str(temporary)}
        environment |= {"REDIS_URL": stack.redis.url, "THEURGY_API_KEY": "k"}
        api = Api(tmp_path, environment)
        native = {"0.0.0.0": "127.0.0.1", image["EXPOSE"]: api.port}
        command = json.loads(image["CMD"])
        assert native.keys() <= set(command)
        api.command = as_its_user(*(native.get(word, word) for word in command))
        stack.add(Process(as_its_user("theurgy", "worker"), tmp_path / "log", environment))

        with closing(Http(stack.add(api).url)) as http:
            dice = {"mode": "scripted", "faces": STORY_FACES}
            body = {"name": "Friday", "host_name": "Mara", "dice": dice}
            key = {"Authorization": "Bearer k"}
            made = http.post(f"/v1/{ENEMY_GODS}/tables", json=body, headers=key)
            host = in_session(Seat(http, ENEMY_GODS, ok(made, 201)))
            host.act("inspire", **INSPIRE)
            roll = host.act("roll", **ROLL)["events"][0]["roll"]
            host.act("mark-moment", roll_id=roll["id"], note="Reforged the gate")
            host.paid(host.act("end-story")["payout_id"])
            assert earned(host) == 4
            for page in ("/", "/web/table.js", "/docs", "/foundry/theurgy.zip"):
                assert requests.get(http.url + page).status_code == 200
