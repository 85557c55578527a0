import pytest

from tests.games.enemy_gods.shorthand import Story, hits, refused, types
from tests.support.random_play import check_replay
from theurgy.core.limits import Limits


@pytest.fixture
def tangled(story):
    """Isa has a paid Moment with a Shrine and an unpaid one, a contest, and Ember's Inspiration.

    Ember has cursed Bram and called his Flaw, and Frost has called hers.
    """
    story.set_pools(ember=20, frost=20).correct("bram", devotion=[{"god_id": "ember", "rank": 1}])
    story.act("call-flaw", id="on-bram", god_id="ember", hero_id="bram")
    story.act("call-flaw", id="on-isa", god_id="frost", hero_id="isa")
    story.act("move-hero", hero_id="isa", place_id="gate")
    story.moment("isa", [2])
    story.act("build-shrine", god_id="ember", place_id="gate")
    story.act("end-story")
    story.run_jobs(hits(2, 2))
    story.moment("isa", [4])
    story.roll("isa", [6])
    story.smite("ember", "bram", 3, hits(3, 3))
    story.inspire("ember", "isa", 1)
    story.act("start-contest", hero_id="isa", opponent_id="bram")
    for ids in ({"hero_id": "isa"}, {"god_id": "ember"}, {"place_id": "gate"}):
        story.act("write-notes", gm_notes="Hush", **ids)
    return story


def remove(story, action, **body):
    """Whatever is removed, the table adds up, undo restores it, and a paid payout is unchanged."""
    before, paid = story.state, story.payout("payout-1")
    story.act(action, **body)
    story.act("undo")
    assert story.state == before
    story.act(action, **body)
    check_replay(story)
    assert story.payout("payout-1") == paid
    return story.view()


def test_eg2_a_hero_goes_with_her_moments_and_the_shrine_stands(tangled):
    pool = tangled.pool("ember")
    view = remove(tangled, "remove-hero", hero_id="isa")
    assert ([hero["id"] for hero in view["heroes"]], view["contests"]) == (["bram"], [])
    assert [call["id"] for call in view["flaw_calls"]] == ["on-bram"]
    assert (len(view["shrines"]), tangled.pool("ember")) == (1, pool)
    assert tangled.act("end-story")[0]["moment_ids"] == []
    assert tangled.next_session().pool("ember")[0] == 1  # Bram's Devotion, and no Shrine's die


def test_eg2_a_god_goes_with_all_it_made_and_an_heir_takes_its_heroes(tangled):
    for heir in ({}, {"heir_id": "ember"}):
        with refused("heir_needed", "EG-2"):
            tangled.act("remove-god", god_id="ember", **heir)
    view = remove(tangled, "remove-god", god_id="ember", heir_id="frost")
    isa, bram = view["heroes"]
    assert (isa["patron_id"], isa["devotion"], isa["inspiration"]) == ("frost", [], [])
    assert (view["shrines"], bram["curses"], len(view["flaw_calls"])) == ([], [], 1)
    tangled.act("end-story")
    tangled.run_jobs(hits(3, 4))
    assert tangled.pool("frost") == (15, 3)


def test_eg2_a_place_goes_with_its_shrines(tangled):
    view = remove(tangled, "remove-place", place_id="gate")
    isa = tangled.hero("isa")
    assert (view["places"], view["shrines"]) == ([], [])
    assert not any("place_id" in each for each in (isa, *isa["moments"]))
    (roll,) = tangled.offers("mark-moment")[0]["roll_id"]["choices"]
    assert "place_id" not in tangled.act("mark-moment", roll_id=roll["value"])[0]["moment"]


def test_eg2_removal_waits_for_a_miracle_or_a_payout_that_needs_it(tangled):
    hero, god = {"hero_id": "isa"}, {"god_id": "ember", "heir_id": "frost"}
    tangled.intervene("ember", 1, hero_id="isa")
    for kind, body in (("hero", hero), ("god", god), ("place", {"place_id": "gate"})):
        with refused("intervention_open", "EG-12"):
            tangled.act(f"remove-{kind}", **body)
    tangled.act("close-intervention", faces=hits(0, 3))
    tangled.act("end-story")
    for kind, body in (("hero", hero), ("god", god)):
        with refused("payout_pending", "EG-14"):
            tangled.act(f"remove-{kind}", **body)


def test_eg2_a_player_retires_their_own_hero_which_frees_its_slot_and_its_id():
    story = Story(seated=True, limits=Limits(gods=2, heroes=2))
    with refused("not_your_move", "EG-2"):
        story.act("remove-hero", story.kit, hero_id="isa")
    story.act("remove-hero", story.jun, hero_id="isa")
    story.act("remove-god", god_id="ember")
    assert types(story.add_god("ember") + story.add_hero("isa", "ember")) == [
        "god_added",
        "hero_added",
    ]


def test_eg19_a_removal_does_not_give_away_a_secret_call():
    def after_removing_isa(target):
        story = Story(seated=True)
        story.add_hero("cai", "ember")
        story.start(frost=5)
        story.act("call-flaw", story.kit, id="dare", god_id="frost", hero_id=target, secret=True)
        story.act("remove-hero", story.jun, hero_id="isa")
        return story, (story.view(story.jun), story.events(story.jun))

    story, seen = after_removing_isa("isa")
    assert seen == after_removing_isa("cai")[1]
    story.add_hero("isa", "ember")
    with refused("hero_removed", "EG-19"):
        story.act("spring-flaw", story.kit, call_id="dare")
