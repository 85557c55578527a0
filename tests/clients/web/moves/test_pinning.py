"""A move is the one that the player saw, however the table changes under a button or a form."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.moves.test_buttons import rivals
from tests.clients.web.network.test_interruptions import in_play

pytestmark = pytest.mark.browser

MOVED_ON = "this move is not open now"
MIRACLE = {"god_id": "frost", "size": "small", "spend": 1, "in_sphere": True}


def cannot_send(person):
    expect(person.form.locator("[type=submit]")).to_be_disabled()


def isa(seat):
    return seat.brief()["heroes"][0]


def test_undo_stays_on_the_move_that_it_named(group, http):
    gm, player = rivals(http)
    gm.act("add-place", name="Mistake")
    mara = group.sharing(gm)
    mara.press("Undo")
    expect(mara.form).to_contain_text("Mistake")
    version = player.act("roll", hero_id="isa", base_dice=2)["version"]
    expect(mara.form).to_contain_text(MOVED_ON)
    mara.page.reload()
    expect(mara.form).to_contain_text(MOVED_ON)
    expect(mara.form).to_contain_text("Mistake")
    cannot_send(mara)
    mara.press("Not now")

    mara.press("Undo")
    expect(mara.form).to_contain_text("Isa rolls")
    player.act("say", text="Talk is no move")
    mara.reads("Talk is no move")
    mara.send()
    assert [each["undone"] for each in gm.events() if "undone" in each] == [{"version": version}]


def test_an_intervention_keeps_its_target_and_says_what_no_longer_holds(group, http):
    gm, player = rivals(http)
    for wound in ("cut", "burn"):
        gm.act("wound", hero_id="isa", id=wound, reason=wound.title())
    jun = group.sharing(player)
    jun.begin(
        "Intervene", jun.at("Ember"), {"As Ember, out of sphere, on Isa": True, "Small": True}
    )
    jun.form.get_by_role("checkbox", name="Cut").check()
    gm.act("heal", hero_id="isa", wound_ids=["cut", "burn"], reason="Rest")
    expect(jun.form.get_by_role("status")).to_contain_text("no longer holds")
    expect(jun.form.get_by_role("checkbox", name="Cut")).to_be_checked()
    jun.inspect("lapsed")
    cannot_send(jun)
    jun.press("Choose again")
    expect(jun.form.get_by_role("radio", name="out of sphere, on Isa")).to_be_checked()

    gm.act("wound", hero_id="isa", reason="Bruise")
    expect(jun.form.get_by_role("checkbox", name="Bruise")).to_be_visible()
    gm.act("undo")
    expect(jun.form.get_by_role("checkbox", name="Bruise")).to_have_count(0)
    jun.send()
    miracle = gm.brief()["intervention"]
    assert (miracle["hero_id"], miracle["in_sphere"], "effects" in miracle) == ("isa", False, False)


def test_a_help_form_does_not_answer_the_next_miracle(group, http):
    gm, player = rivals(http)
    gm.act("intervene", **MIRACLE)
    jun = group.sharing(player)
    jun.press("Help")
    expect(jun.form.locator("[type=submit]")).to_have_text("Help")
    gm.act("close-intervention")
    gm.act("intervene", **MIRACLE)
    expect(jun.story.get_by_text("Frost spends 1")).to_have_count(2)
    expect(jun.form).to_contain_text(MOVED_ON)
    cannot_send(jun)
    jun.press("Not now")
    assert gm.brief()["intervention"]["answered_god_ids"] == []


def test_a_button_does_not_answer_what_opened_after_it_was_pressed(group, http):
    gm, _ = in_play(http)
    gm.act("announce-threat", points=1)
    mara = group.sharing(gm)

    def replace_the_threat(route):
        if gm.brief()["threat"]["points"] == 1:
            actions = [{"withdraw-threat": {}}, {"announce-threat": {"points": 5}}]
            gm.post("/batch", json={"actions": actions})
        route.continue_()

    mara.page.route("**/legal-actions?action=withdraw-threat*", replace_the_threat)
    mara.press("Withdraw the threat")
    expect(mara.form).to_contain_text(MOVED_ON)
    assert gm.brief()["threat"]["points"] == 5


def test_a_pool_that_is_slow_to_arrive_does_not_land_on_the_next_contest(group, http):
    gm, player = rivals(http)
    contest = {"id": "duel", "hero_id": "tor", "opponent_id": "isa"}
    gm.act("start-contest", **contest)
    jun = group.sharing(player)

    def start_another(route):
        gm.act("call-off-contest", contest_id="duel")
        gm.act("start-contest", **contest)
        route.continue_()

    jun.page.route("**/moves", start_another)
    jun.begin("Commit a pool", jun.turn, {"Hubris, for Isa": True})
    jun.press("Commit a pool", jun.form)
    expect(jun.form.get_by_role("alert")).to_contain_text("no longer open")
    assert gm.brief()["contests"][0]["sides"] == [{"hero_id": "tor"}, {"hero_id": "isa"}]


def test_a_cancelled_form_opens_on_present_values_and_sends_only_changes(group, http):
    gm, player = rivals(http)
    mara = group.sharing(gm)
    mara.begin("Correct a God", mara.more(mara.at("Ember")), {"Session dice": 40})
    mara.press("Not now")
    player.act("inspire", god_id="ember", hero_id="isa", spend=1, in_sphere=True)
    mara.reads("Ember spends")
    mara.begin("Correct a God", mara.at("Ember"), {"Sphere": "forges", "Reason": "A typo"})
    expect(mara.form.get_by_label("Session dice")).to_have_value("4")
    player.act("inspire", god_id="ember", hero_id="isa", spend=1, in_sphere=True)
    mara.send()
    ember = gm.brief()["gods"][0]
    assert (ember["sphere"], ember["divinity"]["session"]) == ("forges", 3)

    mara.press("Roll", mara.at("Tor"))
    mara.form.get_by_text("More options").click()
    mara.fill({"Keep it secret": True})
    mara.page.keyboard.press("Escape")
    mara.move("Roll", mara.at("Tor"))
    assert "audience" not in gm.events()[-1]


def test_risks_that_were_cancelled_do_not_overwrite_the_players_own(group, http):
    gm, player = in_play(http)
    mara = group.seated(gm)
    mara.press("Edit", mara.more(mara.at("Ada")))
    mara.form.get_by_label("Risks").fill("A slip")
    mara.press("Not now")
    ada = player.brief()["characters"][0]["id"]
    player.act("edit-character", character_id=ada, risks=["Her boat"])
    expect(mara.at("Ada")).to_contain_text("Her boat")
    mara.move("Edit", mara.at("Ada"), {"Concept": "A pilot"})
    assert player.brief()["characters"][0]["risks"] == ["Her boat"]


def test_reassign_and_move_open_on_what_is_so_and_an_emptied_rank_is_zero(group, http):
    gm, player = rivals(http)
    gm.act("move-hero", hero_id="isa", place_id="weir")
    mara = group.sharing(gm)
    sheet = mara.more(mara.at("Isa"))
    for move, present in (("Reassign a God or Hero", "Jun"), ("Move a Hero", "Weir")):
        mara.press(move, sheet)
        expect(mara.form.get_by_role("radio", name=present)).to_be_checked()
        mara.send()
    assert (isa(gm)["seat_id"], isa(gm)["place_id"]) == (player.id, "weir")
    mara.move("Move a Hero", sheet, {"Off the map": True})
    assert "place_id" not in isa(gm)

    mara.begin(
        "Correct a sheet", sheet, {"Devotion to Ember": "", "Hubris": "", "Reason": "Lapsed"}
    )
    mara.form.locator("[type=submit]").click()
    expect(mara.form.get_by_label("Hubris")).to_be_focused()
    mara.fill({"Hubris": 2})
    gm.act("correct-hero", hero_id="isa", devotion=[{"god_id": "frost", "rank": 2}], reason="New")
    mara.send()
    ranks = {each["god_id"]: each["rank"] for each in isa(gm)["devotion"] if each["rank"]}
    assert ranks == {"frost": 2}

    mara.begin("Correct a sheet", sheet, {"Devotion to Frost": 1, "Reason": "Doubt"})
    gm.act("correct-hero", hero_id="isa", devotion=[{"god_id": "frost", "rank": 3}], reason="Zeal")
    expect(mara.form.get_by_role("status")).to_contain_text("“Devotion”")
    cannot_send(mara)


def test_roll_the_die_rolls_the_standing_offer(group, http):
    gm, player = in_play(http)
    jun = group.sharing(player)
    mortal = jun.at("Sacrifice").get_by_role("radio").last
    mortal.check()
    player.act("offer-sacrifice", character_id=gm.brief()["characters"][0]["id"], size="eventful")
    expect(mortal).to_be_disabled()
    jun.press("Roll the die")
    jun.reads("Ada makes an Eventful sacrifice")
    assert gm.brief()["dilemma_total"] == 27


def test_a_bad_value_in_a_folded_section_is_shown(group, http):
    _, player = in_play(http)
    jun = group.sharing(player)
    jun.begin("Open a vote", fields={"Question": "Do we rest?"})
    fold = jun.form.get_by_text("More options")
    fold.click()
    jun.fill({"Time limit, in seconds": 0})
    fold.click()
    jun.press("Open the vote", jun.form)
    expect(jun.form.get_by_label("Time limit, in seconds")).to_be_focused()


def test_an_edit_does_not_overwrite_a_change_that_the_player_has_not_seen(group, http):
    gm, player = rivals(http)
    mara = group.sharing(gm)
    mara.begin("Correct a God", mara.more(mara.at("Ember")), {"Session dice": 6, "Reason": "Owed"})
    player.act("inspire", god_id="ember", hero_id="isa", spend=2, in_sphere=True)
    expect(mara.form.get_by_role("status")).to_contain_text("“Session dice” (now “3”)")
    mara.page.reload()
    expect(mara.form.get_by_role("status")).to_contain_text("“Session dice” (now “3”)")
    cannot_send(mara)
    mara.press("Choose again")
    expect(mara.form.get_by_label("Session dice")).to_have_value("6")
    mara.send()
    assert gm.brief()["gods"][0]["divinity"]["session"] == 6

    mara.begin("Correct a God", mara.more(mara.at("Ember")), {"Sphere": "ash", "Reason": "Typo"})
    player.act("inspire", god_id="ember", hero_id="isa", spend=2, in_sphere=True)
    expect(mara.form.get_by_label("Session dice")).to_have_value("4")
    mara.send()
    assert gm.brief()["gods"][0]["divinity"]["session"] == 4


def test_risks_that_are_being_typed_do_not_overwrite_those_just_saved(group, http):
    gm, player = in_play(http)
    jun = group.sharing(player)
    jun.press("Edit", jun.at("Ada"))
    jun.form.get_by_label("Risks").fill("Her boat")
    gm.act("edit-character", character_id=gm.brief()["characters"][0]["id"], risks=["Her brother"])
    expect(jun.form.get_by_role("status")).to_contain_text("“Risks” (now “Her brother”)")
    cannot_send(jun)


@pytest.mark.parametrize(
    ("label", "actions"),
    [("End the game session", ["end-session", "start-session"]), ("End the story", ["end-story"])],
)
def test_a_form_does_not_end_the_next_game_session_or_story(group, http, label, actions):
    gm, _ = rivals(http)
    mara = group.sharing(gm)
    mara.begin(label)
    expect(mara.form.locator("[type=submit]")).to_be_enabled()
    gm.post("/batch", json={"actions": [{action: {}} for action in actions]})
    expect(mara.form).to_contain_text(MOVED_ON)
    cannot_send(mara)


def test_the_bar_names_each_seat_once_and_puts_a_countdown_beside_its_move(group, http):
    gm, player = in_play(http)
    gm.join("Kit").act("add-character", name="Bo", concept="A miller")
    gm.act("announce-threat", points=1)
    for question in ("Rest?", "Hide?"):
        gm.act("open-vote", question=question, deadline_seconds=300)
    jun = group.sharing(player)
    expect(jun.turn.locator("[role=timer] + button")).to_have_attribute(
        "data-action", "cast-ballot"
    )
    expect(jun.turn.locator("[data-action=roll-sacrifice]")).to_be_visible()
    assert jun.turn.inner_text().count("Kit too") == 1
