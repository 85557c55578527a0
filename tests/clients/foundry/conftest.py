import io
import shutil
import zipfile
from pathlib import Path

import pytest
import requests

from tests.clients.foundry.users import User
from tests.support.chromium import PATIENCE_MS, chromium
from tests.support.sites import site


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def install(tmp_path):
    """Installs the module as Foundry does, from a service's manifest."""

    def install(service_url):
        manifest = requests.get(f"{service_url}/foundry/module.json").json()
        with zipfile.ZipFile(io.BytesIO(requests.get(manifest["download"]).content)) as archive:
            archive.extractall(tmp_path / "data/modules" / manifest["id"])

    return install


@pytest.fixture
def log_in(browser, http, install, tmp_path):
    install(http.url)
    data, errors, reached = tmp_path / "data", [], [0]
    shutil.copy(Path(__file__).with_name("foundry.js"), data)
    (data / "index.html").write_text('<body><script type="module" src="foundry.js"></script>')
    with site(data) as url, browser.new_context(reduced_motion="reduce") as world:
        world.set_default_timeout(PATIENCE_MS)
        world.on("weberror", lambda error: errors.append(error.error))

        def log_in(name, version=13):
            page = world.new_page()
            page.goto(f"{url}/?user={name}")
            page.wait_for_function("window.standIn")
            return User(page, version, reached)

        yield log_in
    assert errors == []
