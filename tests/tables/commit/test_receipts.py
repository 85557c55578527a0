"""A fingerprint follows the order of an action's fields, so a retry needs that order kept.

Each line of the fixture has a game, an action, and its fields as release 0.1.0 encoded them.
"""

from pathlib import Path

from theurgy.game_registry import rulebooks


def test_an_action_keeps_the_order_of_its_released_fields():
    lines = Path(__file__).with_name("fields_in_0.1.0.txt").read_text().splitlines()
    assert lines
    for slug, action, *released in map(str.split, lines):
        fields = rulebooks()[slug].actions[action].__struct_fields__
        assert [name for name in fields if name in released] == released, action
