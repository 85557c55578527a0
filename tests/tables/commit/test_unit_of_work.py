from tests.support.playing import PureTable
from tests.support.wandering import export_of
from theurgy.game_registry import GAMES
from theurgy.tables.actions.decide import Change
from theurgy.tables.commit.unit_of_work import UnitOfWork


def test_the_size_counted_for_a_log_is_that_of_its_export_with_prose():
    table = PureTable(GAMES[0])
    work, before = UnitOfWork(table.cached), len(export_of(table))
    for _ in range(5):
        table.act("say", text='Zoë says "hold on"\n' * 100)

    work.add(Change(table.table, table.secrets, table.log[1:]))

    assert 0 <= work.cached.log_bytes - (len(export_of(table)) - before) <= 10
