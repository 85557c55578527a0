from chaos.plan import Plan


def test_the_shares_of_a_plan_add_up_to_it_and_have_their_own_seeds():
    shares = Plan(tables=8, faults=2000, pace=30, seed=1).split(3, ["sentinel", "cluster"])

    assert [share.tables for share in shares] == [3, 3, 2]
    assert [share.faults for share in shares] == [667, 667, 666]
    assert [share.pace for share in shares] == [10, 10, 10]
    assert [share.seed for share in shares] == [3, 4, 5]
    assert [share.store for share in shares] == ["sentinel", "cluster", "sentinel"]
