"""What the game waits for, beyond a narration or a vote."""

import pytest

from tests.games.divine_right.group import Group
from tests.games.waits import check_waits_are_offered


def waits(group):
    listed = group.view()["waiting_on"]
    return [(each["seat_id"], each["action"], each.get("subject_id")) for each in listed]


def test_dr11_a_threat_waits_for_a_sacrifice_or_the_gm_and_then_for_the_offer(group):
    group.away(group.lee)
    group.act("announce-threat", points=2)
    jun, kit = (group.jun, "roll-sacrifice", "ada"), (group.kit, "roll-sacrifice", "bo")
    assert waits(group) == [jun, kit, (group.mara, "carry-out-threat", None)]
    group.act("offer-sacrifice", group.kit, character_id="bo", size="small")
    assert waits(group) == [kit]
    group.sacrifice(group.kit, "bo", "small", 20)
    assert waits(group) == []


def test_dr1_a_threat_that_is_put_to_a_vote_waits_for_ballots_until_its_deadline(no_gm):
    no_gm.act("announce-threat", points=2)
    vote = no_gm.act("carry-out-threat", deadline_seconds=60)[0]["vote"]
    listed = no_gm.view()["waiting_on"]
    assert [(each["action"], each["subject_id"], each["deadline"]) for each in listed] == [
        ("cast-ballot", vote["id"], vote["deadline"])
    ] * 3


def test_dr15_a_loan_waits_for_its_borrower(group):
    group.fall(group.jun, "ada")
    assert waits(group) == []
    group.lend(group.kit, "bo", group.jun)
    assert waits(group) == [(group.jun, "roll-sacrifice", "bo")]


def test_dr13_players_who_are_out_are_awaited_once_all_of_them_are(group):
    players = {group.jun: "ada", group.kit: "bo", group.lee: "cy"}
    for seat, character_id in players.items():
        group.fall(seat, character_id)
    assert waits(group) == [(seat, "add-character", None) for seat in players]
    group.make(group.kit, "eve")
    assert waits(group) == []


def test_dr17_at_zero_the_table_waits_for_a_mortal_result():
    group = Group("Jun", "Kit", mortal_dilemma=True).start(total=1)
    group.sacrifice(group.jun, "ada", "small", 11)
    waits = group.view()["waiting_on"]
    assert [(each["seat_id"], each["action"]) for each in waits] == [
        (group.jun, "roll-sacrifice"),
        (group.kit, "roll-sacrifice"),
    ]
    assert "Mortal result" in waits[0]["reason"]
    check_waits_are_offered(group.view(group.jun))


def test_dr17_at_zero_with_everyone_out_of_play_it_names_a_move_that_can_end_the_game():
    group = Group("Jun", mortal_dilemma=True).start(total=6)
    group.fall(group.jun, "ada")
    group.act("break-tie", vote_id=group.propose(group.jun, 1), option="yes")
    view = group.view(group.jun)
    (wait,) = view["waiting_on"]
    assert (view["dilemma_total"], wait["action"]) == (0, "add-character")
    assert not any("Beyond" in each["reason"] for each in (wait, *view["blocked_actions"]))
    group.make(group.jun, "bo")
    group.roll(group.jun, "bo", "mortal", 19)
    assert group.phase == "final_scene"


@pytest.mark.parametrize("total", [25, 1])
def test_dr9_the_others_see_a_secret_roll_awaited_and_not_whom_it_picked(total):
    def waits(face):
        group = Group("Jun", "Kit").start(total)
        group.roll(group.jun, "ada", "small", face, secret=True)
        assert group.waiting_on(group.kit) == [group.jun, group.mara]
        return group.view(group.kit)["waiting_on"]

    assert waits(3) == waits(13)


def test_dr9_an_owed_narration_is_not_said_to_block_a_loan():
    group = Group("Jun", "Kit").start()
    group.fall(group.kit, "bo")
    group.roll(group.jun, "ada", "small", 11)
    blocked = {name for each in group.view()["blocked_actions"] for name in each["actions"]}
    assert "lend-character" in group.legal(group.jun) - blocked


def test_dr12_the_table_says_when_a_deadline_has_put_an_end_to_undo():
    group = Group("Jun").start()
    group.open_vote(deadline_seconds=60)
    group.wait(60)
    group.run_jobs()
    (block,) = group.view()["blocked_actions"]
    assert (block["actions"], block["code"]) == (["undo"], "cannot_undo")
    assert "deadline" in block["reason"]
    group.act("start-scene")
    assert "blocked_actions" not in group.view()


@pytest.mark.parametrize("face", [3, 13])
def test_dr9_a_secret_roll_is_awaited_from_the_stand_in_while_roller_and_gm_are_away(face):
    group = Group("Jun", "Kit", "Lee").start()
    group.roll(group.jun, "ada", "small", face, secret=True)
    group.away(group.jun, group.mara)
    assert group.waiting_on(group.lee) == group.waiting_on(group.kit) == [group.kit]


def test_dr17_at_zero_it_asks_for_a_character_while_those_in_play_have_no_player_here():
    group = Group("Jun", "Kit", mortal_dilemma=True).start(total=6)
    group.fall(group.jun, "ada")
    group.sacrifice(group.kit, "bo", "small", 11)
    group.away(group.kit)
    assert waits(group) == [(group.jun, "add-character", None)]
    check_waits_are_offered(group.view(group.jun))
