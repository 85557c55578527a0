"""A Shrine's die is its God's only while a Hero is there."""

import pytest

from tests.games.enemy_gods.shorthand import Story, refused, the, types


def with_a_shrine(story):
    """Isa is at Ember's Shrine at the Gate, whose die is all that Ember has."""
    story.act("add-place", id="ford", name="The Ford")
    go(story, "isa", "gate")
    story.moment("isa", [2])
    story.set_pools(ember=3).act("build-shrine", id="forge", god_id="ember", place_id="gate")
    return story


@pytest.fixture
def shrine(story):
    return with_a_shrine(story.within_reach())


def go(story, hero_id, place_id, faces=None):
    return story.act("move-hero", hero_id=hero_id, place_id=place_id, faces=faces)


def test_eg15_the_die_neither_protects_nor_is_spent_away_from_the_shrine(shrine):
    assert (shrine.pool("ember"), shrine.hero("isa")["is_protected"]) == ((1, 0), True)
    assert types(go(shrine, "isa", "ford")) == ["hero_moved", "shrine_dice_left"]
    assert (shrine.pool("ember"), shrine.hero("isa")["is_protected"]) == ((0, 0), False)
    with refused("too_few_dice"):
        shrine.inspire("ember", "isa", 1)


def test_eg15_it_leaves_with_the_last_hero_and_returns_with_the_next(shrine):
    shrine.add_hero("warden", None, place_id="gate")
    pools = []
    for hero_id, place_id in [("bram", "gate"), ("isa", "ford"), ("bram", None), ("isa", "gate")]:
        go(shrine, hero_id, place_id)
        pools.append(shrine.pool("ember")[0])
    assert pools == [1, 1, 0, 1]


def test_eg15_it_is_spent_first_and_once_in_a_game_session(shrine):
    shrine.act("correct-god", god_id="ember", session_dice=3, reason="Set up")
    shrine.inspire("ember", "isa", 1)
    for place_id in ("ford", "gate"):
        assert types(go(shrine, "isa", place_id)) == ["hero_moved"]
    assert shrine.pool("ember") == (2, 0)
    assert shrine.next_session().pool("ember") == (
        3 + 1 + 1,
        0,
    )  # Isa's Devotion, Bram's and the Shrine's


def test_eg15_an_unspent_die_is_not_carried_into_the_next_game_session(shrine):
    go(shrine, "isa", "ford")
    go(shrine.next_session(), "isa", "gate")
    assert shrine.god("ember")["divinity"]["shrines"] == [{"shrine_id": "forge", "dice": 1}]


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("remove-hero", {"hero_id": "isa"}),
        ("remove-place", {"place_id": "gate"}),
        ("remove-shrine", {"shrine_id": "forge"}),
        ("correct-shrine", {"shrine_id": "forge", "place_id": "ford"}),
        ("correct-shrine", {"shrine_id": "forge", "god_id": "frost"}),
    ],
)
def test_eg15_it_leaves_however_the_hero_and_the_shrine_are_parted(shrine, action, body):
    shrine.act(action, reason="A mistake", **body)
    assert shrine.pool("ember") == (0, 0)
    assert shrine.pool("frost") == (3 if "god_id" in body else 2, 0)


def test_eg15_it_leaves_when_the_last_hero_dies_or_ascends(shrine):
    go(shrine, "bram", "gate")
    shrine.act("set-options", options={"apotheosis_moments": 2})
    shrine.moment("isa", [2])
    assert shrine.pool("ember") == (1, 10)
    shrine.set_pools(frost=0).act("record-death", hero_id="bram", reason="A fall")
    assert shrine.pool("ember") == (0, 10)


def test_eg15_a_window_does_not_wait_for_a_god_whose_only_die_has_left(shrine):
    shrine.intervene("frost", 1)
    assert types(go(shrine, "isa", "ford", [1]))[-1] == "intervention_rolled"


def test_eg16_a_temples_dice_leave_and_return_one_by_one():
    story = with_a_shrine(Story(temples=True, temple_cost=0).start())
    story.act("build-temple", shrine_id="forge")
    story.next_session().inspire("ember", "isa", 1)
    assert the("shrine_dice_left", go(story, "isa", "ford"))["transfers"][0]["session"] == -1
    go(story, "isa", "gate")
    assert story.pool("ember") == (3 + 1, 0)


def test_eg18_a_repaid_shrines_die_is_still_the_shrines(shrine):
    shrine.add_god("gale")
    shrine.act("correct-god", god_id="ember", earned_dice=6, reason="Set up")
    shrine.set_pools(frost=0, gale=1).kill("ember", "bram", 1)
    go(shrine, "isa", "ford")
    shrine.set_pools(frost=1).act("close-intervention")
    assert shrine.pool("ember") == (0, 6)
    go(shrine, "isa", "gate")
    assert shrine.pool("ember") == (1, 6)
