"""A miracle is judged again at its roll, and repaid if it can no longer land."""

import pytest

from tests.games.enemy_gods.shorthand import Story, hits, the, types


@pytest.fixture
def killing():
    """Frost has paid 4 session dice and 6 earned ones to kill Isa. Gale and Moss can answer."""
    story = Story(apotheosis_moments=2).start().within_reach()
    story.add_god("gale")
    story.add_god("moss")
    story.moment("isa", [2])
    story.act("end-story")
    story.set_pools(ember=0, gale=1, moss=2)
    story.act("correct-god", god_id="frost", session_dice=4, earned_dice=7, reason="Set up")
    story.kill("frost", "isa", 5)
    return story


def test_eg18_a_payout_during_a_killing_calls_it_off_and_every_die_goes_back(killing):
    killing.answer("gale", "help", 1)
    killing.run_jobs(faces=[2, 2])
    killing.answer("moss", "hinder", 2)
    assert "Isa is protected" in killing.view()["intervention"]["warning"]
    assert types(killing.act("close-intervention", faces=[])) == ["intervention_called_off"]
    assert killing.hero("isa")["status"] == "alive"
    pools = [killing.pool(each) for each in ("frost", "gale", "moss", "ember")]
    assert pools == [(4, 7), (1, 0), (2, 0), (0, 2)]


def test_eg18_a_patron_who_spends_its_new_dice_before_the_roll_protects_nobody(killing):
    killing.run_jobs(faces=[2, 1])
    killing.inspire("ember", "isa", 1)
    assert "warning" not in killing.view()["intervention"]
    assert types(killing.act("close-intervention", faces=hits(5, 5)))[-1] == "hero_died"


@pytest.mark.parametrize(
    ("action", "body", "reason"),
    [
        ("correct-god", {"god_id": "ember", "earned_dice": 1}, "Isa is protected"),
        ("correct-hero", {"hero_id": "isa", "patron_id": "gale"}, "Isa is protected"),
        ("correct-hero", {"hero_id": "isa", "patron_id": "frost"}, "Isa is Frost's own Hero"),
        ("add-moment", {"hero_id": "isa", "value": 0}, "Isa has left play"),
        ("record-death", {"hero_id": "isa"}, "Isa has left play"),
    ],
)
def test_eg18_whatever_else_forbids_the_killing_calls_it_off(killing, action, body, reason):
    killing.act(action, reason="So it goes", **body)
    assert the("intervention_called_off", killing.act("close-intervention"))["reason"] == reason
    assert killing.pool("frost") == (4, 7)


@pytest.mark.parametrize("shrine_comes_first", [True, False])
def test_eg15_no_miracle_lands_in_a_rivals_town(story, shrine_comes_first):
    story.moment("bram", [2], place_id="gate")
    story.act("wound", hero_id="isa", id="gash", reason="A gash")
    story.set_pools(frost=9)
    moves = [
        lambda: story.act("build-shrine", god_id="frost", place_id="gate"),
        lambda: story.intervene("ember", 3, hero_id="isa", heal_wound_ids=["gash"]),
        lambda: story.act("move-hero", hero_id="isa", place_id="gate"),
    ]
    for move in moves if shrine_comes_first else reversed(moves):
        move()
    assert types(story.act("pass-intervention", god_id="frost"))[-1] == "intervention_called_off"
    assert (len(story.hero("isa")["wounds"]), story.pool("ember")) == (1, (3, 0))
