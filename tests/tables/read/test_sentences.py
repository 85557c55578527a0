"""Events, problems and choices as a player reads them."""

import json

import pytest

from tests.support.playing import PureTable
from theurgy.core.player_messages import message_of
from theurgy.core.problems import Invalid, Refusal, WrongFaces
from theurgy.games.divine_right.game import GAME
from theurgy.games.enemy_gods.game import GAME as ENEMY_GODS


@pytest.fixture
def table():
    """Divine Right in play, where Jun has Ada."""
    table = PureTable(GAME, dice={"mode": "seeded", "seed": "rain"})
    table.jun = table.join("Jun")
    table.act("set-dilemma", theme="Debts", dilemma="A flood", total=30)
    table.act("add-character", table.jun, id="ada", name="Ada", concept="Pilot", risks=["Boat"])
    table.act("start-session")
    return table


def form(table, action, seat=None):
    entry = next(each for each in table.view(seat)["legal_actions"] if each["action"] == action)
    return entry, {each["name"]: each for each in entry["inputs"]}


def test_seeds_and_devices_are_silent_and_a_seat_handed_back_is_not(table):
    assert {e["type"] for e in table.events() if e.get("silent")} == {"seed_committed"}
    for action in ("add-token", "new-token", "new-join-code", "reveal-seed"):
        assert all(each["silent"] for each in table.act(action))
    (handed,) = table.act("new-token", seat_id=table.jun)
    assert "silent" not in handed


def test_a_headline_leaves_out_the_prose(table):
    (event,) = table.act("announce-threat", points=2, text="Listen: the levee")
    assert event["summary"] == "Mara threatens to add 2 points: Listen: the levee"
    assert event["headline"] == "Mara threatens to add 2 points"


def test_edits_and_removals_are_sentences(table):
    (event,) = table.act("edit-character", character_id="ada", concept="[1]", risks=["A", "B_c"])
    assert event["edits"] == [
        "Concept changed from “Pilot” to “[1]”.",
        "Risks changed from Boat to A; B_c.",
    ]
    (event,) = table.act("write-notes", notes="Bring dice.")
    assert event["edits"] == ["Notes set to “Bring dice.”"]
    lee = table.join("Lee")
    body = {"character_id": "ada", "reason": "Swap"}
    (event,) = table.act("correct-character", status="in_play", seat_id=lee, **body)
    assert event["edits"] == ["Player changed from Jun to Lee."]
    (event,) = table.act("remove-character", **body)
    assert event["edits"] == ["The character is removed."]
    assert table.replayed() == table.table


def test_an_edit_opens_on_its_lists(table):
    entry, inputs = form(table, "edit-character", table.jun)
    assert (entry["key"], entry["verb"]) == ("edit-character__character-ada", "Edit")
    assert json.loads(inputs["risks"]["initial"]) == ["Boat"]


def test_namesakes_are_numbered_in_words_and_stored_as_typed(table):
    other = table.join("JUN ")
    table.act("add-character", other, id="two", name="Ada", concept="Cook")
    assert [each["label"] for each in table.view()["namesakes"]] == [
        *("Jun (1)", "JUN  (2)", "Ada (1)", "Ada (2)")
    ]
    _, inputs = form(table, "remove-character")
    assert [each["label"] for each in inputs["character_id"]["choices"]] == ["Ada (1)", "Ada (2)"]
    entry, inputs = form(table, "edit-character", other)
    assert (entry["label"], inputs["name"]["initial"]) == ("Edit Ada (2)", "Ada")
    (rolled, *_) = table.act("roll-sacrifice", other, character_id="two", size="small")
    assert rolled["summary"].startswith("Ada (2) makes a Small sacrifice (Total 29) and rolls ")
    assert f"rolls {rolled['sacrifice']['face']}:" in rolled["summary"]
    assert table.view()["waiting_on"][0]["reason"] == "to narrate Ada (2)'s sacrifice"
    with pytest.raises(Refusal, match=r"^Ada \(2\)'s last sacrifice"):
        table.act("roll-sacrifice", other, character_id="two", size="small")
    assert [each["name"] for each in table.view()["characters"]] == ["Ada", "Ada"]
    assert table.replayed() == table.table


def test_real_dice_are_asked_for_by_the_numbered_name():
    table = PureTable(ENEMY_GODS, dice={"mode": "entered"})
    table.act("add-god", id="ember", name="Ember", sphere="Ice")
    for hero_id in ("one", "two"):
        table.act("add-hero", id=hero_id, name="Isa", patron_id="ember", flaw="Pride", hubris=2)
    table.act("start-session")
    roll = {"base": "hubris", "faces_wanted": [{"label": "Isa (2)", "count": 2, "sides": 6}]}
    with pytest.raises(WrongFaces, match=r"Roll 2d6 for Isa \(2\)"):
        table.act("roll", hero_id="two", base="hubris")
    with pytest.raises(WrongFaces, match=r"have changed. Roll 2d6 for Isa \(1\)"):
        table.act("roll", hero_id="one", faces=[2, 3], **roll)
    (rolled,) = table.act("roll", hero_id="two", faces=[2, 3], **roll)
    assert rolled["roll"]["successes"] == 1


def test_a_changed_house_rule_is_named_as_its_form_names_it():
    table = PureTable(ENEMY_GODS)
    (event,) = table.act("set-options", options={"weaker_help_cost": 3})
    label = "“Cost for any other God to help”"
    assert event["summary"] == f"Mara changes the house rules: {label} from 1 to 3"
    assert event["edits"] == [f"{label} changed from 1 to 3."]


def test_a_shared_id_says_which_thing_is_meant():
    table = PureTable(ENEMY_GODS)
    table.act("add-god", id="isa", name="Isa", sphere="Ice")
    table.act("add-hero", id="isa", name="Isa", patron_id="isa", flaw="Pride")
    brief = {each["action"]: each for each in table.view(brief=True)["legal_actions"]}
    assert brief["remove-hero"]["subject_kinds"] == {"isa": "hero"}


def test_a_queued_move_stays_in_its_game_session(table):
    _, inputs = form(table, "roll-sacrifice", table.jun)
    assert (inputs["session_number"]["initial"], inputs["session_number"]["pinned"]) == ("1", True)
    queued = {"character_id": "ada", "size": "mortal", "session_number": 1}
    table.act("abandon-dilemma", reason="Dull")
    table.act("set-dilemma", theme="Oaths", dilemma="A siege", total=30)
    table.act("start-session")
    with pytest.raises(Refusal) as refused:
        table.act("roll-sacrifice", table.jun, **queued)
    assert refused.value.code == "no_longer_open"
    table.act("roll-sacrifice", table.jun, **{**queued, "session_number": 2})
    assert table.state.total == 25


def test_a_bad_field_is_named_by_its_label(table):
    with pytest.raises(Invalid) as refused:
        table.act("roll-dice", count=0, sides=6, text="x" * 8_001)
    assert message_of(refused.value) == (
        "How many dice: Must be at least 1. What it is for: The limit is 8,000 characters."
    )


def test_a_whisper_and_a_hand_over_say_who_will_read(table):
    (told,) = form(table, "say", table.jun)[0]["terms"]
    assert (told["kind"], told["text"][-15:]) == ("audience", "the host, Mara.")
    entry = next(e for e in table.view()["legal_actions"] if e["key"] == "hand-over__role-gm")
    assert "The new GM will read the GM's notes" in entry["terms"][0]["text"]
