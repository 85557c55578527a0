"""What Enemy Gods' forms tell a player, and the present values that they open on."""

import json

from tests.games.contract.test_forms import entries
from tests.games.enemy_gods.shorthand import Story


def form(story, action, subject_id=None, key=""):
    (found,) = (e for e in entries(story, story.host, action, subject_id) if key in e["key"])
    return found


def inputs(entry):
    return {each["name"]: each for each in entry["inputs"]}


def told(entry):
    return {each["key"]: each["text"] for each in entry["terms"]}


def test_notes_and_a_correction_open_on_the_counters(story):
    counters = [{"name": "Fate", "value": 3}, {"name": "Chance", "value": 2}]
    story.act("write-notes", hero_id="isa", counters=counters)
    for action in ("write-notes", "correct-hero"):
        assert json.loads(inputs(form(story, action, "isa"))["counters"]["initial"]) == counters
    assert inputs(form(story, "write-notes", "bram"))["counters"]["initial"] == "[]"


def test_an_advantage_opens_on_its_bonuses(story):
    bonuses = [{"id": "forging", "name": "forging", "dice": 2}]
    story.act("give-advantage", hero_id="isa", id="maul", name="Maul", bonuses=bonuses)
    shown = inputs(form(story, "correct-advantage", "maul"))
    assert json.loads(shown["bonuses"]["initial"]) == bonuses


def test_inspire_says_how_many_dice_it_gives(story):
    inside, outside = (form(story, "inspire", "isa", f"in_sphere-{w}") for w in ("true", "false"))
    assert inside["key"] == "inspire__god-ember__hero-isa__in_sphere-true"
    assert told(inside)["effect"] == "Each Divinity Die buys 3 dice for Isa."
    assert told(outside)["effect"] == "Each Divinity Die buys 1 die for Isa."


def test_a_size_has_its_tn(story):
    sizes = inputs(form(story, "intervene", "isa", "ember__hero-isa__in_sphere-true"))["size"]
    assert [(each["label"], each["help"]) for each in sizes["choices"]] == [
        ("Small", "TN 5"),
        ("Major", "TN 7"),
        ("Vast", "TN 10"),
    ]


def test_an_answer_says_what_the_miracle_will_do(story):
    story.act("wound", hero_id="isa", id="gash", reason="A gash")
    declared = {"god_id": "ember", "hero_id": "isa", "size": "major", "in_sphere": True}
    story.act("intervene", spend=2, heal_wound_ids=["gash"], text="It closes.", **declared)
    hinder = form(story, "answer-intervention", key="hinder")
    assert hinder["verb"] == "Hinder"
    assert told(hinder)["effect"] == (
        "Ember's Intervention on Isa has 6 dice against TN 7. If it succeeds, it heals 1 Wound. "
        "“It closes.” Removing a die costs 2 Divinity Dice."
    )


def test_a_wounded_side_commits_the_dice_that_it_will_roll(story):
    story.act("wound", hero_id="isa", count=3, reason="Arrows")
    story.act("start-contest", hero_id="isa", opponent_id="bram")
    offer = form(story, "commit-pool", "isa", "base-number")
    assert told(offer)["effect"] == "The roll takes -3 for 3 Wounds."
    story.act("commit-pool", hero_id="isa", base_dice=5)
    headline = story.events()[-1]["headline"]
    assert headline == "Isa commits 2 dice to the contest (5 chosen, -3 for 3 Wounds)"


def test_only_a_table_with_real_dice_is_told_that_payouts_are_rolled_for_it():
    real, fair = (Story(dice={"mode": mode}) for mode in ("entered", "fair"))
    assert "rolled for you" in told(form(real, "end-story"))["real_dice"]
    assert "real_dice" not in told(form(fair, "end-story"))


def test_a_choice_that_is_cleared_when_left_out_opens_on_what_is_there(seated):
    seated.act("add-place", id="ford", name="The Ford")
    seated.act("move-hero", hero_id="isa", place_id="ford")
    place = inputs(form(seated, "move-hero", "isa"))["place_id"]
    seat = inputs(form(seated, "reassign", "isa"))["seat_id"]
    assert (place["initial"], place["blank"]) == ("ford", "Off the map")
    assert (seat["initial"], seat["blank"]) == (seated.state.heroes["isa"].seat_id, "The GM")


def test_a_god_is_not_offered_the_moves_of_the_hero_that_she_was():
    story = Story(apotheosis_moments=1).start()
    story.act("add-moment", hero_id="isa", value=0, reason="On paper")
    brief = {each["action"]: each for each in story.view(brief=True)["legal_actions"]}
    for action in ("remove-hero", "correct-hero"):
        assert brief[action]["subject_kinds"] == {"isa": "hero"}
    assert brief["correct-god"]["subject_kinds"] == {"isa": "god"}


def test_a_pool_says_which_of_two_namesakes_its_devotion_is_to(story):
    story.act("add-god", id="hearth", name="Ember", sphere="home")
    devotion = [{"god_id": "hearth", "rank": 1}]
    story.act("correct-hero", hero_id="isa", devotion=devotion, reason="A vow")

    rolled, *_ = story.act("roll", hero_id="isa", devotion_god_id="hearth", faces=[2])

    assert [part["label"] for part in rolled["pool"]] == ["Devotion to Ember (2)"]
