"""Random moves of both games on a bad network. The log holds each at most once, and no other."""

import os
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from tests.clients.web.people import Group
from tests.clients.web.seeded.network import MOVES, Network
from tests.clients.web.seeded.random_player import RandomPlayer
from tests.clients.web.seeded.troubles import (
    ENDINGS,
    OPENERS,
    TALK,
    Elsewhere,
    Move,
    StillAsking,
    WrongLog,
)
from tests.releases.test_beside_the_last_release import source_of
from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, UncheckedHttp

pytestmark = pytest.mark.browser

SEED = int(os.environ.get("WEB_SEED", "1"))
TROUBLES = {
    "lost answer, retry": lambda move: move.fail(Network.lose_answers, move.retry),
    "lost answer, start again": lambda move: move.fail(Network.lose_answers, move.start_again),
    "502, retry": lambda move: move.fail(Network.answer_502, move.retry),
    "502, reload": lambda move: move.fail(Network.answer_502, move.reload_and_retry),
    "502, wait": lambda move: move.fail(Network.answer_502, move.wait_to_be_told),
    "503, start again": lambda move: move.fail(Network.answer_503, move.start_again),
    "503, wait": lambda move: move.fail(Network.answer_503, move.wait_to_be_told),
    "502, press anything": lambda move: move.fail(Network.answer_502, move.press_what_is_offered),
    "503, press anything": lambda move: move.fail(Network.answer_503, move.press_what_is_offered),
    "reload before the answer": Move.reload_before_the_answer,
    "double click": Move.double_click,
    "change under the form": Move.change_under_the_form,
    "change under the press": Move.change_under_the_press,
}
CHANGES = ["change under the form", "change under the press"]
ONE_GAME = [*TROUBLES, *CHANGES, "double click"]


def in_play(http, game, seed):
    dice = {"mode": "seeded", "seed": str(seed)}
    gm = http.create(game, dice=dice)
    player = gm.join("Jun")
    if game == DIVINE_RIGHT:
        gm.act("set-dilemma", theme="Why?", dilemma="The flood", total=60)
        player.act("add-character", name="Ada", concept="A ferrywoman", risks=["Her boat"])
    else:
        for seat, god, hero in ((player, "ember", "Isa"), (gm, "frost", "Tor")):
            seat.act("add-god", id=god, name=god.title(), sphere="craft")
            seat.act("add-hero", name=hero, patron_id=god, devotion=[{"god_id": god, "rank": 5}])
        gm.act("add-place", name="Weir")
    gm.act("start-session")
    return gm, player


def choose(players, rng, is_pinned):
    """A player and a button. A change matters most to a move that answers something open."""
    options, weights = [], []
    for player in players:
        player.catch_up()
        buttons = [each for each in player.buttons() if each.action not in TALK + ENDINGS]
        for entry in player.seat.brief()["legal_actions"]:
            if some := [each for each in buttons if each.action == entry["action"]]:
                options.append((player, rng.choice(some)))
                weight = 4 if entry["awaited"] or entry["group"] == "play" else 1
                pins = {pin["name"] for pin in entry.get("pins", [])} - {"session_number"}
                names_something = pins or entry["action"] == "undo"
                weights.append(200 if is_pinned and names_something else weight)
    return rng.choices(options, weights)[0]


@pytest.fixture
def play(browser, service, http, tmp_path):
    with playing(browser, service, http, tmp_path) as play:
        yield play


@contextmanager
def playing(browser, service, http, tmp_path, moves_path=MOVES):
    """Plays a move for each trouble, in a random order, and gives how many of them were made."""

    def play(game, seed, troubles=ONE_GAME, script=None):
        rng, seats, players, made = Random(seed), in_play(http, game, seed), [], 0
        elsewhere = Elsewhere(*seats, rng)
        for seat in seats:
            players.append(RandomPlayer(group.sharing(seat), seat, rng, moves_path))
            if script:
                players[-1].use_script(script)
        start = elsewhere.log()[-1]["id"]
        for name in rng.sample(troubles, len(troubles)):
            elsewhere.move(OPENERS if name in CHANGES else ())
            move = Move(*choose(players, rng, name in CHANGES), network, elsewhere)
            print(move.player.person.name, move.button, name)
            TROUBLES[name](move)
            made += move.finish()
        assert len(elsewhere.made_by_pages(start)) == made
        return made

    with (
        Network(service, moves_path) as network,
        closing(Group(browser, network.url, tmp_path)) as group,
    ):
        yield play
    assert group.errors == []


@pytest.mark.parametrize("game", [DIVINE_RIGHT, ENEMY_GODS])
def test_the_log_holds_each_move_that_was_meant_at_most_once_and_no_other(play, game):
    assert play(game, SEED) >= len(ONE_GAME) / 3


@pytest.mark.parametrize(
    ("safeguard", "troubles", "wrong"),
    [
        ("outbox", ["lost answer, retry", "502, reload"], "the log has|has landed"),
        ("follow", ["change under the form"], "made another move"),
        ("openAsSeen", ["change under the press"], "made another move"),
    ],
    ids=["outbox", "follow", "openAsSeen"],
)
def test_that_fails_without_a_safeguard(play, safeguard, troubles, wrong):
    """Only the troubles that the safeguard is for, to save time. It ends at the first fault."""
    command = ["node", Path(__file__).with_name("altered_bundle.js"), safeguard]
    script = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    with pytest.raises((WrongLog, StillAsking), match=wrong):
        play(ENEMY_GODS, 1, troubles * 40, script)


def test_that_fails_on_the_release_whose_forms_kept_a_state_of_their_own(browser, stack, tmp_path):
    """0.2.0's form stayed open after "Send it again", and sending it made the move twice."""
    stack.apis = [stack.api(**source_of("696bca9", tmp_path))]
    with (
        closing(UncheckedHttp(stack.apis[0].url)) as http,
        playing(browser, stack, http, tmp_path, "/actions/") as play,
        pytest.raises(StillAsking, match="has landed"),
    ):
        play(ENEMY_GODS, 1, ["503, press anything"] * 12)
