from fractions import Fraction
from itertools import product

import pytest

from tests.games.enemy_gods.shorthand import Story, hits, refused


def counted_out(dice, tn):
    """The chance of meeting a TN, from every way in which the dice can land."""
    landings = list(product(range(1, 7), repeat=dice))
    met = sum(sum(face % 2 == 0 for face in faces) >= tn for faces in landings)
    return Fraction(met, len(landings))


def chance(odds):
    exact = Fraction(odds["chance"]["fraction"])
    assert odds["chance"]["probability"] == float(exact)
    return exact


def test_the_odds_of_a_roll_use_the_pool_that_the_roll_would(story):
    story.act("wound", hero_id="isa", count=2, reason="A fight")
    story.inspire("ember", "isa", 1)
    asked = {"devotion_god_id": "ember", "bonus_dice": 1, "tn": 3}
    before = story.table
    odds = story.ask("odds/roll", hero_id="isa", **asked)
    assert story.table is before
    assert chance(odds) == counted_out(5, 3)
    assert odds["at_least"] == [float(counted_out(5, tn)) for tn in range(6)]
    assert odds["pool"] == story.roll("isa", hits(0, 5), verbal=True, **asked)["pool"]


def test_eg4_a_dice_beat_b_dice_with_chance_a_over_a_plus_b(story):
    sides = {"hero_id": "isa", "opponent_id": "bram"}
    odds = story.ask("odds/contest", devotion_god_id="ember", opponent_base="hubris", **sides)
    assert (chance(odds["hero"]), chance(odds["opponent"])) == (Fraction(3, 5), Fraction(2, 5))
    with refused("empty_pools"):
        story.ask("odds/contest", base_dice=0, opponent_base_dice=0, **sides)
    with refused("invalid_field") as caught:
        story.ask("odds/contest", base_dice=1, **sides)
    assert caught.value.errors[0].field == "opponent_base"


def test_the_odds_of_an_open_contest_use_what_each_side_has_now(story):
    sides = {"hero_id": "isa", "opponent_id": "bram"}
    pools = {"pool": {"base_dice": 2}, "opponent_pool": {"base_dice": 2}}
    story.act("start-contest", faces=[2, 1, 2, 2], round_by_round=True, **sides, **pools)
    story.inspire("ember", "isa", 1)
    assert chance(story.ask("odds/contest", **sides)["hero"]) == Fraction(4, 6)


def test_the_odds_of_an_intervention_follow_the_options_and_the_answers():
    story = Story(major_tn=4, killing_tn=1).start()
    asked = {"god_id": "ember", "hero_id": "isa", "spend": 4, "in_sphere": False}
    assert chance(story.ask("odds/intervention", size="major", **asked)) == counted_out(6, 4)
    odds = story.ask("odds/intervention", size="killing", removed=4, **asked)
    assert chance(odds) == counted_out(2, 1)
    with refused("invalid_field"):
        story.ask("odds/intervention", **asked)
    with refused("no_intervention"):
        story.ask("odds/intervention")
    story.intervene("ember", 1, hero_id="isa", size="major")
    assert chance(story.ask("odds/intervention")) == 0
    assert chance(story.ask("odds/intervention", added=2)) == counted_out(5, 4)


def test_the_odds_of_a_smiting_are_of_beating_hubris_and_of_a_lifting_of_matching(story):
    story.within_reach()
    odds = story.ask("odds/smiting", god_id="frost", hero_id="bram", spend=2)
    assert chance(odds) == counted_out(4, 3)
    curse = story.smite("frost", "bram", 2, hits(4, 4))["curse"]
    odds = story.ask("odds/smiting", god_id="ember", curse_id=curse["id"], spend=5)
    assert chance(odds) == counted_out(5, 4)
    with refused("invalid_field"):
        story.ask("odds/smiting", god_id="ember", spend=1)


def test_the_odds_of_a_payout_cover_the_moments_that_have_not_paid(story):
    story.moment("isa", [6])
    story.act("end-story")
    story.run_jobs(faces=[1] * 6)
    story.moment("isa", [2])
    story.act("end-story")
    story.moment("isa", [4])
    ember, frost = (each["odds"] for each in story.ask("odds/payout", tn=2)["gods"])
    assert (ember["expected_successes"], chance(ember)) == (3, counted_out(6, 2))
    assert (frost["dice"], chance(frost)) == (0, 0)


def test_the_odds_of_huge_pools(story):
    odds = story.ask("odds/roll", hero_id="isa", base_dice=999, tn=500)
    assert chance(odds) == Fraction(1, 2)
    story.moment("isa", [6] * 1000)
    (ember,) = story.ask("odds/payout", god_id="ember", tn=3000)["gods"]
    assert ember["odds"]["chance"] == {"probability": pytest.approx(0.50515, abs=1e-5)}
