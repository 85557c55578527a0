"""Actions, offers and odds all follow the table's options."""

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the
from theurgy.core.limits import Limits


def spends(story, action):
    return [offer["spend"] for offer in story.offers(action)]


def test_eg11_inspiration_has_a_price():
    story = Story(inspiration_cost=2).start(ember=5, frost=1)
    assert {(each["min"], each["max"]) for each in spends(story, "inspire")} == {(2, 4)}
    with refused("not_whole_units", "EG-11"):
        story.inspire("ember", "isa", 3)
    story.inspire("ember", "isa", 4)
    assert story.hero("isa")["inspiration"] == [{"god_id": "ember", "dice": 6, "paid": 4}]


def test_eg11_low_devotion_counts_as_the_least_multiplier():
    story = Story(least_devotion_multiplier=3).start()
    assert story.inspire("frost", "bram", 1)[0]["inspiration"]["dice"] == 3
    assert story.ask("odds/smiting", god_id="ember", hero_id="bram", spend=2)["dice"] == 6
    assert parts(story.smite("ember", "bram", 2, hits(0, 6))) == [("divinity", 6)]


def test_eg12_a_unit_with_no_target_gives_the_tables_dice():
    story = Story(untargeted_dice=4, limits=Limits(pool_dice=12)).start(ember=9, frost=0)
    assert spends(story, "intervene")[0]["max"] == 3
    asked = {"god_id": "ember", "size": "small", "spend": 2, "in_sphere": True}
    assert story.ask("odds/intervention", **asked)["dice"] == 8
    rolled = the("intervention_rolled", story.intervene("ember", 2, faces=hits(5, 8)))
    assert parts(rolled) == [("divinity", 8)]


def test_eg17_the_margin_over_hubris_sets_the_tn_of_a_curse():
    story = Story(smiting_margin=0).start().within_reach()
    assert story.ask("odds/smiting", god_id="ember", hero_id="bram", spend=2)["tn"] == 2
    assert story.smite("ember", "bram", 2, hits(2, 2))["curse"]["strength"] == 2
    story.correct("bram", hubris=0)
    assert not story.smite("ember", "bram", 1, hits(0, 1))["succeeded"]


def test_eg18_the_patron_gets_its_share_of_a_failed_killing():
    story = Story(failed_killing_percent=50).start(ember=10, frost=0).within_reach()
    story.kill("ember", "bram", 5, faces=hits(0, 5))
    assert story.pool("frost") == (0, 2)


def test_eg18_protection_takes_the_tables_pool():
    story = Story(protecting_dice=3).start(ember=10, frost=3).within_reach()
    assert story.offers("kill") == []
    with refused("hero_protected", "EG-18"):
        story.kill("ember", "bram", 1)
    story.set_pools(frost=2)
    assert story.offers("kill")
    assert the("intervention_declared", story.kill("ember", "bram", 1))


def test_eg6_each_success_of_a_fall_or_a_fire_gives_the_tables_wounds():
    story = Story(wounds_per_success=2).start()
    story.act("fall", faces=hits(2, 3), hero_id="isa", feet=30)
    story.act("ignite", hero_id="bram", item="Cloak")
    story.act("burn", faces=hits(1, 3), hero_id="bram")
    assert [len(story.hero(each)["wounds"]) for each in ("isa", "bram")] == [4, 2]


def test_eg14_each_success_of_a_payout_earns_the_tables_dice():
    story = Story(dice_per_payout_success=3).start()
    story.moment("isa", [2])
    (ember,) = story.ask("odds/payout", god_id="ember", tn=4)["gods"]
    assert (ember["odds"]["chance"]["fraction"], ember["expected_earnings"]) == ("1/4", 3)
    story.act("end-story")
    story.run_jobs(hits(2, 2))
    assert story.pool("ember") == (3, 6)


def test_eg10_a_table_that_resets_earned_dice_waits_for_its_payout():
    story = Story(keep_earned_dice=False, devotion_points=0).start()
    story.moment("isa", [2])
    story.act("end-session")
    story.act("end-story")
    assert (story.offers("start-session"), story.view()["waiting_on"]) == ([], [])
    with refused("payout_pending", "EG-14"):
        story.start()
    story.run_jobs(hits(2, 2))
    assert story.start().pool("ember") == (3, 0)


def test_eg11_devotion_0_can_count_as_1():
    story = Story(least_devotion_multiplier=1).start(ember=9, frost=0)
    assert len(story.smite("ember", "bram", 2, [1, 1])["roll"]["dice"]) == 2


def test_eg12_answer_dice_of_0_is_no_cap():
    story = Story(answer_dice=0).start(frost=9)
    story.intervene("ember", 2, hero_id="isa")
    assert story.answer("frost", "hinder", 6)[-1]["roll"]["dice"] == []


def test_eg8_a_long_poison_can_have_the_segments_of_any_other():
    story = Story(poison_segments_per_day=0).start()
    story.act("poison", hero_id="isa", amount=1, unit="months")
    assert story.hero("isa")["poisons"][0]["segments"] == 4


def test_options_change_in_mid_session_and_can_be_undone(seated):
    with refused("not_your_move"):
        seated.act("set-options", seated.jun, options={"small_tn": 4})
    (event,) = seated.act("set-options", options={"small_tn": 4, "major_tn": 7})
    assert event["changed"] == [{"field": "small_tn", "old": "5", "new": "4"}]
    assert seated.view(seated.kit)["options"]["small_tn"] == 4
    seated.act("undo")
    assert seated.view(seated.kit)["options"]["small_tn"] == 5


def test_an_option_that_something_open_depends_on_waits(story):
    story.moment("isa", [2])
    story.act("end-story")
    story.intervene("ember", 1)
    story.act("start-contest", hero_id="isa", opponent_id="bram")
    for option, code in (
        ("weaker_help_cost", "intervention_open"),
        ("dice_per_payout_success", "payout_pending"),
        ("dice_per_repartee_point", "contest_open"),
    ):
        with refused(code):
            story.act("set-options", options={option: 9})
    story.act("set-options", options={"small_tn": 9})
    assert story.view()["intervention"]["tn"] == 5
