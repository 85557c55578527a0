import json

import pytest

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, types
from theurgy.core.limits import Limits


def test_eg1_each_even_face_is_a_success(story):
    rolled = story.roll("isa", [1, 2, 3, 4, 5, 6])
    assert [die["kept"] for die in rolled["roll"]["dice"]] == [False, True] * 3
    assert {die["sides"] for die in rolled["roll"]["dice"]} == {6}
    assert rolled["summary"] == "Isa rolls 6 dice: 3 successes"


@pytest.mark.parametrize(("tn", "succeeded"), [(1, True), (2, True), (3, False), (None, None)])
def test_eg1_a_tn_is_met_by_that_many_or_more(story, tn, succeeded):
    assert story.roll("isa", [2, 6, 5], tn=tn).get("succeeded") is succeeded


def test_eg3_the_base_is_devotion_hubris_or_a_number(story):
    assert parts(story.roll("isa", hits(0, 3), devotion_god_id="ember")) == [("devotion", 3)]
    assert parts(story.roll("isa", [], devotion_god_id="frost")) == [("devotion", 0)]
    assert parts(story.roll("isa", hits(0, 2), base="hubris")) == [("hubris", 2)]
    assert parts(story.roll("isa", hits(0, 5), base_dice=5)) == [("number", 5)]


@pytest.mark.parametrize(
    "base",
    [
        {},
        {"base": "devotion"},
        {"base": "hubris", "base_dice": 2},
        {"base_dice": 2, "devotion_god_id": "ember"},
    ],
)
def test_eg3_a_roll_has_exactly_one_base(story, base):
    with refused("invalid_field", "EG-3"):
        story.act("roll", hero_id="isa", **base)


def test_eg3_the_result_lists_each_part_of_the_pool(story):
    story.correct("isa", repartee=1)
    bonus = {"id": "wit", "name": "talk", "dice": 2}
    story.act("give-advantage", hero_id="isa", name="Quick tongue", bonuses=[bonus])
    story.act("wound", hero_id="isa", reason="A cut")
    story.act("wound", hero_id="isa", reason="A broken arm", penalty=2)
    story.act("poison", hero_id="isa", amount=4, unit="hours")
    story.act("advance-time", amount=1, unit="hours")
    story.inspire("ember", "isa", 2)
    extras = {"bonus_ids": ["wit"], "verbal": True, "bonus_dice": 3, "repartee_points": 1}
    rolled = story.roll("isa", hits(0, 11), devotion_god_id="ember", **extras)
    assert parts(rolled) == [
        ("devotion", 3),
        ("advantage", 2),
        ("bonus", 3),
        ("repartee", 1),
        ("wounds", -3),
        ("poison", -1),
        ("inspiration", 6),
    ]
    assert len(rolled["roll"]["dice"]) == 11
    assert rolled["pool"][-1].items() >= {"god_id": "ember", "paid": 2}.items()


def test_eg3_the_pool_never_goes_below_zero(story):
    story.act("wound", hero_id="isa", count=5, reason="A landslide")
    rolled = story.roll("isa", [], base="hubris", tn=1)
    assert (rolled["roll"]["dice"], rolled["succeeded"]) == ([], False)


def test_eg3_npcs_roll_the_same_way(story):
    story.add_hero("warden", None, {"frost": 2})
    assert story.roll("warden", [2, 4], devotion_god_id="frost")["roll"]["successes"] == 2


def test_eg3_inspiration_past_the_limit_on_a_pool_goes_on_waiting():
    story = Story(limits=Limits(pool_dice=10)).start(ember=9)
    with refused("over_limit"):
        story.roll("isa", hits(0, 11))
    story.inspire("ember", "isa", 3)
    with refused("over_limit"):
        story.inspire("ember", "isa", 1)
    assert parts(story.roll("isa", hits(0, 10), base_dice=4))[-1] == ("inspiration", 6)
    assert parts(story.roll("isa", hits(0, 7), base_dice=4))[-1] == ("inspiration", 3)


def test_eg5_bonus_dice_are_0_to_3_and_for_verbal_exchanges(story):
    assert len(story.roll("isa", hits(0, 4), base_dice=1, verbal=True, bonus_dice=3)["pool"]) == 2
    with refused("invalid_field", "EG-5"):
        story.roll("isa", hits(0, 5), base_dice=1, verbal=True, bonus_dice=4)
    with refused("not_verbal", "EG-5"):
        story.roll("isa", hits(0, 2), base_dice=1, bonus_dice=1)


def test_eg5_reserve_points_are_kept_until_spent(story):
    for _ in range(2):
        story.act("end-session", repartee_hero_ids=["isa"])
        story.start()
    assert (story.hero("isa")["repartee"], story.hero("bram")["repartee"]) == (2, 0)
    with refused("not_verbal", "EG-5"):
        story.roll("isa", [1], base_dice=0, repartee_points=1)
    assert parts(story.roll("isa", [1, 1], base_dice=0, verbal=True, repartee_points=2))[1][1] == 2
    with refused("too_little_repartee", "EG-5"):
        story.roll("isa", [1], base_dice=0, verbal=True, repartee_points=1)
    with refused("repeated_id"):
        story.act("end-session", repartee_hero_ids=["isa", "isa"])


def test_eg5_a_table_can_play_without_repartee():
    story = Story(repartee=False).start()
    with refused("repartee_off", "EG-5"):
        story.roll("isa", [1, 1], base_dice=1, verbal=True, bonus_dice=1)
    with refused("repartee_off", "EG-5"):
        story.act("end-session", repartee_hero_ids=["isa"])


def test_a_secret_roll_leaves_no_trace_of_its_result_for_others():
    def seen_by_kit(faces):
        story = Story(seated=True).start()
        story.roll("isa", faces, story.jun, secret=True, tn=2, text="Picks the lock")
        view = story.view(story.kit)
        return json.dumps([view, story.events(story.kit), story.ask("odds/payout", story.kit)])

    assert seen_by_kit([2, 4, 6]) == seen_by_kit([1, 3, 5, 1])


def test_marking_a_secret_roll_reveals_it(seated):
    roll = seated.roll("isa", [6, 1], seated.jun, secret=True)["roll"]
    assert "secret" in seated.offers("mark-moment")[0]["roll_id"]["choices"][0]["label"]
    seated.act("mark-moment", roll_id=roll["id"])
    seen = seated.events(seated.kit)[-3:]
    assert types(seen) == ["secret", "roll_revealed", "moment_marked"]
    assert seen[1]["roll"] == roll


def test_a_revealed_roll_is_no_longer_offered_as_a_secret(seated):
    roll = seated.roll("isa", [6, 1], seated.jun, secret=True)["roll"]
    seated.act("reveal-roll", seated.jun, roll_id=roll["id"])
    assert "secret" not in seated.offers("mark-moment")[0]["roll_id"]["choices"][0]["label"]
    assert types(seated.act("mark-moment", roll_id=roll["id"])) == ["moment_marked"]
