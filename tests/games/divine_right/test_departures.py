from tests.games.divine_right.group import Group, refused, types


def test_a_departed_players_character_and_narration_go_to_the_gm(group):
    sacrifice = group.roll(group.jun, "ada", "small", 11)
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    assert types(group.act("leave", group.jun))[1:] == ["character_released", "offer_lapsed"]
    assert group.waiting_on() == [group.mara]
    with refused("DR-9", "narration_owed"):
        group.act("remove-npc", character_id="ada")
    (narrated,) = group.act("narrate", sacrifice_id=sacrifice["id"])
    assert narrated["sacrifice"]["narrator_seat_id"] == group.mara
    back = group.join("Jun")
    group.act("take-over-npc", back, character_id="ada")
    assert (group.character("ada")["seat_id"], group.losses("ada")) == (back, ["small"])


def test_with_no_gm_they_go_to_the_host(no_gm):
    no_gm.roll(no_gm.jun, "ada", "small", 1)
    no_gm.act("remove-seat", seat_id=no_gm.kit)
    assert no_gm.waiting_on() == [no_gm.mara]


def test_the_right_to_write_the_theme_goes_to_the_gm():
    group = Group("Jun", "Kit")
    group.act("roll-off", faces=[1, 20, 10])
    group.act("leave", group.jun)
    assert group.view()["authors"] == {"theme_seat_id": group.mara, "dilemma_seat_id": group.kit}


def test_a_vote_is_recounted_without_the_departed(group):
    vote = group.open_vote()
    group.vote(group.jun, vote, "yes")
    group.vote(group.kit, vote, "no")
    assert "ballot_struck" in types(group.act("leave", group.jun))
    *_, decided = group.act("leave", group.lee)
    assert decided["verdict"]["winner"] == "no"


def test_a_recount_can_open_the_final_scene():
    group = Group("Jun", "Kit", "Lee").start(total=12)
    group.fall(group.jun, "ada")
    group.fall(group.kit, "bo")
    group.vote(group.kit, group.propose(group.jun, 2), "yes")
    group.vote(group.jun, group.propose(group.kit, 2), "yes")
    group.act("leave", group.lee)
    assert (group.phase, group.total, group.view()["votes"]) == ("final_scene", 0, [])


def test_a_departed_players_proposal_and_borrowing_lapse(group):
    group.fall(group.jun, "ada")
    group.propose(group.jun, 2)
    group.lend(group.kit, "bo", group.jun)
    group.act("leave", group.jun)
    assert (group.view()["votes"], group.view()["loans"]) == ([], [])
    assert group.character("ada")["status"] == "gone"


def test_an_opening_roll_does_not_wait_for_the_departed():
    group = Group("Jun", "Kit", under_pressure=True).start()
    group.act("draw-player", faces=[1])
    assert "draw_lapsed" in types(group.act("leave", group.jun))
    assert "opening_roll_waived" in types(group.act("leave", group.kit))


def test_the_gms_duties_follow_the_role(group):
    group.roll(group.jun, "ada", "small", 1)
    group.act("close-vote", vote_id=group.open_vote())
    open_vote = group.open_vote()
    group.vote(group.kit, open_vote, "yes")
    group.act("hand-over", role="gm", seat_id=group.kit)

    assert {"narrate", "break-tie"} <= group.legal(group.kit) - group.legal(group.mara)
    still_open = group.view()["votes"][1]
    assert still_open["ballots"] == []
    assert still_open["voter_seat_ids"] == [group.mara, group.jun, group.lee]
    group.act("take-over-npc", group.mara, character_id="bo")
    assert group.roll(group.mara, "bo", "small", 1)["narrator_seat_id"] == group.kit
