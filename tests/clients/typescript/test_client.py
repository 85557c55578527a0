"""The TypeScript client, in Node, against the real service."""

import json
import re
import subprocess
import sys

import pytest

from tests.releases.freeze import RELEASES
from tests.releases.freeze_names import typescript_facts
from tests.releases.intended import intended
from tests.support.processes import ROOT, clean_environment

pytestmark = pytest.mark.node

CLIENTS = ROOT / "clients"
PACKAGE = CLIENTS / "typescript"
TOOLS = CLIENTS / "node_modules/.bin"


def run(*command, cwd, **settings):
    environment = clean_environment(**settings)
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_its_own_tests_pass(nginx, tmp_path):
    """Under a path prefix. The README's example runs without one."""
    sources = sorted(PACKAGE.glob("test/*.test.ts"))
    options = ["--bundle", "--platform=node", f"--outdir={tmp_path}"]
    run(TOOLS / "esbuild", *sources, *options, cwd=PACKAGE)
    report = run(
        *("node", "--test", "--test-reporter=tap", *tmp_path.glob("*.test.js")),
        cwd=tmp_path,
        THEURGY_URL=nginx.url,
        PYTHON=sys.executable,
    )
    declared = sum(len(re.findall(r"^test\(", path.read_text(), re.M)) for path in sources)
    assert f"# pass {declared}\n" in report


def test_the_readme_example_runs_on_the_packed_package(service, tmp_path):
    """The Makefile has just built it, so packing need not build it again."""
    (tmp_path / "package.json").write_text('{"type": "module"}')
    packed = run("npm", "pack", PACKAGE, "--json", "--ignore-scripts", cwd=tmp_path)
    archive = tmp_path / json.loads(packed)[0]["filename"]
    run("npm", "install", "--prefer-offline", "--no-audit", archive, cwd=tmp_path)

    (example,) = re.findall(r"```ts\n(.*?)```", (PACKAGE / "README.md").read_text(), re.S)
    (tmp_path / "example.ts").write_text(example)
    node_types = ["--types", "node", "--typeRoots", CLIENTS / "node_modules/@types"]
    options = ["--strict", "--skipLibCheck", "--module", "node16", "--target", "es2022"]
    run(TOOLS / "tsc", "example.ts", *options, *node_types, cwd=tmp_path)
    printed = run("node", "example.js", cwd=tmp_path, THEURGY_URL=service.apis[0].url)
    assert printed.splitlines() == re.findall(r"console\.log.* // (.*)", example)


def test_only_the_intended_exports_and_signatures_of_a_release_are_lost():
    here = ROOT / "tests/clients/typescript"
    current = set(typescript_facts(ROOT))
    files = [here / f"public_api_{release}.txt" for release in RELEASES]
    released = {line for file in files for line in file.read_text().splitlines()}
    assert released - current == intended("typescript")
