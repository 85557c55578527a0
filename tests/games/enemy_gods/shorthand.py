"""A table of Enemy Gods in memory, with shorthand so that a test reads like play."""

import json
from contextlib import contextmanager

import msgspec
import pytest

from tests.support.playing import PureTable
from theurgy.core.problems import Problem
from theurgy.games.enemy_gods.game import GAME


def hits(successes, of):
    """Faces for a roll of `of` dice. Each success is a 2."""
    return [2] * successes + [1] * (of - successes)


def types(events):
    return [event["type"] for event in events]


def the(kind, events):
    (event,) = (each for each in events if each["type"] == kind)
    return event


def parts(event):
    return [(part["source"], part["dice"]) for part in event["pool"]]


@contextmanager
def refused(code, rule=...):
    with pytest.raises(Problem) as caught:
        yield caught
    assert caught.value.code == code, caught.value.detail
    assert rule is ... or caught.value.rule == rule


class Story(PureTable):
    """Ember's Hero Isa (Devotion 3) and Frost's Hero Bram (Devotion 2), and a Gate.

    The GM holds them all, unless `seated`: then Jun has Ember and Isa, and Kit has the others.
    """

    def __init__(self, *, seated=False, dice=None, limits=None, **options):
        super().__init__(GAME, dice=dice, limits=limits, options=options)
        self.jun = self.join("Jun") if seated else None
        self.kit = self.join("Kit") if seated else None
        self.act("add-place", id="gate", name="The Gate")
        self.add_god("ember", seat=self.jun)
        self.add_god("frost", seat=self.kit)
        self.add_hero("isa", "ember", {"ember": 3}, seat=self.jun)
        self.add_hero("bram", "frost", {"frost": 2}, seat=self.kit)

    def add_god(self, god_id, seat=None):
        return self.act("add-god", seat, id=god_id, name=god_id.title(), sphere="weather")

    def add_hero(self, hero_id, patron_id, devotion=None, seat=None, **sheet):
        ranks = [{"god_id": god_id, "rank": rank} for god_id, rank in (devotion or {}).items()]
        sheet = {"id": hero_id, "name": hero_id.title(), "devotion": ranks, **sheet}
        if patron_id is None:
            return self.act("add-npc", seat, **sheet)
        return self.act("add-hero", seat, patron_id=patron_id, **sheet)

    def start(self, **pools):
        self.act("start-session")
        return self.set_pools(**pools)

    def within_reach(self):
        """Each rank of 0 becomes 1, so that any God can act on anyone (EG-11). Pools stay."""
        for hero in self.state.living:
            ranks = [{"god_id": g, "rank": hero.devotion_to(g) or 1} for g in self.state.gods]
            self.correct(hero.id, devotion=ranks)
        return self

    def next_session(self):
        self.act("end-session")
        return self.start()

    def set_pools(self, **pools):
        for god_id, dice in pools.items():
            self.act(
                "correct-god", god_id=god_id, session_dice=dice, earned_dice=0, reason="Set up"
            )
        return self

    def correct(self, hero_id, **changes):
        return self.act("correct-hero", hero_id=hero_id, reason="Set up", **changes)

    def roll(self, hero_id, faces, seat=None, **body):
        """A roll whose base is as many dice as there are faces, unless the body gives one."""
        if not {"base", "base_dice", "devotion_god_id"} & set(body):
            body["base_dice"] = len(faces)
        (event,) = self.act("roll", seat, faces, hero_id=hero_id, **body)
        return event

    def moment(self, hero_id, faces, seat=None, **body):
        roll_id = self.roll(hero_id, faces, seat)["roll"]["id"]
        return the("moment_marked", self.act("mark-moment", roll_id=roll_id, **body))["moment"]

    def inspire(self, god_id, hero_id, spend, in_sphere=True, seat=None, faces=None):
        body = {"god_id": god_id, "hero_id": hero_id, "spend": spend, "in_sphere": in_sphere}
        return self.act("inspire", seat, faces, **body)

    def intervene(self, god_id, spend, seat=None, faces=None, **body):
        body = {"size": "small", "in_sphere": True, **body}
        return self.act("intervene", seat, faces, god_id=god_id, spend=spend, **body)

    def answer(self, god_id, stance, spend, seat=None, faces=None):
        body = {"god_id": god_id, "stance": stance, "spend": spend}
        return self.act("answer-intervention", seat, faces, **body)

    def smite(self, god_id, hero_id, spend, faces, seat=None):
        body = {"god_id": god_id, "hero_id": hero_id, "spend": spend, "doom": "No fire warms"}
        return the("hero_smitten", self.act("smite", seat, faces, **body))

    def kill(self, god_id, hero_id, spend, seat=None, faces=None, in_sphere=True):
        body = {"god_id": god_id, "hero_id": hero_id, "spend": spend, "in_sphere": in_sphere}
        return self.act("kill", seat, faces, **body)

    def god(self, god_id):
        return next(god for god in self.game_view()["gods"] if god["id"] == god_id)

    def pool(self, god_id):
        """Session dice, then earned dice."""
        divinity = self.god(god_id)["divinity"]
        assert divinity["total"] == divinity["session"] + divinity["earned"]
        return divinity["session"], divinity["earned"]

    def hero(self, hero_id):
        view = self.game_view()
        return next(hero for hero in view["heroes"] + view["npcs"] if hero["id"] == hero_id)

    def game_view(self, seat=None):
        """The game's part of the view, which spares working out every legal action."""
        return json.loads(msgspec.json.encode(GAME.view(self.state, self.actor(seat))))

    def offers(self, action, seat=None):
        """Each way to take an action, as its inputs by name."""
        return [
            {each["name"]: each for each in offer["inputs"]}
            for offer in self.view(seat)["legal_actions"]
            if offer["action"] == action
        ]

    def payout(self, payout_id):
        return self.ask("payouts/{payout_id}", payout_id=payout_id)
