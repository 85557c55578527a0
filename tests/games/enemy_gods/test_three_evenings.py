"""Three game sessions as a real group plays them, with mistakes, absences and second thoughts."""

import json

from tests.games.enemy_gods.shorthand import Story, hits, parts, refused, the, types
from tests.support.random_play import check_replay


def test_three_game_sessions_with_all_their_mess():
    story = Story(seated=True)
    jun, kit = story.jun, story.kit

    # Before play, Jun adds a Hero by mistake, Kit fixes a name, and the GM makes her plans.
    story.add_hero("twin", "ember", {"ember": 9}, seat=jun)
    story.act("remove-hero", jun, hero_id="twin")
    story.act("rename-hero", kit, hero_id="bram", name="Bram the Bold")
    story.add_hero("warden", None, place_id="gate")
    story.act("write-notes", hero_id="warden", notes="Keeps the Gate", gm_notes="Frost's spy")
    story.act("move-hero", jun, hero_id="isa", place_id="gate")

    # The first game session. A joke roll leaves Isa's Inspiration for the real one, in the dark.
    story.start()
    assert (story.pool("ember"), story.pool("frost")) == ((3, 0), (2, 0))
    story.act("say", jun, as_id="isa", text="Open, in Ember's name!")
    story.inspire("ember", "isa", 1, seat=jun)
    story.act("roll-dice", jun, [20], count=1, sides=20, text="Who pays for the pizza?")
    story.act("set-modifier", hero_id="isa", dice=-2, reason="It is dark")
    rolled = story.roll("isa", [2, 4, 6, 1], jun, devotion_god_id="ember")
    assert parts(rolled) == [("devotion", 3), ("modifier", -2), ("inspiration", 3)]
    story.act("mark-moment", roll_id=rolled["roll"]["id"], note="Forced the Gate")
    story.act("give-advantage", jun, hero_id="isa", name="Ember's key", magic_item=True)

    # Frost can take one die from Ember's miracle. Then Kit goes home, and nothing waits for him.
    story.intervene("ember", 1, jun, hero_id="isa")
    assert len(story.answer("frost", "hinder", 2, kit, hits(2, 2))[-1]["roll"]["dice"]) == 2
    story.act("end-story")
    story.run_jobs(hits(10, 12))
    story.act("end-session")
    story.act("set-away", kit, away=True)
    story.act("give-devotion", jun, hero_id="isa", god_id="ember", points=2)

    # The second. Shrines are made cheaper, and Lee arrives late with a God of her own.
    story.start()
    assert (story.pool("ember"), story.pool("frost")) == ((5, 10), (2, 0))
    story.act("set-options", options={"shrine_cost": 2})
    story.act("build-shrine", jun, god_id="ember", place_id="gate")
    assert story.pool("ember") == (5 - 2 + 1, 10)
    assert types(story.intervene("ember", 1, jun, [1]))[-1] == "intervention_rolled"
    lee = story.join("Lee")
    story.add_god("gale", lee)
    story.add_hero("cai", "gale", {"gale": 6}, seat=lee, place_id="gate")
    story.act("give-session-dice", god_id="gale")
    with refused("hero_protected", "EG-18"):
        story.kill("ember", "cai", 1, jun)
    story.act("add-place", id="frod", name="The Frod")
    with refused("rival_shrine", "EG-15"):
        story.intervene("gale", 1, lee, hero_id="cai", place_id="frod")

    # The GM removes the wrong place and takes that back. Bram is poisoned and cursed off stage.
    story.act("remove-place", place_id="gate")
    story.act("say", jun, text="Not that one, my Shrine is there!")
    story.act("undo")
    story.act("rename-place", place_id="frod", name="The Ford")
    assert len(story.view()["shrines"]) == 1
    story.act("poison", hero_id="bram", id="slow", amount=1, unit="months")
    story.act(
        "lay-curse", hero_id="bram", god_id="gale", strength=2, doom="Calm", reason="Mocked her"
    )
    story.act("end-session")

    # The third. Kit is back, and Gale springs Isa's Flaw, so Ember can only watch the killing.
    story.act("say", kit, text="What did I miss?", to_seat_ids=[story.host])
    story.start(frost=8)
    story.act("give-devotion", jun, hero_id="isa", god_id="frost", points=1)
    story.act("call-flaw", lee, id="dare", god_id="gale", hero_id="isa", secret=True)
    story.act("move-hero", jun, hero_id="isa", place_id="frod")
    story.act("spring-flaw", lee, call_id="dare")
    with refused("flaw_active", "EG-19"):
        story.smite("ember", "bram", 1, [1], jun)
    story.kill("frost", "isa", 3, kit)
    with refused("intervention_open", "EG-12"):
        story.act("set-options", options={"answer_dice": 2})
    failed = the("killing_failed", story.answer("gale", "help", 1, lee, hits(4, 4)))
    assert failed["transfers"][0]["earned"] == 3 + 1
    story.roll("isa", [6], jun)
    story.act("end-ordeal", hero_id="isa")

    # Frost has spent everything, so Bram's poison awaits the GM. Lee leaves, and her God too.
    story.act("advance-time", amount=5, unit="weeks")
    assert [each["seat_id"] for each in story.view()["waiting_on"]] == [story.host]
    story.act("record-death", hero_id="bram", reason="The slow poison")
    story.act("remove-hero", lee, hero_id="cai", reason="Sails west")
    story.act("leave", lee)
    story.act("remove-god", god_id="gale")
    story.act("end-story")
    story.run_jobs(hits(2, 6))
    story.act("end-session")

    view = story.view(jun)
    assert [(hero["name"], hero["status"], hero["curses"]) for hero in view["heroes"]] == [
        ("Isa", "alive", []),
        ("Bram the Bold", "dead", []),
    ]
    # The Shrine's die left with Cai.
    assert (story.pool("ember"), story.pool("frost")) == ((5, 10 + 4 + 2), (0, 0))
    for secret in ("Frost's spy", "What did I miss?"):
        assert secret in json.dumps(story.events())
        assert secret not in json.dumps([view, story.events(jun)])
    check_replay(story)
