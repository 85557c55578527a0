from tests.support.playing import PureTable
from tests.support.stories import in_session
from theurgy.games.enemy_gods.game import GAME


def inputs(table, action, label=""):
    offers = table.view()["legal_actions"]
    offer = next(each for each in offers if each["action"] == action and label in each["label"])
    return {each["name"]: each for each in offer["inputs"]}


def test_an_input_has_its_present_choices_and_range():
    inspire = inputs(in_session(PureTable(GAME)), "inspire")

    assert inspire["hero_id"]["choices"] == [{"value": "isa", "label": "Isa"}]
    assert (inspire["spend"]["min"], inspire["spend"]["max"]) == (1, 3)


def test_an_input_that_has_no_use_now_is_left_out_whatever_its_kind():
    by_hubris = inputs(in_session(PureTable(GAME)), "roll", "Hubris")

    assert not {"base_dice", "repartee_points", "devotion_god_id", "bonus_ids"} & set(by_hubris)


def test_faces_go_up_to_the_games_die():
    scripted = PureTable(GAME)
    entered = in_session(PureTable(GAME, dice={"mode": "entered"}))

    assert inputs(scripted, "add-faces")["faces"]["max"] == 6
    assert inputs(entered, "roll")["faces"]["max"] == 6
