from collections import Counter
from functools import cache

import pytest

from tests.games.divine_right.group import Group, not_yours, refused, types
from theurgy.core.problems import BadField, UnknownId

RESULTS = {"-": "none", "s": "small", "e": "eventful", "M": "mortal"}
CHART = {
    # The result of each face, from 1 to 20.
    "small": "ssssseeeM" + "sssssseeeM" + "-",
    "eventful": "ssseeeMMM" + "sssseeeMMM" + "-",
    "mortal": "seeeMMMMM" + "sseeeMMMMM" + "-",
}
POINTS = {"small": 1, "eventful": 3, "mortal": 5}
PERCENT = {
    "small": {"none": 5, "small": 55, "eventful": 30, "mortal": 10},
    "eventful": {"none": 5, "small": 35, "eventful": 30, "mortal": 30},
    "mortal": {"none": 5, "small": 15, "eventful": 30, "mortal": 50},
}


@cache
def every_face(size, total=25, **variants):
    """For each face: the sacrifice, and the phase and Total that it left."""
    group = Group("Jun", **variants).start(total)
    outcomes = []
    for face in range(1, 21):
        sacrifice = group.roll(group.jun, "ada", size, face)
        outcomes.append((sacrifice, group.phase, group.total))
        group.act("undo")
    return group, outcomes


def test_dr6_offers_stand_together_and_can_be_taken_back(group):
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    group.act("offer-sacrifice", group.kit, character_id="bo", size="deadly")
    first, second = (f"offer-{entry.version}" for entry in group.log[-2:])
    assert group.view(group.lee)["offers"] == [
        {"id": first, "character_id": "ada", "seat_id": group.jun, "size": "small", "points": 1},
        {"id": second, "character_id": "bo", "seat_id": group.kit, "size": "mortal", "points": 5},
    ]
    assert group.total == 25
    with refused("DR-6", "offer_stands"):
        group.act("offer-sacrifice", group.jun, character_id="ada", size="mortal")
    with not_yours("DR-6"):
        group.act("withdraw-offer", group.kit, character_id="ada")
    group.act("withdraw-offer", group.jun, character_id="ada")
    assert [each["character_id"] for each in group.view()["offers"]] == ["bo"]


def test_dr6_rolling_uses_up_the_offer(group):
    group.act("offer-sacrifice", group.jun, character_id="ada", size="eventful")
    assert group.inputs("roll-sacrifice", group.jun)["size"]["initial"] == "eventful"
    (rolled,) = group.act("roll-sacrifice", group.jun, [14], character_id="ada")
    assert rolled["sacrifice"]["declared"] == "eventful"
    with refused("DR-6", "no_offer"):
        group.act("withdraw-offer", group.jun, character_id="ada")


def test_dr6_a_size_given_with_the_roll_replaces_the_offer(group):
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    assert group.roll(group.jun, "ada", "deadly", 11)["declared"] == "mortal"
    assert (group.total, group.view()["offers"]) == (20, [])


def test_dr6_a_roll_needs_a_size_and_a_character_of_your_own(group):
    with pytest.raises(BadField, match="declare a size"):
        group.act("roll-sacrifice", group.jun, [14], character_id="ada")
    with not_yours("DR-6"):
        group.roll(group.kit, "ada", "small", 14)
    with not_yours("DR-7"):
        group.roll(group.mara, "ada", "small", 14)
    with pytest.raises(UnknownId, match="Did you mean 'ada'"):
        group.roll(group.jun, "adda", "small", 14)


@pytest.mark.parametrize("size", POINTS)
def test_dr7_the_declared_points_come_off_whatever_the_result(size):
    _, outcomes = every_face(size)
    assert {(each["points"], total) for each, _, total in outcomes} == {
        (POINTS[size], 25 - POINTS[size])
    }


def test_dr7_the_view_shows_how_the_total_moved(group):
    group.roll(group.jun, "ada", "eventful", 20)
    group.act("announce-threat", points=2)
    group.act("carry-out-threat")
    assert group.view(group.kit)["total_history"] == [
        {"cause": "sacrifice", "change": -3, "total": 22, "scene": 1, "character_id": "ada"},
        {"cause": "threat", "change": 2, "total": 24, "scene": 1},
    ]


@pytest.mark.parametrize("face", range(1, 21))
@pytest.mark.parametrize("size", CHART)
def test_dr8_reading_the_die(size, face):
    group, outcomes = every_face(size)
    sacrifice, _, _ = outcomes[face - 1]
    assert sacrifice["result"] == RESULTS[CHART[size][face - 1]]
    assert sacrifice["narrator_seat_id"] == (group.mara if face <= 9 else group.jun)


@pytest.mark.parametrize("size", PERCENT)
def test_dr8_the_faces_add_up_to_the_table(size):
    results = Counter(each["result"] for each, _, _ in every_face(size)[1])
    assert {result: 5 * faces for result, faces in results.items()} == PERCENT[size]


@pytest.mark.parametrize("total", [3, 25])
@pytest.mark.parametrize("nothing_comes_easy", [False, True])
@pytest.mark.parametrize("mortal_dilemma", [False, True])
def test_dr8_the_odds_agree_with_rolling_every_face(mortal_dilemma, nothing_comes_easy, total):
    variants = {"mortal_dilemma": mortal_dilemma, "nothing_comes_easy": nothing_comes_easy}
    sizes = Group("Jun", **variants).start(total).ask("odds/sacrifice")["sizes"]
    assert [each["size"] for each in sizes] == list(POINTS)[nothing_comes_easy:]
    for odds in sizes:
        sacrifices, phases, totals = zip(
            *every_face(odds["size"], total, **variants)[1], strict=True
        )
        for part in ("result", "narrator"):
            rolled = Counter(each[part] for each in sacrifices)
            assert Counter({each[part]: each["faces"] for each in odds[f"{part}s"]}) == rolled
            assert all(each["probability"] == rolled[each[part]] / 20 for each in odds[f"{part}s"])
        assert odds["final_scene_probability"] == phases.count("final_scene") / 20
        assert {odds["total_after"]} == set(totals)


def test_odds_can_be_asked_for_one_size_before_play():
    (odds,) = Group().ask("odds/sacrifice", size="deadly")["sizes"]
    assert (odds["size"], odds["points"]) == ("mortal", 5)
    assert "total_after" not in odds


def test_dr9_only_the_seat_that_the_die_picked_narrates(group):
    with refused("DR-9", "nothing_to_narrate"):
        group.act("narrate", sacrifice_id="sacrifice-1")
    sacrifice = group.roll(group.jun, "ada", "small", 4)
    assert group.waiting_on(group.kit) == [group.mara]
    with not_yours("DR-9") as caught:
        group.act("narrate", group.jun, sacrifice_id=sacrifice["id"])
    assert "Mara" in caught.value.detail
    (narrated,) = group.act("narrate", group.mara, sacrifice_id=sacrifice["id"], text="")
    assert (narrated["text"], group.view()["owed_narrations"]) == ("", [])


def test_dr9_an_owed_narration_holds_up_only_that_characters_roll(group):
    sacrifice = group.roll(group.jun, "ada", "small", 14)
    with refused("DR-9", "narration_owed"):
        group.roll(group.jun, "ada", "small", 14)
    group.roll(group.kit, "bo", "small", 14)
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    group.act("start-scene")
    group.act("announce-threat", points=1)
    group.narrate(sacrifice)
    group.roll(group.jun, "ada", "small", 14)
    assert group.total == 22


def test_dr10_a_new_scene_clears_small_losses_only(group):
    group.sacrifice(group.jun, "ada", "small", 11, text="Her hat\nblows away.")
    group.sacrifice(group.jun, "ada", "small", 16, text="A long tale.", loss="Her boat")
    group.sacrifice(group.jun, "ada", "mortal", 20, text="Luck.")
    assert [(each["size"], each["description"]) for each in group.character("ada")["losses"]] == [
        ("small", "Her hat blows away."),
        ("eventful", "Her boat"),
    ]
    with not_yours("DR-10"):
        group.act("start-scene", group.jun)
    group.act("start-scene", name="The weir")
    assert group.losses("ada") == ["eventful"]
    assert (group.view()["scene"], group.view()["scene_name"]) == (2, "The weir")


def test_dr10_an_eventful_loss_never_takes_a_character_out(group):
    sacrifice = group.roll(group.jun, "ada", "mortal", 12)
    with refused("DR-10", "not_mortal"):
        group.narrate(sacrifice, out_of_play=True)
    group.narrate(sacrifice)
    assert group.character("ada")["status"] == "in_play"


def test_dr10_a_mortal_loss_ends_her_part_unless_the_narrator_says_so(group):
    group.sacrifice(group.kit, "bo", "small", 9, out_of_play=False)
    sacrifice = group.roll(group.jun, "ada", "small", 9)
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    events = group.narrate(sacrifice)
    assert types(events) == ["sacrifice_narrated", "character_left_play", "offer_lapsed"]
    assert (group.character("bo")["status"], group.losses("bo")) == ("in_play", ["mortal"])
    assert group.character("ada")["status"] == "out_of_play"
    with refused("DR-10", "out_of_play"):
        group.roll(group.jun, "ada", "small", 1)


def test_a_long_game_does_not_grow_the_state():
    group = Group("Jun").start(total=999)
    for nth in range(25):
        group.fall(group.jun, "ada" if nth == 0 else f"heir{nth - 1}")
        group.make(group.jun, f"heir{nth}")
    for _ in range(35):
        group.sacrifice(group.jun, "heir24", "small", 11)
    view = group.view()
    assert (len(view["total_history"]), len(view["characters"])) == (50, 21)
    assert group.losses("heir24") == ["small"] * 30
    assert view["dilemma_total"] == 999 - 25 * 5 - 35
