"""The served module in Chromium, inside a stand-in for Foundry, against the real service."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.foundry.users import assert_chat_is_the_log, starter_table
from tests.support.processes import ROOT, eventually

pytestmark = pytest.mark.browser

README = ROOT / "clients/foundry/README.md"
STORY = re.findall(r"^/theurgy .*", README.read_text(), re.MULTILINE)


@pytest.mark.parametrize("version", [13, 14])
def test_the_readmes_story_shows_our_faces_as_a_foundry_roll(log_in, http, version):
    mara = log_in("GM Mara", version)
    for line in STORY:
        mara.plays(line)
    assert_chat_is_the_log(mara, mara.seat(http))
    (roll,) = mara.log()[-1]["rolls"]
    assert (roll["formula"], roll["total"]) == ("6d6", 2)
    assert [die["result"] for die in roll["results"]] == [2, 3, 4, 1, 1, 5]
    assert [die["result"] for die in roll["results"] if die["success"]] == [2, 4]
    assert mara.seat(http).token not in mara.world()


def test_a_narration_stays_text_and_a_secret_stays_out_of_the_world(log_in, http):
    mara, jun, ola = log_in("GM Mara"), log_in("Jun", 14), log_in("Ola")
    mara.plays("/theurgy new divine-right dice.mode=scripted dice.faces=14,17")
    jun.joins(mara)
    ola.joins(mara)
    mara.plays("/theurgy set-dilemma theme=“What is owed?” dilemma='The flood' total=30")
    jun.plays('/theurgy add-character name=Ada concept=7 risks="Her boat, at last" risks=Trust')
    (ada,) = jun.seat(http).view()["characters"]
    assert (ada["concept"], ada["risks"]) == ("7", ["Her boat, at last", "Trust"])
    mara.plays("/theurgy start-session")
    jun.plays("/theurgy roll-sacrifice size=Eventful")
    (roll,) = eventually(lambda: [each for each in jun.log() if "rolls" in each])[0]["rolls"]
    assert (roll["formula"], roll["total"]) == ("1d20", 14)

    prose = '<img src=x onerror="alert(1)"> & [[/r d6]] @Macro[x]\n<b>It\'s over</b>'
    jun.plays('/theurgy narrate text="{}"'.format(prose.replace('"', '\\"')))
    shown = ola.reads("over</b>")
    assert jun.seat(http).events()[-1]["text"] == prose
    assert shown["tags"] == ["p", "blockquote", "br"]
    assert shown["text"].replace("\u2060", "").endswith(prose.replace("\n", ""))
    assert shown["text"].count("onerror") == 1
    assert not re.search(r"\[\[|\w\[", shown["text"])

    jun.plays("/theurgy roll-sacrifice size=eventful secret=yes")
    for concerned in (jun, mara):
        assert concerned.sees("(17)").startswith("In secret")
        assert concerned.notifications() == []
    assert "rolls" not in ola.reads("Something happens in secret")
    assert sum("rolls" in message for message in ola.chat()) == 1
    expect(ola.messages("(17)")).to_have_count(0)


def test_each_event_is_posted_once_through_a_reload_and_a_change_of_gm(log_in, http):
    mara, kit = log_in("GM Mara"), log_in("GM Kit")
    mara.plays("/theurgy new enemy-gods")
    kit.joins(mara)
    host = mara.seat(http)
    kit.logs_out()
    mara.logs_in()
    mara.plays("/theurgy add-god name=Ember sphere=craft")
    assert_chat_is_the_log(mara, host)

    mara.logs_out()
    host.act("add-god", name="Frost", sphere="winter")
    kit.logs_in()
    assert_chat_is_the_log(kit, host)
    assert (kit.log()[-1]["poster"], kit.log()[-1]["author"]) == ("GM Kit", "GM Mara")
    assert len(kit.page.evaluate("standIn.created")) == 1


def test_mistakes_are_explained_and_other_chat_is_left_alone(log_in, http):
    mara, jun = log_in("GM Mara", 14), log_in("Jun")
    assert [mara.types(line) for line in ("/r d6", "/theurgyx", "see /theurgy")] == [True] * 3
    assert "no table" in jun.is_told("/theurgy")
    assert "Only a GM" in jun.is_told("/theurgy new enemy-gods")
    assert "enemy-gods or divine-right" in mara.is_told("/theurgy new chess")

    host = http.create()
    assert "once you have a seat" in mara.is_told(f"/theurgy bind enemy-gods {host.table_id}")
    assert "no seat" in mara.is_told("/theurgy roll")
    assert "Ask the host" in mara.is_told("/theurgy join wrong")
    mara.plays(f"/theurgy claim {host.token}")
    assert "several words" in mara.is_told("/theurgy add-god name=Old Ember")
    assert "several words" in mara.is_told('/theurgy add-god name="Old Ember')
    assert "no such field" in mara.is_told("/theurgy add-god nme=Ember")
    mara.types("/theurgy help add-god")
    mara.sees('add-god name="…" sphere="…"')
    assert "add-god" not in mara.world()

    assert "Nobody is not among" in mara.is_told("/theurgy set-away Nobody")
    assert "roll is not open" in mara.is_told("/theurgy roll Isa")

    mara.types("/theurgy add-token")
    assert "/theurgy claim" in mara.page.get_by_label("Command").input_value()
    assert mara.seat(http).token == host.token
    mara.seat(http).act("set-metadata", metadata={"scene": "Harbour"})
    mara.types("/theurgy add-god name=Frost sphere=winter")
    mara.reads("Frost")
    assert "sets metadata" not in str(mara.chat())


def test_prose_reaches_chat_once_whatever_its_event(log_in, http):
    mara, jun = starter_table(log_in, "Jun")
    jun.plays('/theurgy pick-part part_id="Orrow and Senna"')
    mara.plays("/theurgy start-session")
    host = mara.seat(http)
    host.act("write-notes", notes="We meet on Fridays.")
    jun.plays("/theurgy roll-dice 2d6 Who buys the <b>next</b> round?")
    shown = jun.reads("Who buys the <b>next</b> round?")
    (roll,) = shown["rolls"]
    assert (roll["formula"], roll["total"], shown["tags"]) == ("2d6", 7, ["blockquote"])
    assert [die["result"] for die in roll["results"]] == [3, 4]

    miracle = {
        "god_id": "orrow",
        "hero_id": "senna",
        "size": "small",
        "spend": 3,
        "in_sphere": True,
    }
    jun.seat(http).act("intervene", **miracle, text="The tide stands still.")
    jun.reads("The tide stands still.")
    chat = " ".join(message["text"] for message in jun.log())
    for words in ("We meet on Fridays.", "Who buys", "The tide stands still."):
        assert chat.count(words) == 1


def test_speech_is_corrected_and_withdrawn_in_its_place(log_in, http):
    mara, jun = starter_table(log_in, "Jun")
    jun.plays("/theurgy pick-part part_id=orrow")
    jun.plays('/theurgy say as_id=Senna Who has the "lantern"? <i>[[/r d6]]</i>')
    said = mara.reads('Senna (Jun) saysWho has the "lantern"? <i>')
    assert said["tags"] == ["blockquote"]
    assert "[[" not in said["content"]

    jun.plays("/theurgy correct-speech Who has the rope?")
    assert mara.reads("Senna (Jun) saysWho has the rope?")["_id"] == said["_id"]
    assert "lantern" not in mara.world()
    mara.plays("/theurgy withdraw-speech")
    assert mara.log()[-1]["text"] == "Senna (Jun) saysGM Mara withdraws what Senna said"

    before = mara.log()
    mara.page.evaluate("game.user.update({ flags: { theurgy: { posted: null } } })")
    mara.logs_in()
    mara.plays("/theurgy say Again")
    assert mara.log()[:-1] == before


def test_whispers_and_the_gms_notes_reach_only_their_own_browsers(log_in, http):
    mara, jun, ola, kit = starter_table(log_in, "Jun", "Ola", "Kit")
    assert "before the words" in jun.is_told("/theurgy say Meet at PLANTED dawn to_seat_ids=Ola")
    jun.plays("/theurgy say to_seat_ids=Ola Meet at PLANTED dawn")
    for reader in (jun, ola):
        assert reader.sees("dawn") == "In secret: Jun whispers to OlaMeet at PLANTED dawn"
    jun.types("/theurgy help correct-speech")
    assert "dawn" in jun.sees("/theurgy correct-speech")
    jun.plays("/theurgy correct-speech Meet at PLANTED dusk")
    ola.sees("dusk")
    expect(ola.messages("dawn")).to_have_count(0)
    jun.plays("/theurgy withdraw-speech")
    ola.sees("withdraws")
    expect(ola.messages("PLANTED")).to_have_count(0)

    ola.logs_out()
    mara.plays("/theurgy say to_seat_ids=Ola While you were PLANTED away")
    mara.plays('/theurgy write-notes gm_notes="The PLANTED ferryman lies."')
    mara.sees("ferryman")
    mara.logs_out()
    jun.plays("/theurgy roll-dice d20 secret=yes A PLANTED bet")
    assert jun.sees("bet") == "In secret: Jun rolls 1d20: 3 (3)A PLANTED bet"
    jun.types("/theurgy help reveal-roll")
    assert "1d20" in jun.sees("/theurgy reveal-roll")
    ola.logs_in()
    ola.sees("withdraws")
    expect(ola.messages("PLANTED")).to_have_text([re.compile("While you were")])

    expect(kit.messages("Something happens in secret")).to_have_count(6)
    expect(kit.messages("PLANTED")).to_have_count(0)
    assert not re.search("PLANTED|1d20", kit.world())
    assert ola.notifications() + kit.notifications() == []


def test_an_action_with_too_many_entries_is_fetched_for_its_hero_or_god(
    log_in, install, stack, connect
):
    http = connect(stack.api(THEURGY_MAX_LEGAL_ACTIONS_BYTES=8000))
    host = http.create()
    for nth in range(30):
        host.act("add-god", id=f"g{nth}", name=f"God {nth}", sphere="craft")
        host.act("add-hero", id=f"h{nth}", name=f"Hero {nth}", patron_id=f"g{nth}")
        # Sheets with the same notes would share one entry.
        host.act("write-notes", hero_id=f"h{nth}", gm_notes=f"Secret {nth}")
    install(http.url)
    mara = log_in("GM Mara")
    mara.is_told(f"/theurgy bind enemy-gods {host.table_id}")
    mara.plays(f"/theurgy claim {host.token}")

    assert "Add hero_id= or god_id=" in mara.is_told("/theurgy write-notes notes=Lost")
    assert "Add hero_id= or god_id=" in mara.is_told("/theurgy write-notes hero_id=Nobody notes=a")
    mara.types("/theurgy write-notes hero 7 notes=Brave")
    mara.reads("Brave")
    mara.types("/theurgy write-notes god_id=g9 notes=Proud")
    mara.reads("Proud")
    view = host.brief()
    sheets = view["heroes"] + view["gods"]
    noted = {each["id"]: each["notes"] for each in sheets if each.get("notes")}
    assert noted == {"h7": "Brave", "g9": "Proud"}
    mara.types("/theurgy help write-notes hero_id=h3")
    mara.sees("Write notes on Hero 3")


def test_real_dice_are_asked_for_by_name(log_in):
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods dice.mode=entered")
    for line in ("add-npc id=wolf name=Wolf", "add-npc id=bear name=Bear", "start-session"):
        mara.plays(f"/theurgy {line}")
    mara.plays("/theurgy start-contest hero_id=wolf opponent_id=bear")
    mara.plays("/theurgy commit-pool hero_id=bear base_dice=1")
    commit = "/theurgy commit-pool hero_id=wolf base_dice=2"
    mara.types(commit)
    told = mara.sees("Send the command again")
    assert told.index("Wolf in round 1: 2d6") < told.index("Bear in round 1: 1d6")
    mara.plays(f"{commit} faces=2,3,1")
    mara.reads("Wolf wins")


def test_a_command_typed_again_after_a_lost_answer_and_a_reload_counts_once(log_in, http):
    gm = log_in("GM")
    gm.plays("/theurgy new enemy-gods")
    gm.page.route("**/moves", lambda route: (route.fetch(), route.abort()))
    assert "No answer came" in gm.is_told("/theurgy add-place name=Weir")
    gm.page.unroute_all()
    gm.logs_in()
    gm.types("/theurgy add-place name=Weir")
    gm.sees("had landed")
    assert [place["name"] for place in gm.seat(http).brief()["places"]] == ["Weir"]
