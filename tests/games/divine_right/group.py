"""A group at a Divine Right table, for tests that read like play."""

from contextlib import contextmanager

import pytest

from tests.support.playing import PureTable
from theurgy.core.problems import NotYours, Refusal
from theurgy.games.divine_right.game import GAME

CAST = {"Jun": "ada", "Kit": "bo", "Lee": "cy", "Mara": "di"}


class Group(PureTable):
    """Mara hosts. Seats are attributes in lower case: `group.jun`."""

    def __init__(self, *players, has_gm=True, dice=None, limits=None, starter=None, **variants):
        super().__init__(
            GAME, has_gm=has_gm, dice=dice, limits=limits, options=variants, starter=starter
        )
        self.mara = self.host
        for name in players:
            setattr(self, name.lower(), self.join(name))

    def agree(self, total=25):
        self.act("set-dilemma", theme="What is owed?", dilemma="The flood", total=total)
        return self

    def start(self, total=25):
        """Each player makes the character that `CAST` gives her, and play begins."""
        self.agree(total)
        for seat in self.table.roster.players:
            self.make(seat.id, CAST[seat.name])
        self.act("start-session")
        return self

    def make(self, seat, character_id):
        name = character_id.title()
        return self.act("add-character", seat, id=character_id, name=name, concept="A villager")

    def roll(self, seat, character_id, size, face, **more):
        events = self.act(
            "roll-sacrifice", seat, [face], character_id=character_id, size=size, **more
        )
        return events[0]["sacrifice"]

    def narrate(self, sacrifice, **body):
        seat = sacrifice["narrator_seat_id"]
        return self.act("narrate", seat, sacrifice_id=sacrifice["id"], **body)

    def sacrifice(self, seat, character_id, size, face, **body):
        return self.narrate(self.roll(seat, character_id, size, face), **body)

    def fall(self, seat, character_id):
        """A Mortal sacrifice, for 5 points, takes the character out of play."""
        self.sacrifice(seat, character_id, "mortal", 19)

    def open_vote(self, seat=None, **body):
        return self.act("open-vote", seat, question="Which way?", **body)[0]["vote"]["id"]

    def propose(self, seat, points, **body):
        return self.act("propose-from-beyond", seat, points=points, **body)[0]["vote"]["id"]

    def vote(self, seat, vote_id, option):
        return self.act("cast-ballot", seat, vote_id=vote_id, option=option)

    def lend(self, seat, character_id, borrower):
        return self.act(
            "lend-character", seat, character_id=character_id, borrower_seat_id=borrower
        )

    def correct(self, action, seat=None, faces=None, **body):
        return self.act(action, seat, faces, reason="A mistake", **body)

    def away(self, *seats):
        return [each for seat in seats for each in self.act("set-away", seat, away=True)]

    def character(self, character_id, seat=None):
        (found,) = (each for each in self.view(seat)["characters"] if each["id"] == character_id)
        return found

    def losses(self, character_id, seat=None):
        return [loss["size"] for loss in self.character(character_id, seat)["losses"]]

    def legal(self, seat=None):
        return {each["action"] for each in self.view(seat)["legal_actions"]}

    def inputs(self, action, seat=None):
        (offer,) = (each for each in self.view(seat)["legal_actions"] if each["action"] == action)
        return {each["name"]: each for each in offer["inputs"]}

    def waiting_on(self, seat=None):
        return [each["seat_id"] for each in self.view(seat)["waiting_on"]]

    @property
    def total(self):
        return self.view()["dilemma_total"]

    @property
    def phase(self):
        return self.view()["phase"]


def changed(event):
    return {each["field"]: (each.get("old"), each.get("new")) for each in event["changed"]}


def types(events):
    return [event["type"] for event in events]


@contextmanager
def refused(rule, code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert (caught.value.rule, caught.value.code) == (rule, code)


@contextmanager
def not_yours(rule):
    with pytest.raises(NotYours) as caught:
        yield caught
    assert caught.value.rule == rule
