"""The examples in `openapi.yaml` can be played, and every roll shows its pool."""

import pytest

from tests.games.enemy_gods.shorthand import hits
from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import declared_in
from theurgy.games.contract.queries import Query
from theurgy.games.enemy_gods.game import GAME

ACTIONS = [each for each in declared_in(GAME.topics, Action) if each.who is not Who.SERVICE]
EVENTS = declared_in(GAME.topics, Event)
QUERIES = declared_in(GAME.topics, Query)


def test_every_example_works_at_one_table():
    table = PureTable(GAME, options={"temples": True, "apotheosis_moments": 3})
    played = set()

    def play(*names, faces=None):
        for name in names:
            played.add(name)
            table.act(name, faces=faces, **table.rulebook.actions[name].example)

    def call_a_flaw_and_smite():
        table.act("correct-god", god_id="ember", earned_dice=50, reason="Set up")
        play("correct-god", "call-flaw", "smite", faces=hits(3, 3))

    play("add-god", "add-hero", "start-session", "inspire")
    play("roll", "mark-moment", faces=[2, 3, 4, 1, 1, 5])
    table.act("add-god", id="frost", name="Frost", sphere="winter")
    to_ember, to_frost = ([{"god_id": each, "rank": 1}] for each in ("ember", "frost"))
    table.act("add-hero", id="bram", name="Bram", patron_id="frost", devotion=to_ember)
    play("add-place", "move-hero", "correct-moment", "end-story", "end-session", "start-session")
    table.act("correct-hero", hero_id="isa", devotion=to_frost, reason="Set up")
    call_a_flaw_and_smite()
    for query in QUERIES:
        assert table.ask(query.path, **query.example)
    play("correct-curse", "lift-curse", "smite", faces=[2] * 9)
    play("forgive", "smite", "atone", faces=[2] * 3)
    play("build-shrine", "build-temple", "spring-flaw", "end-ordeal")
    play("intervene", "answer-intervention", "intervene", "pass-intervention", faces=[1] * 9)
    play("intervene", "close-intervention", faces=[1] * 9)
    play("start-contest", "commit-pool", "roll-contest-round", "call-off-contest", faces=[2] * 9)
    play("set-laws", "write-notes", "reassign", "add-npc", "record-death", "remove-npc")
    play("rename-god", "rename-hero", "rename-place", "set-options", "correct-shrine", "lay-curse")
    play(
        "give-advantage",
        "correct-advantage",
        "remove-advantage",
        "wound",
        "heal",
        "correct-hero",
        "give-devotion",
    )
    play("fall", "ignite", "burn", "put-out-fire", faces=[2] * 3)
    play("poison", "advance-time", "cure-poison")
    table.act("correct-hero", hero_id="bram", knocked_out=True, reason="Set up")
    table.act("correct-god", god_id="frost", session_dice=0, earned_dice=0, reason="Set up")
    play("wake", "kill", faces=[1] * 3)
    (rolled,) = table.act("roll", hero_id="isa", base_dice=0)
    play("set-modifier")
    table.act("mark-moment", roll_id=rolled["roll"]["id"])
    play("name-sphere", "add-moment", "remove-shrine", "remove-place")
    table.act("correct-hero", hero_id="bram", devotion=[{"god_id": "frost", "rank": 1}], reason="A")
    play("give-session-dice", "remove-god", "remove-hero")

    ready = PureTable(GAME, starter="long-ebb")
    ready.act("pick-part", ready.join("Jun"), **ready.rulebook.actions["pick-part"].example)
    played.add("pick-part")

    assert played == {each.action for each in ACTIONS}
    check_replay(table)


@pytest.mark.parametrize("event", [each for each in EVENTS if "roll" in each.__struct_fields__])
def test_every_roll_explains_itself(event):
    assert "pool" in event.__struct_fields__
