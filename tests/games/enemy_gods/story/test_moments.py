import msgspec
import pytest

from tests.games.enemy_gods.shorthand import Story, hits, refused, the, types
from theurgy.core.limits import Limits


def test_eg13_a_moment_is_worth_the_pips_on_its_even_dice(story):
    story.act("move-hero", hero_id="isa", place_id="gate")
    roll_id = story.roll("isa", [2, 3, 4, 6, 6, 1])["roll"]["id"]
    story.act("add-place", id="ford", name="The Ford")
    story.act("move-hero", hero_id="isa", place_id="ford")
    story.act("mark-moment", roll_id=roll_id, note="Held the Gate")
    (moment,) = story.hero("isa")["moments"]
    expected = {"value": 18, "note": "Held the Gate", "place_id": "gate", "god_id": "ember"}
    assert moment.items() >= expected.items()
    with refused("already_a_moment", "EG-13"):
        story.act("mark-moment", roll_id=roll_id)


def test_eg13_only_the_gm_marks_and_only_a_heros_roll(seated):
    seated.add_hero("warden", None)
    with refused("unknown_id", "EG-13"):
        seated.moment("warden", [6])
    with refused("not_your_move"):
        seated.act("mark-moment", seated.jun, roll_id=seated.roll("isa", [6], seated.jun)["id"])


def test_eg13_the_latest_50_unmarked_rolls_can_be_marked(story):
    roll_ids = [story.roll("isa", [2])["roll"]["id"] for _ in range(51)]
    offered = [each["value"] for each in story.offers("mark-moment")[0]["roll_id"]["choices"]]
    assert offered == roll_ids[:-6:-1]
    with refused("unknown_id", "EG-13") as caught:
        story.act("mark-moment", roll_id=roll_ids[0])
    assert "latest 50" in caught.value.detail
    assert types(story.act("mark-moment", roll_id=roll_ids[1])) == ["moment_marked"]


def test_the_state_does_not_grow_with_the_log(story):
    def size_after(rounds):
        for _ in range(rounds):
            story.inspire("ember", "isa", 1)
            story.roll("isa", hits(1, 4), base_dice=1)
            story.act("end-story")
            story.next_session()
        return len(msgspec.json.encode(story.state))

    # Only the numbers get longer.
    assert size_after(60) + 20 > size_after(100)


def test_eg14_each_moment_rolls_its_value_and_pays_its_patron_in_order(story):
    marked = [story.moment("bram", [4]), story.moment("isa", [1]), story.moment("isa", [2, 4])]
    payout_id = story.act("end-story")[0]["payout_id"]
    assert story.payout(payout_id)["status"] == "pending"
    assert story.pool("ember") == (3, 0)

    story.run_jobs(faces=[*hits(1, 4), *hits(4, 6)])
    payout = story.payout(payout_id)
    assert payout["status"] == "paid"
    assert [line["moment_id"] for line in payout["moments"]] == [each["id"] for each in marked]
    assert [len(line["roll"]["dice"]) for line in payout["moments"]] == [4, 0, 6]
    assert (story.pool("ember"), story.pool("frost")) == ((3, 4), (2, 1))
    assert all(moment["paid"] for moment in story.hero("isa")["moments"])


def test_eg14_a_moment_pays_exactly_once(story):
    story.moment("isa", [2])
    story.act("end-story")
    (job,) = story.game.scheduled_jobs(story.state)
    again = story.act("end-story")[0]["payout_id"]
    assert story.payout(again) == {"id": again, "status": "paid", "moments": []}
    story.run_jobs(faces=[2] * 9)
    with refused("payout_not_due"):
        job.action.decide(story.state, None)
    story.act("end-story")
    assert story.run_jobs() == []
    assert story.pool("ember") == (3, 2)


def test_eg14_a_moment_marked_after_the_end_waits_for_the_next_story(story):
    story.moment("isa", [2])
    story.act("end-story")
    story.moment("isa", [4])
    story.next_session().act("end-session")
    story.act("end-story")
    (job,) = story.game.scheduled_jobs(story.state)
    assert (job.kind, job.id) == ("payout", "payout-1")
    assert [payout.dice for payout in story.state.pending_payouts] == [2, 4]
    story.run_jobs(faces=[2] * 6, most=1)
    assert [moment["paid"] for moment in story.hero("isa")["moments"]] == [True, False]
    story.run_jobs()
    assert story.pool("ember") == (3, 6)


@pytest.mark.parametrize("payout_id", ["payout-2", "payout-0", "payout-01", "1", "9" * 5000])
def test_eg14_a_payout_that_never_was_is_not_found(story, payout_id):
    story.act("end-story")
    with refused("unknown_payout"):
        story.payout(payout_id)


def test_eg14_a_payout_that_lands_in_an_open_window_changes_pools_but_not_prices(story):
    story.act("set-options", options={"answer_dice": 3})
    story.add_god("gale")
    story.moment("bram", [6, 4])
    story.act("end-story")
    story.set_pools(ember=3, frost=0, gale=1).intervene("ember", 3, hero_id="isa")
    story.run_jobs(faces=hits(8, 10))
    prices = story.view()["intervention"]["can_answer"][0]
    assert prices == {"god_id": "frost", "help_cost": 1, "hinder_cost": 2}
    story.answer("frost", "hinder", 6)
    assert len(story.act("close-intervention", faces=[1] * 9)[0]["roll"]["dice"]) == 6
    assert (story.pool("ember"), story.pool("frost")) == ((0, 0), (0, 2))


def test_eg14_a_moment_pays_though_its_hero_has_died_or_ascended():
    story = Story(apotheosis_moments=2).start(frost=0)
    story.moment("bram", [2])
    story.moment("isa", [2])
    story.act("end-story")
    story.act("record-death", hero_id="bram", reason="A fight")
    story.moment("isa", [4])
    story.act("end-story")
    story.run_jobs(faces=[2] * 8)
    assert [story.pool(each) for each in ("ember", "frost", "isa")] == [(3, 16), (0, 2), (0, 0)]


def test_eg14_a_payout_may_roll_more_than_the_limit_on_a_pool():
    story = Story(limits=Limits(pool_dice=3)).start()
    story.moment("isa", [6, 6, 6])
    story.act("end-story")
    story.run_jobs(faces=[2] * 18)
    assert story.pool("ember") == (3, 18)


def test_a_payout_cannot_be_undone(story):
    story.moment("isa", [2])
    story.act("end-story")
    story.run_jobs(faces=[2, 2])
    assert story.offers("undo") == []


def test_eg21_the_30th_moment_makes_a_god():
    story = Story(seated=True, limits=Limits(gods=2)).start()
    for _ in range(15):
        story.moment("isa", [1], story.jun)
    story.act("end-story")
    story.run_jobs()
    for _ in range(14):
        story.moment("isa", [1], story.jun)
    assert story.hero("isa")["status"] == "alive"

    story.moment("isa", [1], story.jun)
    assert (story.hero("isa")["status"], story.pool("ember")) == ("ascended", (3, 10))
    assert (story.god("isa")["seat_id"], story.pool("isa")) == (story.jun, (0, 0))
    assert [each["seat_id"] for each in story.view()["waiting_on"]] == [story.jun]
    with refused("hero_ascended", "EG-21"):
        story.roll("isa", [2], story.jun)
    story.act("name-sphere", story.jun, god_id="isa", sphere="daring")
    assert story.god("isa")["sphere"] == "daring"
    assert story.next_session().pool("ember") == (0, 10)


def test_eg21_a_new_god_whose_id_is_taken_gets_another_and_leaves_her_contest():
    story = Story(apotheosis_moments=1).start()
    story.add_god("isa")
    roll_id = story.roll("isa", [2])["roll"]["id"]
    story.act("start-contest", hero_id="bram", opponent_id="isa")
    events = story.act("mark-moment", roll_id=roll_id)
    assert types(events) == ["moment_marked", "contest_called_off", "hero_ascended"]
    assert the("hero_ascended", events)["god"]["id"] not in ("isa", "ember", "frost")


def test_eg13_a_roll_made_off_the_map_has_no_place(story):
    roll_id = story.roll("isa", [2])["roll"]["id"]
    story.act("move-hero", hero_id="isa", place_id="gate")
    (marked,) = story.act("mark-moment", roll_id=roll_id)
    assert "place_id" not in marked["moment"]


def test_eg21_her_curses_and_hazards_end_with_her_mortality():
    story = Story(apotheosis_moments=1).start()
    roll_id = story.roll("isa", [2])["roll"]["id"]
    story.act("lay-curse", hero_id="isa", god_id="frost", strength=1, doom="Cold", reason="Oath")
    story.act("wound", hero_id="isa", reason="A gash")
    story.act("ignite", hero_id="isa", item="Cloak")
    story.act("poison", hero_id="isa", amount=1, unit="days")
    story.act("mark-moment", roll_id=roll_id)
    isa = story.hero("isa")
    assert (isa["status"], isa["penalty"]) == ("ascended", 0)
    assert [isa[each] for each in ("curses", "wounds", "fires", "poisons")] == [[]] * 4


def test_eg23_the_gm_can_strike_out_a_curse_on_someone_who_has_left_play(story):
    curse = {"hero_id": "isa", "god_id": "frost", "strength": 1, "doom": "Cold", "reason": "Oath"}
    story.set_pools(ember=0).act("lay-curse", id="chill", **curse)
    story.act("record-death", hero_id="isa", reason="A fall")
    story.act("correct-curse", curse_id="chill", strike_out=True, reason="At peace")
    assert story.hero("isa")["curses"] == []


def test_eg13_an_interventions_moment_is_where_its_target_was_at_the_roll(story):
    story.act("add-place", id="ford", name="The Ford")
    story.act("move-hero", hero_id="isa", place_id="gate")
    story.intervene("ember", 2, hero_id="isa")
    story.act("move-hero", hero_id="isa", place_id="ford")
    rolled = the("intervention_rolled", story.act("close-intervention", faces=[2] * 6))
    marked = the("moment_marked", story.act("mark-moment", roll_id=rolled["roll"]["id"]))
    assert marked["moment"]["place_id"] == "ford"
