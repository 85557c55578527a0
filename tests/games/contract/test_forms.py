"""What holds of every form and sentence, in random games of both kinds."""

import ast
import copy
import json
import random
import re
from functools import cache

import msgspec
import pytest

from tests.games.enemy_gods.shorthand import Story
from tests.support.playing import PureTable
from tests.support.processes import ROOT
from tests.support.random_play import fill
from tests.support.rare_moments import every_moment
from tests.support.wandering import wander
from theurgy.core.limits import Limits
from theurgy.core.player_messages import message_of
from theurgy.core.problems import Problem
from theurgy.game_registry import rulebooks
from theurgy.tables.read.legal_actions import full_entries

SLUGS = ("divine-right", "enemy-gods")
ACTIONS = {name for rulebook in rulebooks().values() for name in rulebook.actions if "-" in name}
CODE = re.compile(
    r"`|\w_\w|[{}\[\]]|\b(ids?|JSON|None|null|true|false|True|False|tokens?)\b"
    r"|\b[A-Z]{2}-\d|\b(?!w\d)[a-z]+-\d+\b"
    # "The roll-off" is what players call it too.
    rf"|\b({'|'.join(ACTIONS - {'roll-off'})})\b"
)
FOR_PLAYERS = {
    *("label", "verb", "help", "way", "text", "warning", "blank", "item_label", "reason"),
    *("headline", "edits"),
}


def with_a_shrine():
    """Gods who play at random seldom build one."""
    story = Story().start()
    story.act("add-place", id="ford", name="The Ford")
    story.act("add-moment", hero_id="isa", value=4, place_id="ford", reason="On paper")
    story.act("build-shrine", god_id="ember", place_id="ford")
    return story, story.host


@cache
def moments(slug):
    """A table at every tenth move of a game, with the seat that is to act."""
    return ([with_a_shrine()] if slug == "enemy-gods" else []) + [
        (copy.copy(table), seat)
        for step, (table, seat, _) in enumerate(wander(slug, 7, 300))
        if step % 10 == 9
    ]


def branch(table):
    table = copy.copy(table)
    table.log = []
    return table


def entries(table, seat, name, subject_id=None):
    action = table.rulebook.actions[name]
    found = full_entries(table.game, action, table.table, table.actor(seat), subject_id)
    return json.loads(msgspec.json.encode(list(found)))


def opened(table, seat, entry):
    """The forms that a client draws for an entry, once it has chosen what to edit."""
    chooser = next((each for each in entry["inputs"] if each.get("reload")), None)
    if chooser is None:
        return [entry]
    found = [entries(table, seat, entry["action"], c["value"]) for c in chooser["choices"][:3]]
    assert all(found), entry
    return [form for forms in found for each in forms for form in opened(table, seat, each)]


def as_it_came(inputs):
    """Every input, as a form that nobody has touched shows it: an empty list stays empty."""
    body = {}
    for each in inputs:
        name, initial = each["name"], each.get("initial")
        if initial is None and each["required"] and "choices" in each:
            initial = each["choices"][0]["value"]
        if initial is not None:
            is_json = each["many"] or each["kind"] in ("group", "integer", "boolean")
            body[name] = json.loads(initial) if is_json else initial
        elif name == "reason":
            body[name] = "Checking"
        elif each["many"] or each["kind"] in ("text", "boolean"):
            body[name] = [] if each["many"] else "" if each["kind"] == "text" else False
    return body


def texts(value, key=None):
    if isinstance(value, dict):
        return [text for name, each in value.items() for text in texts(each, name)]
    if isinstance(value, list):
        return [text for each in value for text in texts(each, key)]
    return [value] if key in FOR_PLAYERS and isinstance(value, str) else []


@pytest.mark.parametrize("slug", SLUGS)
def test_an_edit_sent_back_as_it_came_changes_nothing(slug):
    edits = {name for name, action in rulebooks()[slug].actions.items() if action.edits}
    assert edits >= {
        name
        for name in rulebooks()[slug].actions
        if re.match("correct-(?!character)|edit-|rename|write-notes|set-options", name)
    }
    sent = set()
    for table, player in moments(slug):
        for seat in {player, table.table.roster.acting_gm_id}:
            listed = [each for name in sorted(edits) for each in entries(table, seat, name)[:3]]
            for form in (form for each in listed for form in opened(table, seat, each)):
                edited, before = branch(table), table.table
                if table.actor(seat).seat.away:
                    continue  # Any move brings the seat back.
                events = edited.send(form["action"], as_it_came(form["inputs"]), seat)
                after = edited.table
                assert not any(each.get("changed") for each in events), (form, events)
                assert (after.game, after.roster) == (before.game, before.roster), form
                assert [(s.id, s.text) for s in after.speeches.values()] == [
                    (s.id, s.text) for s in before.speeches.values()
                ]
                sent.add(form["action"])
    assert sent == edits


@pytest.mark.parametrize("slug", SLUGS)
def test_no_text_for_players_holds_a_code_a_field_name_or_an_id(slug):
    rng, shown, seen = random.Random(1), set(), {}
    for table, seat in moments(slug):
        view = table.view(seat)
        shown.update(texts([view[n] for n in ("legal_actions", "waiting_on")]))
        shown.update(texts(view.get("blocked_actions")))
        for entry in view["legal_actions"]:
            seen[entry["action"]] = entry
            if entry.get("edit"):
                shown.update(texts(opened(table, seat, entry)))
        # Forms from earlier in the game, filled in carelessly, meet most refusals.
        for entry in seen.values():
            body = fill(entry["inputs"], rng, 0.5)
            if body and rng.random() < 0.2:
                body[rng.choice(list(body))] = rng.choice([None, "", -1, "x" * 9_000])
            try:
                shown.update(texts(branch(table).send(entry["action"], body, seat)))
            except Problem as problem:
                shown.update([message_of(problem), *(each.message for each in problem.errors)])
    shown.update(texts(table.events()))
    assert len(shown) > 500
    assert sorted(text for text in shown if CODE.search(text)) == []


def refusals_in(function):
    """The players' text of each refusal that a function raises, with its values left out."""
    assigned = [
        node
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "detail"
    ]
    for call in ast.walk(function):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("Refusal", "NotYours"):
            text = next((k.value for k in call.keywords if k.arg == "message"), call.args[-1])
            if getattr(text, "id", "") == "detail":
                before = [each for each in assigned if each.lineno < call.lineno]
                text = max(before, key=lambda each: each.lineno).value if before else text
            parts = text.values if isinstance(text, ast.JoinedStr) else [text]
            yield " ".join(each.value for each in parts if isinstance(each, ast.Constant))


@pytest.mark.parametrize("slug", SLUGS)
def test_nor_does_any_refusal_that_random_play_may_miss(slug):
    package = ROOT / "service/theurgy/games" / slug.replace("-", "_")
    written = [
        text
        for path in package.rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(function, ast.FunctionDef)
        for text in refusals_in(function)
    ]
    assert len(written) > 50
    assert [text for text in written if CODE.search(text)] == []


@pytest.mark.parametrize("slug", SLUGS)
def test_keys_are_unique_and_outlast_a_change_of_names(slug):
    for table, _ in moments(slug)[::3]:
        renamed = branch(table)
        for seat in table.table.roster.seats:
            renamed.act("rename-seat", seat_id=seat.id, name="Someone else")
        before, after = ([e["key"] for e in t.view()["legal_actions"]] for t in (table, renamed))
        assert len(set(before)) == len(before)
        assert all(re.fullmatch(r"[\w-]+", key) for key in before)
        assert before == after or table.actor().seat.away


@pytest.mark.parametrize("slug", SLUGS)
def test_a_key_does_not_depend_on_the_other_entries(slug):
    for _, _, listed in every_moment(slug):
        assert [entry["key"] for entry in listed if "__again" in entry["key"]] == []


def test_a_key_keeps_its_offer_while_other_heroes_and_gods_come_and_go():
    story = Story().start()
    story.add_hero("cato", "frost", {"frost": 1})

    def keys(hero_id):
        return {
            (entry["action"], entry["key"])
            for entry in story.view()["legal_actions"]
            for each in entry["inputs"]
            if each["name"] == "hero_id" and entry["action"] in ("roll", "write-notes")
            if [choice["value"] for choice in each["choices"]] == [hero_id]
        }

    story.act("write-notes", hero_id="bram", notes="Owes Isa")
    before = keys("isa") | keys("bram")
    assert ("roll", "roll__base-devotion__hero-isa") in before
    assert ("write-notes", "write-notes__hero-bram") in before
    story.add_god("tide")
    story.act("write-notes", hero_id="bram", notes="Paid")
    assert keys("isa") | keys("bram") == before
    story.act("remove-hero", hero_id="isa", reason="Gone")
    assert not {key for _, key in before if "isa" in key} & {
        entry["key"] for entry in story.view()["legal_actions"]
    }
    assert ("write-notes", "write-notes__hero-bram") in keys("bram")


def test_heroes_whom_the_pools_limit_sets_apart_have_a_key_of_their_own():
    story = Story(limits=Limits(pool_dice=12)).start(ember=6)
    story.correct("bram", devotion=[{"god_id": "ember", "rank": 1}])
    assert {e["key"] for e in story.view()["legal_actions"] if "smite__god-ember" in e["key"]} == {
        "smite__god-ember",
        "smite__god-ember__up-to-4",
    }


@pytest.mark.parametrize(
    ("slug", "starter", "released"),
    [
        ("enemy-gods", "long-ebb", (13_503, 8_678)),
        ("divine-right", "winter-guests", (6_012, 3_759)),
    ],
)
def test_the_brief_view_is_within_a_fifth_of_its_size_before_it_had_words(slug, starter, released):
    """`released` is the bytes that 0.2.0 sent the GM and a player of this same table."""
    table = PureTable(rulebooks()[slug].game, dice={"mode": "fair"}, starter=starter)
    seats = [table.join(name) for name in ("Jun", "Lee", "Sam")]
    for seat, part in zip(seats, table.view()["free_parts"], strict=False):
        table.act("pick-part", seat, part_id=part["id"])
    for seat, was in zip((None, seats[0]), released, strict=True):
        assert len(msgspec.json.encode(table.view(seat, brief=True))) <= was * 1.2
