import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from theurgy_client import Client, Retries, TheurgyError, Unreachable
from theurgy_client.bots import Bots, SensibleDivineRight, agendas
from theurgy_client.bots.outcomes import outcome
from theurgy_client.relay import Fault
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


@pytest.mark.parametrize("strategy", ["random", "sensible"])
@pytest.mark.parametrize("game", ["divine-right", "enemy-gods"])
def test_bots_finish_a_game_that_an_app_hosts(theurgy_client, game, strategy):
    small = {"players": 2, "length": 1, "table": {"host_role": "app"}, "strategy": strategy}
    bots = Bots.at_new_table(theurgy_client, game, **small).play()
    assert bots.finished
    assert bots.host.view()["you"]["role"] == "app"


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
def test_a_seed_gives_the_same_game_even_over_a_bad_link(theurgy_client, theurgy_relay, game):
    small = {"players": 2, "length": 1}
    steady = Bots.at_new_table(theurgy_client, game, seed=1, **small).play()
    failures = 0
    with Client(theurgy_relay.url, retries=Retries(attempts=1)) as client:
        shaky = Bots.at_new_table(client, game, seed=1, **small)
        theurgy_relay.choose = lambda _: None if len(theurgy_relay.requests) % 7 else Fault("cut")
        while not shaky.finished:
            failures += 1
            with suppress(Unreachable):
                shaky.step()
                failures -= 1
        theurgy_relay.choose = lambda _: None
        assert (story(shaky), shaky.moves) == (story(steady), steady.moves)
    assert failures >= 3


def test_bots_look_again_when_someone_else_has_moved(theurgy_client, theurgy_relay, relayed_client):
    bots = Bots.at_new_table(relayed_client, "divine-right", players=1)
    host = theurgy_client.divine_right.seat(bots.host.table_id, bots.host.token)
    names = ["Mara"]

    def interrupt(request):
        if request.startswith(b"POST") and names:
            host.rename_seat(name=names.pop())

    theurgy_relay.choose = interrupt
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


@pytest.mark.slow
@pytest.mark.parametrize("game", ["divine-right", "enemy-gods"])
@pytest.mark.parametrize("strategy", ["random", "sensible"])
def test_a_seed_gives_the_same_game_in_this_process(theurgy_client, local, game, strategy):
    here, there = (
        Bots.at_new_table(client, game, players=2, length=1, strategy=strategy).play()
        for client in (local, theurgy_client)
    )
    assert story(here) == story(there)


def types(seat):
    return [event["type"] for event in seat.events()]


@pytest.mark.parametrize("stop_after", [1, 3, 7, 15])
@pytest.mark.parametrize(
    ("game", "cast", "last"),
    [
        ("divine-right", "theme_set", "dilemma_resolved"),
        ("enemy-gods", "hero_added", "payout_paid"),
    ],
)
def test_bots_take_over_in_mid_game_with_the_cast_that_is_there(
    local, game, cast, last, stop_after
):
    earlier = Bots.at_new_table(local, game, strategy="sensible")
    for _ in range(stop_after):
        earlier.step()
    log = types(Bots(earlier.seats, length=1, strategy="sensible").play().host)
    assert (log.count("session_started"), log.count(last)) == (1, 1)
    assert (log.count("god_added"), log.count(cast)) == ((3, 4) if cast == "hero_added" else (0, 1))


def test_bots_play_until_a_condition_holds_and_then_go_on(local):
    bots = Bots.at_new_table(local, "divine-right", total="typical")
    bots.play(until=lambda view: view.get("dilemma_total", 99) < 20)
    view = bots.host.brief_view()
    assert (view["starting_total"], view["phase"], bots.finished) == (45, "play", False)
    assert view["total_history"][-2]["total"] >= 20 > view["dilemma_total"]
    assert bots.play().finished


def test_a_campaign_has_a_payout_after_each_story(local):
    # With some seeds a story has no Moment, and so nothing to pay.
    game = {"players": 1, "length": 3, "story": 2, "strategy": "sensible", "seed": "campaign"}
    bots = Bots.at_new_table(local, "enemy-gods", **game)
    log = types(bots.play().host)
    chapters = [each for each in log if each in ("session_started", "payout_paid")]
    assert chapters == ["session_started"] * 2 + ["payout_paid", "session_started", "payout_paid"]


def guests(client, game, count, **table):
    tables, dice = client.tables(game), {"mode": "seeded", "seed": "guests"}
    gm = tables.found({"name": "Friday", "host_name": "Mara", "dice": dice, **table})
    return gm, [tables.join(gm.table_id, join_code=gm.join_code, name="P") for _ in range(count)]


class Secretive(SensibleDivineRight):
    def sacrifice(self, turn, action="roll-sacrifice"):
        return turn.fill("roll-sacrifice", size="small", secret=True)


@pytest.mark.parametrize("strategy", ["random", "sensible", Secretive()])
def test_bots_follow_a_gm_who_is_a_person(local, strategy):
    gm, seats = guests(local, "divine-right", 2)
    bots = Bots(seats, strategy=strategy).play()
    assert (bots.moves, bots.finished) == (0, False)
    gm.set_dilemma(theme="Who pays?", dilemma="The flood", total=20)
    bots.play()
    gm.start_session()
    gm_moves = 0
    while not bots.play().finished:
        waits = gm.brief_view()["waiting_on"]
        wait = next(each for each in waits if each["seat_id"] == gm.seat_id)
        assert bots.step() is None
        entry = gm.list_legal_actions(wait["action"])["legal_actions"][0]
        required = [each for each in entry["inputs"] if each["required"] and "choices" in each]
        gm.act(wait["action"], {each["name"]: each["choices"][0]["value"] for each in required})
        gm_moves += 1
    assert gm.brief_view()["phase"] == "ended"
    assert gm_moves >= 2


def test_bots_pick_ready_parts_and_leave_a_person_room_to_play(local):
    starter = local.enemy_gods.starters()[0]
    gm, seats = guests(local, "enemy-gods", 2, starter=starter["id"])
    bots = Bots(seats, strategy="sensible").play()
    assert (types(gm).count("part_picked"), bots.moves) == (2, 2)
    gm.start_session()
    for _ in range(3):
        before = bots.moves
        assert 0 < bots.play().moves - before <= 6
        gm.say(text="Meanwhile…")
        if "intervention" in gm.brief_view():
            gm.close_intervention()
    assert len(gm.brief_view()["gods"]) == len(starter["parts"])


def test_a_gm_who_is_a_bot_waits_for_a_player_who_is_a_person(local):
    gm, (bot, jun) = guests(local, "enemy-gods", 2)
    jun.add_god(id="ember", name="Ember", sphere="craft")
    jun.add_hero(id="isa", name="Isa", patron_id="ember")
    bots = Bots([gm, bot], length=1, strategy="sensible")
    bots.play(until=lambda view: view["phase"] == "in_session")
    rival = next(hero for hero in gm.brief_view()["heroes"] if hero["id"] != "isa")
    jun.start_contest(hero_id="isa", opponent_id=rival["id"])
    assert not bots.play().finished
    assert [wait["seat_id"] for wait in gm.brief_view()["waiting_on"]] == [jun.seat_id]
    answering = threading.Timer(0.05, jun.commit_pool, kwargs={"hero_id": "isa", "base": "hubris"})
    answering.start()
    assert bots.play(wait=30).payout["status"] == "paid"
    answering.join()


def test_a_seat_that_never_enters_the_game_holds_nobody_up(local):
    gm, (bot, _) = guests(local, "divine-right", 2)
    gm.set_dilemma(theme="Who pays?", dilemma="The flood", total=20)
    assert Bots([gm, bot]).play().finished


def test_each_seat_has_its_own_strategy_and_sees_only_its_own_view(local):
    class Reckless:
        def choose(self, turn):
            assert "gm_notes" not in turn.view
            return turn.fill("roll-sacrifice", size="mortal") or turn.fill("add-character")

    moves = []
    strategies = ["sensible", Reckless(), "sensible"]
    bots = Bots.at_new_table(
        local, "divine-right", players=2, total=60, strategy=strategies, on_move=moves.append
    )
    bots.host.write_notes(gm_notes="The butler did it")
    bots.play()
    rolls = [move for move in moves if move.action == "roll-sacrifice"]
    sizes = [{move.body["size"] for move in rolls if move.seat is seat} for seat in bots.seats]
    assert sizes == [set(), {"mortal"}, {"small", "eventful"}]


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"strategy": "clever"}, "no strategy called 'clever'"),
        ({"strategy": "nowhere:Bold"}, "cannot be loaded"),
        ({"strategy": "random:Random"}, "no method called choose"),
        ({"strategy": ["random"]}, "one for each of the 4 seats"),
        ({"story": 2}, "a story is for Enemy Gods"),
    ],
)
def test_a_mistake_is_named(local, keywords, words):
    with pytest.raises(TheurgyError, match=words):
        Bots.at_new_table(local, "divine-right", **keywords)


def test_a_program_written_for_0_1_0_still_works(theurgy_url, terminal):
    with Client(theurgy_url) as client:
        moves = []
        bots = Bots.at_new_table(client, "enemy-gods", seed=7, players=1, on_move=moves.append)
        assert bots.step() is moves[0]
        assert (moves[0].action, moves[0].seat) == ("add-place", bots.host)
        again = moves[0].seat.act(
            moves[0].action, moves[0].body, idempotency_key=moves[0].idempotency_key
        )
        assert again == moves[0].answer
        while bots.step():
            pass
        assert (bots.finished, bots.payout["status"], bots.moves) == (True, "paid", len(moves))
        host, players = guests(client, "divine-right", 1)
        assert Bots([host, *players], seed="any", length=1).play().host.view()["phase"] == "ended"
    figures = {
        "divine-right": "sacrifices small_losses eventful_losses mortal_losses",
        "enemy-gods": "contests interventions deaths moments dice_paid",
    }
    for game, names in figures.items():
        words = ("--games", 1, "--seed", "a", "--players", 1, "--length", 1, "--local")
        found = terminal.json("simulate", game, *words)
        assert (found["game"], found["seed"], len(found["games"])) == (game, "a", 1)
        for name in ("moves", "rolls", *names.split()):
            assert type(value := found["games"][0][name]) is int
            assert {found["summary"][name][each] for each in ("min", "median", "mean", "max")} == {
                value
            }
