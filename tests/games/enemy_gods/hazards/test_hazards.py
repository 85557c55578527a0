import pytest

from tests.games.enemy_gods.shorthand import Story, hits, refused, types


@pytest.mark.parametrize(("feet", "dice"), [(9, 0), (10, 1), (39, 3), (40, 4)])
def test_eg6_a_fall_is_one_die_per_full_ten_feet(story, feet, dice):
    (fell,) = story.act("fall", hero_id="isa", feet=feet, faces=[2] * 9)
    assert len(fell["roll"]["dice"]) == len(story.hero("isa")["wounds"]) == dice


def test_eg6_only_successes_wound(story):
    story.act("fall", hero_id="isa", feet=50, faces=[1, 2, 3, 4, 5])
    assert story.hero("isa")["penalty"] == 2
    with refused("over_limit"):
        story.act("fall", hero_id="isa", feet=10_010)


def test_eg7_each_burning_item_is_rolled_each_round_until_put_out(story):
    story.act("ignite", hero_id="isa", id="cloak", item="Cloak", size="small")
    story.act("ignite", hero_id="isa", id="pack", item="Pack", size="large")
    story.act("ignite", hero_id="isa", id="hat", item="Hat", dice=1)
    burns = story.act("burn", hero_id="isa", faces=[*hits(1, 3), *hits(2, 5), 1])
    assert [len(each["roll"]["dice"]) for each in burns] == [3, 5, 1]
    assert len({wound["id"] for wound in story.hero("isa")["wounds"]}) == 3

    story.act("put-out-fire", hero_id="isa", fire_ids=["pack"])
    burns = story.act("burn", hero_id="isa", faces=hits(0, 4))
    assert [each["fire_id"] for each in burns] == ["cloak", "hat"]
    story.act("put-out-fire", hero_id="isa")
    with refused("not_burning", "EG-7"):
        story.act("burn", hero_id="isa")


def pass_time(story, amount, unit="hours"):
    story.act("advance-time", amount=amount, unit=unit)
    return story.hero("isa")["penalty"]


def test_eg8_a_24_hour_poison_is_minus_1_after_6_hours_and_minus_3_after_18(story):
    pass_time(story, 5)
    story.act("poison", hero_id="isa", amount=1, unit="day")
    assert pass_time(story, 6 * 3600 - 1, "seconds") == 0
    assert pass_time(story, 1, "second") == 1
    assert pass_time(story, 12 * 60, "minutes") == 3
    assert len(story.roll("isa", hits(0, 2), base_dice=5)["roll"]["dice"]) == 2


def test_eg8_at_the_deadline_an_npc_dies_and_a_hero_keeps_the_full_penalty(story):
    story.add_hero("warden", None)
    for hero_id in ("isa", "warden"):
        story.act("poison", hero_id=hero_id, amount=24, unit="hours")
    assert pass_time(story, 24) == pass_time(story, 9, "days") == 4
    assert (story.hero("isa")["status"], story.hero("warden")["status"]) == ("alive", "dead")


def test_eg8_poisons_add_up_and_a_cure_removes_one(story):
    story.act("poison", hero_id="isa", id="slow", amount=24, unit="hours")
    story.act("poison", hero_id="isa", id="fast", amount=10, unit="hours", segments=5)
    assert pass_time(story, 6) == 1 + 3
    story.act("cure-poison", hero_id="isa", poison_id="fast")
    assert story.hero("isa")["penalty"] == 1


def test_eg8_the_clock_does_not_move_story_time(story):
    story.act("poison", hero_id="isa", amount=1, unit="minutes")
    story.wait(86_400)
    assert story.run_jobs() == []
    assert types(story.act("advance-time", amount=1, unit="seconds")) == ["time_advanced"]


def test_hazards_follow_the_house_rules():
    options = {"feet_per_falling_die": 5, "small_fire_dice": 1, "wound_penalty": 2}
    story = Story(poison_segments=2, poison_penalty=3, **options).start()
    story.act("fall", hero_id="isa", feet=10, faces=[2, 2])
    story.act("ignite", hero_id="isa", item="Cloak")
    story.act("burn", hero_id="isa", faces=[2])
    story.act("poison", hero_id="isa", amount=2, unit="hours")
    assert pass_time(story, 1) == 3 * 2 + 3


def test_eg8_a_deadline_awaits_the_gm_while_the_hero_is_unprotected(story):
    story.act("poison", hero_id="isa", id="slow", amount=1, unit="month")
    story.act("advance-time", amount=4, unit="weeks")
    assert story.set_pools(ember=0).view()["waiting_on"] == []
    story.act("advance-time", amount=2, unit="days")
    assert (story.hero("isa")["status"], story.hero("isa")["penalty"]) == ("alive", 30)
    (waiting,) = story.view()["waiting_on"]
    assert (waiting["seat_id"], "Isa" in waiting["reason"]) == (story.host, True)
    assert story.set_pools(ember=1).view()["waiting_on"] == []
    story.set_pools(ember=0).act("cure-poison", hero_id="isa", poison_id="slow")
    assert story.view()["waiting_on"] == []


@pytest.mark.parametrize(("amount", "unit"), [(1, "months"), (2, "weeks")])
def test_eg8_a_poison_of_weeks_or_months_has_a_segment_for_each_day(story, amount, unit):
    assert "initial" not in story.offers("poison")[0]["segments"]
    story.act("poison", hero_id="isa", amount=amount, unit=unit)
    story.act("advance-time", amount=7, unit="days")
    assert story.hero("isa")["penalty"] == 7


def test_eg8_a_poison_can_work_by_the_second_and_no_faster(story):
    poison = {"hero_id": "isa", "amount": 20, "unit": "minutes"}
    with refused("invalid_field", "EG-8"):
        story.act("poison", segments=1201, **poison)
    story.act("poison", segments=1200, **poison)
    story.act("advance-time", amount=5, unit="seconds")
    assert story.hero("isa")["penalty"] == 5
