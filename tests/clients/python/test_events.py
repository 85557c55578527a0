"""What mypy makes of events. Strict mypy fails on an ignore that is not needed."""

import subprocess
import sys

import pytest

from tests.support.processes import ROOT

NARROWED = """
from typing import assert_type

from theurgy_client import DivineRightSeat, EnemyGodsSeat, known
from theurgy_client.generated import enemy_gods_events, shapes

def follow(gods: EnemyGodsSeat, right: DivineRightSeat) -> None:
    event = known(gods.roll(hero_id="isa")["events"][0])
    event["roll"]  # type: ignore[typeddict-item]
    if event["type"] == "hero_rolled":
        assert_type(event, enemy_gods_events.HeroRolled)
        assert_type(event["roll"], shapes.Roll)
        event["god"]  # type: ignore[typeddict-item]
    if event["type"] == "hero_roled":  # type: ignore[comparison-overlap]
        pass
    for flat in right.stream():
        other = known(flat)
        if other["type"] == "character_added":
            assert_type(other["character"]["risks"], list[str])
        if other["type"] == "hero_rolled":  # type: ignore[comparison-overlap]
            pass
"""

FOR_0_1_0 = """
from theurgy_client import EnemyGodsSeat
from theurgy_client.generated.shapes import EnemyGodsEvent

def sample(kind: str) -> EnemyGodsEvent:
    return EnemyGodsEvent(id="1-0", version=1, at="", type=kind, summary="")

def faces(gm: EnemyGodsSeat) -> int:
    events: list[EnemyGodsEvent] = gm.roll(hero_id="isa")["events"]
    events += [sample("any"), *gm.events()]
    return sum(len(each["roll"]["dice"]) for each in events if each["type"] != "a_later_type")
"""


@pytest.mark.slow
def test_a_type_narrows_its_parts_a_misspelt_one_fails_and_older_programs_check(tmp_path):
    for name, source in (("narrowed.py", NARROWED), ("older.py", FOR_0_1_0)):
        (tmp_path / name).write_text(source)
    command = [sys.executable, "-m", "mypy", "--strict", *tmp_path.glob("*.py")]
    done = subprocess.run(command, cwd=ROOT / "clients/python", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
