"""An Intervention is answered and settled on the terms under which it was declared."""

import pytest

from tests.games.enemy_gods.shorthand import refused


@pytest.mark.parametrize(
    "option",
    [
        "answer_dice",
        "stronger_help_cost",
        "stronger_hinder_cost",
        "weaker_help_cost",
        "weaker_hinder_cost",
        "failed_killing_percent",
    ],
)
def test_eg12_its_terms_cannot_change_while_it_is_open(story, option):
    story.intervene("ember", 1)
    with refused("intervention_open", "EG-12"):
        story.act("set-options", options={option: 9})

    story.act("undo")
    story.act("set-options", options={option: 9})
    assert story.view()["options"][option] == 9
