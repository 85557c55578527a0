"""Each fault is made by one edit to the tutorial's game."""

import dataclasses
import re

import pytest

from tests.games.tutorial import RACE, RULES, game_from
from theurgy.api.openapi.document import openapi
from theurgy.api.schemas import Extras
from theurgy.core.limits import Limits
from theurgy.core.shapes import fields_of
from theurgy.game_registry import GAMES
from theurgy.tables.game_checks import API_BODY_FIELDS, API_SCHEMAS, check_games
from theurgy.tables.rulebook import Rulebook

IMPORTS = """
from datetime import datetime
from typing import Literal
from theurgy.games.contract import Options
from theurgy.games.contract.queries import Query
"""
QUERY = """
class Odds(Query[State]):
    path, name, label, answers = "odds", "get-odds", "Odds", Roll
"""
INPUT = re.search(r"dice: Annotated.*", RULES)[0]
EVENT, VIEW = "runner_id: Id", "winner_id: Id | None"


def race(old="", new="", *, before="", after="", name="race"):
    assert old in RULES
    return game_from(IMPORTS + RULES.replace(old, new).replace("GOAL = 20", before) + after, name)


def rejected(message, *games):
    with pytest.raises(TypeError, match=".*".join(map(re.escape, message.split("…")))):
        check_games(games)


def schemas_of(*games):
    return openapi([Rulebook(game) for game in games], Limits())["components"]["schemas"]


def test_the_tutorials_game_passes_beside_the_others():
    check_games([*GAMES, race(after=QUERY)])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"advance"', '"undo"', "Advance.action: the action name 'undo' is taken by a built-in"),
        ('"advance"', '"go_on"', "Advance.action is 'go_on'"),
        ('action = "advance"', "", "Advance.action is missing"),
        ('label = "Advance"', "", "Advance.label is missing"),
        ('verb = "Roll"', "", "Advance.verb is missing"),
        ("help = ", "_ = ", "Advance.help is missing"),
        (INPUT, "dice: int", "Advance.dice has no label"),
        ('"race"', '"The Race"', "The slug of Race is 'The Race'"),
        ("Advanced", "SeatJoined", "race.SeatJoined: the event type 'seat_joined' is taken by"),
        ("Advanced", "Secret", "race.Secret: the event type 'secret' is taken by"),
        (INPUT, "dice: dict[str, int]", "Advance.dice: dict[str, int] cannot cross the API"),
        (INPUT, "dice: int | str", "Advance.dice: int | str cannot cross"),
        (INPUT, "dice: Literal[1, 2]", "Advance.dice: …Literal[1, 2] cannot cross"),
        (INPUT, "dice: tuple[int, int]", "Advance.dice: tuple[int, int] cannot cross"),
        (INPUT, "dice: float", "Advance.dice: a request cannot hold a float"),
        (INPUT, "dice: tuple[datetime, ...]", "Advance.dice: a request cannot hold a datetime"),
        (INPUT, "faces: int", "Advance.faces: …taken by every action's body"),
        (EVENT, "runners: set[str]", "Advanced.runners: set[str] cannot cross"),
        (EVENT, "runners: State", "State.scores: dict[str, int] cannot cross"),
        (EVENT, "name: int", "Advanced.name has the type integer, and …name has string"),
        (EVENT, "seat_id: Id", "Advanced.seat_id: …taken by every event's envelope"),
        (EVENT, "laps: int = 1", "Advanced.laps is in a response"),
        (VIEW, "version: int | None", "View.version: …taken by every table's view"),
        (VIEW, "raw: bytes | None", "View.raw: …cannot cross"),
        (VIEW + " = None", "laps: int = 1", "View.laps is in a response"),
    ],
)
def test_a_faulty_line_is_named(old, new, message):
    rejected(message, race(old, new))


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("class Sprint(Advance): pass", "Sprint.action: …'advance' is taken by Advance.action"),
        (
            "class Fell(Event[State]): score: tuple[int, ...]",
            "Fell.score has the type list of integer, and Advanced.score has integer",
        ),
        ("class Odds(Query[State]): path = 'odds'", "Odds.name is missing"),
        (QUERY + "class More(Odds): name = 'more'", "More.path: …taken by Odds.path"),
        (QUERY + "class More(Odds): path = 'more'", "More.name: …taken by Odds.name"),
        ("class NewTable(Advance): action = 'new'", "NewTable: …'RaceNewTableRequest' is taken"),
    ],
)
def test_a_faulty_class_is_named(added, message):
    rejected(message, race(after=added))


def test_two_modules_cannot_declare_one_event_type():
    other = race('"advance"', '"sprint"', name="other")
    both = dataclasses.replace(RACE, topics=[*RACE.topics, *other.topics])
    rejected("other.Advanced: the event type 'advanced' is taken by race.Advanced", both)


def test_two_games_cannot_share_a_slug():
    rejected("Dash: the slug 'race' is taken by the game Race", RACE, race('"Race"', '"Dash"'))


@pytest.mark.parametrize(
    ("field", "message"),
    [("goal: int", "Rules.goal needs a default"), ("goal: int = 20", "Rules would be lost")],
)
def test_options_need_defaults_and_an_event_to_store_them(field, message):
    rules = f"class Rules(Options): {field}"
    rejected(message, race("largest_die", "options=Rules, largest_die", before=rules))


def showing(record, slug, name="race"):
    game = race(VIEW, f"it: {record} | None", before=f"class {record}(Record): n: int", name=name)
    return dataclasses.replace(game, slug=slug)


def test_a_schema_name_cannot_be_one_that_the_api_or_another_game_has():
    rejected("race.Table: …'RaceTable' is taken by the API of Race", showing("Table", "race"))
    rejected("race.Roll: …'SecretRoll' is taken by theurgy.", showing("Roll", "secret"))
    games = showing("DayLap", "race"), showing("Lap", "race-day", "other")
    rejected("other.Lap: the schema name 'RaceDayLap' is taken by race.DayLap", *games)


def test_the_spec_never_lets_a_game_replace_one_of_the_apis_own_schemas():
    with pytest.raises(TypeError, match="would both be ProblemDetails"):
        schemas_of(showing("Details", "problem"))


def test_two_single_module_games_have_separate_schemas_for_a_new_table():
    dash = dataclasses.replace(race(name="dash"), slug="dash", gm_optional=True)
    schemas = schemas_of(RACE, dash)
    assert "has_gm" not in schemas["RaceNewTableRequest"]["properties"]
    assert "has_gm" in schemas["DashNewTableRequest"]["properties"]
    assert "NewTableRequest" not in schemas


def test_the_reserved_names_are_those_that_the_api_adds():
    assert {*API_BODY_FIELDS, "session_number"} == {each.name for each in fields_of(Extras)}
    prefixed = {name.removeprefix("Race") for name in schemas_of(RACE) if name.startswith("Race")}
    assert prefixed - {"AdvanceRequest", "NewTableRequest", "OptionsInput"} == set(API_SCHEMAS)
