"""At a table with real dice, a refusal names each roll that it needs."""

from tests.support.http import DIVINE_RIGHT, refused
from tests.support.stories import ROLL, in_session

ENTERED = {"mode": "entered"}
CONTEST = {
    "hero_id": "isa",
    "opponent_id": "wolf",
    "pool": {"base_dice": 2},
    "opponent_pool": {"base_dice": 1},
}


def wanted(response, code="faces_needed"):
    rolls = refused(response, 422, code)["faces_wanted"]
    return [(each["label"], each["count"], each["sides"]) for each in rolls]


def with_a_wolf(http):
    host = in_session(http.create(dice=ENTERED))
    host.act("add-npc", id="wolf", name="Wolf")
    return host


def test_a_contest_asks_for_both_sides_at_once_and_then_for_each_further_round(http):
    host = with_a_wolf(http)
    first = [("Isa in round 1", 2, 6), ("Wolf in round 1", 1, 6)]
    assert wanted(host.attempt("start-contest", **CONTEST)) == first
    assert wanted(host.attempt("start-contest", faces=[2, 3], **CONTEST)) == first
    both = [*first, ("Isa in round 2", 1, 6), ("Wolf in round 2", 1, 6)]
    assert wanted(host.attempt("start-contest", faces=[2, 3, 4], **CONTEST)) == both
    too_many = host.attempt("start-contest", faces=[2, 3, 1, 1], **CONTEST)
    assert wanted(too_many, "too_many_faces") == first

    events = host.act("start-contest", faces=[2, 3, 4, 1, 6], **CONTEST)["events"]
    assert events[-1]["winner_id"] == "wolf"


def test_faces_rolled_for_pools_that_have_since_changed_go_to_nobody_else(http):
    host = with_a_wolf(http)
    asked = refused(host.attempt("start-contest", **CONTEST), 422)["faces_wanted"]
    host.act("set-modifier", hero_id="isa", dice=-1, reason="Mud")
    host.act("set-modifier", hero_id="wolf", dice=1, reason="Its own ground")
    again = host.attempt("start-contest", faces=[1, 2, 1], faces_wanted=asked, **CONTEST)
    assert wanted(again) == [("Isa in round 1", 1, 6), ("Wolf in round 1", 2, 6)]


def test_a_roll_off_names_each_seat_and_then_those_who_tied(http):
    host = http.create(DIVINE_RIGHT, dice=ENTERED)
    host.join("Jun"), host.join("Kit")
    first = [(f"{name} in the roll-off", 1, 20) for name in ("Mara", "Jun", "Kit")]
    assert wanted(host.attempt("roll-off")) == first
    tie = [("Jun to break a tie", 1, 20), ("Kit to break a tie", 1, 20)]
    assert wanted(host.attempt("roll-off", faces=[3, 15, 15])) == first + tie


def test_each_fire_is_a_roll(http):
    host = with_a_wolf(http)
    host.act("ignite", hero_id="isa", item="cloak", dice=2)
    host.act("ignite", hero_id="isa", item="hair", dice=1)
    assert wanted(host.attempt("burn", hero_id="isa")) == [
        ("Isa's cloak", 2, 6),
        ("Isa's hair", 1, 6),
    ]


def test_a_batch_says_which_action_wants_them(http):
    host = with_a_wolf(http)
    actions = [{"roll": {**ROLL, "faces": [1, 2, 3]}}, {"roll-dice": {"count": 2, "sides": 8}}]
    response = host.post("/batch", json={"actions": actions})
    assert (wanted(response), response.json()["batch_index"]) == ([("Mara", 2, 8)], 1)
