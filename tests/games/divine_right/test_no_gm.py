from tests.games.divine_right.group import Group, not_yours, refused, types


def threaten(group, **body):
    group.act("announce-threat", points=4)
    return group.act("carry-out-threat", text="The levee goes.", **body)[0]["vote"]["id"]


def test_dr1_the_host_plays_and_keeps_the_books(no_gm):
    assert {"roll-sacrifice", "start-scene", "announce-threat"} <= no_gm.legal(no_gm.mara)
    with not_yours("DR-10"):
        no_gm.act("start-scene", no_gm.jun)


def test_dr1_the_next_player_narrates_for_the_gm(no_gm):
    no_gm.join("Onlooker", "spectator")
    rolls = [(no_gm.mara, "di"), (no_gm.jun, "ada"), (no_gm.kit, "bo")]
    narrators = [no_gm.roll(*each, "small", 3)["narrator_seat_id"] for each in rolls]
    assert narrators == [no_gm.jun, no_gm.kit, no_gm.mara]
    assert no_gm.waiting_on() == narrators


def test_dr1_a_threat_takes_effect_if_a_vote_carries_it(no_gm):
    vote = threaten(no_gm)
    with refused("DR-1", "threat_before_vote"):
        no_gm.act("carry-out-threat")
    no_gm.vote(no_gm.mara, vote, "yes")
    no_gm.vote(no_gm.jun, vote, "no")
    assert no_gm.total == 25
    *_, carried = no_gm.vote(no_gm.kit, vote, "yes")
    assert (carried["text"], no_gm.total) == ("The levee goes.", 29)


def test_dr1_a_tied_vote_fails_and_takes_its_threat_with_it(no_gm):
    vote = threaten(no_gm, deadline_seconds=5)
    no_gm.vote(no_gm.mara, vote, "yes")
    no_gm.vote(no_gm.jun, vote, "no")
    no_gm.wait(5)
    decided, lapsed = no_gm.run_jobs()
    assert decided["verdict"]["tied"]
    assert "winner" not in decided["verdict"]
    assert (lapsed["type"], no_gm.total, no_gm.view()["votes"]) == ("threat_lapsed", 25, [])


def test_dr1_an_offer_ends_the_vote_on_a_threat_and_leaves_the_threat(no_gm):
    threaten(no_gm)
    events = no_gm.act("offer-sacrifice", no_gm.jun, character_id="ada", size="small")
    assert types(events) == ["sacrifice_offered", "vote_lapsed"]
    assert no_gm.view()["threat"]["points"] == 4


def test_dr1_a_roll_ends_both_the_threat_and_its_vote(no_gm):
    threaten(no_gm)
    no_gm.roll(no_gm.jun, "ada", "small", 11)
    assert (no_gm.view().get("threat"), no_gm.view()["votes"]) == (None, [])


def test_dr1_a_lone_player_narrates_and_votes_herself():
    solo = Group(has_gm=False).start(total=6)
    solo.vote(solo.mara, threaten(solo), "yes")
    sacrifice = solo.roll(solo.mara, "di", "mortal", 9)
    assert sacrifice["narrator_seat_id"] == solo.mara
    solo.narrate(sacrifice)
    solo.vote(solo.mara, solo.propose(solo.mara, 5), "yes")
    assert (solo.total, solo.phase) == (0, "final_scene")


def test_dr1_a_host_who_rolled_does_not_inherit_the_gms_narration(no_gm):
    sacrifice = no_gm.roll(no_gm.mara, "di", "small", 3)
    no_gm.act("leave", no_gm.jun)
    with not_yours("DR-9"):
        no_gm.act("narrate", no_gm.mara, sacrifice_id=sacrifice["id"])
    (owed,) = no_gm.view(no_gm.kit)["owed_narrations"]
    assert (owed["narrator_seat_id"], owed["face"]) == (no_gm.kit, 3)
    assert "sacrifice_narrated" in types(
        no_gm.act("narrate", no_gm.kit, sacrifice_id=sacrifice["id"])
    )
