"""docs/integrating/reproducing.md, the commands on it, and what the pytest plugin adds."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.clients.python.test_manual import blocks
from tests.support.processes import clean_environment

PAGE = "docs/integrating/reproducing.md"

FAILING = """
def test_fails(theurgy_table):
    gm = theurgy_table("enemy-gods")
    jun = theurgy_table.join(gm, "Jun")
    gm.hand_over(role="gm", seat_id=jun.seat_id)
    jun.roll_dice(count=1, sides=6, secret=True)
    theurgy_table("divine-right").delete()
    gm.rename_table(name="x" * 65)
"""


def test_the_commands_roll_the_same_again(terminal):
    (example,) = blocks(PAGE, "sh")

    printed = [terminal.run(*shlex.split(line)[1:]).stdout for line in example.splitlines()]

    assert printed[4] == printed[1]
    assert "Next, in version 2, seat-1 sent roll-dice:" in printed[3]
    assert "ahead by 1 day" in printed[-1]


@pytest.fixture
def report(theurgy_table, tmp_path):
    """An export whose rolls are versions 3 and 4."""
    gm = theurgy_table("enemy-gods")
    jun = theurgy_table.join(gm, "Jun")
    rolls = [jun.roll_dice(count=9, sides=20)["events"][0]["roll"] for _ in range(2)]
    gm.say(text="Odd")
    (tmp_path / "bug.json").write_text(json.dumps(gm.export()), "utf-16")
    return rolls


@pytest.mark.parametrize(("move", "nth"), [([], 1), ([" Roll-3"], 0), (["3-0"], 0), (["4"], 1)])
def test_a_players_app_can_roll_it_again(terminal, theurgy_client, report, move, nth):
    made = terminal.json("reproduce", "bug.json", *move)

    token = made["seat_tokens"][made["next_event"]["seat_id"]]
    jun = theurgy_client.enemy_gods.seat(made["table_id"], token)
    roll = jun.roll_dice(count=9, sides=20)["events"][0]["roll"]
    assert (roll["id"], roll["dice"]) == (report[nth]["id"], report[nth]["dice"])


def test_a_move_that_is_not_in_the_export(terminal, report):
    assert "has no roll-5" in terminal.fails("reproduce", "bug.json", "roll-5")
    assert "not a move" in terminal.fails("reproduce", "bug.json", "last")
    for version in (1, 6):
        assert "versions 2 to 5" in terminal.fails("reproduce", "bug.json", version)


@pytest.mark.slow
def test_the_plugin_runs_the_examples_passes_settings_on_and_saves_a_failure(tmp_path, terminal):
    (tmp_path / "test_mine.py").write_text("\n".join([*blocks(PAGE, "python"), FAILING]))
    settings = {"THEURGY_MAX_NAME_CHARS": 64, "THEURGY_API_KEY": "a-key"}
    environment = clean_environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, TMPDIR=tmp_path, **settings)

    printed = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "theurgy", "--theurgy-exports=failed"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    ).stdout

    assert "1 failed, 2 passed" in printed
    assert "THEURGY_MAX_NAME_CHARS" in printed
    assert "could not be saved: There is no such table" in printed
    (saved,) = re.findall(r"^Saved (.*)", printed, re.M)
    assert [str(each) for each in (tmp_path / "failed").iterdir()] == [saved]
    assert terminal.json("reproduce", saved)["next_event"]["type"] == "dice_rolled"
