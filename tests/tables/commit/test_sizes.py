import msgspec

from tests.support.playing import PureTable
from tests.support.wandering import export_of
from theurgy.game_registry import GAMES
from theurgy.tables.commit.sizes import exported_size


def test_the_size_counted_for_a_log_is_that_of_its_export_with_prose():
    table = PureTable(GAMES[0])
    before = len(export_of(table))
    for _ in range(5):
        table.act("say", text='Zoë says "hold on"\n' * 100)

    counted = sum(exported_size(each, msgspec.json.encode(each)) for each in table.log[1:])

    assert 0 <= counted - (len(export_of(table)) - before) <= 10
