"""What is typed in chat is read in one way or refused, and an action's form is the service's."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_what_could_be_read_in_two_ways_is_refused_with_the_cause(log_in, http):
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods")
    host = mara.host_seat(http)
    sam, reyes, _, _ = (host.join(name) for name in ("Sam", "Sam Reyes", "Jun", "Jun"))
    host.act("add-god", id="ash", name="Ash", sphere="craft")
    for hero_id, name in {"isa": "Isa", "isa-ash": "Isa Ash", "bram": "Old Bram"}.items():
        devotion = [{"god_id": "ash", "rank": 2}]
        host.act("add-hero", id=hero_id, name=name, patron_id="ash", devotion=devotion)
    mara.reads("Old Bram")
    mara.plays("/theurgy start-session")
    version = host.brief()["version"]

    for line, cause in {
        "say to_seat_ids=Sam Reyes you are the traitor": 'to_seat_ids="Sam Reyes"',
        "say to_seat_ids=sam reyes, it is you": 'to_seat_ids="Sam Reyes"',
        "say to_seat_ids=Jun (2) it is you": 'to_seat_ids="Jun (2)"',
        "say to_seat_ids=Jun it is you": '"Jun (1)" or "Jun (2)"',
        "say to_seat_ids= Sam it is you": "Leave no space",
        "say to_seat_ids=Sam, Jun it is you": "Leave no space",
        "say as_id=Isa Ash is mine": 'as_id="Isa Ash"',
        "say as_id=Isa as_id=Ash Hello": "given twice",
        "roll Isa Ash": '"Isa" "Ash" or "Isa Ash"',
        "roll-dice 2d6 + 3": "no sums: + 3",
        "roll-dice 2d6+3": "no sums",
        "roll-dice 2d6 \N{MINUS SIGN}1 for the rain": "no sums",
        "roll-dice 2d6 1d4": "one kind of dice",
        "roll-dice 4d6 kh3": "one kind of dice",
        "roll-dice 2d6 count=3": "given twice",
    }.items():
        assert cause in mara.is_told(f"/theurgy {line}"), line
    assert host.brief()["version"] == version

    def last(line, field):
        mara.plays(f"/theurgy {line}")
        return next(each[field] for each in reversed(host.events()) if field in each)

    assert set(last('say to_seat_ids="Sam Reyes" It is you', "audience")) & {sam.id, reyes.id} == {
        reyes.id
    }
    assert sam.id in last('say to_seat_ids="Sam" Reyes is the traitor', "audience")
    assert sam.id in last("say to_seat_ids=Sam you are safe", "audience")
    assert last('roll "Isa" Ash', "hero_id") == "isa"
    assert last("roll Old Bram Ash", "hero_id") == "bram"
    assert last("roll-dice secret=no 2d6 - who dares?", "prose") == "- who dares?"


def test_an_action_that_is_added_to_a_game_has_a_form(log_in, install, stack):
    install(stack.api(PYTHONPATH=Path(__file__).with_name("added_action")).url)
    mara = log_in("GM Mara")
    mara.plays("/theurgy new enemy-gods")

    mara.types("/theurgy help hold-feast")
    shown = mara.sees("Hold a feast: /theurgy hold-feast guests=1..99")
    for words in (
        "Feed the whole town.",
        "The whole town hears of it.",
        "guests: Guests. Count the children too.",
        'hour="First light" | Dusk',
        "Left out: At noon.",
    ):
        assert words in shown
    assert mara.is_told("/theurgy hold-feast guests=many dishes=Eel").startswith("Guests")
    assert mara.is_told("/theurgy hold-feast guests=13 dishes=Eel") == "Nobody will come."

    mara.plays('/theurgy hold-feast first light guests=7 dishes=7 dishes="Eel, hot" is_lavish=yes')
    mara.reads("[8, ('7', 'Eel, hot'), 'first_light', True]".replace("[", "\u2060["))

    mara.types("/theurgy hold-feast")
    form = mara.window.get_by_role("dialog", name="Hold a feast")
    expect(form).to_contain_text("Count the children too.")
    expect(form.locator("[type=submit]")).to_have_text("Feast")
