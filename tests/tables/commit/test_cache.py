from tests.support.playing import PureTable
from tests.support.stories import ROLL, SEEDED, in_session
from theurgy.bootstrap import Bootstrap
from theurgy.core.records import replace
from theurgy.core.settings import Settings
from theurgy.game_registry import GAMES
from theurgy.tables.commit.cache import TableCache, snapshot_of


def kept(cache, **sizes):
    blank = PureTable(GAMES[0]).cached
    for table_id, size in sizes.items():
        cache.put(replace(blank, table_id=table_id, held_bytes=size))
    return "".join(each for each in "abcd" if cache.get(each))


def test_the_cache_is_bounded_in_bytes_and_in_tables():
    cache = TableCache(3, 100)

    assert kept(cache, a=1, b=1, c=1, d=1) == "bcd"
    assert kept(cache, b=60, c=39) == "bcd"
    assert kept(cache, d=2) == "cd"
    assert kept(cache, a=500) == "a"
    cache.evict("a")
    assert kept(cache, b=50, c=50) == "bc"


def test_a_reader_weighs_a_table_by_what_it_holds_and_not_by_its_log(http, service):
    host, reader = (
        in_session(http.create(dice=SEEDED)),
        Bootstrap(Settings(redis_url=service.redis.url)),
    )
    host.act("add-npc", name="Guard", notes="x" * 8000)
    weights = []
    for _ in range(25):
        host.post("/batch", json={"actions": [{"roll": ROLL}] * 15})
        weights.append((cached := reader.repository.read(host.table_id)).held_bytes)
    reader.connection.close()

    snapshot = snapshot_of(cached.table)
    assert cached.rulebook.snapshots.decode(snapshot) == cached.table
    assert len(snapshot) <= weights[-1] <= max(weights) < cached.log_bytes / 2
