"""The simulator, held to figures that follow from the rules. Every game is seeded."""

from collections import Counter

import pytest

from theurgy_client.bots import Bots, Choice, SensibleDivineRight
from theurgy_client.bots.intervals import differences, summary
from theurgy_client.bots.outcomes import outcome
from theurgy_client.bots.simulation import Simulated, played_locally

CHART = {
    "small": {"none": 0.05, "small": 0.55, "eventful": 0.30, "mortal": 0.10},
    "eventful": {"none": 0.05, "small": 0.35, "eventful": 0.30, "mortal": 0.30},
    "mortal": {"none": 0.05, "small": 0.15, "eventful": 0.30, "mortal": 0.50},
}


def simulated(game, count, strategies=("sensible",) * 4, length=1, **more):
    return [
        Simulated(game=game, seed=str(n), strategies=strategies, length=length, **more)
        for n in range(count)
    ]


def outcomes(client, *args, **more):
    return [each.play(client).outcome for each in simulated(*args, **more)]


def is_near(count, trials, chance):
    """Within 3.3 standard deviations, which a fair run misses one time in a thousand."""
    return abs(count - trials * chance) <= 3.3 * (trials * chance * (1 - chance)) ** 0.5


class Always:
    def __init__(self, size):
        self.size = size

    def choose(self, turn):
        if turn.awaited:
            return turn.fill("narrate", out_of_play=False)
        mine = turn.subjects("roll-sacrifice")
        return (
            Choice("roll-sacrifice", {"character_id": mine[0], "size": self.size}) if mine else None
        )


@pytest.mark.slow
@pytest.mark.parametrize(("size", "points"), [("small", 1), ("eventful", 3), ("mortal", 5)])
def test_dr8_results_follow_the_chart(local, size, points):
    found = Counter()
    for seed in range(5):
        bots = Bots.at_new_table(
            local, "divine-right", seed=seed, players=1, total=195 * points, strategy=Always(size)
        )
        found.update(outcome(bots.play()))
    assert found["sacrifices"] == 975
    for result in ("small", "eventful", "mortal"):
        assert is_near(found[f"{result}_losses"], 975, CHART[size][result])


class Plain(SensibleDivineRight):
    """Only sacrifices change the Total."""

    threat_chance = from_beyond_chance = 0


@pytest.mark.slow
def test_dr17_mortal_dilemma_costs_one_death_unless_the_last_roll_was_mortal(local):
    """Any size risks a tenth of a death for each point, and a Total of 1 takes one Small roll."""
    plain = f"{__name__}:Plain"
    usual = summary(outcomes(local, "divine-right", 60, (plain,) * 4, total="short"))["deaths"]
    assert usual["low"] < 25 / 10 < usual["high"]
    alone = {"strategies": (plain,) * 2, "total": 1}
    base = outcomes(local, "divine-right", 200, **alone)
    variant = outcomes(
        local, "divine-right", 200, **alone, table={"options": {"mortal_dilemma": True}}
    )
    change = differences(base, variant)["death_chance"]
    assert change["variant"] == 1
    assert change["low"] < 1 - CHART["small"]["mortal"] < change["high"]


@pytest.mark.parametrize(("cost", "sessions"), [(3, 3), (2, 2), (0, 0)])
def test_eg15_a_shrine_that_is_never_left_pays_back_in_as_many_sessions_as_it_cost(
    local, cost, sessions
):
    table = {"options": {"shrine_cost": cost, "dice_per_devotion": 3}}
    bots = Bots.at_new_table(
        local, "enemy-gods", players=1, length=4, strategy="sensible", table=table
    )
    bots.host.add_place(name="The only place")
    found = outcome(bots.play())
    assert (found["shrines"], found["shrine_paid_back"]) == (1, 1)
    assert found["shrine_payback_sessions"] == sessions


def test_eg10_a_gods_income_less_its_spending_and_what_lapsed_is_its_pool(local):
    bots = Bots.at_new_table(local, "enemy-gods", length=3, story=1).play()
    found, lapsed = outcome(bots), Counter()
    for event in bots.host.events():
        for each in event.get("transfers", ()):
            lapsed[each["god_id"]] -= each["session"] * (each["purpose"] == "reset")
    for number, god in enumerate(bots.host.brief_view()["gods"], 1):
        left = found[f"god_{number}_income"] - found[f"god_{number}_spending"] - lapsed[god["id"]]
        assert left == god["divinity"]["total"]
        assert found[f"god_{number}_spending"] > 0


@pytest.mark.slow
def test_eg1_a_sensible_god_works_only_likely_miracles_and_dice_succeed_half_the_time(local):
    events = []
    for seed in range(8):
        bots = Bots.at_new_table(local, "enemy-gods", seed=seed, length=6, strategy="sensible")
        events += bots.play().host.events()
    miracles = [e["intervention"] for e in events if e["type"] == "intervention_declared"]
    assert len(miracles) >= 10
    # Eleven dice meet a TN of 5 with a chance of 73%, and twelve with 81%.
    assert min(each["pool"][0]["dice"] for each in miracles) >= 12
    paid = [event["roll"] for event in events if event["type"] == "moment_paid"]
    assert is_near(sum(r["successes"] for r in paid), sum(len(r["dice"]) for r in paid), 0.5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "strategies", [("sensible", "sensible", "random"), ("random", "random", "sensible")]
)
def test_a_sensible_god_out_earns_a_random_one_under_either_gm(local, strategies):
    rows = summary(outcomes(local, "enemy-gods", 25, strategies, length=4))
    assert rows["earned_sensible_minus_random"]["low"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "table", "actions"),
    [
        (
            "divine-right",
            {"options": {"under_pressure": True}},
            "offer-sacrifice announce-threat carry-out-threat open-vote cast-ballot break-tie "
            "propose-from-beyond lend-character take-over-npc start-scene",
        ),
        ("divine-right", {"has_gm": False}, "announce-threat carry-out-threat start-scene"),
        (
            "enemy-gods",
            {"options": {"temples": True}},
            "start-contest wake fall ignite burn put-out-fire poison advance-time cure-poison heal "
            "inspire intervene answer-intervention build-shrine build-temple smite lift-curse "
            "atone forgive kill call-flaw spring-flaw end-ordeal give-advantage",
        ),
    ],
)
def test_sensible_bots_use_every_rule_and_choose_all_their_moves(local, game, table, actions):
    unused, moves = set(actions.split()), []
    for seed in range(80):
        keywords = {"length": 6, "table": table, "strategy": "sensible", "on_move": moves.append}
        story = {"story": 2} if game == "enemy-gods" else {}
        Bots.at_new_table(local, game, seed=seed, **keywords, **story).play().host.delete()
        if not (unused := unused - {move.action for move in moves if move.chosen_by == "strategy"}):
            break
    assert unused == set()
    assert [move.action for move in moves if move.chosen_by == "fallback"] == []


@pytest.mark.slow
def test_the_number_of_processes_changes_no_outcome():
    games, found = simulated("divine-right", 12), []
    for processes in (1, 2):
        with played_locally(games, processes) as playing:
            found.append(list(playing))
    assert found[0] == found[1]
    assert len({str(each) for each in found[0]}) > 6
