from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the
from theurgy.core.limits import Limits


def modify(story, dice, seat=None, **roller):
    return story.act("set-modifier", seat, dice=dice, reason="Dark", **roller)


def test_eg23_a_modifier_is_the_gms_and_counts_for_one_roll(seated):
    with refused("not_your_move"):
        modify(seated, 2, seated.jun, hero_id="isa")
    modify(seated, -2, hero_id="isa")
    assert seated.ask("odds/roll", hero_id="isa", base_dice=3)["dice"] == 1
    rolled = seated.roll("isa", [2], seated.jun, base_dice=3)
    assert rolled["pool"][-1] == {"source": "modifier", "label": "Dark", "dice": -2}
    assert parts(seated.roll("isa", [2], seated.jun)) == [("number", 1)]


def test_eg23_a_modifier_can_be_taken_back_and_lapses_with_the_game_session(story):
    for roller in ({"hero_id": "isa"}, {"hero_id": "bram"}, {"god_id": "ember"}):
        modify(story, 1, **roller)
    modify(story, 0, hero_id="isa")
    assert ["modifier" in story.hero(each) for each in ("isa", "bram")] == [False, True]
    story.next_session()
    assert "modifier" not in story.hero("bram") | story.god("ember")


def test_eg23_a_gods_smiting_lifting_and_miracles_take_modifiers(story):
    story.within_reach()
    modify(story, 2, god_id="frost")
    assert story.ask("odds/smiting", god_id="frost", hero_id="isa", spend=1)["dice"] == 3
    curse = story.smite("frost", "isa", 1, hits(3, 3))["curse"]
    modify(story, -1, god_id="ember")
    (lifted,) = story.act("lift-curse", None, [2, 2], god_id="ember", curse_id=curse["id"], spend=1)
    assert parts(lifted) == [("divinity", 3), ("modifier", -1)]
    modify(story, 4, god_id="ember")
    story.intervene("ember", 1)
    assert story.view()["intervention"]["dice"] == 5
    modify(story, 1, god_id="ember")
    (rolled,) = story.act("close-intervention", faces=[1, 1])
    assert parts(rolled) == [("divinity", 1), ("modifier", 1)]
    assert "modifier" not in story.god("ember") | story.god("frost")


def test_eg23_a_contest_round_takes_a_modifier_and_keeps_a_die(story):
    pools = {"pool": {"base_dice": 1}, "opponent_pool": {"base_dice": 1}, "round_by_round": True}
    modify(story, 1, hero_id="isa")
    story.act("start-contest", None, [2] * 3, id="duel", hero_id="isa", opponent_id="bram", **pools)
    modify(story, -5, hero_id="isa")
    events = story.act("roll-contest-round", faces=[2, 1], contest_id="duel")
    assert parts(events[0]) == [("kept", 2), ("modifier", -1)]
    assert the("contest_won", events)["winner_id"] == "isa"


def test_eg23_a_fall_and_a_fire_take_a_modifier(story):
    modifier = {"dice": -2, "reason": "Water"}
    (fell,) = story.act("fall", faces=[2], hero_id="isa", feet=30, modifier=modifier)
    story.act("ignite", hero_id="isa", item="Cloak")
    (burned,) = story.act("burn", faces=[2], hero_id="isa", modifier=modifier)
    assert [len(each["roll"]["dice"]) for each in (fell, burned)] == [1, 1]


def test_eg23_a_modifier_never_takes_a_pool_past_the_limit():
    story = Story(limits=Limits(pool_dice=4)).start()
    modify(story, 9, hero_id="isa")
    assert parts(story.roll("isa", [1] * 4, base_dice=3)) == [("number", 3), ("modifier", 1)]
