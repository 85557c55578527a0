import pytest

from tests.games.divine_right.group import Group, not_yours, refused, types
from theurgy.core.problems import Invalid


@pytest.fixture
def fallen(group):
    """Jun's Ada is out of play, and the Total is 20."""
    group.fall(group.jun, "ada")
    return group


def test_dr13_a_player_who_is_out_may_make_a_new_character(fallen):
    fallen.make(fallen.jun, "eve")
    assert fallen.roll(fallen.jun, "eve", "small", 11)["character_id"] == "eve"
    assert fallen.character("ada")["status"] == "gone"


def test_dr13_or_take_over_an_npc(fallen):
    fallen.act("add-npc", id="tam", name="Tam", concept="Ada's brother")
    with not_yours("DR-6"):
        fallen.roll(fallen.jun, "tam", "small", 11)
    with refused("DR-13", "character_in_play"):
        fallen.act("take-over-npc", fallen.kit, character_id="tam")
    with refused("DR-13", "not_an_npc"):
        fallen.act("take-over-npc", fallen.jun, character_id="bo")
    fallen.act("take-over-npc", fallen.jun, character_id="tam")
    assert fallen.roll(fallen.jun, "tam", "small", 11)["character_id"] == "tam"


def test_dr14_the_other_players_vote_points_off_with_no_die(fallen):
    vote = fallen.propose(fallen.jun, 4, text="They remember her.")
    with not_yours("DR-14"):
        fallen.vote(fallen.jun, vote, "yes")
    with refused("DR-14", "proposal_stands"):
        fallen.propose(fallen.jun, 1)
    fallen.vote(fallen.kit, vote, "yes")
    events = fallen.vote(fallen.lee, vote, "yes")
    assert types(events) == ["ballot_cast", "vote_decided", "proposal_granted"]
    assert fallen.total == 16
    assert "propose-from-beyond" in fallen.legal(fallen.jun)


@pytest.mark.parametrize(("pick", "total"), [("yes", 16), ("no", 20)])
def test_dr14_the_gm_breaks_a_tie(fallen, pick, total):
    vote = fallen.propose(fallen.jun, 4)
    fallen.vote(fallen.kit, vote, "yes")
    fallen.vote(fallen.lee, vote, "no")
    fallen.act("break-tie", vote_id=vote, option=pick)
    assert fallen.total == total


def test_dr14_a_proposal_can_have_a_deadline(fallen):
    fallen.vote(fallen.kit, fallen.propose(fallen.jun, 2, deadline_seconds=30), "yes")
    fallen.wait(30)
    assert types(fallen.run_jobs()) == ["vote_decided", "proposal_granted"]


def test_dr14_it_is_one_to_five_points_and_only_for_those_who_are_out(fallen):
    with pytest.raises(Invalid):
        fallen.propose(fallen.jun, 6)
    for seat in (fallen.kit, fallen.join("Noor")):
        with refused("DR-14", "not_out_of_play"):
            fallen.propose(seat, 1)


def test_dr14_a_new_character_ends_the_right_and_the_open_proposal(fallen):
    fallen.propose(fallen.jun, 4)
    assert types(fallen.make(fallen.jun, "eve")) == ["character_added", "vote_lapsed"]
    with refused("DR-14", "not_out_of_play"):
        fallen.propose(fallen.jun, 1)


def test_dr14_with_no_other_player_the_gm_decides():
    group = Group("Jun").start()
    group.fall(group.jun, "ada")
    vote = group.propose(group.jun, 3)
    assert group.waiting_on() == [group.mara]
    group.act("break-tie", vote_id=vote, option="yes")
    assert group.total == 17


@pytest.mark.parametrize(("face", "narrator"), [(4, "mara"), (14, "jun")])
def test_dr15_a_loan_is_for_one_sacrifice_and_its_narration(fallen, face, narrator):
    fallen.lend(fallen.kit, "bo", fallen.jun)
    with refused("DR-15", "character_lent"):
        fallen.roll(fallen.kit, "bo", "small", 1)
    sacrifice = fallen.roll(fallen.jun, "bo", "eventful", face)
    assert sacrifice["narrator_seat_id"] == getattr(fallen, narrator)
    with refused("DR-15", "already_rolled"):
        fallen.act("end-loan", fallen.kit, character_id="bo")
    assert types(fallen.narrate(sacrifice)) == ["sacrifice_narrated", "loan_ended"]
    assert (fallen.losses("bo"), fallen.total) == (["eventful"], 17)
    with not_yours("DR-6"):
        fallen.roll(fallen.jun, "bo", "small", 1)


def test_dr15_a_mortal_loss_puts_the_lender_out_of_play(fallen):
    fallen.lend(fallen.kit, "bo", fallen.jun)
    fallen.fall(fallen.jun, "bo")
    assert "propose-from-beyond" in fallen.legal(fallen.kit)


@pytest.mark.parametrize("who", ["kit", "jun"])
def test_dr15_either_side_can_end_a_loan_before_the_roll(fallen, who):
    fallen.lend(fallen.kit, "bo", fallen.jun)
    fallen.act("offer-sacrifice", fallen.jun, character_id="bo", size="mortal")
    with not_yours("DR-15"):
        fallen.act("end-loan", fallen.lee, character_id="bo")
    events = fallen.act("end-loan", getattr(fallen, who), character_id="bo")
    assert types(events) == ["loan_ended", "offer_lapsed"]
    assert "roll-sacrifice" in fallen.legal(fallen.kit) - fallen.legal(fallen.jun)


def test_dr15_you_lend_your_own_character_to_one_player_who_is_out(fallen):
    with not_yours("DR-15"):
        fallen.lend(fallen.kit, "cy", fallen.jun)
    with refused("DR-15", "borrower_not_out_of_play"):
        fallen.lend(fallen.kit, "bo", fallen.lee)
    with refused("DR-15", "out_of_play"):
        fallen.lend(fallen.jun, "ada", fallen.jun)
    fallen.lend(fallen.kit, "bo", fallen.jun)
    with refused("DR-15", "character_lent"):
        fallen.lend(fallen.kit, "bo", fallen.jun)
    with refused("DR-15", "already_borrowing"):
        fallen.lend(fallen.lee, "cy", fallen.jun)


def test_dr15_a_loan_lapses_when_the_borrower_comes_back_into_play(fallen):
    fallen.lend(fallen.kit, "bo", fallen.jun)
    assert types(fallen.make(fallen.jun, "eve")) == ["character_added", "loan_lapsed"]


def test_dr15_an_earlier_narration_does_not_end_a_loan(fallen):
    earlier = fallen.roll(fallen.kit, "bo", "small", 1)
    fallen.lend(fallen.kit, "bo", fallen.jun)
    fallen.narrate(earlier)
    assert fallen.roll(fallen.jun, "bo", "small", 11)["roller_seat_id"] == fallen.jun


def test_dr15_the_owner_makes_no_offer_until_the_borrowers_roll_is_narrated(group):
    group.fall(group.jun, "ada")
    group.lend(group.kit, "bo", group.jun)
    sacrifice = group.roll(group.jun, "bo", "small", 11)
    assert "offer-sacrifice" not in group.legal(group.kit)
    with refused("DR-15", "character_lent"):
        group.act("offer-sacrifice", group.kit, character_id="bo", size="small")
    group.narrate(sacrifice)
    assert "offer-sacrifice" in group.legal(group.kit)
