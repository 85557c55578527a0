"""Seeded random games, played from `legal_actions` alone, under every set of variants."""

import itertools
import random
from collections import Counter
from functools import cache

import pytest

from tests.games.divine_right.group import Group
from tests.games.waits import check_waits_are_offered
from tests.support.random_play import Offered, check_replay, fill, play_offer
from theurgy.games.contract.events import Event, event_type
from theurgy.games.contract.game import declared_in
from theurgy.games.divine_right.game import GAME

VARIANTS = ("mortal_dilemma", "under_pressure", "nothing_comes_easy")
SEATINGS = {
    "gm and three": (True, ("Jun", "Kit", "Lee")),
    "gm and one": (True, ("Jun",)),
    "three alone": (False, ("Jun", "Kit")),
    "one alone": (False, ()),
}
TABLES = [
    (seating, tuple(itertools.compress(VARIANTS, chosen)))
    for seating in SEATINGS
    for chosen in itertools.product([False, True], repeat=3)
]
POINTS = {"small": 1, "eventful": 3, "mortal": 5}
STEPS = 130

# Left to even chances, a bot edits names all day and is never out of play for long.
WEIGHTS = {
    "roll-off": 20, "lend-character": 15, "roll-sacrifice": 5, "narrate": 6, "draw-player": 8,
    "propose-from-beyond": 4, "carry-out-threat": 4, "cast-ballot": 4, "reveal-roll": 2,
    "start-session": 6, "resolve-dilemma": 4, "set-up-again": 6, "write-theme": 3,
    "write-dilemma": 6, "start-scene": 2, "add-character": 0.7, "take-over-npc": 0.5,
    "add-npc": 0.3, "open-vote": 0.3, "edit-character": 0.1, "undo": 0.3, "leave": 0.08,
    "remove-seat": 0.08, "hand-over": 0.15, "set-away": 0.08, "write-notes": 0.04,
    "set-options": 0.25, "correct-total": 0.3, "correct-dilemma": 0.1, "abandon-dilemma": 0.08,
    "add-loss": 0.1, "correct-loss": 0.1, "correct-narration": 0.03, "reassign-narration": 0.4,
    "correct-character": 0.2, "retire-character": 0.08, "remove-character": 0.15,
    "redo-roll-off": 1, "redo-draw": 2, "say": 0.1, "roll-dice": 0.1,
    "correct-speech": 0.02, "withdraw-speech": 0.02,
}  # fmt: skip
MESSY = {name: 0.6 if weight < 0.5 else weight for name, weight in WEIGHTS.items()} | {
    "leave": 0.1, "remove-seat": 0.1, "write-notes": 0.1, "edit-character": 0.1, "add-character": 3,
    "abandon-dilemma": 0.3, "set-options": 1.5, "correct-total": 1.5,
}  # fmt: skip
UNPLAYED = {
    "add-token",
    "rename-seat", "new-token", "new-join-code", "add-entropy", "reveal-seed", "rename-table",
}  # fmt: skip

# The moves that bring a game nearer its end, most urgent first.
ONWARD = (
    "resolve-dilemma", "narrate", "roll-sacrifice", "start-session", "take-over-npc",
    "add-character", "set-dilemma",
)  # fmt: skip


class RandomGame:
    def __init__(self, seating, variants, weights=WEIGHTS, seed=""):
        self.weights = weights
        has_gm, players = SEATINGS[seating]
        seed = f"{seating} {variants}{seed}"
        self.rng = random.Random(seed)
        dice = {"mode": "seeded", "seed": seed}
        starter = "winter-guests" if len(variants) == 2 else None
        self.group = Group(
            *players, has_gm=has_gm, dice=dice, starter=starter, **dict.fromkeys(variants, True)
        )
        self.players = len(self.group.table.roster.players)
        self.offered = Offered()
        self.totals = {0: None}
        self.seen = Counter()

    def step(self):
        group, rng = self.group, self.rng
        seat = rng.choice(group.table.roster.participants).id
        view = group.view(seat)
        self.check_view(view)
        self.offered.check_unlisted_are_refused(group, seat, view["legal_actions"], rng, tries=3)
        offers = [each for each in view["legal_actions"] if each["action"] not in UNPLAYED]
        (offer,) = rng.choices(offers, [self.weights.get(each["action"], 1) for each in offers])
        for each in offer["inputs"]:
            if each["name"] == "total":
                each.update(min=8, max=30)
            if each["name"] == "total" and offer["action"] == "correct-total":
                each.update(min=1 if view["phase"] == "setup" else -3, max=12)
        play_offer(group, seat, offer, rng)
        if rng.random() < 0.1:
            group.wait(10)
            group.run_jobs()
        if len(group.table.roster.players) < self.players and rng.random() < 0.2:
            group.join("Noor")
        assert GAME.audit(group.state, group.table.roster) == []
        self.check_nothing_waits_for_the_absent()

    def check_nothing_waits_for_the_absent(self):
        state, roster = self.group.state, self.group.table.roster
        present = {seat.id for seat in roster.present}
        if len(present) in (0, len(roster.participants)):
            return
        view = self.group.view(roster.acting_gm_id)
        assert {each["narrator_seat_id"] for each in view["owed_narrations"]} <= present
        for vote in view["votes"]:
            voted = {each["seat_id"] for each in vote["ballots"]}
            awaited = (
                {roster.acting_gm_id} if vote["leaders"] else {*vote["voter_seat_ids"]} - voted
            )
            assert awaited & present
        if state.opening:
            drawn = state.opening.drawn_seat_id
            assert any(state.free_to_roll(seat) for seat in present if drawn in (None, seat))
        if state.authors and state.dilemma is None:
            assert state.authors.dilemma_seat_id in present
            assert state.theme or state.authors.theme_seat_id in present

    def finish(self):
        """Wherever the game stands, the seats that are there can end it."""
        group = self.group
        if not group.table.roster.players:
            group.join("Noor")
        for _ in range(200):
            if group.state.phase == "ended":
                return
            moves = [
                (ONWARD.index(offer["action"]), seat.id, offer)
                for seat in group.table.roster.participants
                for offer in group.view(seat.id)["legal_actions"]
                if offer["action"] in ONWARD
            ]
            assert moves, "the game is stuck"
            _, seat, offer = min(moves, key=lambda move: move[0])
            body = fill(offer["inputs"], self.rng)
            group.send(offer["action"], body | ({"size": "mortal"} if "size" in body else {}), seat)
        pytest.fail("the game does not end")

    def check_view(self, view):
        assert view.get("dilemma_total") == self.total_by_the_log()
        seated = {seat["id"] for seat in view["seats"] if not seat.get("away")}
        assert {each["seat_id"] for each in view["waiting_on"]} <= seated
        waited_for = view["you"]["id"] in {each["seat_id"] for each in view["waiting_on"]}
        if view["you"]["id"] in seated:
            assert any(each["awaited"] for each in view["legal_actions"]) == waited_for
            check_waits_are_offered(view)
        if view["phase"] == "play" and all(
            each["status"] != "in_play" or "seat_id" not in each for each in view["characters"]
        ):
            self.seen["everyone is out of play"] += 1
        if view["phase"] == "play" and view["dilemma_total"] <= 0:
            self.seen["zero is not enough"] += 1

    def total_by_the_log(self):
        """Its start, less what was declared or voted off, plus threats and corrections."""
        for entry in self.group.log[max(self.totals) :]:
            total = self.totals[entry.version - 1]
            for event in entry.events:
                kind = event_type(type(event).__name__)
                self.seen[kind] += 1
                match kind:
                    case "total_set":
                        total = event.dilemma_total
                    case "sacrifice_rolled":
                        total -= POINTS[event.sacrifice.declared]
                    case "proposal_granted":
                        total -= event.points
                    case "threat_carried_out":
                        total += event.points
                    case "total_corrected":
                        total += sum(int(each.new) - int(each.old) for each in event.changed)
                    case "setup_reopened":
                        total = None
                    case "action_undone":
                        total = self.totals[event.undone.version - 1]
            self.totals[entry.version] = total
        return self.totals[self.group.table.version]


@cache
def played(seating, variants):
    return play_out(RandomGame(seating, variants))


@cache
def messy(seating, seed=""):
    return play_out(RandomGame(seating, ("under_pressure",), MESSY, seed))


def play_out(game):
    for _ in range(STEPS):
        game.step()
    check_replay(game.group)
    game.finish()
    return game


@pytest.mark.parametrize(
    ("seating", "variants"),
    [
        pytest.param(*each, marks=[pytest.mark.slow] if n % 5 else [])
        for n, each in enumerate(TABLES)
    ],
    ids=[" ".join((each, *more)) for each, more in TABLES],
)
def test_a_random_game_keeps_its_promises_and_can_be_ended(seating, variants):
    game = played(seating, variants)
    assert game.group.phase == "ended"
    game.check_view(game.group.view())
    check_replay(game.group)


@pytest.mark.parametrize("seating", SEATINGS)
def test_a_game_full_of_corrections_and_absences_can_be_ended(seating):
    assert messy(seating).group.phase == "ended"


@pytest.mark.slow
def test_the_random_games_reach_the_deep_states():
    seen = sum((played(*table).seen for table in TABLES), Counter())
    seen += sum((messy(seating).seen for seating in SEATINGS), Counter())
    # A Final Scene is seldom open for long enough to be closed again.
    lingering = WEIGHTS | {"resolve-dilemma": 0.05, "correct-total": 10}
    seen += sum((play_out(RandomGame(each, (), lingering)).seen for each in SEATINGS), Counter())
    events = {event_type(each.__name__) for each in declared_in(GAME.topics, Event)}
    deep = {"everyone is out of play", "zero is not enough", "action_undone", "roll_revealed"}
    # The variants are chosen before the bot sits down, and a void draw is too rare to count on.
    # A copied cast comes from a second table, and has random games of its own.
    expected = events - {"cast_copied", "variants_chosen", "draw_lapsed"} | deep
    assert {each for each in expected if seen[each] < 3} == set()
