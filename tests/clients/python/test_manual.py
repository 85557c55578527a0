"""The examples in the client's README and in the manual, and `make demo`."""

import os
import re
import shlex
import subprocess
import sys

import psutil
import pytest

from tests.docs.pages import blocks
from tests.support.processes import ROOT, clean_environment

REFERENCE = "docs/integrating/python.md"
STARTERS = "docs/games/starters.md"
SIMULATING = "docs/integrating/simulating.md"


def python(*words, cwd, **settings):
    """With settings that would stop a service, were they passed on to one."""
    unusable = {"REDIS_URL": "not a URL", "THEURGY_QUEUE_URL": "not a URL", "TMPDIR": cwd}
    environment = clean_environment(**unusable, **settings)
    done = subprocess.run(
        [sys.executable, *words], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_nothing_is_left(folder):
    assert list(folder.glob("theurgy-*")) == []
    processes = psutil.process_iter(["cwd", "pid"])
    inside = [p for p in processes if (p.info["cwd"] or "").startswith(str(folder))]
    assert [p for p in inside if p.pid != os.getpid()] == []


@pytest.mark.parametrize(
    ("page", "nth"),
    [
        ("clients/python/README.md", 0),
        (REFERENCE, 0),
        (SIMULATING, 1),
        ("docs/integrating/apps.md", 0),
    ],
)
def test_the_python_example_prints_what_its_comments_say(page, nth, theurgy_url, capsys):
    example = blocks(page, "python")[nth]
    exec(example.replace("http://127.0.0.1:8000", theurgy_url), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", example)


@pytest.mark.parametrize(
    ("page", "last_words"),
    [
        (REFERENCE, "Games, by mortal losses"),
        ("docs/games/dice.md", "Every roll checks out."),
        (STARTERS, "at Saturday"),
    ],
)
def test_the_commands_work(terminal, page, last_words):
    (example,) = blocks(page, "sh")
    results = [terminal.run(*shlex.split(line)[1:]) for line in example.splitlines()]
    assert last_words in results[-1].stdout


@pytest.mark.slow
@pytest.mark.parametrize("nth", range(2))
def test_a_question_about_the_rules_has_the_answer_that_the_manual_gives(
    terminal, nth, tmp_path, monkeypatch
):
    """A fifth of its games. Each figure must be within about four of their standard errors."""
    example, command = blocks(SIMULATING, "python")[0], blocks(SIMULATING, "sh")[nth]
    assert len((example + command).splitlines()) < 30
    (tmp_path / "wrath.py").write_text(example)
    monkeypatch.syspath_prepend(tmp_path)
    words = shlex.split(command)[1:]
    at = words.index("--games") + 1
    words[at] = int(words[at]) // 5
    found = terminal.json(*words, "--processes", 1)
    rows = found["compare"]["differences"] if "compare" in found else found["summary"]
    section = (ROOT / SIMULATING).read_text("utf-8").split("\n### ")[nth + 1]
    figures = re.findall(r"^\| `(\w+)` .* ([\d.]+) \(", section, re.M)
    assert len(figures) >= 2
    for name, figure in figures:
        low, high = rows[name]["low"], rows[name]["high"]
        assert float(figure) == pytest.approx((low + high) / 2, abs=high - low)


@pytest.mark.parametrize("pointed", [True, False])
@pytest.mark.slow
def test_the_plugin_uses_the_service_it_is_given_or_starts_one(pointed, theurgy_relay, tmp_path):
    (tmp_path / "test_mine.py").write_text(blocks("docs/start/test-harness.md", "python")[0])
    words = ["-m", "pytest", "-p", "theurgy", *[f"--theurgy-url={theurgy_relay.url}"] * pointed]
    assert "2 passed" in python(*words, cwd=tmp_path, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    assert sum(request.startswith("DELETE") for request in theurgy_relay.requests) == 2 * pointed
    assert_nothing_is_left(tmp_path)


def test_the_plugin_is_light_to_load(tmp_path):
    loaded = python(
        "-c", "import sys, theurgy_client.pytest_plugin; print(*sys.modules)", cwd=tmp_path
    )
    assert {"requests", "click", "rich", "theurgy"} & set(loaded.split()) == set()


@pytest.mark.slow
def test_the_demo_plays_both_games_on_a_service_of_its_own(tmp_path):
    printed = python("-m", "theurgy_client.demo", cwd=tmp_path, THEURGY_RATE_LIMIT="none")
    assert "Isa rolls 6 dice: 2 successes  [2] (3) [4] (1) (1) (5)" in printed
    assert "the payout, worth 6: [2] [2] [4] [6] (1) (3)" in printed
    assert "Ember has 6 Divinity Dice: 2 for this game session, and 4 earned." in printed
    assert "The game has ended, with the Total at 0." in printed
    assert_nothing_is_left(tmp_path)
