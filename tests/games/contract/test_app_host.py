"""An app hosts without playing, in both games."""

import random

import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay, play_offer
from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.games.divine_right.game import GAME as DIVINE_RIGHT
from theurgy.games.enemy_gods.game import GAME as ENEMY_GODS

both_games = pytest.mark.parametrize("game", [DIVINE_RIGHT, ENEMY_GODS], ids=lambda g: g.slug)
RARE = dict.fromkeys(["leave", "remove-seat", "set-away", "hand-over", "undo"], 0.3)


def roles(table):
    return [seat["role"] for seat in table.view()["seats"]]


def started(game, *names, **body):
    """An app's table, from the game's first starter, at which each player has a part."""
    table = PureTable(game, host_role="app", starter=game.casts.setups[0].starter.id, **body)
    seats = [table.join(name) for name in names]
    for seat in seats:
        table.act("pick-part", seat, part_id=table.view(seat)["free_parts"][0]["id"])
    return table, *seats


@both_games
def test_an_app_does_the_gms_bookkeeping_only_while_there_is_no_gm(game):
    table, jun, _ = started(game, "Jun", "Kit")
    assert roles(table) == ["app", "player", "player"]
    table.act("write-notes", gm_notes="The ferryman is lying.")

    table.act("hand-over", role="gm", seat_id=jun)
    assert roles(table) == ["app", "gm", "player"]
    with pytest.raises(NotYours):
        table.act("start-session")
    assert {each["group"] for each in table.view()["legal_actions"]} == {"table"}

    table.act("leave", jun)
    assert roles(table) == ["app", "player"]
    table.act("start-session")


@pytest.mark.parametrize(("game", "role"), [(DIVINE_RIGHT, "player"), (ENEMY_GODS, "gm")])
def test_an_app_that_names_a_new_host_becomes_a_spectator(game, role):
    table, jun = started(game, "Jun")
    table.act("hand-over", role="host", seat_id=jun)
    assert (table.host, roles(table)) == (jun, ["spectator", role])
    check_replay(table)


@both_games
def test_an_app_cannot_be_given_a_part_a_role_or_an_absence(game):
    table, _ = started(game, "Jun")
    with pytest.raises(NotYours):
        table.act("pick-part", part_id=table.view()["free_parts"][0]["id"])
    with pytest.raises(BadField, match="is an app"):
        table.act("hand-over", role="gm", seat_id=table.host)
    with pytest.raises(BadField, match="is an app"):
        table.act("set-away", away=True)


def test_an_app_does_not_roll_off_and_passes_on_what_fell_to_it():
    table = PureTable(DIVINE_RIGHT, host_role="app")
    with pytest.raises(Refusal, match="No player is here"):
        table.act("roll-off")
    jun, kit = table.join("Jun"), table.join("Kit")
    events = table.act("roll-off", faces=[3, 18])
    assert [each["roller_seat_id"] for each in events[:-1]] == [jun, kit]
    table.act("leave", kit)
    assert table.view()["waiting_on"][0]["seat_id"] == jun
    table.act("leave", jun)
    assert table.view()["waiting_on"] == []
    table.act("write-theme", table.join("Lee"), theme="What do we owe the dead?")


def test_a_narration_goes_round_the_players_and_past_the_app():
    table, jun, kit, lee = started(DIVINE_RIGHT, "Jun", "Kit", "Lee")
    table.act("start-session")
    own = table.state.character_of(jun).id
    table.act("roll-sacrifice", jun, faces=[2], character_id=own, size="small")
    for narrator in (kit, lee, jun):
        assert table.view()["owed_narrations"][0]["narrator_seat_id"] == narrator
        table.act("leave", narrator)


def test_a_vote_ends_with_the_last_players_ballot():
    table, jun, kit = started(DIVINE_RIGHT, "Jun", "Kit")
    table.act("start-session")
    table.act("open-vote", question="Go on?", options=["yes", "no"])
    (vote,) = table.view()["votes"]
    for seat in (jun, kit):
        table.act("cast-ballot", seat, vote_id=vote["id"], option="yes")
    assert table.view()["votes"] == []


@both_games
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_in_random_play_an_app_holds_nothing_and_is_never_awaited(game, seed):
    rng = random.Random(seed)
    table, *_ = started(game, "Jun", "Kit", dice={"mode": "seeded", "seed": str(seed)})
    app = table.host
    table.act("start-session")
    for _ in range(80):
        if len(table.table.roster.players) < 2:
            table.join("Noor")
        view = table.view(brief=True)
        assert not any(each["awaited"] for each in view.pop("legal_actions"))
        assert app not in named_seats({**view, "host_seat_id": None})
        assert list(game.audit(table.state, table.table.roster)) == []

        seat = rng.choice(table.table.roster.seats).id
        offers = [
            each
            for each in table.view(seat)["legal_actions"]
            if each["label"] != "Name a new host"
            and (each["group"] != "table" or each["action"] in RARE)
        ]
        weights = [RARE.get(o["action"], 3 if o["group"] == "play" else 0.3) for o in offers]
        play_offer(table, seat, rng.choices(offers, weights)[0], rng)
    check_replay(table)


def named_seats(value, name=""):
    """Each seat that a view names as holding, owing or deciding something."""
    if isinstance(value, dict):
        return [seat for key, each in value.items() for seat in named_seats(each, key)]
    if isinstance(value, list):
        return [seat for each in value for seat in named_seats(each, name)]
    return [value] if "seat_id" in name and name != "opener_seat_id" else []
