"""A new table from another's cast."""

import json
import random
from uuid import uuid4

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.random_play import fill
from tests.support.wandering import export_of, wandered
from theurgy_client.verifier import verify

both_games = pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
STARTERS = {ENEMY_GODS: "long-ebb", DIVINE_RIGHT: "winter-guests"}


def source(seat):
    return {"table_id": seat.table_id, "token": seat.token}


def copy_of(seat, **body):
    return seat.http.create(seat.game, cast_from=source(seat), **body)


def attempt(http, game, key=None, **body):
    body = {"name": "Saturday", "host_name": "Mara", **body}
    return http.post(f"/v1/{game}/tables", json=body, headers={"Idempotency-Key": key})


def imported(http, game, export):
    return Seat(http, game, ok(http.post(f"/v1/{game}/imports", data=export), 201))


def test_a_pantheon_keeps_what_it_earned_and_its_players_parts_are_ready(http):
    mara = http.create(faces=[2, 4, 1, 2, 2, 2, 2, 1, 1, 6, 1, 1], options={"temples": True})
    jun = mara.join("Jun")
    mara.act("add-place", id="gate", name="The Gate")
    mara.act("add-god", id="frost", name="Frost", sphere="winter")
    jun.act("add-god", id="ember", name="Ember", sphere="craft")
    sheet = {"patron_id": "ember", "devotion": [{"god_id": "ember", "rank": 3}]}
    jun.act("add-hero", id="isa", name="Isa", place_id="gate", **sheet)
    mara.act("start-session")

    def moment():
        (rolled,) = jun.act("roll", hero_id="isa", devotion_god_id="ember")["events"]
        mara.act("mark-moment", roll_id=rolled["roll"]["id"])

    moment()
    mara.paid(mara.act("end-story")["payout_id"])
    jun.act("build-shrine", god_id="ember", place_id="gate")
    moment()
    jun.act("inspire", god_id="ember", hero_id="isa", spend=1, in_sphere=True)

    new = copy_of(jun, faces=[2, 1, 1, 1, 1, 1])

    view = new.view()
    assert (view["version"], view["phase"], view["options"]["temples"]) == (
        1,
        "between_sessions",
        True,
    )
    assert [part["name"] for part in view["free_parts"]] == ["Ember and Isa"]
    assert view["gods"][1]["divinity"] == {"session": 0, "earned": 4, "total": 4}
    assert view["heroes"][0]["inspiration"] == []
    assert [each["paid"] for each in view["heroes"][0]["moments"]] == [True, False]
    assert [each["value"] for each in new.paid(new.act("end-story")["payout_id"])["moments"]] == [6]
    new.act("start-session")
    pool = new.view()["gods"][1]["divinity"]
    assert [each["dice"] for each in pool.pop("shrines")] == [1]
    assert pool == {"session": 3 + 1, "earned": 4 + 1, "total": 9}


def test_characters_keep_their_mortal_losses_unless_these_are_secret(http):
    mara = http.create(DIVINE_RIGHT, faces=[19, 11, 19], starter="winter-guests")
    jun = mara.join("Jun")
    jun.act("pick-part", part_id="wenna")
    mara.act("add-npc", id="tam", name="Tam", concept="A boy")
    mara.act("start-session")
    for loss, more in (("The inn", {"out_of_play": False}), ("Her hat", {})):
        rolled = jun.act("roll-sacrifice", character_id="wenna", size="small")["events"][0]
        jun.act("narrate", sacrifice_id=rolled["sacrifice"]["id"], loss=loss, **more)
    jun.act("roll-sacrifice", character_id="wenna", size="small", secret=True)

    view = copy_of(mara, options={"mortal_dilemma": True}).view()

    assert (view["phase"], view["options"]["mortal_dilemma"]) == ("setup", True)
    assert "dilemma" not in view
    assert [part["id"] for part in view["free_parts"]] == ["wenna", "aldous", "ketta", "rusk"]
    (wenna,) = (each for each in view["characters"] if each["id"] == "wenna")
    assert [loss["description"] for loss in wenna["losses"]] == ["The inn"]


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("seed", range(1, 5))
def test_the_cast_of_a_random_game_plays_on_exports_imports_and_verifies(http, game, seed):
    old = imported(http, game, export_of(wandered(game, seed, 100, starter=STARTERS[game])))
    new, rng = copy_of(old), random.Random(seed)
    jun = new.join("Jun")

    def play(seat, *actions):
        for action in actions:
            seat.act(action, **fill(seat.legal(action)[0]["inputs"], rng))

    if game == DIVINE_RIGHT:
        in_play = [each for each in old.view()["characters"] if each["status"] == "in_play"]
        parts = [each["id"] for each in in_play if {"seat_id", "part_id"} & each.keys()]
        assert [part["id"] for part in new.view()["free_parts"]] == parts
        play(new, "set-dilemma")
        play(jun, "pick-part" if parts else "add-character")
    else:
        play(jun, "pick-part")
    play(new, "start-session")
    play(jun, "roll-sacrifice") if game == DIVINE_RIGHT else play(new, "roll")
    new.act("reveal-seed")

    export = new.get("/export").content
    assert old.token.encode() not in export
    assert verify(json.loads(export)).ok
    assert imported(http, game, export).view()["free_parts"] == new.view()["free_parts"]


@pytest.mark.parametrize(
    ("game", "things"),
    [
        (ENEMY_GODS, [{}, {"god_id": "orrow"}, {"hero_id": "senna"}, {"place_id": "last-pool"}]),
        (DIVINE_RIGHT, [{}, {"character_id": "wenna"}]),
    ],
)
def test_gm_notes_are_copied_only_for_the_gm_and_stay_secret(http, game, things):
    mara = http.create(game, starter=STARTERS[game])
    for ids in things:
        mara.act("write-notes", notes="Open words", gm_notes="Hidden words", **ids)

    gms, players = copy_of(mara), copy_of(mara.join("Jun"))

    restored = imported(http, game, gms.get("/export").content)
    assert json.dumps(restored.brief()).count("Hidden words") == len(things)
    for seat in (players, gms.join("Kit")):
        assert json.dumps(seat.brief()).count("Open words") == len(things)
        assert "Hidden words" not in seat.get().text + seat.get("/export").text


@both_games
def test_it_takes_a_seat_at_a_table_of_the_same_game(http, game):
    mara, other = http.create(game), http.create(game)
    (other_game,) = STARTERS.keys() - {game}

    def field(in_game, **body):
        return refused(attempt(http, in_game, **body), 422)["errors"][0]["field"]

    assert field(game, cast_from={**source(mara), "token": other.token}) == "cast_from.token"
    assert field(game, cast_from={**source(mara), "table_id": "é?"}) == "cast_from.table_id"
    assert field(other_game, cast_from=source(mara)) == "cast_from.table_id"
    assert field(game, cast_from=source(mara), starter=STARTERS[game]) == "starter"


def test_a_retry_gives_the_same_table_even_once_the_source_is_deleted(http):
    mara, key = http.create(starter="long-ebb"), uuid4().hex
    first = ok(attempt(http, ENEMY_GODS, key, cast_from=source(mara)), 201)
    second = ok(attempt(http, ENEMY_GODS, key, cast_from=source(mara)), 201)
    assert mara.request("DELETE").status_code == 204

    third = ok(attempt(http, ENEMY_GODS, key, cast_from=source(mara)), 201)

    assert first["table_id"] == second["table_id"] == third["table_id"]
    assert len(Seat(http, ENEMY_GODS, third).view()["gods"]) == 4
    changed = refused(attempt(http, ENEMY_GODS, key, cast_from=source(mara), name="Other"), 422)
    assert "key" in changed["code"]


@pytest.mark.slow
def test_a_cast_at_the_limits(http):
    mara = http.create()
    ranks = [{"god_id": f"g{n}", "rank": 1} for n in range(32)]
    sheet = {"name": "Isa", "patron_id": "g0", "devotion": ranks, "notes": "n" * 8000}
    actions = [
        *({"add-god": {"id": f"g{n}", "name": "Ember", "sphere": "craft"}} for n in range(32)),
        *[{"add-place": {"name": "The Gate"}}] * 1000,
        *[{"add-hero": sheet}] * 200,
    ]
    for first in range(0, len(actions), 20):
        ok(mara.post("/batch", json={"actions": actions[first : first + 20]}))

    new = copy_of(mara)

    view = imported(http, ENEMY_GODS, new.get("/export").content).brief()
    assert [len(view[each]) for each in ("gods", "heroes", "places")] == [32, 200, 1000]
    assert view["heroes"] == mara.brief()["heroes"]
