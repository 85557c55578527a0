"""Seeded random play, steered into ordeals, killings, payouts and Apotheoses that overlap.

Moves are tried blind, so most steps also test a refusal.
"""

import random
from collections import Counter

import pytest

from tests.games.enemy_gods.absolutes import Absolutes, kind_of
from tests.games.enemy_gods.shorthand import Story
from tests.support.random_play import check_replay
from theurgy.core.problems import Problem
from theurgy.dice.sources import SeededDice

GODS = ("ember", "frost", "gale")
PLACES = ("gate", "ford", "hill")
SESSIONS, STEPS = 3, 60
OVERLAPS = 7


class Tangle:
    def __init__(self, seed, draws):
        self.rng, self.draws, self.absolutes = random.Random(seed), draws, Absolutes()
        dice = {"mode": "seeded", "seed": str(seed)}
        self.story = story = Story(dice=dice, apotheosis_moments=3)
        story.add_god("gale")
        for place_id in PLACES[1:]:
            story.act("add-place", id=place_id, name=place_id.title())

    def play(self):
        for _ in range(SESSIONS):
            self.begin()
            for _ in range(STEPS):
                moves = self.moves()
                ((_, action, body),) = self.rng.choices(moves, [weight for weight, *_ in moves])
                self.attempt(action, **body)
            self.attempt("close-intervention")
            for hero in self.story.state.living:
                self.attempt("end-ordeal", hero_id=hero.id)
            self.story.act("end-session")
        check_replay(self.story)
        return self.absolutes.overlaps

    def begin(self):
        story, rng = self.story, self.rng
        for god_id in GODS:
            if all(hero.patron_id != god_id for hero in story.state.living):
                hero_id = f"hero-{story.table.version}"
                story.add_hero(hero_id, god_id, place_id=rng.choice(PLACES))
            story.act("correct-god", god_id=god_id, earned_dice=15, reason="Set up")
        story.within_reach()
        self.shrine_dice_spent = Counter()
        self.attempt("start-session")
        for hero in story.state.living:
            self.attempt("call-flaw", god_id=rng.choice(GODS), hero_id=hero.id)

    def moves(self):
        """Each with its weight. While a miracle is open, moves lean on its target."""
        world, rng = self.story.state, self.rng
        hero = rng.choice(world.living or list(world.heroes.values()))
        if world.miracle and rng.random() < 0.6:
            hero = world.heroes[world.miracle.hero_id]
        god_id, place_id = rng.choice(GODS), rng.choice(PLACES)
        on, patron = {"hero_id": hero.id}, {"god_id": hero.patron_id}
        miracle = {**on, "spend": rng.randint(1, 4), "in_sphere": True}
        rolls = world.unmarked_rolls.get(hero.id, ())
        moves = [
            (4, "roll", {**on, "base_dice": 3}),
            (3, "move-hero", {**on, "place_id": place_id}),
            (6, "kill", {**miracle, "god_id": god_id}),
            (1, "intervene", {**miracle, **patron, "size": "small", "move_to_place_id": place_id}),
            (1, "answer-intervention", {"god_id": god_id, "stance": "help", "spend": 1}),
            (1, "answer-intervention", {"god_id": god_id, "stance": "hinder", "spend": 2}),
            (2, "close-intervention", {}),
            (2, "build-shrine", {**patron, "place_id": hero.place_id}),
            (1, "inspire", {**miracle, **patron, "spend": 1}),
            (1, "give-advantage", {**on, **patron, "name": "A sword"}),
            (0.5, "smite", {**on, **patron, "spend": 2, "doom": "Cold"}),
            (0.3, "record-death", {**on, "reason": "A fall"}),
            (0.5, "end-ordeal", on),
            (1, "correct-god", {**patron, "session_dice": 0, "earned_dice": 0, "reason": "Spent"}),
            (1, "correct-god", {"god_id": god_id, "earned_dice": 15, "reason": "Set up"}),
            (1, "end-story", {}),
            (3 if world.miracle else 0.5, "pay-out", {}),
        ]
        moves += [(3, "mark-moment", {"roll_id": roll.id}) for roll in rolls[-1:]]
        moves += [(1, "forgive", {"curse_id": curse.id}) for curse in hero.curses]
        return moves + [(1, "spring-flaw", {"call_id": each}) for each in world.flaw_calls]

    def attempt(self, action, **body):
        story = self.story
        before, version = story.state, len(story.log)
        self.draws.clear()
        try:
            story.run_jobs(most=1) if action == "pay-out" else story.act(action, **body)
        except Problem:
            assert not self.draws, f"{action} was refused after a draw"
            return
        assert not self.draws or action == "pay-out" or story.rulebook.actions[action].rolls
        events = [event for entry in story.log[version:] for event in entry.events]
        self.absolutes.check(before, events, story.state)
        for event in events:
            if kind_of(event) not in ("session_started", "god_corrected"):
                self.count_shrine_dice(getattr(event, "transfers", ()))

    def count_shrine_dice(self, transfers):
        for transfer in transfers:
            for each in transfer.shrines or () if transfer.purpose != "shrine_income" else ():
                self.shrine_dice_spent[each.shrine_id] -= each.dice
                assert self.shrine_dice_spent[each.shrine_id] in (0, 1)


@pytest.fixture
def draws(monkeypatch):
    made, draw = [], SeededDice.draw
    monkeypatch.setattr(SeededDice, "draw", lambda *args: made.append(args) or draw(*args))
    return made


@pytest.mark.parametrize(
    ("games", "least"), [(15, 1), pytest.param(200, 20, marks=pytest.mark.slow)]
)
def test_the_printed_absolutes_hold_where_rules_overlap(draws, games, least):
    reached = Counter(name for seed in range(games) for name in Tangle(seed, draws).play())
    print(f"Of {games} games: {dict(reached)}")
    assert len(reached) == OVERLAPS
    assert min(reached.values()) >= least
