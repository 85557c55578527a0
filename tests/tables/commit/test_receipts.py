"""A fingerprint follows the order of an action's fields, so a retry needs that order kept.

Each line of a fixture has a game, an action, and its fields as that release encoded them.
"""

from pathlib import Path

import pytest

from tests.releases.freeze import RELEASES
from theurgy.game_registry import rulebooks


@pytest.mark.parametrize("release", RELEASES)
def test_an_action_keeps_the_order_of_its_released_fields(release):
    lines = Path(__file__).with_name(f"fields_in_{release}.txt").read_text().splitlines()
    assert lines
    for slug, action, *released in map(str.split, lines):
        fields = rulebooks()[slug].actions[action].__struct_fields__
        assert [name for name in fields if name in released] == released, action
