import pytest

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused


def test_eg10_a_god_starts_with_the_living_heroes_total_devotion():
    story = Story()
    story.add_hero("cai", "frost", {"ember": 2, "frost": 1})
    story.add_hero("late", "ember", {"ember": 7})
    story.add_hero("warden", None, {"ember": 9})
    story.act("record-death", hero_id="late", reason="A fall")
    story.start()
    assert (story.pool("ember"), story.pool("frost")) == ((5, 0), (3, 0))


@pytest.mark.parametrize(("keep", "earned"), [(True, 4), (False, 0)])
def test_eg10_session_dice_are_reset_and_earned_dice_are_kept(keep, earned):
    story = Story(keep_earned_dice=keep).start()
    story.act("correct-god", god_id="ember", session_dice=9, earned_dice=4, reason="Set up")
    assert story.next_session().pool("ember") == (3, earned)


def test_eg10_session_dice_are_spent_first_and_a_pool_never_goes_below_zero(story):
    story.act("correct-god", god_id="ember", earned_dice=2, reason="Set up")
    (inspired,) = story.inspire("ember", "isa", 4)
    assert inspired["transfers"] == [
        {"god_id": "ember", "purpose": "inspiration", "session": -3, "earned": -1}
    ]
    with refused("too_few_dice"):
        story.inspire("ember", "isa", 2)
    assert story.pool("ember") == (0, 1)


def test_eg10_the_ledger_covers_the_current_game_session(story):
    story.act("correct-god", god_id="ember", earned_dice=2, reason="Set up")
    story.next_session()
    story.inspire("ember", "isa", 1)
    story.inspire("ember", "isa", 1)
    lines = [(line["purpose"], line["dice"]) for line in story.god("ember")["ledger"]]
    assert lines == [("carried_over", 2), ("devotion", 3), ("inspiration", -2)]


def test_eg10_no_spending_or_rolling_between_game_sessions(story):
    with refused("session_open", "EG-10"):
        story.act("start-session")
    story.act("end-session")
    for move in (
        lambda: story.roll("isa", [2]),
        lambda: story.inspire("ember", "isa", 1),
        lambda: story.intervene("ember", 1),
        lambda: story.smite("ember", "bram", 1, [2]),
        lambda: story.act("fall", hero_id="isa", feet=10),
        lambda: story.act("start-contest", hero_id="isa", opponent_id="bram"),
        lambda: story.act("end-session"),
    ):
        with refused("no_session", "EG-10"):
            move()


@pytest.mark.parametrize(
    ("rank", "in_sphere", "dice"), [(3, True, 6), (3, False, 2), (0, False, 2)]
)
def test_eg11_inspiration_multiplies_by_devotion_inside_the_sphere(story, rank, in_sphere, dice):
    story.correct("isa", devotion=[{"god_id": "ember", "rank": rank}])
    (inspired,) = story.inspire("ember", "isa", 2, in_sphere)
    assert (inspired["inspiration"]["dice"], inspired["in_sphere"]) == (dice, in_sphere)
    assert story.pool("ember") == (1, 0)


def test_eg11_the_god_must_declare_its_sphere(story):
    with refused("invalid_field"):
        story.act("inspire", god_id="ember", hero_id="isa", spend=1)


def test_eg11_the_dice_wait_for_one_roll_and_lapse_with_the_game_session(story):
    story.inspire("ember", "isa", 1)
    story.inspire("ember", "isa", 1, in_sphere=False)
    assert parts(story.roll("bram", [1])) == [("number", 1)]
    assert parts(story.roll("isa", hits(0, 5), base_dice=1)) == [("number", 1), ("inspiration", 4)]
    assert parts(story.roll("isa", [1])) == [("number", 1)]
    story.inspire("ember", "isa", 1)
    assert parts(story.next_session().roll("isa", [1])) == [("number", 1)]


def test_eg11_only_the_patron_inspires_unless_the_table_says_otherwise(story):
    with refused("not_the_patron", "EG-11"):
        story.inspire("frost", "isa", 1)
    generous = Story(any_god_inspires=True).start().within_reach()
    assert generous.inspire("frost", "isa", 1)[0]["inspiration"]["dice"] == 1


def test_eg20_devotion_points_are_kept_and_show_in_the_next_pool(story):
    with refused("too_few_points", "EG-20"):
        story.act("give-devotion", hero_id="isa", god_id="ember", points=1)
    story.next_session().next_session()
    story.act("give-devotion", hero_id="isa", god_id="ember", points=1)
    story.act("give-devotion", hero_id="isa", god_id="frost", points=2)
    assert story.hero("isa")["devotion_points"] == 1
    assert (story.pool("ember"), story.pool("frost")) == ((3, 0), (2, 0))
    story.next_session()
    assert (story.pool("ember"), story.pool("frost")) == ((4, 0), (4, 0))


def test_eg10_a_god_who_joins_late_can_be_given_its_dice_once(story):
    story.add_god("gale")
    with refused("no_devotion", "EG-10"):
        story.act("give-session-dice", god_id="gale")
    story.add_hero("cai", "gale", {"gale": 4, "ember": 1})
    assert not story.hero("cai")["is_protected"]
    story.act("give-session-dice", god_id="gale")
    assert (story.pool("gale"), story.hero("cai")["is_protected"]) == ((4, 0), True)
    for god_id in ("gale", "ember"):
        with refused("dice_already_given", "EG-10"):
            story.act("give-session-dice", god_id=god_id)


def test_eg11_no_devotion_buys_no_dice_and_such_a_spend_is_refused():
    story = Story(any_god_inspires=True).start(ember=9, frost=0)
    story.act(
        "lay-curse", id="chill", hero_id="bram", god_id="frost", strength=1, doom="", reason="A"
    )
    for move in (
        lambda: story.smite("ember", "bram", 5, hits(5, 5)),
        lambda: story.act("lift-curse", god_id="ember", curse_id="chill", spend=1),
        lambda: story.inspire("ember", "bram", 1),
        lambda: story.intervene("ember", 1, hero_id="bram"),
        lambda: story.kill("ember", "bram", 1),
    ):
        with refused("no_devotion", "EG-11"):
            move()
    assert story.pool("ember") == (9, 0)
    assert story.offers("kill") == story.offers("lift-curse") == []
    (smiting,) = story.offers("smite")
    assert [each["value"] for each in smiting["hero_id"]["choices"]] == ["isa"]


def test_eg20_the_table_waits_for_devotion_to_be_given_and_the_gm_need_not(seated):
    def waits():
        return [(each["seat_id"], each["action"]) for each in seated.view()["waiting_on"]]

    seated.act("end-session")
    assert waits() == [(seated.jun, "give-devotion"), (seated.kit, "give-devotion")]
    seated.act("give-devotion", seated.jun, hero_id="isa", god_id="ember", points=2)
    assert waits() == [(seated.kit, "give-devotion")]
    seated.act("set-away", seated.kit, away=True)
    assert waits() == [(seated.host, "start-session")]
    seated.act("set-away", seated.kit, away=False)
    seated.start()
    assert (waits(), seated.hero("bram")["devotion_points"]) == ([], 2)
