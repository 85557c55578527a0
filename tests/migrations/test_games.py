"""Games that earlier releases played replay as they were played, and then play on.

`record_games.py` wrote those in `played/`, with each release's own code.
"""

import copy
import gzip
import json
import random
from pathlib import Path

import msgspec
import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay, play_offer
from theurgy.game_registry import rulebooks
from theurgy.games.contract import Action
from theurgy.games.contract.game import declared_in
from theurgy.migrations import Log, upgraded_log
from theurgy.tables.model.evolve import evolve

PLAYED = Path(__file__).parent / "played"


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def upgraded(game):
    """Each entry of the upgraded log, with the table that it leads to."""
    rulebook = rulebooks()[game["game"]]
    table = rulebook.blank
    for each in upgraded_log(game["game"], Log(lambda: iter(copy.deepcopy(game["log"]))), 1):
        entry = rulebook.entries.decode(json.dumps(each))
        table = evolve(rulebook.game, table, entry)
        yield entry, table


def differences(old, new, path=""):
    """Where today's state is not the old one. It may have fields that are new."""
    if isinstance(old, dict) and isinstance(new, dict):
        added = {key for key in new.keys() - old.keys() if key not in NEW_FIELDS}
        found = [f"{path}.{key} is new" for key in added]
        return found + [
            d for key in old for d in differences(old[key], new.get(key), f"{path}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [d for pair in zip(old, new, strict=True) for d in differences(*pair, f"{path}[]")]
    return [] if old == new else [f"{path}: {old} is now {new}"]


NEW_FIELDS = {
    *("id", "instance_id", "ordeal_id", "answer_dice", "poison_segments_per_day"),
    *("miracle_payments", "ordeal_moment_ids", "resolved_by", "narrations"),
}


def check_replays(game):
    states = dict(game["states"])
    for entry, table in upgraded(game):
        if (old := states.pop(str(entry.version), None)) is not None:
            assert differences(old, json.loads(msgspec.json.encode(table.game))) == []
    assert not states


def at_today(game, version):
    """The table as it stood at that version, with dice of its own from there on."""
    table = PureTable(rulebooks()[game["game"]].game, dice={"mode": "seeded", "seed": "today"})
    table.log = []
    for entry, state in upgraded(game):
        if entry.version <= version:
            table.log.append(entry)
            table.table, table.now = state, entry.at
    return table


def play_on(table, steps):
    rng, own = random.Random(0), {each.action for each in declared_in(table.game.topics, Action)}
    for _ in range(steps):
        seat = rng.choice(table.table.roster.participants).id
        if moves := [each for each in table.view(seat)["legal_actions"] if each["action"] in own]:
            play_offer(table, seat, rng.choice(moves), rng)
        table.run_jobs()
    check_replay(table)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_random_games_replay_as_they_were_played_and_play_on(release):
    for game in load(PLAYED / f"{release}.json.gz"):
        check_replays(game)
        play_on(at_today(game, len(game["log"]) // 2), steps=15)


@pytest.mark.parametrize(("release", "answer_dice"), [("0.1.0", 0), ("0.2.0", 1)])
def test_a_table_keeps_the_defaults_that_it_was_made_with(release, answer_dice):
    standard = load(PLAYED / f"{release}.json.gz")[0]
    options = at_today(standard, 1).view()["options"]
    assert (options["answer_dice"], options["least_devotion_multiplier"]) == (answer_dice, 1)


def test_daily_segments_follow_a_change_of_poison_segments_in_mid_campaign():
    game = load(PLAYED / "0.2.0.json.gz")[2]
    options = [at_today(game, version).state.options for version in (46, 47)]
    assert [(o.poison_segments, o.poison_segments_per_day) for o in options] == [(1, 0), (4, 1)]


@pytest.fixture
def evening():
    """Mid-session under 0.2.0, with all that `record_games.py` says open at once."""
    (game,) = load(PLAYED / "0.2.0-evening.json.gz")
    check_replays(game)
    return at_today(game, len(game["log"]))


def pool(table, god_id):
    return table.state.gods[god_id].divinity.total


def test_a_shrines_die_that_was_gained_stays_for_that_game_session_only(evening):
    evening.act("close-intervention")
    evening.act("end-ordeal", hero_id="isa")
    before = pool(evening, "gale")
    evening.act("move-hero", hero_id="cai")
    assert pool(evening, "gale") == before
    evening.act("end-session")
    evening.act("move-hero", hero_id="cai", place_id="gate")
    evening.act("start-session")
    before = pool(evening, "gale")
    evening.act("move-hero", hero_id="cai")
    assert pool(evening, "gale") == before - 1


def test_an_open_killing_is_called_off_and_repaid(evening):
    before = pool(evening, "gale")
    evening.run_jobs()
    assert evening.act("close-intervention")[0]["type"] == "intervention_called_off"
    assert pool(evening, "gale") == before + 5 + 2


def test_an_open_ordeal_whose_roll_is_marked_adds_no_moment(evening):
    assert [each["type"] for each in evening.act("end-ordeal", hero_id="isa")] == [
        "ordeal_survived"
    ]


def test_a_poison_keeps_its_segments(evening):
    evening.act("advance-time", amount=15, unit="days")
    assert evening.state.heroes["cai"].poisons[0].penalty == 2
