import pytest

from tests.games.enemy_gods.shorthand import Story, hits, refused, the, types


@pytest.fixture
def curse(story):
    """Frost's curse on Isa, of strength 5."""
    story.within_reach().set_pools(ember=9, frost=9)
    return story.smite("frost", "isa", 6, [2, 4, 6, 2, 4, 1])["curse"]


def test_eg17_a_curse_needs_more_successes_than_hubris(story):
    story.set_pools(ember=4)
    assert "curse" not in story.smite("ember", "isa", 2, [6, 6, 1, 1, 1, 1])
    smitten = story.smite("ember", "isa", 2, hits(3, 6))
    assert len(smitten["roll"]["dice"]) == 6
    (curse,) = story.hero("isa")["curses"]
    assert (curse["strength"], curse["doom"], curse["god_id"]) == (3, "No fire warms", "ember")
    assert story.pool("ember") == (0, 0)


def test_eg17_a_curse_costs_no_dice_unless_the_gm_says_so(story, curse):
    assert story.hero("isa")["penalty"] == 0
    story.act("correct-curse", curse_id=curse["id"], penalty=2, reason="Her hands shake")
    assert len(story.roll("isa", [1], base_dice=3)["roll"]["dice"]) == 1
    story.act("correct-curse", curse_id=curse["id"], strike_out=True, reason="Mis-click")
    assert story.hero("isa")["curses"] == []


def test_eg17_a_different_god_lifts_it_by_rolling_as_many(story, curse):
    with refused("own_curse", "EG-17"):
        story.act("lift-curse", god_id="frost", curse_id=curse["id"], spend=1)
    for successes, left in ((4, 1), (5, 0)):
        faces = hits(successes, 6)
        story.act("lift-curse", god_id="ember", curse_id=curse["id"], spend=2, faces=faces)
        assert len(story.hero("isa")["curses"]) == left
    assert story.pool("ember") == (5, 0)


def test_eg17_atonement_rounds_up(story, curse):
    with refused("too_little_hubris", "EG-17"):
        story.act("atone", curse_id=curse["id"])
    story.correct("isa", hubris=3)
    story.act("atone", curse_id=curse["id"])
    assert (story.hero("isa")["hubris"], story.hero("isa")["curses"]) == (0, [])


def test_eg17_the_god_who_cursed_may_forgive_for_free(seated):
    seated.within_reach()
    curse = seated.set_pools(frost=3).smite("frost", "isa", 3, hits(3, 3), seated.kit)["curse"]
    with refused("not_your_move"):
        seated.act("forgive", seated.jun, curse_id=curse["id"])
    with refused("not_your_move"):
        seated.act("atone", seated.kit, curse_id=curse["id"])
    seated.act("forgive", seated.kit, curse_id=curse["id"])
    assert seated.hero("isa")["curses"] == []


def test_eg17_smiting_does_not_wait_for_an_open_window(story):
    story.within_reach()
    story.intervene("ember", 1)
    assert not story.smite("frost", "isa", 1, [2])["succeeded"]
    assert story.view()["intervention"]["god_id"] == "ember"


def test_eg18_a_patron_with_any_dice_protects_its_hero(story):
    story.set_pools(ember=1, frost=20)
    with refused("hero_protected", "EG-18"):
        story.kill("frost", "isa", 5)
    with refused("hero_protected", "EG-18"):
        story.act("record-death", hero_id="isa", reason="A fall")
    story.inspire("ember", "isa", 1)
    story.act("record-death", hero_id="isa", reason="A fall")
    with refused("hero_dead", "EG-18"):
        story.roll("isa", [2])


def test_eg18_a_killing_costs_5_on_top_of_its_roll(story):
    story.within_reach()
    story.set_pools(ember=0, frost=10)
    with refused("too_few_dice", "EG-18"):
        story.kill("frost", "isa", 6)
    events = story.kill("frost", "isa", 5, faces=hits(5, 5))
    assert types(events) == ["intervention_declared", "intervention_rolled", "hero_died"]
    assert (story.hero("isa")["status"], story.pool("frost")) == ("dead", (0, 0))
    assert types(story.add_hero("heir", "ember")) == ["hero_added"]


def test_eg18_a_failure_gives_the_patron_what_the_killer_and_helpers_spent_on_the_roll(story):
    story.within_reach()
    story.add_god("gale")
    story.add_god("moss")
    story.set_pools(ember=0, frost=13, gale=2, moss=2).kill("frost", "isa", 8, in_sphere=False)
    story.answer("moss", "hinder", 2)
    events = story.answer("gale", "help", 1, faces=hits(4, 4))
    assert the("intervention_rolled", events)["tn"] == 5
    assert (story.hero("isa")["status"], story.pool("ember")) == ("alive", (0, 8 + 1))


def test_eg18_a_god_kills_neither_its_own_hero_nor_an_npc(story):
    story.add_hero("warden", None)
    story.set_pools(ember=9)
    with refused("own_hero", "EG-18"):
        story.kill("ember", "isa", 1)
    with refused("not_a_hero", "EG-18"):
        story.kill("ember", "warden", 1)


def test_eg18_a_last_stand_can_be_marked_until_the_game_session_ends():
    story = Story(apotheosis_moments=1).start(ember=0)
    first, second = (story.roll("isa", [6])["roll"]["id"] for _ in range(2))
    story.act("record-death", hero_id="isa", reason="Held the Gate alone")
    assert types(story.act("mark-moment", roll_id=first)) == ["moment_marked"]
    story.act("end-session")
    with refused("unknown_id"):
        story.act("mark-moment", roll_id=second)
    assert story.hero("isa")["devotion_points"] == 0


def test_eg23_the_gm_lays_a_curse_that_ends_like_any_other(seated):
    curse = {"hero_id": "isa", "god_id": "frost", "strength": 3, "doom": "Cold", "reason": "Oath"}
    with refused("not_your_move"):
        seated.act("lay-curse", seated.kit, **curse)
    seated.act("lay-curse", id="chill", penalty=1, **curse)
    assert (seated.hero("isa")["penalty"], seated.pool("frost")) == (1, (2, 0))
    seated.act("atone", seated.jun, curse_id="chill")
    assert (seated.hero("isa")["hubris"], seated.hero("isa")["curses"]) == (0, [])
