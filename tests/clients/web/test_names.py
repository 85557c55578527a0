"""Names that are shared, that run right to left, or that are too long."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

DANA = "\N{HEBREW LETTER DALET}\N{HEBREW LETTER NUN}\N{HEBREW LETTER HE}"


def left_to_right(element, *words):
    """Whether the browser draws these words in this order."""
    edges = element.evaluate(
        """(element, words) => words.map((word) => {
            const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            while (!texts.nextNode().data.includes(word));
            const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
            range.setStart(texts.currentNode, at);
            range.setEnd(texts.currentNode, at + word.length);
            return range.getBoundingClientRect().left;
        })""",
        list(words),
    )
    return edges == sorted(edges)


def test_those_who_share_a_name_are_told_apart(group, http):
    host = http.create()
    _, second = host.join("Jun"), host.join("jun")
    for god, sphere in (("forge", "craft"), ("hearth", "home")):
        host.act("add-god", id=god, name="Ember", sphere=sphere)
    second.act("say", text="Hello")
    mara = group.seated(host)
    expect(mara.at("Ember (2)")).to_contain_text("home")
    mara.reads("jun (2) says")
    expect(mara.at("Ember (1)")).to_contain_text("craft")

    mara.move("Add a Hero", fields={"Name": "Isa", "Ember (2)": True})
    assert second.view()["heroes"][0]["patron_id"] == "hearth"
    isa = second.view()["heroes"][0]["id"]
    ranks = [{"god_id": "hearth", "rank": 2}]
    host = host.with_token(mara.token())
    host.act("correct-hero", hero_id=isa, devotion=ranks, reason="Devout")
    mara.reads("Devotion set to Ember (2)")
    mara.begin("Rename a God", mara.more(mara.at("Ember (2)")))
    expect(mara.form.get_by_label("Name", exact=True)).to_have_value("Ember")
    mara.fill({"Name": "E" * 201})
    mara.form.locator("[type=submit]").click()
    expect(mara.form.get_by_role("alert")).to_have_text("Name: The limit is 200 characters.")
    mara.fill({"Name": "Ash"})
    mara.send()
    expect(mara.at("Ember")).to_contain_text("craft")

    mara.press("3 seats")
    expect(mara.form.locator(".seats b")).to_have_text(["Mara", "Jun (1)", "jun (2)"])


def test_a_line_about_two_who_share_a_name_numbers_both(group, http):
    # The second Isa's one die succeeds, and the first's does not.
    host = http.create(faces=[2, 1])
    host.join("Jun")
    jun = host.join("Jun")
    jun.act("say", text="Psst", to_seat_ids=[host.brief()["seats"][1]["id"]])
    host.act("add-god", id="god", name="Isa", sphere="craft")
    for hero in ("first", "second"):
        host.act("add-hero", id=hero, name="Isa", patron_id="god")
    host.act("start-session")
    host.act("lay-curse", god_id="god", hero_id="first", strength=1, doom="Cold", reason="Paper")
    host.act("start-contest", id="duel", hero_id="second", opponent_id="first")
    for hero in ("second", "first"):
        host.act("commit-pool", contest_id="duel", hero_id=hero, base_dice=1)
    mara = group.seated(jun)
    mara.reads("Jun (2) whispers to Jun (1)")
    mara.reads("a Hero of Isa (1), enters play")
    mara.reads("lays Isa (1)'s curse on Isa (2)")
    mara.reads("Isa (3) starts a physical contest against Isa (2)")
    mara.reads("Isa (3) wins the contest: Isa (2) has no dice left")


def test_a_right_to_left_name_does_not_turn_its_sentence_round(group, http):
    host = http.create(faces=[4, 5])
    host.join(DANA).act("roll-dice", count=2, sides=6)
    eve = host.join("\N{RIGHT-TO-LEFT OVERRIDE}Eve")
    mara = group.seated(host)
    rolled = mara.story.locator(".summary", has_text="2d6")
    expect(rolled).to_have_text(f"{DANA} rolls 2d6: 4 + 5 = 9")
    assert left_to_right(rolled, DANA, "rolls", "4", "9")
    assert left_to_right(mara.story.locator(".summary", has_text="Eve"), "Eve", "joins", "player")
    assert [seat["name"] for seat in eve.view()["seats"]][1:] == [
        DANA,
        "\N{RIGHT-TO-LEFT OVERRIDE}Eve",
    ]
    mara.inspect("right-to-left")
