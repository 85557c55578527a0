"""An import replays a log that anyone may have edited."""

import pytest

from theurgy.core.records import replace
from theurgy.games.divine_right.game import GAME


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
