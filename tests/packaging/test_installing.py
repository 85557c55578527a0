"""The packages, installed outside the checkout and used from there."""

import json
import re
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
    """What a commit of the working tree would hold, as a git repository."""
    folder = tmp_path_factory.mktemp("repository")
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in run(*listing, cwd=ROOT).split("\0"):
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


def from_git(repository):
    """What the manual gives pip for the service and for the client, and what it gives npm."""
    text = (ROOT / "docs/start/installing.md").read_text().replace("$URL", repository.as_uri())
    return re.findall(r'^(?:pip|npm) install "(git\+.+)"', text, re.M)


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
    wanted = wheels if source == "wheel" else dict(zip(wheels, from_git(repository), strict=False))
    service = installed(wanted[SERVICE], tmp_path / "service", with_pip=source == "git")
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


@pytest.mark.parametrize("versions", ["7.2.1 1.0.0", "6.2.5 0.13.1"])
def test_the_plugin_works_with_the_pytest_of_debian_12_and_of_ubuntu_22(
    versions, wheels, service, tmp_path
):
    python = installed(wheels[CLIENT], tmp_path / "client", with_pip=False) / "python"
    old = map("==".join, zip(("pytest", "pluggy"), versions.split(), strict=True))
    run(UV, "pip", "install", "--python", python, *old, cwd=tmp_path)
    (tmp_path / "test_unrelated.py").write_text("def test_sum(): assert 1 + 1 == 2")
    assert "1 passed" in run(python, "-m", "pytest", "-Werror", "test_unrelated.py", cwd=tmp_path)

    (tmp_path / "test_mine.py").write_text(
        "def test_it(theurgy_table): theurgy_table('enemy-gods').x"
    )
    command = [python, "-m", "pytest", "test_mine.py", f"--theurgy-url={service.apis[0].url}"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert "1 failed" in done.stdout
    assert json.loads(Path(re.search("Saved (.+)", done.stdout)[1]).read_text())["events"]


def test_the_service_also_installs_from_its_own_folder_and_with_uv(repository, tmp_path):
    for nth, requirement in enumerate((repository / SERVICE, from_git(repository)[0])):
        programs = installed(requirement, tmp_path / str(nth), with_pip=False)
        assert "serve" in run(programs / "theurgy", "--help", cwd=tmp_path)


def test_the_typescript_client_installs_from_git_and_again_from_the_lock(
    repository, service, tmp_path
):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = f"""
        import {{ Theurgy }} from "@theurgy/client";
        const table = {{ name: "Friday", host_name: "Mara" }};
        const host = await new Theurgy("{service.apis[0].url}").create("enemy-gods", table);
        console.log((await host.briefView()).name);
    """
    for words in (("install", from_git(repository)[2]), ("ci",)):
        run("npm", *words, "--no-audit", "--prefer-offline", cwd=tmp_path)
        assert run("node", "--input-type=module", "--eval", script, cwd=tmp_path) == "Friday\n"

    (tmp_path / "typed.ts").write_text(script.replace("console.log", "String"))
    options = ("--noEmit", "--strict", "--skipLibCheck", "--module", "node16", "--target", "es2022")
    run(ROOT / "clients/node_modules/.bin/tsc", "typed.ts", *options, cwd=tmp_path)


def test_the_roots_package_json_agrees_with_the_clients_own():
    root, own = (
        json.loads((ROOT / at / "package.json").read_text()) for at in (".", "clients/typescript")
    )
    for key in ("name", "version", "dependencies"):
        assert root[key] == own[key]
