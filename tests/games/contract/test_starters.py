"""Every starter can be played at once, and its parts are picked and left by the same rules."""

import random

import pytest

from tests.games.enemy_gods.shorthand import refused
from tests.support.playing import PureTable
from tests.support.random_play import Offered, check_replay, play_offer
from theurgy.core.limits import Limits
from theurgy.games.divine_right.game import GAME as DIVINE_RIGHT
from theurgy.games.enemy_gods.game import GAME as ENEMY_GODS

SEEDED = {"mode": "seeded", "seed": "starters"}
SEATINGS = [
    (ENEMY_GODS, {}),
    (DIVINE_RIGHT, {}),
    (DIVINE_RIGHT, {"has_gm": False}),
    (DIVINE_RIGHT, {"options": {"under_pressure": True, "nothing_comes_easy": True}}),
]
both_games = pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT], ids=lambda g: g.slug)


def started(game, nth=0, **body):
    return PureTable(game, dice=SEEDED, starter=game.casts.setups[nth].starter.id, **body)


def free(table):
    return [part["id"] for part in table.view()["free_parts"]]


def offers(table, seat, *actions):
    return [each for each in table.view(seat)["legal_actions"] if each["action"] in actions]


@pytest.mark.parametrize("nth", range(3))
@pytest.mark.parametrize(("game", "body"), SEATINGS)
def test_a_host_alone_starts_play_and_rolls(game, body, nth):
    table = started(game, nth, **body)
    listed = game.casts.setups[nth].starter.parts
    assert table.view()["free_parts"] == [{"id": part.id, "name": part.name} for part in listed]
    assert offers(table, None, "start-session")[0]["awaited"]

    table.act("start-session")
    check_replay(table)
    roll = offers(table, None, "roll", "roll-sacrifice")[0]

    assert "roll" in play_offer(table, None, roll, random.Random(1), optional=0)[0]
    check_replay(table)


@both_games
@pytest.mark.parametrize("under_way", [False, True])
def test_a_part_has_one_player_and_is_free_again_when_she_leaves(game, under_way):
    table = started(game)
    if under_way:
        table.act("start-session")
    jun, kit, (first, second, *others) = table.join("Jun"), table.join("Kit"), free(table)
    assert [each["awaited"] for each in offers(table, jun, "pick-part")] == [True]
    to_pick = {"seat_id": jun, "reason": "to pick a part", "action": "pick-part"}
    assert to_pick in table.view()["waiting_on"]

    table.act("pick-part", jun, part_id=first)

    assert free(table) == [second, *others]
    assert offers(table, jun, "pick-part") == []
    assert jun not in [each["seat_id"] for each in table.view()["waiting_on"]]
    with refused("part_taken"):
        table.act("pick-part", kit, part_id=first)
    table.act("leave", jun)
    table.act("pick-part", kit, part_id=first)
    check_replay(table)


@both_games
def test_only_players_pick_and_only_ready_parts(game):
    table = started(game)
    jun, watcher = table.join("Jun"), table.join("Lee", "spectator")
    table.act("add-npc", id="tam", name="Tam", **{"concept": "A boy"} if game.gm_optional else {})

    for seat in (table.host, watcher):
        with refused("not_your_move"):
            table.act("pick-part", seat, part_id=free(table)[0])
    with refused("unknown_id"):
        table.act("pick-part", jun, part_id="tam")


@both_games
def test_a_starter_must_exist_and_fit_the_limits(game):
    with refused("unknown_id") as caught:
        PureTable(game, starter="atlantis")
    assert game.casts.setups[0].starter.id in caught.value.detail
    with refused("over_limit"):
        started(game, limits=Limits(heroes=3))


def test_a_pantheon_follows_the_house_rules_and_its_pools_start_equal():
    table = started(ENEMY_GODS, options={"starting_hubris": 5})
    table.act("start-session")

    assert {hero["hubris"] for hero in table.view()["heroes"]} == {5}
    assert [god["divinity"]["total"] for god in table.view()["gods"]] == [7] * 4


def test_an_intervention_does_not_wait_for_unpicked_gods():
    table = started(ENEMY_GODS)
    jun = table.join("Jun")
    table.act("pick-part", jun, part_id="orrow")
    table.act("start-session")

    events = table.act("intervene", jun, god_id="orrow", size="small", spend=1, in_sphere=True)

    assert "intervention_rolled" in [event["type"] for event in events]


def test_a_part_that_is_left_includes_the_hero_that_its_player_added():
    table = started(ENEMY_GODS)
    jun, kit = table.join("Jun"), table.join("Kit")
    table.act("pick-part", jun, part_id="orrow")
    table.act("add-hero", jun, id="isa", name="Isa", patron_id="orrow")
    table.act("leave", jun)

    (picked,) = table.act("pick-part", kit, part_id="orrow")

    assert (picked["god_ids"], picked["hero_ids"]) == (["orrow"], ["senna", "isa"])


def test_the_gm_cannot_roll_for_a_character_who_has_been_picked():
    table = started(DIVINE_RIGHT)
    table.act("pick-part", table.join("Jun"), part_id="wenna")
    table.act("start-session")

    with refused("not_your_move"):
        table.act("roll-sacrifice", character_id="wenna", size="small")


@pytest.mark.parametrize(("game", "body"), SEATINGS)
def test_random_play_with_players_who_come_and_go(game, body):
    rng, offered, table = random.Random(3), Offered(), started(game, 1, **body)
    weights = {"pick-part": 30, "leave": 4, "start-session": 10}
    for _ in range(90):
        while len(table.table.roster.players) < 2:
            table.join("Noor")
        seat = rng.choice(table.table.roster.participants).id
        view = table.view(seat)
        legal = view["legal_actions"]
        offered.check_unlisted_are_refused(table, seat, legal, rng, tries=1)
        if seat in [each["seat_id"] for each in view["waiting_on"]]:
            assert any(each["awaited"] for each in legal)
        (offer,) = rng.choices(legal, [weights.get(each["action"], 1) for each in legal])
        play_offer(table, seat, offer, rng)
        assert list(game.audit(table.state, table.table.roster)) == []
    assert sum(entry.action == "pick-part" for entry in table.log) >= 2
    check_replay(table)


@both_games
def test_nothing_waits_for_an_absent_player_to_pick(game):
    table = started(game)
    jun = table.join("Jun")

    table.act("set-away", seat_id=jun, away=True)

    assert [each["seat_id"] for each in table.view()["waiting_on"]] == [table.host]
