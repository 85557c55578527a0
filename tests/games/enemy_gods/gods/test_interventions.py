import pytest

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the, types


@pytest.mark.parametrize(
    ("spend", "in_sphere", "hero_id", "dice"),
    [(3, True, "isa", 9), (4, False, "isa", 6), (3, True, None, 3), (3, True, "bram", 3)],
)
def test_eg12_units_give_the_targets_devotion_in_dice(story, spend, in_sphere, hero_id, dice):
    story.within_reach()
    story.set_pools(ember=4, frost=0)
    events = story.intervene("ember", spend, faces=[1] * 9, hero_id=hero_id, in_sphere=in_sphere)
    assert len(the("intervention_rolled", events)["roll"]["dice"]) == dice
    assert story.pool("ember") == (4 - spend, 0)


@pytest.mark.parametrize(("size", "tn"), [("small", 5), ("major", 7), ("vast", 10)])
def test_eg12_each_size_has_its_tn(story, size, tn):
    story.set_pools(ember=20, frost=0)
    for successes in (tn - 1, tn):
        rolled = story.intervene("ember", 10, faces=hits(successes, 10), size=size)[-1]
        assert (rolled["tn"], rolled["succeeded"]) == (tn, successes == tn)


def test_eg12_a_spend_that_is_not_whole_units_is_refused(story):
    with refused("not_whole_units", "EG-12"):
        story.intervene("ember", 3, in_sphere=False)
    story.intervene("ember", 1)
    with refused("not_whole_units", "EG-12"):
        story.answer("frost", "hinder", 1)


@pytest.mark.parametrize(("frost", "hinder_cost"), [(6, 1), (5, 2), (4, 2)])
def test_eg12_prices_follow_the_pools_before_the_caster_paid(story, frost, hinder_cost):
    story.set_pools(ember=5, frost=frost).intervene("ember", 4)
    story.set_pools(frost=50)
    assert story.view()["intervention"]["can_answer"] == [
        {"god_id": "frost", "help_cost": 1, "hinder_cost": hinder_cost}
    ]


def test_eg12_the_roll_waits_for_every_god_able_to_answer(story):
    for god_id in ("gale", "moss", "void"):
        story.add_god(god_id)
    story.set_pools(ember=3, frost=9, gale=3, moss=1).intervene("ember", 3, hero_id="isa")
    with refused("own_intervention"):
        story.answer("ember", "help", 1)
    with refused("intervention_open", "EG-12"):
        story.intervene("frost", 1)
    with refused("intervention_open", "EG-12"):
        story.act("end-session")
    story.answer("frost", "hinder", 1)
    with refused("already_answered", "EG-12"):
        story.answer("frost", "hinder", 1)
    story.answer("gale", "help", 1)
    assert story.view()["intervention"]["can_answer"] == [{"god_id": "moss", "help_cost": 1}]

    rolled = story.act("pass-intervention", god_id="moss", faces=hits(4, 9))[-1]
    paid = [(part["god_id"], part["dice"], part["paid"]) for part in rolled["pool"]]
    assert paid == [("ember", 9, 3), ("frost", -1, 1), ("gale", 1, 1)]
    assert not rolled["succeeded"]
    assert [story.pool(each)[0] for each in ("ember", "frost", "gale", "moss")] == [0, 8, 2, 1]
    assert "intervention" not in story.view()


@pytest.mark.parametrize(
    ("frost", "stance", "price", "dice"),
    [(9, "hinder", 1, 5), (9, "help", 1, 7), (4, "hinder", 2, 5), (4, "help", 1, 7)],
)
def test_eg12_an_answer_moves_the_roll_by_one_die(story, frost, stance, price, dice):
    story.set_pools(ember=4, frost=frost).intervene("ember", 2, hero_id="isa")
    offered = {o["stance"]["choices"][0]["value"]: o for o in story.offers("answer-intervention")}
    assert (offered[stance]["spend"]["min"], offered[stance]["spend"]["max"]) == (price, price)
    with refused("answer_too_large", "EG-12"):
        story.answer("frost", stance, 2 * price)
    assert len(story.answer("frost", stance, price, faces=[1] * 7)[-1]["roll"]["dice"]) == dice


def test_eg12_no_window_waits_for_a_seat_that_is_away(seated):
    seated.intervene("ember", 1, seated.jun)
    assert types(seated.act("set-away", seated.kit, [2], away=True))[-1] == "intervention_rolled"
    assert types(seated.intervene("ember", 1, seated.jun, [2]))[-1] == "intervention_rolled"


def test_eg12_a_seat_that_is_away_can_answer_while_the_window_is_open(seated):
    seated.add_god("gale")
    seated.act("set-away", seated.kit, away=True)
    seated.set_pools(gale=1).intervene("ember", 1, seated.jun)
    assert [each["seat_id"] for each in seated.view()["waiting_on"]] == [seated.host]
    assert types(seated.answer("frost", "help", 1, seated.kit))[-1] == "intervention_answered"


def test_eg12_with_no_cap_hindering_can_leave_no_dice():
    story = Story(answer_dice=0).start(frost=9)
    story.intervene("ember", 1)
    rolled = story.answer("frost", "hinder", 5)[-1]
    assert (parts(rolled), rolled["roll"]["dice"]) == ([("divinity", 1), ("hinder", -5)], [])


def test_eg12_the_gm_can_close_the_window(seated):
    seated.intervene("ember", 1, seated.jun)
    with refused("not_your_move"):
        seated.act("close-intervention", seated.jun)
    with refused("no_intervention"):
        seated.act("close-intervention", intervention_id="an-earlier-one")
    assert types(seated.act("close-intervention", faces=[2])) == ["intervention_rolled"]
    with refused("no_intervention", "EG-12"):
        seated.answer("frost", "help", 1, seated.kit)


def test_eg12_a_deadline_closes_the_window(story):
    story.intervene("ember", 1, deadline_seconds=60)
    story.wait(59)
    assert story.run_jobs() == []
    story.wait(1)
    assert types(story.run_jobs(faces=[2])) == ["intervention_rolled"]
    assert list(story.game.scheduled_jobs(story.state)) == []


def test_eg12_the_window_closes_when_the_last_god_spends_its_dice_elsewhere(story):
    story.intervene("ember", 1)
    assert types(story.inspire("frost", "bram", 2, faces=[2]))[-1] == "intervention_rolled"


@pytest.mark.parametrize("successes", [4, 5])
def test_eg12_a_success_heals_cures_puts_out_and_moves(story, successes):
    story.within_reach()
    story.act("wound", hero_id="isa", id="gash", count=2, reason="A fight")
    story.act("poison", hero_id="isa", id="venom", amount=1, unit="days")
    story.act("ignite", hero_id="isa", id="cloak", item="Cloak")
    effects = {
        "heal_wound_ids": ["gash"],
        "cure_poison_ids": ["venom"],
        "put_out_fire_ids": ["cloak"],
        "move_to_place_id": "gate",
    }
    with refused("invalid_field", "EG-12"):
        story.intervene("ember", 2, **effects)
    with refused("unknown_id"):
        story.intervene("ember", 2, hero_id="bram", **effects)
    story.intervene("ember", 2, hero_id="isa", **effects)
    story.act("close-intervention", faces=hits(successes, 6))
    isa = story.hero("isa")
    left = (len(isa["wounds"]), len(isa["poisons"]), len(isa["fires"]), isa.get("place_id"))
    assert left == ((1, 0, 0, "gate") if successes == 5 else (2, 1, 1, None))


def test_eg12_what_was_healed_meanwhile_is_passed_over(story):
    story.act("wound", hero_id="isa", id="gash", reason="A fight")
    story.intervene("ember", 2, hero_id="isa", heal_wound_ids=["gash"])
    story.act("heal", hero_id="isa", wound_ids=["gash"], reason="A bandage")
    assert types(story.act("close-intervention", faces=hits(6, 6))) == ["intervention_rolled"]


def test_eg12_prices_and_targets_follow_the_house_rules():
    story = Story(small_tn=1, out_of_sphere_cost=3, weaker_help_cost=2).start()
    story.intervene("ember", 3, in_sphere=False)
    rolled = story.answer("frost", "help", 2, faces=[2, 1])[-1]
    assert (parts(rolled), rolled["succeeded"]) == ([("divinity", 1), ("help", 1)], True)


@pytest.mark.parametrize(
    ("hero_id", "successes", "markable"), [("isa", 5, True), ("isa", 4, False), ("bram", 5, False)]
)
def test_eg13_a_successful_miracle_on_the_patrons_own_hero_can_be_marked(
    story, hero_id, successes, markable
):
    story.within_reach()
    story.set_pools(ember=5, frost=0)
    rolled = story.intervene("ember", 5, faces=hits(successes, 15), hero_id=hero_id)[-1]
    if markable:
        moment = story.act("mark-moment", roll_id=rolled["roll"]["id"])[0]["moment"]
        assert (moment["hero_id"], moment["value"]) == ("isa", 10)
    else:
        with refused("unknown_id", "EG-13"):
            story.act("mark-moment", roll_id=rolled["roll"]["id"])
