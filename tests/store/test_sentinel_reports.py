"""What is made of a sentinel's report, at moments that are too short to stage."""

from theurgy.store.redis.sentinel import _has_heard_a_majority, _is_promotable


def server(silent_for, **fields):
    usual = {"runid": "a", "is_sdown": False, "down-after-milliseconds": 5000}
    return {**usual, "last-ok-ping-reply": silent_for, **fields}


def test_a_sentinel_that_was_cut_off_has_not_heard_its_peers_though_it_has_yet_to_miss_them():
    replicas = [server(5100, is_sdown=True)]

    assert not _has_heard_a_majority([server(4200), server(4900)], replicas)
    assert _has_heard_a_majority([server(900), server(4900)], replicas)
    assert _has_heard_a_majority([server(4200), server(4900)], [server(100)])


def test_the_time_that_the_primary_has_been_down_does_not_make_a_replica_stale():
    replica = server(100, **{"master-link-down-time": 60_000})

    assert not _is_promotable(replica, server(100))
    assert _is_promotable(replica, server(60_000, **{"s-down-time": 55_000}))
