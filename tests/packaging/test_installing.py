"""Both packages, installed outside the checkout and used from there."""

import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests

from tests.support.processes import ROOT, Process, clean_environment, eventually, free_port

pytestmark = pytest.mark.packaging

UV = Path(sys.executable).with_name("uv")
SERVICE, CLIENT = "service", "clients/python"
PINS = ("--constraint", ROOT / "requirements" / "run.lock")


def environment():
    return {k: v for k, v in clean_environment().items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}


def run(*words, cwd):
    command = [str(word) for word in words]
    done = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of the working tree would hold of the two packages, as a git repository."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in run(*listing, ".gitignore", SERVICE, CLIENT, cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Package", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheels(repository, tmp_path_factory):
    """Each is built from its sdist, so that the sdist is tried too."""
    built = {}
    for package in (SERVICE, CLIENT):
        folder = tmp_path_factory.mktemp("dist")
        run(UV, "build", "--python", sys.executable, "--out-dir", folder, package, cwd=repository)
        (built[package],) = folder.glob("*.whl")
    return built


def installed(requirement, folder, *, with_pip):
    """The bin folder of a new environment that has this, and only what it depends on."""
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
    python = folder / "bin" / "python"
    if with_pip:
        pip = (sys.executable, "-m", "pip", "--python", python, "install", "--no-compile")
        run(*pip, *PINS, requirement, cwd=folder)
    else:
        run(UV, "pip", "install", "--python", python, *PINS, requirement, cwd=folder)
    return python.parent


class Assets(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.links = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        link = dict(attributes).get({"script": "src", "link": "href"}.get(tag))
        if link and not link.startswith("data:"):
            self.links.append(link)


def get(url):
    response = requests.get(url, timeout=60)
    assert response.status_code == 200, url
    return response


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_story_runs_on_what_is_installed(source, repository, wheels, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    from_git = {each: f"git+{repository.as_uri()}#subdirectory={each}" for each in wheels}
    wanted = wheels if source == "wheel" else from_git
    service = installed(wanted[SERVICE], tmp_path / "service", with_pip=False)
    client = installed(wanted[CLIENT], tmp_path / "client", with_pip=source == "git")

    listing = "import pkgutil; print(*(each.name for each in pkgutil.iter_modules()))"
    modules = set(run(client / "python", "-c", listing, cwd=tmp_path).split())
    assert {"theurgy_client", "requests"} <= modules
    assert {"flask", "redis", "rq", "theurgy", "pytest"} & modules == set()

    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [service / "theurgy", "serve", "--port", port]
    with ExitStack() as cleanup:
        server = Process(command, tmp_path / "log", environment()).start()
        cleanup.callback(server.stop)
        eventually(lambda: url in server.output() or server.popen.poll() is not None, 300)
        assert url in server.output()

        printed = run(client / "python", "-m", "theurgy_client.demo", url, cwd=tmp_path)
        assert "Ember has 6 Divinity Dice: 2 for this game session, and 4 earned." in printed
        assert "The game has ended" in printed
        simulate = ("simulate", "divine-right", "--games", 1, "--length", 1, "--url", url)
        assert "In 1 game" in run(client / "theurgy-client", *simulate, cwd=tmp_path)

        assert get(f"{url}/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
        for page in (get(f"{url}/"), get(f"{url}/docs")):
            assets = [urljoin(page.url, link) for link in Assets(page.text).links]
            assert assets
            assert all(asset.startswith(f"{url}/") for asset in assets)
            assert all(get(asset).content for asset in assets)
        assert get(get(f"{url}/foundry/module.json").json()["download"]).content.startswith(b"PK")
        assert get(get(f"{url}/owlbear/manifest.json").json()["background_url"]).content


def test_the_clients_wheel_has_its_types_and_its_plugin_and_no_generator(wheels):
    with zipfile.ZipFile(wheels[CLIENT]) as wheel:
        names = wheel.namelist()
        (entry_points,) = (name for name in names if name.endswith("entry_points.txt"))
        assert b"[pytest11]" in wheel.read(entry_points)
    assert "theurgy_client/py.typed" in names
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"theurgy_client"}
