import json
import subprocess

import pytest

from tests.support.processes import ROOT
from tests.support.sites import readme_make

pytestmark = pytest.mark.node

FOUNDRY = ROOT / "clients/foundry"


def test_the_version_rises_when_the_module_changes_and_only_then(tmp_path):
    def built():
        subprocess.run(["node", FOUNDRY / "served.js", tmp_path], check=True)
        version = json.loads((tmp_path / "module.json").read_text())["version"]
        return [int(part) for part in version.split(".")]

    first = built()
    assert built() == first
    (tmp_path / "theurgy.js").write_text("// An earlier module.")
    assert built() > first


def test_make_foundry_builds_the_module_for_a_service(tmp_path):
    data, url = tmp_path / "foundry data", "https://example.org/theurgy"
    subprocess.run(readme_make(FOUNDRY / "README.md", FOUNDRY_DATA=data, SERVICE=url), check=True)
    module = data / "modules/theurgy"
    manifest = json.loads((module / "module.json").read_text())
    assert manifest["flags"] == {"theurgy": {"service": url}}
    for name in manifest["esmodules"] + manifest["styles"]:
        served = ROOT / "service/theurgy/api/web/foundry" / name
        assert (module / name).read_bytes() == served.read_bytes()
