"""Three game sessions, as a real group plays them: with mistakes, absences and second thoughts."""

import json

from tests.games.divine_right.group import Group, changed
from tests.support.random_play import check_replay


def test_a_campaign_of_three_game_sessions():
    group = Group("Jun", "Kit", "Lee")
    watcher = group.join("Noor", role="spectator")

    the_flood(group)
    group.act("set-up-again")
    the_toll_that_nobody_cared_about(group)
    the_winter(group)

    view = group.view(watcher)
    assert (view["session"], view["phase"]) == (3, "ended")
    assert (view["notes"], group.character("ada")["notes"]) == ("Fridays at eight.", "Owes Bo.")
    assert group.view()["gm_notes"] == "The miller opened the sluice."
    for secret in ("sluice", "changeling"):
        assert secret in json.dumps(group.events())
        assert secret not in json.dumps([view, group.events(watcher), group.events(group.jun)])
    check_replay(group)


def the_flood(group):
    jun, kit, lee = group.jun, group.kit, group.lee
    group.act("write-notes", notes="Fridays at eight.", gm_notes="The miller opened the sluice.")

    # Jun brings a character from another game, and misspells her.
    group.act("add-character", jun, id="ada", name="Adda", concept="The last ferrywoman")
    (renamed,) = group.act("edit-character", jun, character_id="ada", name="Ada")
    assert changed(renamed) == {"name": ("Adda", "Ada")}
    group.act("write-notes", jun, character_id="ada", notes="Owes Bo.")
    group.act("write-notes", character_id="ada", gm_notes="She is a changeling.")

    # Lee is late for the roll-off, so it is made again.
    group.away(lee)
    group.act("roll-off", faces=[3, 17, 9])
    group.act("set-away", lee, away=False)
    group.act("redo-roll-off", faces=[3, 9, 12, 18], reason="Lee is here now")
    group.act("write-theme", lee, theme="What do we owe the dead?")
    group.act("write-dilemma", kit, dilemma="The flood has opened the graves.")
    group.act("set-total", length="short")

    group.make(kit, "oops")
    group.act("remove-character", character_id="oops", reason="Made by mistake")
    group.make(kit, "bo")
    group.make(lee, "cy")
    group.act("start-session", text="Rain, for the ninth day.")

    group.act("say", jun, as_id="ada", text="Hold on! The ferry takes six.")
    group.act("say", text="You saw a lantern by the sluice.", to_seat_ids=[kit])
    group.act("roll-dice", lee, faces=[4, 2], count=2, sides=6, text="Who fetches the pizza?")
    assert group.total == 25

    boat = group.roll(jun, "ada", "eventful", 14)
    group.narrate(boat, text="The boat sinks.", loss="Her boat")
    group.act(
        "correct-narration", jun, sacrifice_id=boat["id"], text="It runs aground.", reason="Kinder"
    )
    group.act(
        "correct-loss",
        character_id="ada",
        sacrifice_id=boat["id"],
        size="small",
        reason="It floats",
    )
    group.sacrifice(kit, "bo", "mortal", 19, text="Bo holds the gate until it takes him.")
    assert (group.total, group.losses("ada")) == (17, ["small"])

    # It is getting late. The GM's first try has a typo.
    group.act("correct-total", total=30, reason="Last train")
    group.act("undo")
    group.act("correct-total", total=3, reason="Last train")
    group.sacrifice(lee, "cy", "eventful", 20, text="The water gives them back.", resolves=True)
    assert (group.phase, group.total) == ("ended", 0)


def the_toll_that_nobody_cared_about(group):
    jun, kit, lee = group.jun, group.kit, group.lee
    group.act("set-options", options={"under_pressure": True, "mortal_dilemma": True})
    group.act("set-dilemma", theme="What is a road worth?", dilemma="The tol", total=25)
    group.act("start-session")
    group.act("correct-dilemma", dilemma="The toll", reason="A typo")

    group.act("draw-player", faces=[1])
    group.act("redo-draw", faces=[2], reason="Jun opened last time")
    assert group.waiting_on() == [lee]

    # Lee rolls in secret and is called away. Nothing waits for Lee.
    group.roll(lee, "cy", "mortal", 19, secret=True)
    group.away(lee)
    assert group.waiting_on() == [group.mara]
    group.vote(jun, group.propose(kit, 2, text="They remember the gate."), "yes")
    assert group.total == 18

    group.act("abandon-dilemma", reason="Nobody cares about the toll")
    assert (group.phase, group.losses("cy"), group.losses("bo")) == ("setup", [], ["mortal"])


def the_winter(group):
    jun, kit, lee = group.jun, group.kit, group.lee
    group.act("set-dilemma", theme="Who eats first?", dilemma="The long winter", total=8)
    group.act("correct-character", character_id="bo", status="in_play", reason="No body was found")
    group.act(
        "add-loss", character_id="bo", size="eventful", description="His voice", reason="Cold"
    )

    # Lee comes back, and would rather play someone new.
    group.act("retire-character", lee, character_id="cy")
    group.make(lee, "eve")
    group.act("start-session")
    assert group.waiting_on() == [jun, kit, lee]

    grain = group.roll(lee, "eve", "mortal", 2)
    group.act(
        "reassign-narration",
        sacrifice_id=grain["id"],
        narrator_seat_id=kit,
        reason="Kit has an idea",
    )
    group.act("narrate", kit, sacrifice_id=grain["id"], text="Eve gives away the seed grain.")
    group.sacrifice(jun, "ada", "eventful", 10, text="Ada burns her oars.")
    assert (group.phase, group.total) == ("play", 0)

    # Nobody wants another death, so Mortal Dilemma goes.
    group.act("set-options", options={"mortal_dilemma": False})
    group.act("resolve-dilemma", kit, text="The thaw comes.")
