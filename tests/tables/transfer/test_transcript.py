import re
import tracemalloc

import pytest

from tests.support.playing import PureTable
from tests.support.stories import EMBER, ISA, ROLL
from theurgy.core.records import replace
from theurgy.game_registry import rulebooks
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.transfer.transcript import transcript


def pieces(table, seat=None):
    cached = replace(table.cached, recent=tuple(table.log))
    return transcript(LogReader(None), cached, table.actor(seat))


def read(table, seat=None):
    return b"".join(pieces(table, seat)).decode()


def say(table, seat, text, **body):
    return {"speech_id": table.act("say", seat, text=text, **body)[0]["speech_id"]}


def test_it_is_the_story_that_stands():
    table = PureTable(rulebooks()["enemy-gods"].game)
    jun, pia = table.join("Jun"), table.join("Pia")
    table.act("add-god", **EMBER)
    table.act("add-hero", **ISA, seat_id=jun)
    table.act("start-session")
    typo = say(table, jun, "Hold in!", as_id="isa")
    table.act("new-token", jun)
    table.act("roll", jun, [1, 1, 1], text="A false start", **ROLL)
    rude = say(table, pia, "Clumsy.")
    table.act("undo")
    table.act("roll", jun, [2, 3, 4], text="She leaps.\n\nShe lands.", **ROLL)
    say(table, None, "The gate is a trap.", to_seat_ids=[jun])
    table.act("correct-speech", jun, text="Hold up!", **typo)
    table.act("correct-speech", jun, text="Hold on!", **typo)
    table.act("withdraw-speech", **rude)

    story = (
        "\n\n**Isa:** Hold on!\n\n"
        "- Isa rolls 3 dice: 2 successes\n  > She leaps.\n  >\n  > She lands.\n"
    )
    whisper = "\n**Mara whispers to Jun:** The gate is a trap.\n"
    opening, _, session = read(table, pia).partition("\n## ")
    assert opening.startswith(
        "# Friday\n\nA game of *Enemy Gods*, with Mara (GM), Jun (as Isa), Pia.\n"
    )
    assert session[session.index("\n") :] == story
    assert read(table, jun) == read(table, pia) + whisper


@pytest.mark.parametrize("slug", ["enemy-gods", "divine-right"])
def test_it_opens_with_who_played_whom_and_the_starters_premise(slug):
    game = rulebooks()[slug].game
    starter = game.casts.setups[0].starter
    first, second, third = starter.parts[:3]
    table = PureTable(game, starter=starter.id)
    jun, pia, ola = map(table.join, ("Jnu", "Pia", "Ola"))
    table.act("pick-part", jun, part_id=first.id)
    table.act("pick-part", pia, part_id=second.id)
    table.act("leave", pia)
    table.act("pick-part", ola, part_id=third.id)
    table.act("say", text="Not that one.")
    table.act("undo")
    table.act("rename-seat", jun, name="Jun")

    text = read(table, ola)
    assert f"Mara (GM), Jun (as {first.name}), Pia (as {second.name}; left), Ola.\n" in text
    sentences = re.split(r"(?<=[.?]) ", starter.description)
    assert [each for each in sentences if text.count(each.rstrip(".")) != 1] == [
        each for each in sentences if each.startswith("The Total starts")
    ]


def test_a_narration_is_there_once_in_its_latest_words_that_stand():
    table = PureTable(rulebooks()["divine-right"].game)
    jun = table.join("Jun")
    table.act("set-dilemma", theme="Debt", dilemma="The flood comes. " + "It rises. " * 30, total=6)
    table.act("add-character", jun, id="ada", name="Ada", concept="Ferrier", risks=["Oar", "Kin"])
    table.act("start-session")
    rolled = table.act("roll-sacrifice", jun, [14], character_id="ada", size="eventful")
    sacrifice = {"sacrifice_id": rolled[0]["sacrifice"]["id"]}
    table.act("narrate", jun, text="The boat sinks.", **sacrifice)
    assert read(table).count("The boat sinks.") == 1
    for text in ("The boat burns.", "The boat flies."):
        table.act("correct-narration", text=text, reason="Better", **sacrifice)
    table.act("undo")
    table.act("correct-dilemma", theme="Dues", reason="Better")
    table.act("correct-total", total=9, reason="Miscounted")

    text = read(table)
    assert "Debt" not in text
    once = ("Dues", "The flood comes.", "The boat", "  > The boat burns.\n", "Miscounted)*\n")
    assert [text.count(each) for each in once] == [1] * 5


def test_a_correction_reaches_only_the_text_that_it_was_made_to():
    table = PureTable(rulebooks()["divine-right"].game)
    for theme in ("First", "Secnod"):
        table.act("set-dilemma", theme=theme, dilemma="Flood", total=6)
        if theme == "Secnod":
            table.act("correct-dilemma", theme="Second", reason="A typo")
        table.act("abandon-dilemma", reason="Dull")
    table.act("set-dilemma", theme="Third", dilemma="Flood", total=6)

    assert re.findall(r"The Theme\n  > (\w+)", read(table)) == ["First", "Second", "Third"]


def test_a_theme_dilemma_or_total_that_is_set_again_replaces_the_first():
    table = PureTable(rulebooks()["divine-right"].game)
    table.act("set-dilemma", theme="Debt", dilemma="Flood", total=6)
    table.act("set-dilemma", theme="Dues", dilemma="Fire", total=7)
    table.act("set-total", total=8)
    table.act("set-dilemma", theme="Doubt", dilemma="Frost", total=9)
    table.act("undo")

    assert read(table).endswith(
        "Mara (GM).\n\n- The Theme\n  > Dues\n- The Dilemma\n  > Fire\n"
        "- The Dilemma Total starts at 8\n"
    )


def test_a_corrected_advantage_is_not_another_heros_with_the_same_id():
    table = PureTable(rulebooks()["enemy-gods"].game)
    table.act("add-god", **EMBER)
    for hero_id in ("isa", "bram"):
        table.act("add-hero", id=hero_id, name=hero_id.title(), patron_id="ember")
        table.act("give-advantage", hero_id=hero_id, id="axe", name="Axe", effect="Sharp")
    table.act("correct-advantage", hero_id="isa", advantage_id="axe", effect="Blunt")

    assert re.findall(r"(\w+) gains Axe\n  > (\w+)", read(table)) == [
        ("Isa", "Blunt"),
        ("Bram", "Sharp"),
    ]


def test_a_corrected_god_is_an_aside_that_gives_its_new_name():
    table = PureTable(rulebooks()["enemy-gods"].game)
    table.act("add-god", **EMBER)
    table.act("correct-god", god_id="ember", name="Cinder", reason="Misheard")

    assert "name from Ember to Cinder" in read(table)


def test_a_new_name_is_an_aside_and_a_moment_has_its_corrected_note():
    table = PureTable(rulebooks()["enemy-gods"].game)
    table.act("add-god", **EMBER)
    table.act("add-hero", **ISA)
    table.act("start-session")
    roll = table.act("roll", faces=[2, 2, 2], **ROLL)[0]["roll"]
    moment = table.act("mark-moment", roll_id=roll["id"], note="Forged")[0]["moment"]
    table.act("correct-moment", moment_id=moment["id"], note="Mended", reason="Better")
    (renamed,) = table.act("correct-hero", hero_id="isa", name="Isabel", reason="In full")

    assert read(table).endswith(f"  > Mended\n\n*({renamed['summary']})*\n")
    assert "Forged" not in read(table)


@pytest.mark.slow
def test_a_log_of_100_000_events_streams_in_little_memory():
    table = PureTable(rulebooks()["enemy-gods"].game)
    for _ in range(100_000):
        table.act("say", text="Hold on! " * 20)
    stream = pieces(table)

    tracemalloc.start()
    size = sum(map(len, stream))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert size > 18_000_000
    assert peak < 2_000_000
