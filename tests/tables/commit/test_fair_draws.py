"""Whether a request is accepted never depends on a fair die that it drew.

One request goes to copies of a table that differ only in their seeds. Each limit is swept, and
wherever the outcome changes, the copies are compared on both sides of that exact value.
"""

import json
import random
from contextlib import closing
from itertools import pairwise

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS
from tests.support.random_play import fill
from tests.support.stories import in_play, in_session
from theurgy.api.schemas import load_move
from theurgy.bootstrap import Bootstrap
from theurgy.core.limits import Limits
from theurgy.core.problems import Problem
from theurgy.core.records import replace
from theurgy.core.settings import Settings
from theurgy.game_registry import rulebooks
from theurgy.store import formats, keys
from theurgy.tables.commands.caller import Caller
from theurgy.tables.commands.take_actions import ActionRequest, take_actions
from theurgy.tables.commit.cache import TableCache
from theurgy.tables.commit.loader import TableLoader
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import hash_token

pytestmark = pytest.mark.slow

COUNTS = (1, 2, 5)
SIZES = [int(500 * 1.15**step) for step in range(42)]
SWEPT = {name: SIZES[::8] if "bytes" in name else COUNTS for name in Limits.__struct_fields__}
SWEPT |= {"import_bytes": SIZES, "state_bytes": SIZES}


class Copies:
    def __init__(self, app, redis, seat, actions):
        self.app, self.redis, self.seat = app, redis, seat
        declared = rulebooks()[seat.game].actions
        moves = [load_move(declared[name], Limits(), body)[0] for name, body in actions]
        self.request = ActionRequest(moves, is_batch=len(moves) > 1)
        original = keys.TableKeys(seat.table_id)
        self.head, self.log = redis.hgetall(original.head), redis.lrange(original.log, 0, -1)

    def outcome(self, seed, limit, value):
        app, seat, rng = self.app, self.seat, random.Random(seed)
        copy = keys.TableKeys(table_id := keys.new_table_id())
        secrets = json.loads(formats.unpack(self.head[b"vault"]))
        secrets["seeds"] = {stream: rng.randbytes(32).hex() for stream in secrets["seeds"]}
        vault = formats.pack(json.dumps(secrets).encode())
        self.redis.hset(copy.head, mapping={**self.head, b"vault": vault})
        self.redis.rpush(copy.log, *self.log)
        loader = TableLoader(rulebooks(), Limits(**{limit: value}))
        repository = TableRepository(app.store, TableCache(1, 1), loader, app.throttle, print)
        caller = Caller(seat.game, table_id, hash_token(seat.token), seat.id)
        with_table = "full" if limit == "legal_actions_bytes" else None
        request = replace(self.request, with_table=with_table)
        try:
            take_actions(repository, app.log, None, caller, request)
        except Problem as problem:
            return problem.code
        finally:
            self.redis.delete(copy.head, copy.log)
        return "accepted"

    def values_at_changes(self, limit):
        values = [(value, self.outcome(0, limit, value)) for value in SWEPT[limit]]
        for (low, below), (high, above) in pairwise(values):
            if below != above:
                while high - low > 1:
                    middle = (low + high) // 2
                    is_below = self.outcome(0, limit, middle) == below
                    low, high = (middle, high) if is_below else (low, middle)
                yield from (low, high)

    def outcomes_checked(self):
        seen = set()
        for limit in SWEPT:
            for value in self.values_at_changes(limit):
                outcomes = {self.outcome(seed, limit, value) for seed in range(10)}
                assert len(outcomes) == 1, (limit, value, self.request)
                seen |= outcomes
        usual = {self.outcome(seed, "seats", 64) for seed in range(20)}
        assert len(usual) == 1, self.request
        return seen | usual


@pytest.fixture
def copies(stack):
    settings = Settings(redis_url=stack.redis.url, rate_limit=10**6, rate_burst=10**6)
    app = Bootstrap(settings)
    with closing(app.connection), stack.redis.client() as redis:
        redis.config_set("appendonly", "no")
        yield lambda seat, *actions: Copies(app, redis, seat, actions)


def cursed(http):
    """Jun has Isa and the God Frost, who can lift her long curse about half of the time."""
    gm = http.create()
    jun = gm.join("Jun")
    jun.act("add-god", id="frost", name="Frost", sphere="cold")
    in_session(gm, seat_id=jun.id)
    devotion = [{"god_id": god, "rank": 1} for god in ("ember", "frost")]
    gm.act("correct-hero", hero_id="isa", devotion=devotion, reason="A vow")
    gm.act("correct-god", god_id="frost", session_dice=30, reason="A gift")
    curse = {"id": "c", "hero_id": "isa", "god_id": "ember", "strength": 1, "doom": "x" * 900}
    gm.act("lay-curse", **curse, reason="Pride")
    gm.act("add-npc", id="guard", name="Guard", devotion=devotion)
    return gm, jun


def test_padding_the_table_does_not_let_only_a_lifted_curse_land(stack, connect, copies):
    _, jun = cursed(connect(stack.api()))
    padding = ("write-notes", {"hero_id": "isa", "notes": "x" * 1000})
    lift = ("lift-curse", {"god_id": "frost", "curse_id": "c", "spend": 1})

    seen = copies(jun, padding, lift).outcomes_checked()

    assert {"accepted", "state_full", "table_full", "too_large"} <= seen


def test_a_host_who_plays_cannot_keep_only_the_rolls_that_she_narrates(stack, connect, copies):
    host, *_ = in_play(connect(stack.api()), has_gm=False)
    host.act("add-character", id="mo", name="Mo", concept="A smith")
    sacrifice_id = f"sacrifice-{host.brief()['version'] + 1}"
    roll = ("roll-sacrifice", {"character_id": "mo", "size": "small"})

    batch = copies(host, roll, ("narrate", {"sacrifice_id": sacrifice_id}))

    assert {batch.outcome(seed, "seats", 64) for seed in range(20)} == {"roll_before_the_end"}


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_no_limit_refuses_any_rolling_action_for_its_faces(stack, connect, copies, game):
    http, rng = connect(stack.api()), random.Random(22)
    gm, jun, *_ = cursed(http) if game == ENEMY_GODS else in_play(http)
    offers = {
        offer["action"]: (seat, offer)
        for seat in (gm, jun)
        for offer in seat.view()["legal_actions"]
        if rulebooks()[game].actions[offer["action"]].rolls
    }
    assert len(offers) >= (6 if game == ENEMY_GODS else 2)

    for name, (seat, offer) in offers.items():
        padding = [("say", {"text": "x" * rng.randrange(1, 500)})] * rng.randrange(2)
        seen = copies(seat, *padding, (name, fill(offer["inputs"], rng))).outcomes_checked()
        assert {"accepted", "table_full"} <= seen, name
