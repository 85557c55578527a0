from tests.games.divine_right.group import Group, refused, types


def test_a_vote_closes_without_the_absent_and_keeps_their_ballots(group):
    vote = group.open_vote()
    group.vote(group.jun, vote, "no")
    *_, decided = group.away(group.jun, group.kit, group.lee)
    assert decided["verdict"]["winner"] == "no"


def test_a_tie_fails_while_the_gm_is_away(group):
    group.act("close-vote", vote_id=group.open_vote())
    *_, decided = group.away(group.mara)
    assert (decided["verdict"]["tied"], decided["verdict"].get("winner")) == (True, None)


def test_a_proposal_needs_someone_to_decide_it(group):
    group.fall(group.jun, "ada")
    group.away(group.kit, group.lee, group.mara)
    with refused("DR-14", "nobody_to_decide"):
        group.propose(group.jun, 2)


def test_with_no_gm_the_one_player_present_decides(no_gm):
    no_gm.fall(no_gm.jun, "ada")
    no_gm.away(no_gm.mara, no_gm.kit)
    no_gm.vote(no_gm.jun, no_gm.propose(no_gm.jun, 2), "yes")
    assert no_gm.total == 18


def test_a_roll_off_leaves_out_the_absent_and_passes_on_what_they_won():
    group = Group("Jun", "Kit", "Lee")
    group.away(group.jun)
    group.act("roll-off", faces=[1, 20, 10])
    group.away(group.kit)
    assert group.view()["authors"] == {"theme_seat_id": group.mara, "dilemma_seat_id": group.lee}


def test_an_opening_roll_does_not_wait_for_the_absent():
    group = Group("Jun", "Kit", under_pressure=True).start()
    group.act("draw-player", faces=[1])
    assert "draw_lapsed" in types(group.away(group.jun))
    assert group.act("draw-player")[0]["drawn_seat_id"] == group.kit
    assert "opening_roll_waived" in types(group.away(group.kit))


def test_a_narration_is_the_gms_until_its_narrator_is_back(group):
    sacrifice = group.roll(group.jun, "ada", "small", 11)
    group.away(group.jun)
    assert group.waiting_on() == [group.mara]
    assert types(group.narrate(sacrifice)) == ["seat_returned", "sacrifice_narrated"]


def test_an_absent_gms_narration_goes_to_the_next_player_unless_it_is_secret(group):
    group.away(group.mara)
    group.roll(group.jun, "ada", "small", 1)
    group.roll(group.lee, "cy", "small", 1, secret=True)
    assert group.waiting_on() == [group.kit, group.lee]
    assert "face" not in group.view(group.jun)["owed_narrations"][1]


def test_an_absent_players_offer_and_borrowing_lapse(group):
    group.fall(group.jun, "ada")
    group.lend(group.kit, "bo", group.jun)
    group.act("offer-sacrifice", group.lee, character_id="cy", size="small")
    assert {"loan_lapsed", "offer_lapsed"} <= set(types(group.away(group.jun, group.lee)))
    with refused("DR-15", "borrower_away"):
        group.lend(group.kit, "bo", group.jun)
