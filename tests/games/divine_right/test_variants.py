import pytest

from tests.games.divine_right.group import Group, not_yours, refused, types


@pytest.fixture
def pressed():
    return Group("Jun", "Kit", "Lee", under_pressure=True).start()


def test_dr17_zero_is_not_enough_without_a_mortal_result():
    group = Group("Jun", mortal_dilemma=True).start(total=6)
    group.sacrifice(group.jun, "ada", "mortal", 19, out_of_play=False)
    group.sacrifice(group.jun, "ada", "mortal", 11)
    assert (group.phase, group.total) == ("play", -4)
    with refused("DR-17", "mortal_result_needed"):
        group.act("resolve-dilemma")
    group.roll(group.jun, "ada", "small", 9)
    assert group.phase == "final_scene"


def test_dr17_the_roll_that_reaches_zero_can_be_the_mortal_one():
    group = Group("Jun", mortal_dilemma=True).start(total=3)
    group.roll(group.jun, "ada", "eventful", 17)
    assert group.phase == "final_scene"


def test_dr17_a_threat_can_lift_the_total_out_of_reach_again():
    group = Group("Jun", mortal_dilemma=True).start(total=1)
    group.sacrifice(group.jun, "ada", "small", 11)
    group.act("announce-threat", points=2)
    group.act("carry-out-threat")
    group.roll(group.jun, "ada", "small", 19)
    assert (group.phase, group.total) == ("play", 1)


def test_dr17_from_beyond_never_opens_the_final_scene():
    group = Group("Jun", "Kit", mortal_dilemma=True).start(total=6)
    group.fall(group.jun, "ada")
    group.vote(group.kit, group.propose(group.jun, 3), "yes")
    assert (group.phase, group.total) == ("play", -2)


def test_dr18_every_scene_waits_for_its_opening_roll(pressed):
    assert pressed.view()["opening_roll"] == {"scene": 1}
    assert pressed.waiting_on() == [pressed.jun, pressed.kit, pressed.lee]
    pressed.fall(pressed.jun, "ada")
    pressed.act("start-scene")
    for action, seat, body in [
        ("announce-threat", pressed.mara, {"points": 1}),
        ("propose-from-beyond", pressed.jun, {"points": 1}),
        ("start-scene", pressed.mara, {}),
    ]:
        with refused("DR-18", "opening_roll_due"):
            pressed.act(action, seat, **body)
    pressed.roll(pressed.kit, "bo", "small", 11)
    assert {"announce-threat", "start-scene"} <= pressed.legal()
    assert "propose-from-beyond" in pressed.legal(pressed.jun)


def test_dr18_a_threat_from_the_last_scene_cannot_beat_the_opening_roll(pressed):
    pressed.sacrifice(pressed.jun, "ada", "small", 11)
    pressed.act("announce-threat", points=3)
    pressed.act("start-scene")
    with refused("DR-18", "opening_roll_due"):
        pressed.act("carry-out-threat")


def test_dr18_the_draw_has_a_face_for_each_player_who_is_free(pressed):
    pressed.roll(pressed.kit, "bo", "small", 11)
    with refused("DR-18", "no_opening_roll"):
        pressed.act("draw-player", faces=[1])
    pressed.act("start-scene")
    with not_yours("DR-18"):
        pressed.act("draw-player", pressed.jun, [1])
    (drawn,) = pressed.act("draw-player", faces=[2])
    assert drawn["roll"]["dice"] == [{"sides": 2, "value": 2, "kept": True}]
    assert drawn["candidate_seat_ids"] == [pressed.jun, pressed.lee]
    assert pressed.view()["opening_roll"] == {"scene": 2, "drawn_seat_id": pressed.lee}


def test_dr18_one_free_player_is_drawn_without_a_die():
    group = Group("Jun", under_pressure=True).start()
    (drawn,) = group.act("draw-player")
    assert (drawn["drawn_seat_id"], drawn.get("roll")) == (group.jun, None)


def test_dr18_the_player_drawn_picks_the_size_and_cannot_back_out(pressed):
    pressed.fall(pressed.jun, "ada")
    pressed.act("start-scene")
    pressed.act("offer-sacrifice", pressed.kit, character_id="bo", size="mortal")
    pressed.act("draw-player", faces=[1])
    with refused("DR-18", "already_drawn"):
        pressed.act("draw-player", faces=[2])
    with refused("DR-18", "another_was_drawn"):
        pressed.roll(pressed.lee, "cy", "small", 11)
    with refused("DR-18", "cannot_back_out"):
        pressed.lend(pressed.kit, "bo", pressed.jun)
    with refused("DR-18", "cannot_back_out"):
        pressed.act("withdraw-offer", pressed.kit, character_id="bo")
    pressed.roll(pressed.kit, "bo", "small", 11)
    assert (pressed.total, pressed.view().get("opening_roll")) == (19, None)


def test_dr18_a_drawn_borrower_is_let_off_only_by_the_lender(pressed):
    pressed.fall(pressed.jun, "ada")
    pressed.lend(pressed.kit, "bo", pressed.jun)
    pressed.act("start-scene")
    (drawn,) = pressed.act("draw-player", faces=[1])
    assert drawn["candidate_seat_ids"] == [pressed.jun, pressed.lee]
    with refused("DR-18", "cannot_back_out"):
        pressed.act("end-loan", pressed.jun, character_id="bo")
    events = pressed.act("end-loan", pressed.kit, character_id="bo")
    assert types(events) == ["loan_ended", "draw_lapsed"]
    assert pressed.waiting_on() == [pressed.kit, pressed.lee]


def test_dr18_with_nobody_free_the_opening_roll_is_waived():
    group = Group("Jun", under_pressure=True).start()
    group.fall(group.jun, "ada")
    assert types(group.act("start-scene")) == ["scene_started", "opening_roll_waived"]
    assert "propose-from-beyond" in group.legal(group.jun)


@pytest.mark.parametrize("action", ["offer-sacrifice", "roll-sacrifice"])
def test_dr19_small_cannot_be_declared(action):
    group = Group("Jun", nothing_comes_easy=True).start()
    choices = group.inputs(action, group.jun)["size"]["choices"]
    assert [each["value"] for each in choices] == ["eventful", "mortal"]
    with refused("DR-19", "no_small_sacrifices"):
        group.act(action, group.jun, character_id="ada", size="small")
    with refused("DR-19", "no_small_sacrifices"):
        group.ask("odds/sacrifice", size="small")


@pytest.mark.parametrize(
    ("face", "result"), [(1, "eventful"), (10, "eventful"), (17, "mortal"), (20, "none")]
)
def test_dr19_a_small_result_is_eventful_and_a_20_is_still_free(face, result):
    group = Group("Jun", nothing_comes_easy=True).start()
    assert group.roll(group.jun, "ada", "eventful", face)["result"] == result


def test_dr18_a_proposal_from_beyond_lapses_when_an_opening_roll_falls_due():
    group = Group("Jun", "Kit", under_pressure=True).start()
    group.fall(group.jun, "ada")
    group.propose(group.jun, 2)
    assert "vote_lapsed" in types(group.act("start-scene"))
    assert (group.view()["votes"], group.total) == ([], 20)
