"""The examples, descriptions and audit that the service takes from the game."""

import pytest

from tests.games.divine_right.group import Group
from theurgy.core.records import replace
from theurgy.core.shapes import fields_of
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.events import Event
from theurgy.games.contract.game import declared_in
from theurgy.games.contract.queries import Query
from theurgy.games.divine_right.game import GAME

ACTIONS = {
    each.action: each for each in declared_in(GAME.topics, Action) if each.who is not Who.SERVICE
}


def test_every_example_is_played():
    played = set()

    def play(group, action, seat=None, faces=None):
        played.add(action)
        return group.act(action, seat, faces, **ACTIONS[action].example)

    first = Group("Jun")
    play(first, "set-dilemma")
    play(first, "add-character", first.jun)
    play(first, "start-session")
    play(first, "roll-sacrifice", first.jun, [14])
    play(first, "narrate", first.jun)
    play(first, "edit-character", first.jun)
    play(first, "start-scene")
    play(first, "offer-sacrifice", first.jun)
    first.sacrifice(first.jun, "ada", "eventful", 20)
    play(first, "resolve-dilemma", first.jun)
    play(first, "set-up-again")

    second = Group("Jun", "Kit", under_pressure=True)
    play(second, "roll-off", faces=[1, 20, 10])
    play(second, "write-theme", second.jun)
    play(second, "write-dilemma", second.kit)
    play(second, "set-total")
    play(second, "add-character", second.jun)
    second.make(second.kit, "bo")
    play(second, "start-session")
    play(second, "draw-player", faces=[2])
    second.fall(second.kit, "bo")
    play(second, "offer-sacrifice", second.jun)
    play(second, "withdraw-offer", second.jun)
    for ending in ("withdraw-threat", "carry-out-threat"):
        play(second, "announce-threat")
        play(second, ending)
    play(second, "lend-character", second.jun)
    play(second, "end-loan", second.jun)
    play(second, "open-vote")
    play(second, "cast-ballot", second.jun)
    second.vote(second.jun, "crossing", "no")
    play(second, "close-vote")
    play(second, "open-vote")
    play(second, "close-vote")
    play(second, "break-tie")
    play(second, "propose-from-beyond", second.kit)
    play(second, "add-npc")
    play(second, "remove-npc")
    play(second, "add-npc")
    play(second, "take-over-npc", second.kit)

    assert played == set(ACTIONS)
    for question in declared_in(GAME.topics, Query):
        assert second.ask(question.path, **question.example)


def test_a_field_has_one_type_across_all_events():
    shapes = {}
    for event in declared_in(GAME.topics, Event):
        assert event.__doc__
        for field in fields_of(event):
            assert field.default is None
            shape = field.shape.item or field.shape
            kind = (field.shape.kind, shape.kind, shape.record, shape.words)
            assert shapes.setdefault(field.name, kind) == kind, field.name


def test_a_log_that_does_not_add_up_cannot_be_replayed(group):
    before = group.state
    group.roll(group.jun, "ada", "eventful", 14)
    (rolled,) = group.log[-1].events
    with pytest.raises(ValueError, match="is not 21"):
        replace(rolled, dilemma_total=21).apply(before)
    with pytest.raises(ValueError, match="does not match its roll"):
        replace(rolled, sacrifice=replace(rolled.sacrifice, face=20)).apply(before)
    with pytest.raises(KeyError):
        replace(rolled, sacrifice=replace(rolled.sacrifice, character_id="zed")).apply(before)


def _changed(things, key, **changes):
    return {**things, key: replace(things[key], **changes)}


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda s: {"total": 0}, "Final Scene has not opened"),
        (lambda s: {"phase": "ended"}, "narration is owed"),
        (lambda s: {"theme": None}, "without a Theme"),
        (lambda s: {"starting_total": 1000}, "cannot start at 1000"),
        (lambda s: {"characters": {}}, "no character 'ada'"),
        (lambda s: {"characters": _changed(s.characters, "bo", seat_id="x")}, "not a player's"),
        (lambda s: {"characters": _changed(s.characters, "cy", seat_id="seat-2")}, "2 characters"),
        (lambda s: {"offers": _changed(s.offers, "bo", seat_id="seat-2")}, "offer lapses"),
        (lambda s: {"offers": _changed(s.offers, "bo", points=5)}, "wrong points"),
        (lambda s: {"owed": _changed(s.owed, *s.owed, result="none")}, "does not follow"),
        (lambda s: {"votes": _changed(s.votes, "v", options=("one",))}, "fewer than two"),
        (lambda s: {"votes": _changed(s.votes, "v", status="tied")}, "cannot come"),
        (lambda s: {"votes": _changed(s.votes, "v", kind="beyond")}, "not a yes or no"),
    ],
)
def test_the_audit_finds_an_impossible_state(group, tamper, complaint):
    group.roll(group.jun, "ada", "eventful", 14)
    group.act("offer-sacrifice", group.kit, character_id="bo", size="small")
    group.open_vote(id="v")
    roster = group.table.roster
    assert GAME.audit(group.state, roster) == []
    assert complaint in " ".join(GAME.audit(replace(group.state, **tamper(group.state)), roster))
