import json
import re
from pathlib import Path

from tests.games.divine_right.group import Group

HERE = Path(__file__).parent
PAGE = (HERE.parents[2] / "docs/games/divine-right.md").read_text(encoding="utf-8")


def test_the_short_game_goes_as_the_manual_says():
    created = json.loads(re.search(r"POST /v1/divine-right/tables +(.*)", PAGE)[1])
    group = Group("Jun", dice=created["dice"])
    moves = re.findall(r"^\| (Mara|Jun) \| `(.*?)` \| `(.*?)` \| `(.*?)` \| (\d+) \|$", PAGE, re.M)
    for name, action, body, phase, total in moves:
        group.send(action, json.loads(body), getattr(group, name.lower()))
        assert (group.phase, group.total) == (phase, int(total))
    assert group.phase == "ended"
