from contextlib import suppress
from dataclasses import replace

import pytest

from theurgy_client import Client, Retries, Unreachable
from theurgy_client.bots import Bots, agendas
from theurgy_client.bots.outcomes import outcome
from theurgy_client.verifier import verify

VARIANTS = dict.fromkeys(("mortal_dilemma", "under_pressure", "nothing_comes_easy"), True)


def story(bots):
    return [event["summary"] for event in bots.host.events()]


@pytest.mark.parametrize(
    ("players", "table"), [(3, {}), (2, {"has_gm": False}), (1, {"options": VARIANTS})]
)
def test_bots_play_divine_right_to_its_end(theurgy_client, players, table):
    bots = Bots.at_new_table(theurgy_client, "divine-right", players=players, table=table).play()
    assert bots.host.view()["phase"] == "ended"
    assert outcome(bots)["sacrifices"] >= 3
    assert verify(bots.host.export()).complete


def test_bots_play_an_enemy_gods_story_until_it_has_paid(theurgy_client):
    moves = []
    bots = Bots.at_new_table(theurgy_client, "enemy-gods", on_move=moves.append).play()
    table, log = bots.host.view(), list(bots.host.events())
    assert (bots.finished, bots.step(), bots.payout["status"]) == (True, None, "paid")
    assert (table["stories_ended"], table["session_number"], len(table["gods"])) == (1, 2, 3)
    assert len({move.action for move in moves}) >= 12
    acknowledged = [event["id"] for move in moves for event in move.answer["events"]]
    assert acknowledged == [e["id"] for e in log if "seat_id" in e and e["version"] > 4]
    paid = [moment["roll"]["successes"] for moment in bots.payout["moments"]]
    assert (outcome(bots)["moments"], outcome(bots)["dice_paid"]) == (len(paid), sum(paid))
    assert paid
    bots.host.reveal_seed(include_secrets=True)
    assert verify(bots.host.export()).complete


@pytest.mark.parametrize("game", ["divine-right", "enemy-gods"])
def test_a_seed_gives_the_same_game_even_over_a_bad_link(theurgy_client, relay, game):
    small = {"players": 2, "length": 1}
    steady = Bots.at_new_table(theurgy_client, game, seed=1, **small).play()
    failures = 0
    with Client(relay.url, retries=Retries(attempts=1)) as client:
        shaky = Bots.at_new_table(client, game, seed=1, **small)
        relay.cut = lambda _: None if len(relay.requests) % 7 else 0
        while not shaky.finished:
            failures += 1
            with suppress(Unreachable):
                shaky.step()
                failures -= 1
        relay.lose_answers(0)
        assert (story(shaky), shaky.moves) == (story(steady), steady.moves)
    assert failures >= 3


def test_bots_look_again_when_someone_else_has_moved(theurgy_client, relay, relayed_client):
    bots = Bots.at_new_table(relayed_client, "divine-right", players=1)
    host = theurgy_client.divine_right.seat(bots.host.table_id, bots.host.token)
    names = ["Mara"]

    def interrupt(request):
        if request.startswith(b"POST") and names:
            host.rename_seat(name=names.pop())

    relay.cut = interrupt
    assert bots.step().answer["version"] == 4
    assert names == []


def test_bots_end_an_ordeal_that_keeps_a_game_session_open(theurgy_client, monkeypatch):
    usual = agendas.enemy_gods(2, 1)
    no_free_play = replace(usual, stages=tuple(s for s in usual.stages if not s.plays))
    monkeypatch.setitem(agendas.AGENDAS, "enemy-gods", lambda *_: no_free_play)
    table = {"options": {"flaw_cost": 0}}
    bots = Bots.at_new_table(theurgy_client, "enemy-gods", players=2, table=table)
    while bots.step().action != "start-session":
        pass
    hero = bots.host.view()["heroes"][0]
    rival = next(god for god in bots.host.view()["gods"] if god["id"] != hero["patron_id"])
    seat = bots.host.for_seat(rival["seat_id"])
    seat.call_flaw(id="call", god_id=rival["id"], hero_id=hero["id"])
    seat.spring_flaw(call_id="call")
    assert "ordeal_survived" in [event["type"] for event in bots.play().host.events()]
    assert bots.payout["status"] == "paid"
