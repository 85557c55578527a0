from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the, types
from tests.support.random_play import check_replay


def test_eg23_the_gm_corrects_waiting_inspiration(story):
    story.inspire("ember", "isa", 1)
    story.correct("isa", hubris=2)
    assert story.hero("isa")["inspiration"] == [{"god_id": "ember", "dice": 3, "paid": 1}]
    story.correct("isa", inspiration=[])
    assert (story.hero("isa")["inspiration"], story.pool("ember")) == ([], (2, 0))
    with refused("unknown_id"):
        story.correct("isa", inspiration=[{"god_id": "nobody", "dice": 1}])
    story.correct("isa", inspiration=[{"god_id": "frost", "dice": 1}])
    assert parts(story.roll("isa", hits(0, 3), base="hubris")) == [
        ("hubris", 2),
        ("inspiration", 1),
    ]
    check_replay(story)


def test_eg23_a_curses_atonement_follows_its_corrected_strength(story):
    story.within_reach()
    curse_id = story.smite("ember", "bram", 3, hits(3, 3))["curse"]["id"]
    story.act("correct-curse", curse_id=curse_id, strength=7, reason="Miscounted")
    (curse,) = story.hero("bram")["curses"]
    assert (curse["strength"], curse["atonement"]) == (7, 4)


def test_eg23_a_moment_that_is_written_in_counts_like_any_other():
    story = Story(seated=True, apotheosis_moments=2)
    paper = {"hero_id": "isa", "reason": "From paper"}
    story.add_hero("warden", None)
    with refused("not_a_hero", "EG-13"):
        story.act("add-moment", hero_id="warden", value=2, reason="From paper")
    with refused("not_your_move"):
        story.act("add-moment", story.jun, value=2, **paper)
    (written,) = story.act("add-moment", value=2, place_id="gate", **paper)
    assert written["reason"] == "From paper"
    story.start().act("build-shrine", story.jun, god_id="ember", place_id="gate")
    story.act("end-story")
    story.run_jobs(hits(2, 2))
    assert story.pool("ember") == (0, 2)
    assert types(story.act("add-moment", value=0, **paper)) == ["moment_marked", "hero_ascended"]
    check_replay(story)


def test_eg23_an_advantage_comes_and_goes_with_a_reason(story):
    given = story.act("give-advantage", hero_id="isa", id="axe", name="An axe", reason="Found")
    taken = story.act("remove-advantage", hero_id="isa", advantage_id="axe", reason="Stolen")
    assert [(each["summary"], each["reason"]) for each in given + taken] == [
        ("Isa gains An axe: Found", "Found"),
        ("Isa loses An axe: Stolen", "Stolen"),
    ]
    assert "reason" not in the(
        "advantage_gained", story.act("give-advantage", hero_id="isa", name="Luck")
    )


def test_eg13_the_roll_of_a_struck_out_moment_is_refused_with_the_reason(story):
    moment = story.moment("isa", [2])
    story.act("correct-moment", moment_id=moment["id"], strike_out=True, reason="A slip")
    with refused("unknown_id", "EG-13") as caught:
        story.act("mark-moment", roll_id=moment["roll_id"])
    assert "struck out" in caught.value.detail
