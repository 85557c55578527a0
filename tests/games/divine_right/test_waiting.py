"""What the game waits for, beyond a narration or a vote."""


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
