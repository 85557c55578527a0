"""Programs written against a release's Python client, plugin and command keep working."""

import json
import re
from pathlib import Path

from tests.clients.python.public_api import public_api
from tests.releases.freeze import RELEASES
from tests.releases.intended import intended


def still_holds(fact, facts):
    """An argument that was required may become optional. No other may become required."""
    if fact.startswith("requires ("):
        (now,) = (each for each in facts if each.startswith("requires ("))
        return set(re.findall(r"\w+", now)) <= set(re.findall(r"\w+", fact))
    return fact in facts or any(each.startswith(f"{fact}=") for each in facts)


def lost_since(release):
    released = json.loads(Path(__file__).with_name(f"public_api_{release}.json").read_text())
    current = public_api()
    for name, facts in released.items():
        if name not in current:
            yield f"{name} is gone"
        else:
            yield from (f"{name} lost {f}" for f in facts if not still_holds(f, current[name]))


def test_only_the_intended_names_and_signatures_of_a_release_are_lost():
    assert {each for release in RELEASES for each in lost_since(release)} == intended("python")


def test_the_plugin_keeps_its_flag(pytestconfig):
    assert pytestconfig.getoption("--theurgy-url", "undeclared") != "undeclared"


def test_a_seat_file_in_the_format_of_0_1_0_opens(terminal, theurgy_url, theurgy_table, tmp_path):
    gm = theurgy_table("enemy-gods")
    seat = {"url": theurgy_url, "game": gm.game, "table_id": gm.table_id, "table_name": "Friday"}
    seat |= {"seat_id": gm.seat_id, "name": "Mara", "token": gm.token, "taken_at": 1.5}
    folder = tmp_path / "home" / "seats"
    folder.mkdir(parents=True)
    (folder / "0123456789abcdef.json").write_text(json.dumps(seat))
    assert terminal.json("view", "--seat", "Mara")["table_id"] == gm.table_id
