import pytest

from tests.games.divine_right.group import Group, not_yours, refused, types
from theurgy.core.problems import BadField, Invalid


def test_dr11_a_threat_carried_out_can_raise_the_total_past_its_start(group):
    with refused("DR-11", "no_threat"):
        group.act("carry-out-threat")
    with not_yours("DR-11"):
        group.act("announce-threat", group.jun, points=4)
    group.act("announce-threat", points=4, text="The levee groans.")
    threat = {"id": f"threat-{group.table.version}", "points": 4, "text": "The levee groans."}
    assert group.view(group.jun)["threat"] == threat
    with refused("DR-11", "threat_stands"):
        group.act("announce-threat", points=1)
    assert group.total == 25
    (carried,) = group.act("carry-out-threat", text="It goes.")
    assert (carried["text"], group.total) == ("It goes.", 29)
    assert "threat" not in group.view()


@pytest.mark.parametrize("points", [0, 6])
def test_dr11_a_threat_is_one_to_five_points(group, points):
    with pytest.raises(Invalid):
        group.act("announce-threat", points=points)


def test_dr11_an_offer_holds_a_threat_off_and_a_roll_cancels_it(group):
    group.act("announce-threat", points=4)
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    with refused("DR-11", "offer_stands"):
        group.act("carry-out-threat")
    group.act("withdraw-offer", group.jun, character_id="ada")
    assert "carry-out-threat" in group.legal()
    group.roll(group.kit, "bo", "small", 20)
    assert "threat" not in group.view()


def test_dr11_the_gm_can_withdraw_a_threat(group):
    group.act("announce-threat", points=4)
    with pytest.raises(BadField, match="takes no vote"):
        group.act("carry-out-threat", deadline_seconds=60)
    group.act("withdraw-threat")
    assert (group.total, group.view().get("threat")) == (25, None)


def test_dr12_the_most_votes_win_once_every_player_has_voted(group):
    vote = group.open_vote(group.kit, options=["North", "South", "Stay"])
    with not_yours("DR-12"):
        group.vote(group.mara, vote, "North")
    group.vote(group.jun, vote, "North")
    group.vote(group.jun, vote, " south ")
    group.vote(group.kit, vote, "Stay")
    assert group.waiting_on() == [group.lee]
    _, decided = group.vote(group.lee, vote, "South")
    assert decided["verdict"]["winner"] == "South"
    assert [each["ballots"] for each in decided["verdict"]["tally"]] == [0, 2, 1]
    assert (group.view()["votes"], group.view()["last_verdict"]) == ([], decided["verdict"])


def test_dr12_the_gm_picks_among_the_leaders_of_a_tie(group):
    vote = group.open_vote(options=["North", "South", "Stay"])
    group.vote(group.jun, vote, "North")
    group.vote(group.kit, vote, "South")
    with refused("DR-12", "vote_not_tied"):
        group.act("break-tie", vote_id=vote, option="North")
    with not_yours("DR-12"):
        group.act("close-vote", group.jun, vote_id=vote)
    (tied,) = group.act("close-vote", vote_id=vote)
    assert (tied["leaders"], group.waiting_on()) == (["North", "South"], [group.mara])
    with refused("DR-12", "vote_closed"):
        group.vote(group.lee, vote, "North")
    with refused("DR-12", "not_a_leader"):
        group.act("break-tie", vote_id=vote, option="Stay")
    (decided,) = group.act("break-tie", vote_id=vote, option="South")
    assert (decided["verdict"]["winner"], decided["verdict"]["tied"]) == ("South", True)


def test_dr12_a_deadline_closes_the_vote_on_the_ballots_so_far(group):
    vote = group.open_vote(deadline_seconds=60)
    assert group.view()["votes"][0]["deadline"] == "2030-01-01T00:01:00Z"
    group.vote(group.jun, vote, "no")
    group.wait(59)
    assert group.run_jobs() == []
    group.wait(1)
    (decided,) = group.run_jobs()
    assert decided["verdict"]["winner"] == "no"


def test_dr12_with_no_ballots_the_gm_decides_even_past_the_deadline(group):
    group.open_vote(deadline_seconds=60)
    group.wait(3600)
    (tied,) = group.run_jobs()
    assert (tied["leaders"], group.view()["votes"][0]["status"]) == (["yes", "no"], "tied")


def test_dr12_a_vote_that_ends_early_leaves_no_deadline(group):
    vote = group.open_vote(deadline_seconds=60)
    group.vote(group.jun, vote, "no")
    group.act("close-vote", vote_id=vote)
    group.wait(60)
    assert group.run_jobs() == []


def test_dr12_a_ballot_that_comes_just_too_late_is_refused(group):
    vote, _ = group.open_vote(), group.open_vote()
    group.vote(group.jun, vote, "no")
    group.act("close-vote", vote_id=vote)
    with refused("DR-12", "vote_closed"):
        group.vote(group.kit, vote, "yes")


def test_dr12_a_player_who_joins_during_a_vote_has_a_say():
    group = Group("Jun")
    vote = group.open_vote()
    late = group.join("Noor")
    assert types(group.vote(group.jun, vote, "yes")) == ["ballot_cast"]
    assert group.view()["votes"][0]["voter_seat_ids"] == [group.jun, late]


@pytest.mark.parametrize("options", [[], ["only"], ["Go", " go"], list("abcdefghijklmnopqrstu")])
def test_dr12_a_vote_has_two_to_twenty_different_options(group, options):
    with pytest.raises(Invalid):
        group.open_vote(options=options)


def test_dr12_a_ballot_names_one_of_the_options(group):
    with pytest.raises(BadField, match="yes, no"):
        group.vote(group.jun, group.open_vote(), "maybe")


def test_dr12_ten_disputes_can_be_open_at_once(group):
    for _ in range(10):
        group.open_vote()
    with refused("DR-12", "too_many_votes"):
        group.open_vote()


def test_dr11_the_gm_takes_back_an_offer_that_nobody_rolls():
    group = Group("Jun", "Kit").start()
    group.act("announce-threat", points=2)
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    with refused("DR-11", "offer_stands"):
        group.act("carry-out-threat")
    with not_yours("DR-6"):
        group.act("withdraw-offer", group.kit, character_id="ada")
    assert "withdraw-offer" in group.legal() - group.legal(group.kit)
    group.act("withdraw-offer", character_id="ada")
    group.act("carry-out-threat")
    assert group.total == 27
