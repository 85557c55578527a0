"""The service says what a move costs, what follows, why it is blocked, and what came of it."""

from tests.support.http import ok, refused
from tests.support.scenes import REASON, lose_ada, roll_for_isa, three_characters, two_gods


def blocks(seat, action):
    return [each for each in seat.brief().get("blocked_actions", ()) if action in each["actions"]]


def test_a_killing_has_its_fee_and_atonement_its_hubris(http):
    gm, jun, _ = two_gods(http)
    gm.act("correct-god", god_id="frost", session_dice=0, **REASON)
    gm.act("correct-hero", hero_id="tor", devotion=[{"god_id": "ember", "rank": 1}], **REASON)
    assert jun.legal("kill", "tor")[0]["price"] == {
        "text": "Costs 5 Divinity Dice on top of those that you spend. Ember has 9.",
        "unit": "Divinity Dice",
        "amount": 5,
        "plus_input": "spend",
        "payer_id": "ember",
        "available": 9,
    }
    for strength in (1, 3, 5):
        curse = {"id": f"c{strength}", "strength": strength, "doom": "Cold", "god_id": "frost"}
        gm.act("lay-curse", hero_id="isa", **curse, **REASON)
    assert [each["price"]["amount"] for each in jun.legal("atone")] == [1, 2]
    (block,) = blocks(jun, "atone")
    assert (block["ids"], block["reason"]) == (["c5"], "Isa needs 3 Hubris and has 2.")


def test_a_flaw_call_and_a_temple_cost_what_the_house_rules_say(http):
    gm, jun, _ = two_gods(http, options={"flaw_cost": 4, "temples": True, "temple_cost": 2})
    assert jun.legal("call-flaw")[0]["price"]["text"] == "Costs 4 Divinity Dice. Ember has 9."
    gm.act("add-moment", hero_id="isa", value=2, place_id="weir", **REASON)
    jun.act("build-shrine", god_id="ember", place_id="weir")
    # The Shrine cost 3, and gave 1 back.
    assert jun.legal("build-temple")[0]["price"]["text"] == "Costs 2 Divinity Dice. Ember has 7."


def test_making_a_player_the_gm_warns_of_that_players_character_alone(http):
    gm, jun, *_ = three_characters(http)
    host, new_gm = gm.legal("hand-over", jun.id)
    assert new_gm["irreversible"]
    assert "Ada becomes an NPC" in new_gm["warning"]
    assert "Bo" not in new_gm["warning"]
    assert "NPC" not in host["warning"]


def test_a_block_has_the_code_of_the_refusal_and_goes_with_its_cause(http):
    gm, jun, ola = two_gods(http)
    gm.act("add-moment", hero_id="isa", value=2, place_id="weir", **REASON)
    assert blocks(ola, "intervene") == []
    jun.act("build-shrine", id="forge", god_id="ember", place_id="weir")
    at_weir, on_heroes = blocks(ola, "intervene")
    assert (at_weir["ids"], on_heroes["ids"]) == (["weir"], ["isa", "tor"])
    miracle = {"god_id": "frost", "hero_id": "tor", "size": "small", "spend": 1, "in_sphere": True}
    refused(ola.attempt("intervene", **miracle), 409, on_heroes["code"])
    gm.act("remove-shrine", shrine_id="forge", **REASON)
    assert blocks(ola, "intervene") == []

    gm, jun, ola, _ = three_characters(http, [19])
    lose_ada(jun)
    (out,) = blocks(jun, "roll-sacrifice")
    refused(jun.attempt("roll-sacrifice", character_id="ada", size="small"), 409, out["code"])
    gm.act("announce-threat", points=2)
    assert blocks(gm, "carry-out-threat") == []
    ola.act("offer-sacrifice", character_id="bo", size="small")
    (held,) = blocks(gm, "carry-out-threat")
    assert refused(gm.attempt("carry-out-threat"), 409, "offer_stands")["detail"] == held["reason"]


def test_a_poison_counts_down_and_the_last_moment_before_apotheosis_warns(http):
    gm, *_ = two_gods(http, options={"apotheosis_moments": 2})
    gm.act("poison", hero_id="isa", amount=24, unit="hours")
    for hours_left in (6, 0):
        gm.act("advance-time", amount=18, unit="hours")
        assert gm.brief()["heroes"][0]["poisons"][0]["seconds_left"] == hours_left * 3600
    gm.act("add-moment", hero_id="isa", value=2, **REASON)
    assert [hero["moments_to_apotheosis"] for hero in gm.brief()["heroes"]] == [1, 2]
    assert "Isa would leave play and become a God" in gm.legal("add-moment", "isa")[0]["warning"]
    assert "warning" not in gm.legal("add-moment", "tor")[0]


def test_a_payout_says_what_was_earned(http):
    gm, *_ = two_gods(http, options={"dice_per_payout_success": 2})
    gm.act("add-moment", hero_id="isa", value=3, **REASON)
    (line,) = gm.paid(gm.act("end-story")["payout_id"])["moments"]
    assert (line["roll"]["successes"], line["earned"]) == (3, 6)
    assert gm.events()[-2]["summary"].endswith("3 successes, for 6 Divinity Dice")


def test_a_roll_too_old_for_the_view_is_listed_and_offered_by_its_id(http):
    gm, jun, _ = two_gods(http)
    rolls = roll_for_isa(jun, 7)
    assert ok(gm.get("/markable-rolls"))["roll_ids"] == rolls
    assert ok(jun.get("/markable-rolls"))["roll_ids"] == []
    (offer,) = gm.legal("mark-moment", rolls[0])
    assert [each["value"] for each in offer["inputs"][0]["choices"]] == rolls[:1]


def test_an_export_says_if_it_is_partial_and_can_seat_whoever_made_it(http):
    host, jun, _ = two_gods(http)
    host.act("hand-over", role="gm", seat_id=jun.id)
    kit = host.join("Kit", role="spectator")
    watched = ok(kit.get("/export"))
    assert "is_partial" not in watched
    jun.act("roll", hero_id="isa", devotion_god_id="ember", secret=True)
    assert ok(host.get("/export"))["is_partial"] is True
    whole = ok(jun.get("/export"))
    assert "is_partial" not in whole

    def imported(document, **query):
        return ok(http.post("/v1/enemy-gods/imports", json=document, params=query), 201)

    assert imported(whole)["seat_id"] == host.id
    assert imported(watched, as_exporter="true")["seat_id"] == host.id
    unnamed = {key: value for key, value in whole.items() if key != "seat_id"}
    for document in (whole, unnamed):
        seated = imported(document, as_exporter="true")
        assert (seated["seat_id"], "join_code" in seated) == (jun.id, True)
