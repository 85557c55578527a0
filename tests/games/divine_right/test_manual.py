import json
import re
from pathlib import Path

from tests.games.divine_right.group import Group
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.game import declared_in
from theurgy.games.divine_right.game import GAME

HERE = Path(__file__).parent
PAGE = (HERE.parents[2] / "docs" / "divine-right.md").read_text(encoding="utf-8")
RULES = set(range(1, 20))


def test_the_short_game_goes_as_the_manual_says():
    created = json.loads(re.search(r"POST /v1/divine-right/tables +(.*)", PAGE)[1])
    group = Group("Jun", dice=created["dice"])
    moves = re.findall(r"^\| (Mara|Jun) \| `(.*?)` \| `(.*?)` \| `(.*?)` \| (\d+) \|$", PAGE, re.M)
    for name, action, body, phase, total in moves:
        group.send(action, json.loads(body), getattr(group, name.lower()))
        assert (group.phase, group.total) == (phase, int(total))
    assert group.phase == "ended"


def test_the_manual_names_every_action_and_every_field_of_the_view():
    actions = [each for each in declared_in(GAME.topics, Action) if each.who is not Who.SERVICE]
    names = [each.action for each in actions] + [each.name for each in fields_of(GAME.view_type)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_every_rule_is_in_the_manual_and_has_a_test_that_names_it():
    tests = "".join(each.read_text(encoding="utf-8") for each in HERE.glob("test_*.py"))
    assert set(map(int, re.findall(r"^\*\*DR-(\d+) ", PAGE, re.M))) == RULES
    assert set(map(int, re.findall(r"^def test_dr(\d+)_", tests, re.M))) == RULES
