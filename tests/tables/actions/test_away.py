from dataclasses import replace

import pytest

from tests.games.tutorial import RACE
from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from theurgy.core.problems import NotYours
from theurgy.game_registry import GAMES

ENEMY_GODS = next(game for game in GAMES if game.slug == "enemy-gods")


def away(table):
    return [seat["name"] for seat in table.view()["seats"] if seat.get("away")]


def test_the_game_is_told_who_is_present_each_time_that_changes():
    told = []

    def reseat(state, ctx):
        told.append([seat.name for seat in ctx.actor.roster.present])
        return ()

    table = PureTable(replace(RACE, reseat=reseat))
    jun = table.join("Jun")
    (event,) = table.act("set-away", jun, away=True)
    assert event["changed"] == [{"field": "away", "old": "false", "new": "true"}]
    assert away(table) == ["Jun"]
    table.act("rename-seat", jun, name="June")
    assert told == [["Mara"], ["Mara", "June"]]
    assert away(table) == []
    check_replay(table)


def test_a_seat_is_back_before_its_move_and_stays_when_that_is_undone():
    table = PureTable(ENEMY_GODS)
    jun = table.join("Jun")
    table.act("set-away", away=True, seat_id=jun)
    events = table.act("add-god", jun, name="Ember", sphere="craft")
    assert [each["type"] for each in events] == ["seat_returned", "god_added"]
    table.act("undo")
    assert (away(table), table.view()["gods"]) == ([], [])
    check_replay(table)


def test_going_away_can_be_undone_even_by_a_gm_who_is_away():
    table = PureTable(RACE)
    table.act("set-away", away=True, seat_id=table.join("Jun"))
    table.act("set-away", away=True)
    table.act("undo")
    assert away(table) == ["Jun"]
    table.act("undo")
    assert away(table) == []
    check_replay(table)


def test_a_player_marks_only_their_own_seat_and_can_leave_while_away():
    table = PureTable(RACE)
    jun = table.join("Jun")
    with pytest.raises(NotYours):
        table.act("set-away", jun, away=True, seat_id=table.host)
    table.act("set-away", jun, away=True)
    assert [each["type"] for each in table.act("leave", jun)] == ["seat_left"]
