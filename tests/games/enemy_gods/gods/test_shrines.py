from tests.games.enemy_gods.shorthand import Story, hits, refused, types


def build(story, god_id="ember", hero_id="isa"):
    story.moment(hero_id, [2], place_id="gate")
    return story.act("build-shrine", id=f"to-{god_id}", god_id=god_id, place_id="gate")


def test_eg15_a_shrine_costs_3_and_needs_a_moment_of_its_own_there(story):
    story.set_pools(ember=7)
    story.moment("isa", [2])
    story.moment("bram", [2], place_id="gate")
    with refused("no_moment_there", "EG-15"):
        story.act("build-shrine", god_id="ember", place_id="gate")
    (built,) = build(story)
    assert story.pool("ember") == (4, 0)
    with refused("no_moment_there", "EG-15"):
        story.act("build-shrine", god_id="ember", place_id="gate")
    with refused("shrine_built"):
        moment_id = built["shrine"]["moment_id"]
        story.act("correct-moment", moment_id=moment_id, strike_out=True, reason="Oops")


def test_eg15_a_shrine_yields_once_per_game_session_when_any_hero_is_there(story):
    build(story)
    story.add_hero("warden", None, place_id="gate")
    assert story.pool("ember") == (0, 0)
    story.act("move-hero", hero_id="bram", place_id="gate")
    assert story.pool("ember") == (1, 0)
    story.act("move-hero", hero_id="isa", place_id="gate")
    assert story.pool("ember") == (1, 0)
    assert story.next_session().pool("ember") == (4, 0)
    for hero_id in ("isa", "bram"):
        story.act("move-hero", hero_id=hero_id)
    assert story.next_session().pool("ember") == (3, 0)


def test_eg15_a_shrine_built_where_a_hero_stands_yields_at_once(story):
    story.act("move-hero", hero_id="isa", place_id="gate")
    assert types(build(story)) == ["shrine_built", "shrine_yielded"]


def test_eg15_nothing_is_yielded_between_game_sessions(story):
    build(story)
    story.act("end-session")
    assert types(story.act("move-hero", hero_id="isa", place_id="gate")) == ["hero_moved"]


def test_eg15_a_shrine_shuts_out_a_rivals_miracles_and_killings(story):
    build(story)
    for hero_id in ("isa", "bram"):
        story.act("move-hero", hero_id=hero_id, place_id="gate")
    story.set_pools(ember=0, frost=20)
    with refused("rival_shrine", "EG-15"):
        story.intervene("frost", 1, hero_id="bram")
    with refused("rival_shrine", "EG-15"):
        story.intervene("frost", 1, place_id="gate")
    with refused("rival_shrine", "EG-15"):
        story.kill("frost", "isa", 1)
    assert types(story.intervene("frost", 1, faces=[1]))[-1] == "intervention_rolled"

    build(story, "frost", "bram")
    assert story.intervene("frost", 1, faces=[1, 1], hero_id="bram")[-1]["hero_id"] == "bram"


def test_eg15_the_ban_spares_answers_inspiration_and_smiting(story):
    build(story)
    story.act("move-hero", hero_id="bram", place_id="gate")
    story.set_pools(frost=3).intervene("ember", 1, place_id="gate")
    story.answer("frost", "help", 1, faces=[1, 1])
    story.inspire("frost", "bram", 1)
    story.smite("frost", "bram", 1, hits(0, 2))
    assert story.pool("frost") == (0, 0)


def test_eg16_temples_are_off_by_default(story):
    build(story)
    with refused("temples_off", "EG-16"):
        story.act("build-temple", shrine_id="to-ember")


def test_eg16_a_temple_replaces_a_shrine_and_has_its_own_yield():
    story = Story(temples=True, temple_cost=4, temple_yield=5).start(ember=12)
    story.act("move-hero", hero_id="isa", place_id="gate")
    build(story)
    story.act("build-temple", shrine_id="to-ember")
    assert story.pool("ember") == (12 - 3 + 1 - 4, 0)
    with refused("already_a_temple", "EG-16"):
        story.act("build-temple", shrine_id="to-ember")
    with refused("rival_shrine"):
        story.intervene("frost", 1, place_id="gate")
    assert story.next_session().pool("ember") == (3 + 5, 0)


def test_eg15_a_miracle_is_worked_where_its_target_is(story):
    story.within_reach()
    build(story)
    story.act("add-place", id="ford", name="The Ford")
    story.act("move-hero", hero_id="bram", place_id="gate")
    with refused("rival_shrine", "EG-15"):
        story.intervene("frost", 1, hero_id="bram", place_id="ford")
    with refused("invalid_field", "EG-15"):
        story.intervene("ember", 1, hero_id="bram", place_id="ford")
    with refused("rival_shrine", "EG-15"):
        story.intervene("frost", 1, hero_id="isa", place_id="gate")
    for offer in story.offers("intervene"):
        targets = [each["value"] for each in offer.get("hero_id", {}).get("choices", ())]
        assert ("place_id" in offer) == ("bram" not in targets)
    declared = story.intervene("frost", 1, hero_id="isa", place_id="ford")[0]
    assert declared["intervention"]["place_id"] == "ford"


def test_eg23_the_gm_corrects_and_removes_a_shrine(story):
    build(story)
    story.act("add-place", id="ford", name="The Ford")
    story.act("move-hero", hero_id="isa", place_id="ford")
    shrine = {"shrine_id": "to-ember", "reason": "Mis-click"}
    corrected, _ = story.act("correct-shrine", place_id="ford", **shrine)
    assert corrected["changed"] == [{"field": "place_id", "old": "gate", "new": "ford"}]
    assert story.pool("ember") == (1, 0)
    story.act("remove-shrine", **shrine)
    assert (story.view()["shrines"], story.pool("ember")) == ([], (0, 0))
    story.set_pools(ember=3).act("build-shrine", god_id="ember", place_id="gate")
