import pytest

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the, types
from theurgy.core.problems import Problem


def call(story, god_id="frost", hero_id="isa", seat=None, **body):
    return story.act(
        "call-flaw", seat, **{"id": "dare", "god_id": god_id, "hero_id": hero_id, **body}
    )


@pytest.fixture
def ordeal(story):
    """Isa's Flaw is active. She rolled before it, and has 3 dice of Inspiration waiting."""
    call(story.set_pools(ember=10, frost=25))
    story.roll("isa", [6, 6])
    story.inspire("ember", "isa", 1)
    story.act("spring-flaw", call_id="dare")
    return story


def test_eg19_a_call_costs_5_and_is_for_another_gods_hero(story):
    with refused("too_few_dice", "EG-19"):
        call(story)
    story.set_pools(ember=5, frost=11)
    with refused("not_a_rival_hero", "EG-19"):
        call(story, hero_id="bram")
    call(story)
    with refused("already_called", "EG-19"):
        call(story, id="again")
    call(story, "ember", "bram", id="other")
    assert (story.pool("ember"), story.pool("frost")) == ((0, 0), (6, 0))


@pytest.mark.parametrize(
    "move",
    [
        lambda story: story.roll("bram", [1]),
        lambda story: story.inspire("ember", "isa", 1),
        lambda story: story.intervene("ember", 1),
        lambda story: story.smite("ember", "bram", 1, [1]),
        lambda story: story.act("fall", hero_id="bram", feet=10, faces=[1]),
    ],
)
def test_eg19_any_roll_or_spending_ends_the_very_start(story, move):
    story.within_reach()
    move(story.set_pools(frost=5))
    with refused("too_late_to_call", "EG-19"):
        call(story)


def test_eg19_a_payout_that_lands_does_not_end_the_very_start(story):
    story.moment("bram", [4])
    story.act("end-story")
    story.next_session().run_jobs(faces=[2] * 4)
    assert types(call(story)) == ["flaw_called"]


def test_eg19_a_call_does_nothing_until_sprung_and_lapses_unrefunded(story):
    story.act("correct-god", god_id="frost", earned_dice=4, reason="Set up")
    call(story)
    assert story.hero("isa")["is_protected"]
    assert story.next_session().pool("frost") == (2, 1)
    with refused("unknown_id"):
        story.act("spring-flaw", call_id="dare")


def test_eg19_the_patron_can_spend_nothing_to_help(ordeal):
    ordeal.within_reach()
    curse = ordeal.smite("frost", "isa", 3, hits(3, 3))["curse"]
    with refused("flaw_active", "EG-19"):
        ordeal.inspire("ember", "isa", 1)
    with refused("flaw_active", "EG-19"):
        ordeal.intervene("ember", 1, hero_id="isa")
    with refused("flaw_active", "EG-19"):
        ordeal.act("lift-curse", god_id="ember", curse_id=curse["id"], spend=1)
    assert (
        types(ordeal.intervene("frost", 1, faces=[1], hero_id="isa"))[-1] == "intervention_rolled"
    )


def test_eg19_the_patron_can_spend_nothing_at_all(ordeal):
    ordeal.within_reach()
    ordeal.add_hero("cai", "ember")
    ordeal.moment("cai", [2], place_id="gate")
    for move in (
        lambda: ordeal.smite("ember", "bram", 1, [1]),
        lambda: ordeal.inspire("ember", "cai", 1),
        lambda: ordeal.intervene("ember", 1),
        lambda: ordeal.set_pools(frost=0).kill("ember", "bram", 1),
        lambda: ordeal.act("build-shrine", god_id="ember", place_id="gate"),
    ):
        with refused("flaw_active", "EG-19"):
            move()
    spending = ("smite", "inspire", "intervene", "kill", "build-shrine")
    assert [each for each in spending if ordeal.offers(each)] == []
    ordeal.act("end-ordeal", hero_id="isa")
    assert [each for each in spending if not ordeal.offers(each)] == []


def test_eg19_the_hero_can_be_killed_and_the_patron_cannot_answer(ordeal):
    ordeal.within_reach()
    ordeal.add_god("gale")
    ordeal.set_pools(gale=1).kill("frost", "isa", 5)
    for stance in ("help", "hinder"):
        with refused("flaw_active", "EG-19"):
            ordeal.answer("ember", stance, 2)
    assert types(ordeal.act("pass-intervention", god_id="gale", faces=[2] * 5))[-1] == "hero_died"
    assert ordeal.hero("isa")["moments"] == []
    assert types(ordeal.act("end-session")) == ["session_ended"]


def test_eg19_the_patron_counts_as_having_no_dice_but_protects_its_other_heroes(ordeal):
    ordeal.add_hero("cai", "ember", {"frost": 1})
    assert (ordeal.hero("cai")["is_protected"], ordeal.hero("isa")["is_protected"]) == (True, False)
    declared, _ = ordeal.set_pools(frost=2).intervene("frost", 1, faces=[1], hero_id="cai")
    assert declared["intervention"]["stronger_god_ids"] == []


def test_eg19_waiting_inspiration_is_held_back(ordeal):
    assert parts(ordeal.roll("isa", [1])) == [("number", 1)]
    ordeal.act("end-ordeal", hero_id="isa")
    assert parts(ordeal.roll("isa", hits(0, 4), base_dice=1))[-1] == ("inspiration", 3)


def survive(story, **body):
    return the("moment_marked", story.act("end-ordeal", hero_id="isa", **body))["moment"]["value"]


def test_eg19_surviving_is_a_moment_from_the_last_unmarked_roll(ordeal):
    ordeal.roll("isa", [2])
    ordeal.roll("isa", [4])
    ordeal.moment("isa", [6])
    with refused("ordeal_open", "EG-19"):
        ordeal.act("end-session")
    assert survive(ordeal) == 4
    assert ordeal.hero("isa")["is_protected"]


def test_eg19_the_gm_may_name_another_roll_from_the_ordeal(ordeal):
    before = next(each for each in ordeal.events() if each["type"] == "hero_rolled")["roll"]
    during = ordeal.roll("isa", [2])["roll"]
    ordeal.roll("isa", [4])
    with refused("roll_not_in_ordeal", "EG-19"):
        survive(ordeal, roll_id=before["id"])
    assert survive(ordeal, roll_id=during["id"]) == 2


def test_eg19_an_ordeal_with_no_roll_is_worth_0(ordeal):
    for _ in range(2):
        ordeal.roll("isa", [6])
    survive(ordeal)
    call(ordeal.next_session().set_pools(frost=5))
    ordeal.act("spring-flaw", call_id="dare")
    assert survive(ordeal) == 0


def test_eg19_a_secret_target_is_known_to_the_caller_and_the_gm_until_sprung(seated):
    call(seated.set_pools(frost=5), seat=seated.kit, secret=True)
    for seat, known in ((seated.kit, "isa"), (seated.host, "isa"), (seated.jun, None)):
        assert seated.view(seat)["flaw_calls"][0].get("hero_id") == known
    assert types(seated.events(seated.jun)[-2:]) == ["flaw_called", "secret"]
    seated.act("spring-flaw", seated.kit, call_id="dare")
    assert seated.events(seated.jun)[-1]["hero_id"] == "isa"


def test_eg19_nothing_that_others_can_see_depends_on_a_secret_target():
    def seen_by_others(target):
        story = Story(seated=True)
        lee, watcher = story.join("Lee"), story.join("Max", "spectator")
        story.add_god("gale", lee)
        story.add_hero("cai", "ember", seat=story.jun)
        story.start(ember=0, frost=5, gale=9)
        call(story, hero_id=target, seat=story.kit, secret=True)
        seen = []
        for move in (
            lambda: call(story, "gale", seat=lee, id="second"),
            lambda: story.act("spring-flaw", lee, call_id="dare"),
            lambda: story.act("spring-flaw", lee, call_id="second"),
            lambda: story.ask("odds/roll", lee, hero_id="isa", base="hubris"),
            lambda: story.act("record-death", hero_id="isa", reason="A fall"),
            lambda: story.act("spring-flaw", story.jun, call_id="dare"),
            lambda: story.act("end-session"),
        ):
            try:
                seen.append(move())
            except Problem as problem:
                seen.append(problem.detail)
            seen += [(story.view(seat), story.events(seat)) for seat in (story.jun, lee, watcher)]
        return seen

    assert seen_by_others("isa") == seen_by_others("cai")


def test_eg19_an_ordeal_cannot_end_while_a_killing_of_its_hero_is_open(story):
    story.within_reach()
    story.set_pools(frost=11)
    story.act("call-flaw", id="dare", god_id="frost", hero_id="isa")
    story.act("spring-flaw", call_id="dare")
    story.add_god("gale")
    story.set_pools(gale=1).kill("frost", "isa", 1)
    assert story.offers("end-ordeal") == []
    with refused("intervention_open", "EG-19"):
        story.act("end-ordeal", hero_id="isa")
    story.act("close-intervention", faces=[1])
    assert story.act("end-ordeal", hero_id="isa")[0]["type"] == "ordeal_survived"


def test_eg19_a_former_gm_keeps_neither_a_secret_call_nor_a_secret_roll(story):
    heir = story.join("Kit")
    story.set_pools(frost=5).act("call-flaw", god_id="frost", hero_id="isa", secret=True)
    story.roll("bram", [2], secret=True)
    story.act("hand-over", role="gm", seat_id=heir)
    secrets = {"flaw_target_chosen", "hero_rolled"}
    assert not secrets & {each["type"] for each in story.events(story.host)}
    assert secrets <= {each["type"] for each in story.events(heir)}


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("wound", {"hero_id": "isa", "reason": "A gash"}),
        ("ignite", {"hero_id": "isa", "item": "Cloak"}),
        ("poison", {"hero_id": "isa", "amount": 1, "unit": "days"}),
        ("move-hero", {"hero_id": "isa", "place_id": "gate"}),
        ("advance-time", {"amount": 3, "unit": "days"}),
        ("start-contest", {"hero_id": "isa", "opponent_id": "bram"}),
    ],
)
def test_eg19_a_hazard_travel_or_passing_time_ends_the_very_start(story, action, body):
    story.set_pools(frost=5).act(action, **body)
    with refused("too_late_to_call", "EG-19"):
        call(story)
    story.act("undo")
    assert types(call(story)) == ["flaw_called"]


def test_eg19_talk_free_rolls_set_up_and_corrections_do_not(story):
    story.act("say", text="Are we all here?")
    story.act("roll-dice", faces=[3], count=1, sides=6)
    story.add_hero("cai", "ember", place_id="gate")
    story.set_pools(frost=5).correct("isa", hubris=3)
    assert types(call(story)) == ["flaw_called"]


def test_eg19_the_patron_gives_no_item_and_no_pardon_in_an_ordeal(seated):
    curse = {"hero_id": "isa", "god_id": "ember", "strength": 1, "doom": "Rust", "reason": "Oath"}
    seated.set_pools(frost=5).act("lay-curse", id="rust", **curse)
    seated.act("call-flaw", seated.kit, id="dare", god_id="frost", hero_id="isa")
    seated.act("spring-flaw", seated.kit, call_id="dare")
    sword = {"name": "A sword", "bonuses": [{"name": "fighting", "dice": 10}]}
    for giver in ({}, {"god_id": "ember"}):
        with refused("flaw_active", "EG-19"):
            seated.act("give-advantage", seated.jun, hero_id="isa", **sword, **giver)
    with refused("flaw_active", "EG-19"):
        seated.act("forgive", seated.jun, curse_id="rust")
    seated.act("give-advantage", seated.jun, hero_id="bram", **sword)
    seated.act("give-advantage", seated.kit, hero_id="isa", **sword)


def test_eg19_a_flaw_is_not_sprung_while_a_miracle_is_open(story):
    call(story.set_pools(frost=6))
    story.intervene("ember", 3, hero_id="isa", move_to_place_id="gate")
    with refused("intervention_open", "EG-19"):
        story.act("spring-flaw", call_id="dare")
    story.act("close-intervention", faces=hits(5, 9))
    assert types(story.act("spring-flaw", call_id="dare")) == ["flaw_sprung"]


def test_eg19_survival_adds_no_moment_if_every_roll_of_the_ordeal_is_one(ordeal):
    ordeal.moment("isa", [6])
    assert types(ordeal.act("end-ordeal", hero_id="isa")) == ["ordeal_survived"]
    call(ordeal.next_session().set_pools(frost=5))
    ordeal.act("spring-flaw", call_id="dare")
    ordeal.act("end-ordeal", hero_id="isa")
    assert [each["value"] for each in ordeal.hero("isa")["moments"]] == [6, 0]


def test_eg19_surviving_an_ordeal_ends_the_very_start_though_it_had_no_roll(story):
    call(story.set_pools(frost=10))
    story.act("spring-flaw", call_id="dare")
    story.act("end-ordeal", hero_id="isa")
    with refused("too_late_to_call", "EG-19"):
        call(story)


def test_eg19_a_call_is_not_sprung_on_a_hero_who_has_become_the_callers_own(story):
    call(story.set_pools(frost=5))
    story.correct("isa", patron_id="frost")
    assert story.offers("spring-flaw") == []
    with refused("not_a_rival_hero", "EG-19"):
        story.act("spring-flaw", call_id="dare")
    story.act("undo")
    assert types(story.act("spring-flaw", call_id="dare")) == ["flaw_sprung"]
