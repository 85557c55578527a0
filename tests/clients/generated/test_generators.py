"""Other people's generators play from both specs as they are served, with nothing patched."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT

pytestmark = pytest.mark.generators

HERE = Path(__file__).parent
SPECS = {"core": "/openapi-core.yaml", "full": "/openapi.yaml"}
EACH_TABLES_FACES = [[2, 5, 6]] * 4


@pytest.fixture
def run(http, tmp_path):
    """Runs a program in a folder that has both specs, and gives all that it printed."""
    for name, path in SPECS.items():
        (tmp_path / f"{name}.yaml").write_bytes(http.get(path).content)

    def run(*command, **options):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def test_openapi_python_client(run, http, tmp_path):
    env = {"PYTHONPATH": str(ROOT / "build" / "openapi-python-client"), "PYTHONUTF8": "1"}
    # Its hooks only format what it wrote.
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    for name in SPECS:
        options = f"--path {name}.yaml --output-path {name} --meta none --config config.yaml"
        generate = ("-m", "openapi_python_client", "generate", "--fail-on-warning")
        run(sys.executable, *generate, *options.split(), env=env)
    shutil.copy(HERE / "play.py", tmp_path)

    assert json.loads(run(sys.executable, "play.py", http.url, env=env)) == EACH_TABLES_FACES


def test_openapi_typescript(run, http, tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "clients" / "node_modules")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name in SPECS:
        # Without this option, it makes every request field that has a default required.
        options = ("--output", f"{name}.ts", "--default-non-nullable=false")
        run("node_modules/.bin/openapi-typescript", f"{name}.yaml", *options)
    shutil.copy(HERE / "play.ts", tmp_path)
    options = "--strict --skipLibCheck --target es2022 --module nodenext --types node"
    run("node_modules/.bin/tsc", *options.split(), "play.ts")

    assert json.loads(run("node", "play.js", http.url)) == EACH_TABLES_FACES
