"""What the module shows beside the log: the table's window, cards, and linked Actors."""

import pytest
from playwright.sync_api import expect

from testbed.nginx import Nginx
from tests.clients.foundry.users import starter_table
from tests.support.operator import operate
from tests.support.processes import eventually

pytestmark = pytest.mark.browser


def test_a_gm_at_a_server_with_no_key_is_told_how_to_get_one(log_in, install, stack):
    install(stack.add(Nginx(stack.folder, stack.api().url)).url)
    mara = log_in("GM Mara")
    assert "theurgy keys add" in mara.is_told("/theurgy new enemy-gods")

    key = operate(stack, "keys", "add", "Mara").split()[-1]
    mara.page.evaluate("(key) => game.settings.set('theurgy', 'operatorToken', key)", key)
    mara.plays("/theurgy new enemy-gods")


def test_the_window_plays_on_the_users_seat_under_a_prefix(log_in, install, nginx, http):
    install(nginx.url)
    mara, jun = starter_table(log_in, "Jun")
    urls, token = [], jun.seat(http).token
    jun.page.on("request", lambda request: urls.append(request.url))
    jun.page.evaluate("standIn.controls.tokens.tools.theurgy.onChange()")
    expect(jun.window.get_by_text("You are Jun")).to_be_visible()
    jun.window.get_by_role("button", name="Play Orrow and Senna").click()
    mara.reads("Senna")
    mara.seat(http).act("start-session")
    jun.types("/theurgy roll Senna")
    jun.window.locator("dialog .chip", has_text="Orrow").click()
    jun.window.locator("dialog [type=submit]").click()
    mara.reads("Senna rolls")
    assert urls
    assert all(url.startswith(f"{nginx.url}/") and token not in url for url in urls)

    jun.types("/theurgy new-token")
    shown = jun.page.get_by_label("A seat's token").get_by_label("Command").input_value()
    jun.page.get_by_label("A seat's token").evaluate("(window) => window.onclose()")
    assert shown == f"/theurgy claim {jun.seat(http).token}" != f"/theurgy claim {token}"
    assert jun.seat(http).token not in jun.world()

    jun.page.evaluate("document.getElementById('theurgy-table').onclose()")
    jun.types("/theurgy table")
    token = jun.seat(http).token
    jun.window.get_by_role("button", name="2 seats").click()
    jun.window.locator("[data-action=new-token]").click()
    jun.window.locator("dialog [type=submit]").click()
    eventually(lambda: jun.seat(http).token != token)
    jun.types("/theurgy say Still here")
    mara.reads("Still here")
    assert "theurgy seats" not in jun.window.locator("body").evaluate("() => ({...localStorage})")
    assert jun.notifications() == []


def test_an_awaited_move_is_a_card_whose_buttons_make_it(log_in, http):
    mara, jun, ola = log_in("GM Mara"), log_in("Jun"), log_in("Ola", 14)
    mara.plays("/theurgy new divine-right dice.mode=scripted dice.faces=14")
    jun.joins(mara)
    ola.joins(mara)
    host, player = mara.seat(http), jun.seat(http)
    host.act("set-dilemma", theme="Debts", dilemma="The flood", total=30)
    player.act("add-character", id="ada", name="Ada", concept="Ferrywoman", risks=["Boat", "Kin"])
    host.act("start-session")

    player.act("open-vote", question="Cross?", options=["<b>Go</b>", "Stay"], deadline_seconds=600)
    assert "until" in ola.sees("Stay")
    ola.logs_in()
    expect(ola.messages("Your move")).to_have_count(1)
    ola.presses("<b>Go</b>")
    expect(ola.messages("Your move to vote")).to_have_count(0)
    jun.presses("<b>Go</b>")
    eventually(lambda: not host.view()["votes"])

    player.act("roll-sacrifice", character_id="ada", size="eventful", secret=True)
    jun.sees("Your move to narrate")
    jun.types("/theurgy help narrate")
    jun.sees("/theurgy narrate")
    assert "narrate" not in ola.world()
    assert [each for each in ola.chat() if each.get("whisper")] == []
    assert ola.reads("Something happens in secret")["author"] == "GM Mara"
    jun.presses("Narrate")
    jun.window.locator("dialog textarea").fill("The boat breaks up.")
    jun.window.locator("dialog [type=submit]").click()
    jun.sees("The boat breaks up.")
    expect(jun.messages("Your move to narrate")).to_have_count(0)


def test_a_linked_actor_lends_its_portrait_and_its_token(log_in, http):
    (mara,) = starter_table(log_in)
    actor = {"id": "actor1", "name": "Senna the Bold", "img": "senna.png", "token": "token1"}
    mara.page.evaluate("(actor) => standIn.write('actor actor1', actor)", actor)
    host = mara.seat(http)
    host.act("set-metadata", id="senna", metadata={"other": "kept"})

    def metadata():
        return next(each for each in host.brief()["heroes"] if each["id"] == "senna")["metadata"]

    assert "Name a Hero" in mara.is_told("/theurgy link Nobody")
    assert "no Actor called Senna" in mara.is_told("/theurgy link Senna")
    mara.types('/theurgy link Senna actor="senna the bold"')
    mara.reads("is linked to the Actor")
    assert metadata() == {"other": "kept", "foundry.actor": "actor1"}

    mara.plays("/theurgy say as_id=Senna Onward")
    said = mara.reads("Onward")
    assert said["speaker"] == {"actor": "actor1", "token": "token1", "alias": "Senna"}
    assert said["chatBubble"]
    expect(mara.messages("Onward").locator("img")).to_have_attribute("src", "senna.png")

    mara.plays("/theurgy start-session")
    mara.page.evaluate("canvas.tokens.controlled.push({ actor: game.actors.get('actor1') })")
    mara.plays("/theurgy roll base_dice=2")
    assert mara.reads("Senna rolls")["speaker"]["actor"] == "actor1"
    mara.types("/theurgy unlink senna")
    mara.reads("is linked to no Actor")
    assert metadata() == {"other": "kept"}
