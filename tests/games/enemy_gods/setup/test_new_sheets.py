import pytest

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, types
from theurgy.core.limits import Limits


def test_eg2_a_sheet_is_recorded_as_given(story):
    counters = [{"name": "Fate Points", "value": 2}]
    sheet = {"flaw": "Greedy", "notes": "Owes a debt", "place_id": "gate", "counters": counters}
    story.add_hero("cai", "ember", {"ember": 1, "frost": 4}, **sheet)
    cai = story.hero("cai")
    assert cai.items() >= sheet.items()
    assert cai["devotion"] == [{"god_id": "ember", "rank": 1}, {"god_id": "frost", "rank": 4}]
    assert (cai["hubris"], cai["wounds"], cai["moments"], cai["repartee"]) == (2, [], [], 0)


def test_eg2_hubris_of_zero_is_not_the_default(story):
    story.add_hero("meek", "ember", hubris=0)
    assert story.hero("meek")["hubris"] == 0


def test_eg2_a_player_adds_to_their_own_seat_and_the_gm_to_any(seated):
    assert seated.hero("isa")["seat_id"] == seated.jun
    with refused("not_your_move", "EG-2"):
        seated.add_hero("cai", "ember", seat=seated.jun, seat_id=seated.kit)
    seated.add_hero("cai", "ember", seat_id=seated.kit)
    seated.add_hero("dov", "ember")
    assert seated.hero("cai")["seat_id"] == seated.kit
    assert "seat_id" not in seated.hero("dov")


def test_eg2_not_even_the_gm_plays_what_another_seat_holds(seated):
    for seat in (seated.host, seated.kit):
        with refused("not_your_move", "EG-2"):
            seated.roll("isa", [2], seat)
        with refused("not_your_move", "EG-2"):
            seated.inspire("ember", "isa", 1, seat=seat)
    seated.act("reassign", hero_id="isa", seat_id=seated.kit)
    assert seated.roll("isa", [2], seated.kit)["roll"]["successes"] == 1


def test_eg2_the_group_keeps_laws_notes_and_counters(seated):
    seated.act("set-laws", text="No God lies.")
    seated.act("write-notes", seated.jun, hero_id="isa", notes="Has a map")
    seated.act("write-notes", seated.jun, hero_id="isa", counters=[{"name": "Chance", "value": 1}])
    isa = seated.hero("isa")
    assert (isa["notes"], isa["counters"]) == ("Has a map", [{"name": "Chance", "value": 1}])
    assert seated.view(seated.kit)["laws"] == "No God lies."


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"id": "isa"}, "repeated_id"),
        ({"patron_id": "embr"}, "unknown_id"),
        ({"place_id": "moon"}, "unknown_id"),
        ({"devotion": [{"god_id": "nobody", "rank": 1}]}, "unknown_id"),
        ({"devotion": [{"god_id": "ember", "rank": 1}] * 2}, "repeated_id"),
        ({"advantages": [{"id": "a", "name": "A"}] * 2}, "repeated_id"),
    ],
)
def test_eg2_a_sheet_that_names_the_wrong_thing_is_refused(story, sheet, code):
    with refused(code):
        story.act("add-hero", **{"name": "Cai", "patron_id": "ember", **sheet})


def test_eg2_the_limits_count_gods_and_the_living():
    story = Story(limits=Limits(gods=2, heroes=3))
    story.add_hero("warden", None)
    with refused("over_limit"):
        story.add_god("gale")
    with refused("over_limit"):
        story.add_hero("cai", "ember")
    story.act("record-death", hero_id="warden", reason="Old age")
    assert types(story.add_hero("cai", "ember")) == ["hero_added"]
    with refused("over_limit"):
        story.correct("warden", revive=True)


def test_eg2_an_npc_can_be_put_away_and_a_hero_cannot(story):
    story.add_hero("warden", None)
    story.act("start-contest", hero_id="isa", opponent_id="warden")
    assert types(story.act("remove-npc", hero_id="warden")) == ["contest_called_off", "npc_removed"]
    assert story.view()["npcs"] == []
    with refused("not_an_npc"):
        story.act("remove-npc", hero_id="isa")


def test_what_a_departed_seat_held_and_owed_goes_to_the_gm(seated):
    seated.act(
        "start-contest", seated.jun, hero_id="isa", opponent_id="bram", pool={"base_dice": 1}
    )
    seated.intervene("ember", 1, seated.jun)
    assert {each["seat_id"] for each in seated.view()["waiting_on"]} == {seated.kit}
    seated.act("remove-seat", seat_id=seated.kit)
    assert {each["seat_id"] for each in seated.view()["waiting_on"]} == {seated.host}
    seated.act("pass-intervention", god_id="frost", faces=[1])
    seated.act("commit-pool", hero_id="bram", base_dice=1, faces=[2, 1])
    assert seated.view()["waiting_on"] == []


def test_eg22_a_roll_names_the_bonuses_that_apply(story):
    bonuses = [{"id": "cut", "name": "cutting", "dice": 2}, {"id": "awe", "name": "awe", "dice": 1}]
    item = {"id": "sword", "name": "Sword", "magic_item": True, "effect": "It sings"}
    story.act("give-advantage", hero_id="isa", bonuses=bonuses, **item)
    assert parts(story.roll("isa", [1])) == [("number", 1)]
    rolled = story.roll("isa", hits(0, 4), base_dice=1, bonus_ids=["cut", "awe"])
    assert parts(rolled) == [("number", 1), ("advantage", 2), ("advantage", 1)]
    with refused("repeated_id"):
        story.roll("isa", hits(0, 5), base_dice=1, bonus_ids=["cut", "cut"])
    with refused("unknown_id"):
        story.roll("bram", hits(0, 3), base_dice=1, bonus_ids=["cut"])
    story.act("remove-advantage", hero_id="isa", advantage_id="sword")
    with refused("unknown_id"):
        story.roll("isa", hits(0, 3), base_dice=1, bonus_ids=["cut"])


def test_eg23_the_gm_corrects_a_sheet_and_the_log_shows_why(seated):
    devotion = [{"god_id": "frost", "rank": 1}]
    seated.act("correct-hero", hero_id="isa", hubris=4, devotion=devotion, reason="Defied Frost")
    isa, logged = seated.hero("isa"), seated.events(seated.kit)[-1]
    assert (isa["hubris"], isa["devotion"]) == (4, [{"god_id": "ember", "rank": 3}, *devotion])
    assert (logged["reason"], logged["changes"]["hubris"]) == ("Defied Frost", 4)
    with refused("invalid_field"):
        seated.act("correct-hero", hero_id="isa", hubris=5)
    with refused("not_your_move"):
        seated.act("correct-hero", seated.jun, hero_id="isa", hubris=5, reason="I like it")


def test_eg23_a_corrected_pool_is_in_the_ledger(story):
    story.act("correct-god", god_id="ember", session_dice=1, earned_dice=6, reason="From paper")
    assert story.pool("ember") == (1, 6)
    assert story.god("ember")["ledger"] == [
        {"purpose": "devotion", "dice": 3},
        {"purpose": "correction", "dice": 4},
    ]


def test_eg23_wounds_are_given_and_healed_by_name(story):
    event = story.act("wound", hero_id="isa", count=3, reason="A beating")[0]
    first, second, third = (wound["id"] for wound in event["wounds"])
    story.act("heal", hero_id="isa", wound_ids=[first, third], reason="Rest")
    assert [wound["id"] for wound in story.hero("isa")["wounds"]] == [second]
    with refused("unknown_id"):
        story.act("heal", hero_id="isa", wound_ids=[first], reason="Rest")


def test_eg23_a_full_sheet_takes_no_more_wounds(story):
    for _ in range(2):
        story.act("wound", hero_id="isa", count=100, reason="A long day")
    with refused("over_limit"):
        story.act("fall", hero_id="isa", feet=10, faces=[2])
    assert [each["value"] for each in story.offers("wound")[0]["hero_id"]["choices"]] == ["bram"]


def test_eg23_a_moment_can_be_corrected_until_its_story_ends(story):
    kept, mistaken = story.moment("isa", [2]), story.moment("isa", [4])
    story.act("correct-moment", moment_id=mistaken["id"], strike_out=True, reason="Wrong roll")
    story.act("correct-moment", moment_id=kept["id"], value=3, reason="Miscounted")
    story.act("end-story")
    with refused("story_ended", "EG-14"):
        story.act("correct-moment", moment_id=kept["id"], value=9, reason="Too late")
    story.act("correct-moment", moment_id=kept["id"], note="Held the Gate", reason="Better words")
    assert [(m["value"], m["note"]) for m in story.hero("isa")["moments"]] == [(3, "Held the Gate")]
