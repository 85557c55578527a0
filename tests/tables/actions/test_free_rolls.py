import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from tests.support.stories import EMBER, INSPIRE, ISA
from theurgy.core.problems import Invalid, NotYours
from theurgy.game_registry import GAMES, rulebooks

DICE = {
    "fair": ({}, None),
    "seeded": ({"seed": "s"}, None),
    "scripted": ({}, [6, 1]),
    "entered": ({}, [97, 1]),
}


@pytest.mark.parametrize("mode", DICE)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_any_dice_are_rolled_in_every_mode_and_a_secret_can_be_revealed(game, mode):
    dice, faces = DICE[mode]
    table = PureTable(game, dice={"mode": mode, **dice})
    jun, pia, before = table.join("Jun"), table.join("Pia"), table.state
    (rolled,) = table.act("roll-dice", jun, faces, count=2, sides=100, text="Who pays?")
    first, second = (die["value"] for die in rolled["roll"]["dice"])
    assert faces in (None, [first, second])
    assert rolled["summary"] == f"Jun rolls 2d100: {first} + {second} = {first + second}"
    assert rolled["prose"] == "Who pays?"

    (hidden,) = table.act("roll-dice", jun, faces, count=2, sides=100, secret=True)
    assert table.events(pia)[-1]["type"] == "secret"
    table.act("reveal-roll", jun, roll_id=hidden["roll"]["id"])
    assert table.events(pia)[-1]["roll"] == hidden["roll"]
    assert table.state is before
    check_replay(table)


def test_it_leaves_inspiration_waiting_and_undo_passes_over_it_even_once_revealed():
    table = PureTable(rulebooks()["enemy-gods"].game, dice={"mode": "fair"})
    for action, body in [("add-god", EMBER), ("add-hero", ISA), ("start-session", {})]:
        table.act(action, **body)
    table.act("inspire", **INSPIRE)
    (rolled,) = table.act("roll-dice", count=1, sides=6, secret=True)
    table.act("reveal-roll", roll_id=rolled["roll"]["id"])
    assert table.view()["heroes"][0]["inspiration"]
    table.act("undo")
    assert table.view()["heroes"][0]["inspiration"] == []


def test_its_bounds_and_who_may_roll():
    table = PureTable(GAMES[0], dice={"mode": "entered"})
    (form,) = (each for each in table.view()["legal_actions"] if each["action"] == "roll-dice")
    most = {each["name"]: each.get("max") for each in form["inputs"]}
    assert (most["count"], most["sides"], most["faces"]) == (1000, 1000, 1000)
    for count, sides, cause in [(1001, 6, "POOL_DICE"), (0, 6, "count"), (1, 1, "sides")]:
        with pytest.raises(Invalid, match=cause):
            table.act("roll-dice", count=count, sides=sides)
    with pytest.raises(NotYours):
        table.act("roll-dice", table.join("Sam", "spectator"), [1], count=1, sides=6)
