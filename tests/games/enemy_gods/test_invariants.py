"""An import replays a log that anyone may have edited."""

import pytest

from tests.games.enemy_gods.shorthand import Story
from theurgy.core.records import replace
from theurgy.games.enemy_gods.game import GAME
from theurgy.games.enemy_gods.sheets import Fire


@pytest.fixture(scope="module")
def played():
    story = Story().start(ember=9, frost=9)
    story.act("call-flaw", id="dare", god_id="frost", hero_id="isa")
    story.moment("isa", [2], place_id="gate")
    story.act("build-shrine", id="forge", god_id="ember", place_id="gate")
    story.act("end-story")
    story.run_jobs(faces=[2, 2])
    story.moment("isa", [4])
    story.act("end-story")
    story.act("start-contest", hero_id="isa", opponent_id="bram")
    story.intervene("ember", 1, hero_id="isa")
    return story


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda world: world.with_god("ember", ledger=()), "ledger"),
        (lambda world: world.with_god("ember", seat_id="nobody"), "seat 'nobody'"),
        (lambda world: world.with_hero("isa", hubris=-1), "too low"),
        (lambda world: world.with_hero("isa", patron_id="gale"), "God 'gale'"),
        (lambda world: world.with_hero("bram", status="dead"), "two sides"),
        (lambda world: replace(world, places={}), "place 'gate'"),
        (lambda world: world.with_hero("isa", fires=(Fire(id="f", name="", dice=10**9),)), "fire"),
        (lambda world: replace(world, pending_payouts=()), "never pay"),
        (lambda world: replace(world, paid_versions={}), "disagree"),
        (lambda world: replace(world, moments={}), "Moment that is gone"),
        (lambda world: replace(world, in_session=False), "between game sessions"),
    ],
)
def test_the_audit_names_what_is_impossible(played, tamper, complaint):
    assert list(GAME.audit(played.state, played.table.roster)) == []
    assert complaint in " ".join(GAME.audit(tamper(played.state), played.table.roster))


@pytest.mark.parametrize(
    "kind",
    ["GodAdded", "MomentMarked", "StoryEnded", "MomentPaid", "PayoutPaid", "InterventionDeclared"],
)
def test_an_event_that_is_repeated_does_not_apply(played, kind):
    event = next(e for entry in played.log for e in entry.events if type(e).__name__ == kind)
    with pytest.raises((KeyError, ValueError)):
        event.apply(played.state)
