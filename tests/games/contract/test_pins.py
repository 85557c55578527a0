"""An answer made from `legal_actions` lands on what was open then, and on nothing else."""

import random

import pytest

from tests.games.divine_right.group import Group
from tests.games.enemy_gods.shorthand import Story, refused
from tests.support.random_play import check_replay, fill


def contest(**body):
    story = Story().start()
    return (
        story,
        None,
        lambda: story.act("start-contest", hero_id="isa", opponent_id="bram", **body),
    )


def duel():
    return contest(id="duel")


def fought_duel():
    pools = {"pool": {"base_dice": 1}, "opponent_pool": {"base_dice": 1}}
    return contest(id="duel", round_by_round=True, faces=[2] * 4, **pools)


def miracle():
    story = Story().start(ember=9, frost=9)
    body = {"god_id": "ember", "size": "small", "spend": 1, "in_sphere": True}
    return story, None, lambda: story.act("intervene", faces=[2] * 9, **body)


def flaw_call():
    story = Story().start(frost=20)
    return story, None, lambda: story.act("call-flaw", id="dare", god_id="frost", hero_id="isa")


def ordeal():
    story, _, call = flaw_call()
    call()
    return story, None, lambda: story.act("spring-flaw", call_id="dare")


def threat():
    group = Group("Jun").start()
    return group, None, lambda: group.act("announce-threat", points=2)


def offer():
    group = Group("Jun").start()
    body = {"character_id": "ada", "size": "small"}
    return group, group.jun, lambda: group.act("offer-sacrifice", group.jun, [14], **body)


def loan():
    group = Group("Jun", "Kit").start()
    group.fall(group.kit, "bo")
    return group, group.jun, lambda: group.lend(group.jun, "ada", group.kit)


def vote():
    group = Group("Jun").start()
    return group, None, lambda: group.open_vote(id="crossing")


def ballot():
    group, _, open_it = vote()
    return group, group.jun, open_it


def tie():
    group = Group()
    return group, None, lambda: group.open_vote(id="crossing")


def answer_from(table, seat, action):
    entry = next(each for each in table.view(seat)["legal_actions"] if each["action"] == action)
    return fill(entry["inputs"], random.Random(0))


ANSWERS = [
    ("commit-pool", contest),
    ("commit-pool", duel),
    ("call-off-contest", duel),
    ("roll-contest-round", fought_duel),
    ("answer-intervention", miracle),
    ("pass-intervention", miracle),
    ("close-intervention", miracle),
    ("spring-flaw", flaw_call),
    ("end-ordeal", ordeal),
    ("carry-out-threat", threat),
    ("withdraw-threat", threat),
    ("roll-sacrifice", offer),
    ("withdraw-offer", offer),
    ("end-loan", loan),
    ("cast-ballot", ballot),
    ("close-vote", vote),
    ("break-tie", tie),
    ("undo", threat),
]


@pytest.mark.parametrize(("action", "case"), ANSWERS)
def test_an_answer_is_refused_once_the_same_thing_has_been_undone_and_opened_again(action, case):
    table, seat, open_it = case()
    open_it()
    old = answer_from(table, seat, action)
    table.act("undo")
    open_it()
    new = answer_from(table, seat, action)
    table.act("say", text="A move that is beside the point")

    with refused("no_intervention" if case is miracle else "no_longer_open"):
        table.send(action, old, seat)
    table.send(action, new, seat)
    check_replay(table)


def test_two_sides_who_both_ask_for_the_next_round_roll_it_once():
    story, _, open_it = fought_duel()
    open_it()
    body = answer_from(story, None, "roll-contest-round")
    assert body["round"] == 2
    story.send("roll-contest-round", body)
    with refused("no_longer_open", "EG-4"):
        story.send("roll-contest-round", body)


def test_a_draw_is_for_one_scene():
    group = Group("Jun", under_pressure=True).start()
    body = answer_from(group, None, "draw-player")
    group.sacrifice(group.jun, "ada", "small", 11)
    group.act("start-scene")
    with refused("no_longer_open", "DR-18"):
        group.send("draw-player", body)


def test_an_ending_is_for_one_game_session_or_story():
    story = Story().start()
    session, tale = (answer_from(story, None, each) for each in ("end-session", "end-story"))
    story.send("end-session", session)
    story.send("end-story", tale)
    story.act("start-session")
    with refused("no_longer_open", "EG-20"):
        story.send("end-session", session)
    with refused("no_longer_open", "EG-14"):
        story.send("end-story", tale)


def test_the_brief_view_has_the_pins():
    group, _, announce = threat()
    threat_id = announce()[0]["threat"]["id"]
    entries = {each["action"]: each for each in group.view(brief=True)["legal_actions"]}
    assert entries["withdraw-threat"]["pins"] == [
        {"name": "threat_id", "value": threat_id},
        {"name": "session_number", "value": "1"},
    ]
