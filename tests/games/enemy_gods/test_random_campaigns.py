"""Seeded random campaigns, played from `legal_actions` alone, with the invariants checked."""

import random
from collections import Counter

import pytest

from tests.games.enemy_gods.absolutes import Absolutes, is_protected
from tests.games.enemy_gods.shorthand import Story
from tests.games.waits import check_waits_are_offered
from tests.support.random_play import Offered, check_replay, play_offer
from theurgy.core.limits import Limits
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action
from theurgy.games.contract.events import event_type
from theurgy.games.contract.game import declared_in
from theurgy.games.enemy_gods.game import GAME
from theurgy.games.enemy_gods.options import HouseRules

CAMPAIGNS = 8
STEPS = 220

# Left to itself, a bot would fill the table with sheets and never get far into a game session.
WEIGHTS = {
    **dict.fromkeys(["add-god", "add-place", "set-laws", "write-notes", "reassign"], 0.15),
    **dict.fromkeys(["add-hero", "add-npc", "record-death", "remove-npc", "undo"], 0.3),
    **dict.fromkeys(["correct-hero", "correct-god", "correct-moment", "give-advantage"], 0.3),
    **dict.fromkeys(["wound", "fall", "ignite", "poison", "end-story"], 0.5),
    **dict.fromkeys(["roll", "mark-moment", "intervene", "answer-intervention", "heal"], 2),
    **dict.fromkeys(["commit-pool", "build-shrine", "build-temple", "wake"], 3),
    **dict.fromkeys(["smite", "lift-curse", "atone", "kill"], 4),
    **dict.fromkeys(["call-flaw", "start-session"], 25),
    **dict.fromkeys(["rename-god", "rename-hero", "rename-place", "set-options"], 0.1),
    **dict.fromkeys(["remove-god", "remove-hero", "remove-place", "remove-shrine"], 0.1),
    **dict.fromkeys(["correct-advantage", "correct-shrine", "lay-curse", "set-away"], 0.2),
    "set-modifier": 0.4,
    "reveal-roll": 0.3,
    "remove-seat": 0.03,
}
PLAYED = {*WEIGHTS, *(each.action for each in declared_in(GAME.topics, Action))}
DEEP_STATES = [
    "contest_won",
    "intervention_answered",
    "killed",
    "killing_failed",
    "shrine_yielded",
    "temple_built",
    "lifting_rolled",
    "atoned",
    "flaw_target_chosen",
    "ordeal_survived",
    "moment_paid",
    "hero_ascended",
    "devotion_given",
    "poison_worsened",
    "hero_burned",
    "roll_revealed",
    "action_undone",
    "options_changed",
    "hero_removed",
    "god_removed",
    "place_removed",
    "modifier_set",
    "curse_laid",
    "away_set",
]


def random_options(rng):
    options = {"apotheosis_moments": rng.randint(2, 4), "temples": True}
    for field in fields_of(HouseRules):
        if field.name not in options and rng.random() < 0.6:
            number = field.shape.kind == "integer"
            options[field.name] = (
                rng.randint(field.shape.least, 3) if number else rng.random() < 0.5
            )
    return options


class Campaign:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        house_rules = seed % 4 > 0
        self.story = story = Story(
            seated=True,
            dice={"mode": "seeded", "seed": str(seed)},
            limits=Limits(
                gods=4, heroes=6, pool_dice=rng.choice([12, 1000]) if house_rules else 1000
            ),
            **(random_options(rng) if house_rules else {}),
        )
        story.add_god("gale")
        story.add_hero("cai", "gale", {"ember": 5, "frost": 6, "gale": 4}, place_id="gate")
        story.correct("isa", hubris=1, devotion=[{"god_id": "frost", "rank": 2}])
        self.offered = Offered()
        self.absolutes = Absolutes()
        self.seen = Counter()
        self.paid = Counter()
        self.paid_and_removed = set()

    def step(self):
        story, rng = self.story, self.rng
        seats = [seat.id for seat in story.table.roster.seats]
        seat = rng.choice([story.host, *seats])
        view = story.view(seat)
        legal = view["legal_actions"]
        self.offered.check_unlisted_are_refused(story, seat, legal, rng)
        check_waits_are_offered(view)
        if "intervention" in view:
            roster, gods = story.table.roster, story.state.gods
            able = (gods[each["god_id"]] for each in view["intervention"]["can_answer"])
            holders = {god.seat_id or roster.acting_gm_id for god in able}
            assert holders & {each.id for each in roster.present}, "A window waits for nobody."

        names = sorted({o["action"] for o in legal if o["action"] in PLAYED})
        if names:
            (name,) = rng.choices(names, [WEIGHTS.get(each, 1) for each in names])
            offer = rng.choice([each for each in legal if each["action"] == name])
            self.watch(lambda: play_offer(story, seat, offer, rng))
        if rng.random() < 0.15:
            story.wait(3)
            self.watch(lambda: story.run_jobs(most=1))

    def watch(self, move):
        story = self.story
        before, version = story.state, len(story.log)
        move()
        events = [event for entry in story.log[version:] for event in entry.events]
        kinds = [event_type(type(event).__name__) for event in events]
        self.seen.update(kinds)
        assert list(GAME.audit(story.state, story.table.roster)) == []
        if "action_undone" in kinds:
            return

        self.absolutes.check(before, events, story.state)
        for kind, event in zip(kinds, events, strict=True):
            if kind == "intervention_answered" and before.options.answer_dice:
                assert abs(event.answer.dice) <= before.options.answer_dice
            if kind == "hero_removed":
                hers = (each for each in before.moments.values() if each.hero_id == event.hero_id)
                self.paid_and_removed |= {each.id for each in hers if each.paid}
            if kind == "moment_paid":
                self.paid[event.moment_id] += 1
                assert self.paid[event.moment_id] == 1
            if kind == "intervention_declared" and event.intervention.kind == "killing":
                assert not is_protected(before, event.intervention.hero_id)
            if kind == "hero_died" and "intervention_rolled" in kinds:
                self.seen["killed"] += 1
                declared = (each.intervention for each in events if hasattr(each, "intervention"))
                assert (before.miracle or next(declared)).kind == "killing"

    def wind_up(self):
        """No table is stuck: whatever is open, the GM can bring it to a new game session."""
        story = self.story
        for name in ("close-intervention", "call-off-contest", "end-ordeal", "end-session"):
            while offers := [o for o in story.view()["legal_actions"] if o["action"] == name]:
                self.watch(lambda: play_offer(story, story.host, offers[0], self.rng, optional=0))
        self.watch(lambda: story.act("end-story"))
        self.watch(story.run_jobs)
        assert story.start().view()["phase"] == "in_session"
        assert self.paid == Counter({*story.state.moments, *self.paid_and_removed})
        check_replay(story)


def test_a_random_campaign_keeps_every_invariant():
    campaign = Campaign(0)
    for _ in range(STEPS):
        campaign.step()
    campaign.wind_up()
    assert campaign.seen["hero_rolled"]


@pytest.mark.slow
def test_random_campaigns_keep_every_invariant_and_reach_the_deep_states():
    seen = Counter()
    for seed in range(3 * CAMPAIGNS):
        # Any change to the offers reshuffles every campaign, so a rare state may need a few more.
        if seed >= CAMPAIGNS and all(seen[each] for each in DEEP_STATES):
            break
        campaign = Campaign(seed)
        for _ in range(STEPS):
            campaign.step()
        campaign.wind_up()
        seen += campaign.seen
    assert [each for each in DEEP_STATES if not seen[each]] == []
