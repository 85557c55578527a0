"""Runs the manual's examples, or names the test that does."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ADDRESS, FENCED, PAGES, blocks, read
from tests.support.http import ok
from tests.support.processes import ROOT, clean_environment
from tests.support.receivers import Receiver
from tests.support.serving import Serve

SHOWN_ONLY = {"", "text", "mermaid", "console"}
"""Diagrams, forms of a URL, and commands that install, or that start a server or these tests."""

SCRIPTS = [page for page in PAGES if blocks(page, "bash") and page != "README.md"]
HERE = "docs/test_examples.py"
RUN_BY = {
    "README.md": {"bash json": "server/test_supervisor.py"},
    "clients/foundry/README.md": {"sh": "clients/foundry/test_building.py"},
    "clients/owlbear/README.md": {"sh": "clients/owlbear/test_extension.py"},
    "clients/python/README.md": {"python": "clients/python/test_manual.py"},
    "clients/typescript/README.md": {"ts": "clients/typescript/test_client.py"},
    "docs/adding-a-game.md": {"python python": "games/tutorial.py"},
    "docs/architecture.md": {"python": HERE},
    "docs/games/dice.md": {"sh": "clients/python/test_manual.py"},
    "docs/games/starters.md": {"sh": "clients/python/test_manual.py"},
    "docs/integrating/api.md": {"json json": HERE},
    "docs/integrating/apps.md": {"python": "clients/python/test_manual.py"},
    "docs/integrating/forms.md": {"json": HERE},
    "docs/integrating/mobile.md": {"kotlin dart": "clients/mobile/test_manual.py"},
    "docs/integrating/python.md": {"python sh": "clients/python/test_manual.py"},
    "docs/integrating/reproducing.md": {"sh python python": "clients/python/test_reproducing.py"},
    "docs/integrating/simulating.md": {"sh sh python python": "clients/python/test_manual.py"},
    "docs/integrating/webhooks.md": {"json python": "webhooks/test_sender.py", "json": HERE},
    "docs/operating/backups.md": {"sh": "cli/test_operator_commands.py"},
    "docs/operating/data-folder.md": {"sh": HERE},
    "docs/operating/running.md": {"sh": HERE},
    "docs/start/test-harness.md": {"python": "clients/python/test_manual.py"},
    "docs/start/tutorial.md": {"html js js js js": "clients/web/test_tutorial.py"},
}
"""For each page, the language of each of its blocks, and the test that runs those."""


@pytest.mark.parametrize("page", PAGES)
def test_each_example_is_run_by_a_test(page):
    run = [language for each in RUN_BY.get(page, ()) for language in each.split()]
    exempt = SHOWN_ONLY | ({"bash"} if page in SCRIPTS else set())
    found = [language for language, _ in FENCED.findall(read(page)) if language not in exempt]
    assert sorted(found) == sorted(run)
    for test in RUN_BY.get(page, {}).values():
        assert Path(page).name in read(f"tests/{test}")


def test_each_make_target_that_a_page_names_exists():
    targets = re.findall(r"make (\S+)", subprocess.getoutput(f"make -s -C '{ROOT}' help"))
    pages = "\n".join(map(read, PAGES))
    commands = re.findall(r"`make ([a-z -]+)", pages) + re.findall(
        r"^make ([a-z][a-z -]+)", "".join(code for _, code in FENCED.findall(pages)), re.M
    )
    assert commands
    assert {target for each in commands for target in each.split()} - set(targets) == set()


@pytest.mark.parametrize("page", SCRIPTS)
def test_the_requests_print_what_their_comments_say(page, http):
    script = "".join(blocks(page, "bash")).replace(ADDRESS, http.url)
    done = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"^# (.*)", script, re.M)


def test_the_bodies_are_accepted(http):
    batch, metadata = map(json.loads, blocks("docs/integrating/api.md", "json"))
    (move,) = map(json.loads, blocks("docs/integrating/forms.md", "json"))
    push = json.loads(blocks("docs/integrating/webhooks.md", "json")[1])
    host = http.create()
    host.act("add-god", id="ember", name="Ember", sphere="craft")
    devotion = [{"god_id": "ember", "rank": 3}]
    host.act("add-hero", id="isa", name="Isa", patron_id="ember", devotion=devotion)

    assert ok(host.post("/batch", json=batch))["version"] == 5
    assert len(ok(host.post("/moves", json=move))["events"][0]["roll"]["dice"]) == 3
    host.act("set-metadata", **metadata)
    assert host.brief()["heroes"][0]["metadata"] == metadata["metadata"]
    with Receiver() as receiver:
        added = host.post("/webhooks", json={**push, "url": receiver.url})
        assert added.json()["only"] == "my_move"


def test_the_migration_upgrades_a_log():
    names = {"Log": list, "Json": dict, "Iterator": list}
    exec(*blocks("docs/architecture.md", "python"), names)
    (entry,) = names["upgrade"]([{"events": [{"type": "place_added", "place": {}}]}])
    assert entry["events"][0]["place"] == {"terrain": "town"}


@pytest.mark.slow
def test_the_operators_first_commands_work(tmp_path):
    environment = clean_environment()
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"

    def run(page):
        command = ["bash", "-euc", *blocks(f"docs/operating/{page}", "sh")]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=120)

    with Serve(tmp_path, tmp_path / ".data"):
        run("running.md")
    run("data-folder.md")
    assert (tmp_path / "tables.backup").stat().st_size > 0
