import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from theurgy.core.problems import NotYours
from theurgy.game_registry import GAMES


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
def test_a_new_name_is_logged_with_the_old_one_and_can_be_undone(game):
    table = PureTable(game)
    with pytest.raises(NotYours):
        table.act("rename-table", table.join("Jun"), name="Mine")
    (event,) = table.act("rename-table", name="Saturday")
    assert event["changed"] == [{"field": "name", "old": "Friday", "new": "Saturday"}]
    assert table.view()["name"] == "Saturday"
    table.act("undo")
    assert table.view()["name"] == "Friday"
    check_replay(table)
