import json

import pytest

from tests.games.divine_right.group import Group, changed, not_yours, refused, types
from tests.support.random_play import check_replay
from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Invalid, NotYours, OverLimit

CORRECTIONS = [
    ("correct-total", {"total": 0}),
    ("correct-dilemma", {"theme": "Who pays?"}),
    ("abandon-dilemma", {}),
    ("add-loss", {"character_id": "ada", "size": "small", "description": "A shoe"}),
    ("correct-loss", {"character_id": "ada", "sacrifice_id": "first", "strike_out": True}),
    ("correct-narration", {"sacrifice_id": "first", "text": "Otherwise"}),
    ("reassign-narration", {"sacrifice_id": "secret", "narrator_seat_id": "seat-1"}),
    ("correct-character", {"character_id": "ada", "status": "npc"}),
    ("remove-character", {"character_id": "ada"}),
]


@pytest.mark.parametrize("has_gm", [True, False])
@pytest.mark.parametrize(("action", "body"), CORRECTIONS)
def test_a_correction_is_the_gms_is_logged_keeps_secrets_and_can_be_undone(action, body, has_gm):
    group = Group("Jun", "Kit", has_gm=has_gm).start()
    (first,) = group.sacrifice(group.jun, "ada", "small", 11, text="A splash")
    group.act("write-notes", character_id="ada", gm_notes="A changeling")
    secret = group.roll(group.jun, "ada", "small", 19, secret=has_gm)
    ids = {"first": first["sacrifice"]["id"], "secret": secret["id"]}
    body = {name: ids.get(value, value) for name, value in body.items()}
    before = group.state
    with pytest.raises(NotYours):
        group.correct(action, group.kit, **body)

    event = group.correct(action, **body)[0]
    assert event["reason"] == "A mistake"
    assert changed(event)
    assert group.state != before
    seen = json.dumps([group.events(group.kit), group.view(group.kit)["characters"]])
    assert not has_gm or "mortal" not in seen.replace("mortal_dilemma", "")
    assert "changeling" not in seen
    check_replay(group)
    group.act("undo")
    assert group.state == before


def test_the_total_opens_and_closes_the_final_scene(group):
    group.act("offer-sacrifice", group.jun, character_id="ada", size="small")
    events = group.correct("correct-total", total=-1)
    assert types(events) == ["total_corrected", "final_scene_opened", "offer_lapsed"]
    assert changed(events[0]) == {"dilemma_total": ("25", "-1")}
    group.correct("correct-total", total=4)
    assert (group.phase, group.total) == ("play", 4)
    assert [each["change"] for each in group.view()["total_history"]] == [-26, 5]


def test_before_play_the_total_is_where_it_starts():
    group = Group("Jun").agree()
    with pytest.raises(BadField, match="at least 1"):
        group.correct("correct-total", total=0)
    group.correct("correct-total", total=9)
    assert (group.view()["starting_total"], group.total) == (9, 9)


def test_only_what_is_written_can_be_reworded(group):
    with pytest.raises(BadField, match="no resolution"):
        group.correct("correct-dilemma", resolution="Too soon")
    with pytest.raises(Invalid, match="blank"):
        group.correct("correct-dilemma", theme=" ")


def test_a_loss_is_corrected_only_after_its_narration(group):
    sacrifice = group.roll(group.jun, "ada", "small", 19)
    loss = {"character_id": "ada", "sacrifice_id": sacrifice["id"], "size": "small"}
    with refused("DR-9", "narration_owed"):
        group.correct("correct-loss", **loss)
    group.narrate(sacrifice, out_of_play=False)
    assert changed(group.correct("correct-loss", **loss)[0]) == {"size": ("mortal", "small")}
    group.act("start-scene")
    assert group.losses("ada") == []


def test_a_secret_narration_goes_only_to_a_seat_that_is_in_on_it(group):
    sacrifice = group.roll(group.jun, "ada", "small", 1, secret=True)
    handing = {"sacrifice_id": sacrifice["id"], "narrator_seat_id": group.kit}
    with refused("DR-9", "roll_is_secret"):
        group.correct("reassign-narration", **handing)
    group.act("reveal-roll", roll_id=sacrifice["roll_id"])
    group.correct("reassign-narration", **handing)
    assert group.waiting_on() == [group.kit]


def test_a_character_comes_back_to_her_player_or_as_an_npc(group):
    group.fall(group.jun, "ada")
    group.propose(group.jun, 2)
    events = group.correct("correct-character", character_id="ada", status="in_play")
    assert types(events) == ["character_corrected", "vote_lapsed"]
    assert group.character("ada")["seat_id"] == group.jun
    group.correct("correct-character", character_id="ada", status="out_of_play")
    group.make(group.jun, "eve")
    with refused("DR-5", "character_in_play"):
        group.correct("correct-character", character_id="ada", status="in_play", seat_id=group.jun)
    group.correct("correct-character", character_id="ada", status="in_play")
    assert "seat_id" not in group.character("ada")


def test_removal_ends_what_depended_on_her(group):
    group.fall(group.jun, "ada")
    group.propose(group.jun, 2)
    group.lend(group.kit, "bo", group.jun)
    group.roll(group.jun, "bo", "small", 11)
    events = group.correct("remove-character", character_id="bo")
    assert types(events)[1:] == ["narration_dropped", "loan_lapsed"]
    assert types(group.correct("remove-character", character_id="ada"))[1:] == ["vote_lapsed"]
    assert (group.total, group.waiting_on()) == (19, [group.jun, group.kit])


def test_removal_frees_her_slot_her_id_and_the_opening_roll():
    group = Group("Jun", "Kit", limits=Limits(heroes=2), under_pressure=True).start()
    with pytest.raises(OverLimit):
        group.act("add-npc", name="Tam", concept="A brother")
    group.act("draw-player", faces=[1])
    assert "draw_lapsed" in types(group.correct("remove-character", character_id="ada"))
    assert "opening_roll_waived" in types(group.correct("remove-character", character_id="bo"))
    group.make(group.kit, "ada")
    assert group.character("ada")["seat_id"] == group.kit


def test_dr5_a_player_retires_only_her_own_character_and_not_mid_sacrifice(group):
    with not_yours("DR-5"):
        group.act("retire-character", group.kit, character_id="ada")
    sacrifice = group.roll(group.jun, "ada", "small", 11)
    with refused("DR-9", "narration_owed"):
        group.act("retire-character", group.jun, character_id="ada")
    group.narrate(sacrifice)
    group.act("retire-character", group.jun, character_id="ada")
    assert group.legal(group.jun) & {"add-character", "propose-from-beyond"} == {"add-character"}


def test_dr17_without_mortal_dilemma_zero_is_enough_at_once():
    group = Group("Jun", mortal_dilemma=True).start()
    group.correct("correct-total", total=0)
    assert group.phase == "play"
    event = group.act("set-options", options={"mortal_dilemma": False})[0]
    assert (changed(event), group.phase) == ({"mortal_dilemma": ("true", "false")}, "final_scene")


def test_dr18_under_pressure_starts_with_the_next_scene_and_ends_at_once(group):
    group.act("set-options", options={"under_pressure": True})
    assert "opening_roll" not in group.view()
    group.act("start-scene")
    assert "opening_roll_waived" in types(
        group.act("set-options", options={"under_pressure": False})
    )


def test_dr19_nothing_comes_easy_waits_for_narrations_and_ends_small_offers(group):
    group.act("offer-sacrifice", group.kit, character_id="bo", size="small")
    sacrifice = group.roll(group.jun, "ada", "small", 11)
    with refused("DR-19", "narration_owed"):
        group.act("set-options", options={"nothing_comes_easy": True})
    group.narrate(sacrifice)
    assert "offer_lapsed" in types(group.act("set-options", options={"nothing_comes_easy": True}))


@pytest.mark.parametrize("action", ["correct-narration", "correct-dilemma"])
def test_dr16_a_correction_reaches_the_resolution_and_the_loss(action):
    group = Group("Jun").start(total=1)
    rolled = group.roll(group.jun, "ada", "small", 11)
    group.narrate(rolled, text="The boat sinks.", resolves=True)
    if action == "correct-narration":
        group.correct(action, sacrifice_id=rolled["id"], text="The oar snaps.")
    else:
        group.correct(action, resolution="The oar snaps.")
    assert group.view()["resolution"] == "The oar snaps."
    assert group.character("ada")["losses"][0]["description"] == "The oar snaps."
    assert group.inputs("correct-narration")["text"]["initial"] == "The oar snaps."
    group.act("undo")
    assert group.view()["resolution"] == "The boat sinks."


@pytest.mark.parametrize(
    ("told", "new", "description"),
    [
        ({"text": "The boat sinks."}, "", None),
        ({"text": ""}, "The oar snaps.", "The oar snaps."),
        ({"text": "The boat sinks.", "loss": "Her boat"}, "The oar snaps.", "Her boat"),
    ],
)
def test_dr10_a_loss_follows_its_narration_unless_it_was_named_apart(told, new, description):
    group = Group("Jun").start()
    rolled = group.roll(group.jun, "ada", "small", 11)
    group.narrate(rolled, **told)
    group.correct("correct-narration", sacrifice_id=rolled["id"], text=new)
    assert group.character("ada")["losses"][0].get("description") == description
